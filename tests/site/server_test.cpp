// The server as a browser sees it. Each test starts its own, on loopback.
#include "app/site/server.h"

#include <fmt/core.h>
#include <httplib.h>

#include <future>

#include "core/base/text.h"
#include "core/compile/compiler_process.h"
#include "core/compile/source_files.h"
#include "tests/site/scratch.h"
#include "tests/support/refusal.h"

namespace warpwalk::site {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kKernel = "__global__ void k(int* p) { *p = 1234; }\n";
constexpr const char* kEndless =
    "#define A(x) x x x x x x x x x x\n#define B(x) A(A(A(x)))\n#define C B(B(+1))\n#define D A(A(C))\n"
    "#if 0 D D D D D D D D D D D D D D D D\n#endif\n";

Parcel parcel_with(const std::string& text, FileSet files = {}) {
  return {{{.file = "/home/visitor/k.cu", .text = text}}, std::move(files)};
}

class Serving : public InScratch {
 protected:
  ~Serving() override {
    if (!server_) return;
    server_->stop();
    thread_.join();
  }

  void start(ServiceLimits limits = {}) {
    server_.emplace(FileSet{{"index.html", "<p>page"}, {"page.js", "let a;"}, {"a.wasm.gz", "bytes"}},
                    ServerOptions{.port = 0, .limits = limits});
    thread_ = std::thread([this] { server_->run(); });
    ASSERT_EQ(get("/").status, 200);
  }
  [[nodiscard]] httplib::Client client() const {
    httplib::Client made("127.0.0.1", server_->port());
    made.set_read_timeout(200);
    return made;
  }
  static httplib::Response response_of(const httplib::Result& result) {
    return result ? *result : httplib::Response();
  }
  httplib::Response get(const std::string& path, const httplib::Headers& headers = {}) {
    return response_of(client().Get(path, headers));
  }
  httplib::Response post(const std::string& body, const httplib::Headers& headers = {}) {
    return response_of(client().Post("/compile", headers, body, "application/octet-stream"));
  }
  CompileAnswer answer_to(const Parcel& parcel) {
    const httplib::Response response = post(encode(parcel));
    EXPECT_EQ(response.status, 200) << response.body;
    return decode_answer(response.body);
  }
  std::string error_of(const Parcel& parcel) {
    const CompileAnswer answer = answer_to(parcel);
    return answer.errors.empty() ? "" : to_string(answer.errors.front());
  }

  std::optional<Server> server_;
  std::thread thread_;
};

TEST_F(Serving, GivesItsFilesAndNoOthers) {
  start();
  write("secret", "secret");
  EXPECT_EQ(get("/").body, "<p>page");
  EXPECT_THAT(get("/page.js?1").get_header_value("Content-Type"), HasSubstr("text/javascript"));
  const httplib::Response packed = get("/a.wasm.gz");
  EXPECT_EQ(packed.get_header_value("Content-Type"), "application/octet-stream");
  EXPECT_FALSE(packed.has_header("Content-Encoding"));
  EXPECT_EQ(get("/a.wasm.gz", {{"If-None-Match", packed.get_header_value("ETag")}}).status, 304);
  for (const std::string& path : {std::string("/secret"), "/.." + scratch_.file("secret"),
                                  "/" + scratch_.file("secret"), "/" + std::string(8000, 'a')})
    EXPECT_EQ(get(path).status, 404);
  EXPECT_EQ(get("/page.js", {{"Range", "bytes=1-2"}}).body, "et");
  for (const char* range : {"bytes=2-9999", "bytes=9999-", "bytes=0-1,70-9999"})
    EXPECT_LT(get("/page.js", {{"Range", range}}).body.size(), 1000U);
  EXPECT_EQ(get("/").status, 200);
}

TEST_F(Serving, AnswersOnlyItsOwnNameAndItsOwnPage) {
  start();
  EXPECT_TRUE(server_->is_on_loopback());
  for (const char* host : {"localhost:80", "127.0.0.1", "[::1]:8420"})
    EXPECT_EQ(get("/", {{"Host", host}}).status, 200) << host;
  for (const char* host :
       {"other.example", "localhost.other.example", "127.0.0.1.other.example", "192.0.2.1"})
    EXPECT_EQ(get("/", {{"Host", host}}).status, 403) << host;
  const std::string edit = encode(parcel_with(kKernel));
  EXPECT_EQ(post(edit, {{"Origin", fmt::format("http://127.0.0.1:{}", server_->port())}}).status, 200);
  for (const char* origin : {"http://other.example", "http://127.0.0.1:1", "null"})
    EXPECT_EQ(post("", {{"Origin", origin}}).status, 403) << origin;
  EXPECT_EQ(response_of(client().Post("/compile", "", "text/plain")).status,
            415);  // As a form would send it.
  EXPECT_EQ(post("", {{"Content-Encoding", "gzip"}}).status, 415);
}

TEST_F(Serving, SaysWhenItsPortIsTaken) {
  start();
  EXPECT_TRUE(test::refuses([&] { Server({}, {.port = server_->port()}); }, "the port is taken"));
}

TEST_F(Serving, CompilesAsTheDesktopDoesInEachLanguage) {
  start();
  write("lib/n.h", "#define N 1234\n");
  const std::pair<const char*, std::string> cases[] = {
      {"k.cu", "__global__ void k(int* p) { *p = N; }"},
      {"whole.cu",
       "#include <vector>\n#include <cstdio>\n__global__ void k(int* p) { *p = N; }\nint main() { k<<<1, "
       "1>>>(0); }"},
      {"k.hip", "#include <hip/hip_runtime.h>\n__global__ void k(int* p) { *p = N; }"},
      {"k.cl", "kernel void k(global int* p) { p[get_global_id(0)] = N; }"},
      {"k.metal", "#include <metal_stdlib>\nkernel void k(device int* p [[buffer(0)]]) { *p = N; }"}};
  for (const auto& [name, text] : cases) {
    Source source{scratch_.file(name), "#include \"lib/n.h\"\n" + text, *language_of(name)};
    const CompileRequest request{source, Build::Written};
    const CompileAnswer answer = answer_to({request, {{scratch_.file("lib/n.h"), "#define N 1234\n"}}});
    EXPECT_THAT(answer.compiled.ptx, HasSubstr("1234")) << name;
    EXPECT_TRUE(encode(CompileAnswer{answer.compiled}) ==
                encode(CompileAnswer{ask_compiler(request, {}).compiled}))
        << name;
    EXPECT_THAT(encode(answer), Not(HasSubstr(prelude_folder()))) << name;
  }
}

TEST_F(Serving, FindsTheStandardLibraryForAWholeProgram) {
  start();
  EXPECT_EQ(error_of(parcel_with(std::string("#include <iostream>\n#include <vector>\n") + kKernel +
                                 "int main() { std::cout << std::vector<int>(3).size(); }\n")),
            "");
}

TEST_F(Serving, PlacesErrorsInTheVisitorsOwnFiles) {
  start();
  EXPECT_THAT(error_of(parcel_with("#include \"a.h\"", {{"/home/visitor/a.h", "\nint a = b;"}})),
              HasSubstr("/home/visitor/a.h:2"));
}

TEST_F(Serving, ACompilationSeesNoneOfTheServersFiles) {
  start();
  const std::string secret = write("secret.h", "__device__ int hidden() { return 987654; }\n");
  for (const std::string& path :
       {secret, "../.." + secret, "/usr/include/../.." + secret, "/proc/self/root" + secret}) {
    EXPECT_THAT(error_of(parcel_with(fmt::format("#include \"{}\"", path))), HasSubstr("not found"));
    EXPECT_THAT(error_of(parcel_with(fmt::format("char a[] = {{\n#embed \"{}\"\n}};", path))),
                HasSubstr("not found"));
    EXPECT_EQ(error_of(parcel_with(fmt::format("#if __has_include(\"{}\")\n#error seen\n#endif", path))), "");
  }
  Parcel beside = parcel_with("#include \"secret.h\"");
  beside.request.source.file = scratch_.file("k.cu");
  beside.request.source.readable_folders = beside.request.source.include_folders = {scratch_.file("")};
  EXPECT_THAT(error_of(beside), HasSubstr("not found"));

  Parcel linked = parcel_with("__device__ int hidden();\n__global__ void k(int* p) { *p = hidden(); }");
  linked.request.source.other_files = {secret};
  EXPECT_THAT(error_of(linked), HasSubstr("cannot be read"));

  Parcel defined = parcel_with(kKernel);
  defined.request.source.defines = {"A=1\n#include \"" + secret + "\"", "_B -include " + secret};
  EXPECT_THAT(encode(answer_to(defined)), Not(HasSubstr("987654")));
  defined.request.source.gfx = "gfx942 -include " + secret + " -DX";
  EXPECT_THAT(error_of(defined), HasSubstr("none that Warpwalk makes"));

  Parcel assembled = parcel_with(fmt::format("asm(\".incbin \\\"{}\\\"\");\n{}", secret, kKernel));
  EXPECT_THAT(encode(answer_to(assembled)), Not(HasSubstr("987654")));
  assembled.request.listed_kernel = "_Z1kPi";
  EXPECT_THAT(error_of(assembled), HasSubstr("on the desktop"));
}

TEST_F(Serving, ACompilationCannotTellWhichFoldersExist) {
  start();
  Parcel parcel = parcel_with(kKernel);
  parcel.request.source.include_folders = {write("private/a", "").append("/.."), scratch_.file("private")};
  int asked = 0;
  for (const FileSeen& file : answer_to(parcel).files)
    if (contains(file.path, "private") && ++asked > 0) {
      EXPECT_EQ(file.state, FileSeen::State::Absent) << file.path;
    }
  EXPECT_GT(asked, 0);
}

TEST_F(Serving, KeepsASourceToItsReadableFolders) {
  start();
  Parcel parcel = parcel_with("#include \"../answer.h\"", {{"/home/answer.h", ""}});
  EXPECT_EQ(error_of(parcel), "");
  parcel.request.source.readable_folders = {{"/home/visitor"}};
  EXPECT_THAT(error_of(parcel), HasSubstr("not found"));
}

TEST_F(Serving, RunsNoHostCodeAndWritesNoFile) {
  start();
  const std::string text = fmt::format(
      "#include <cstdio>\nauto* f = fopen(\"{}\", \"w\");\n{}int main() {{}}", scratch_.file("ran"), kKernel);
  EXPECT_THAT(answer_to(parcel_with(text, {{scratch_.file("sent.h"), "a"}})).compiled.ptx, HasSubstr("1234"));
  EXPECT_TRUE(std::filesystem::is_empty(scratch_.file("")));
}

TEST_F(Serving, OutlivesWhatIsNoRequest) {
  start();
  for (const std::string& body :
       {std::string(), std::string("[[\"request\", 99]]\nab"), to_pack({{"request", "junk"}})})
    EXPECT_FALSE(decode_answer(post(body).body).errors.empty());
  EXPECT_EQ(post(to_pack({{"request", std::string(1 << 20, '\x81')}})).status, 422);  // Lists within lists.
  EXPECT_THAT(post(encode(parcel_with("#pragma clang __debug crash"))).body, HasSubstr("crashed"));
  EXPECT_EQ(error_of(parcel_with(kKernel)), "");
}

TEST_F(Serving, LimitsSizeAndMemory) {
  start({.request_bytes = 10'000, .memory_bytes = 512 << 20});
  const httplib::Response large = post(encode(parcel_with(std::string(10'000, ' '))));
  EXPECT_EQ(large.status, 413);
  EXPECT_THAT(large.body, HasSubstr("larger than"));
  EXPECT_THAT(
      post(encode(parcel_with("#define A(x) x x x x x x x x x x\nA(A(A(A(A(A(A(A(A(;)))))))))"))).body,
      HasSubstr("512 MiB of memory"));
}

TEST_F(Serving, AnswersThirtyEditsAtOnce) {
  start();
  std::vector<std::future<CompileAnswer>> answers;
  for (int edit = 1000; edit < 1030; ++edit)
    answers.push_back(std::async(std::launch::async, [this, edit] {
      return answer_to(parcel_with(fmt::format("__global__ void k(int* p) {{ *p = {}; }}", edit)));
    }));
  for (int edit = 1000; std::future<CompileAnswer> & answer : answers)
    EXPECT_THAT(answer.get().compiled.ptx, HasSubstr(std::to_string(edit++)));
}

TEST_F(Serving, StopsALongCompilationAndRefusesThoseBeyondItsQueueMeanwhile) {
  start({.seconds = 2, .jobs = 1, .waiting = 1});
  std::mutex mutex;
  std::vector<httplib::Response> in_order;
  {
    std::vector<std::jthread> visitors;
    for (int visitor = 0; visitor < 5; ++visitor)
      visitors.emplace_back([&] {
        const httplib::Response response = post(encode(parcel_with(kEndless)));
        const std::lock_guard lock(mutex);
        in_order.push_back(response);
      });
    EXPECT_EQ(get("/").status, 200);
  }
  for (int index = 0; index < 5; ++index) {
    EXPECT_EQ(in_order[index].status, index < 3 ? 503 : 422);
    EXPECT_THAT(in_order[index].body, HasSubstr(index < 3 ? "Try again" : "stopped after 2 s"));
  }
}

}  // namespace
}  // namespace warpwalk::site
