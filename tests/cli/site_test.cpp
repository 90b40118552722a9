// `site` and `serve`, in an installation whose page is a mock.
#include <fmt/core.h>

#include "core/base/file_pack.h"
#include "core/base/text.h"
#include "core/compile/compiler_process.h"
#include "core/compile/source_files.h"
#include "tests/cli/command_line.h"

namespace warpwalk {
namespace {

class SiteCommands : public CommandLine {
 protected:
  // The program finds its data and its compiler beside itself.
  std::string install(const std::string& prefix) {
    std::filesystem::create_directories(folder_ + prefix + "/share/warpwalk");
    std::filesystem::copy_file(WARPWALK_PROGRAM, folder_ + prefix + "/warpwalk");
    return folder_ + prefix + "/warpwalk";
  }
  std::string install_with_page() {
    const std::string program = install("lecturer");
    std::filesystem::create_symlink(compiler_program(), folder_ + "lecturer/warpwalk-compiler");
    for (const std::string data : {"assets", "presets"})
      std::filesystem::create_symlink(os::data_folder() / data, folder_ + "lecturer/share/warpwalk/" + data);
    write("lecturer/share/warpwalk/web/index.html", "<p>page");
    return program;
  }
};

TEST_F(SiteCommands, SayWhatToRunWhereThePageIsNotBuilt) {
  const std::string program = install("bare");
  for (const os::ProcessResult& result :
       {os::run_process({program, "site", "--out", folder_ + "out"}, "", 60),
        os::run_process({program, "serve", "--port", "0"}, "", 60)}) {
    EXPECT_EQ(result.status, 2);
    EXPECT_TRUE(holds(result.errors, "./run web"));
  }
}

TEST_F(SiteCommands, ServePrintsItsAddressOnLoopback) {
  const os::ProcessResult result = os::run_process({install_with_page(), "serve", "--port", "0"}, "", 5);
  EXPECT_TRUE(result.timed_out);
  EXPECT_TRUE(holds(result.output, "http://127.0.0.1:"));
}

TEST_F(SiteCommands, ALecturersKernelsPlayFromTheSitesDataWithNoCompiler) {
  // The same text twice, with other headers; one that asks for the card; an instance; and an error.
  const std::string kernel = "#include \"n.h\"\n__global__ void k(int* p) { printf(\"%d\", n()); }";
  for (const char* each : {"1", "2"}) {
    write(fmt::format("course/{}/n.h", each), fmt::format("__device__ int n() {{ return {}111; }}", each));
    write(fmt::format("course/{}/k.cu", each), kernel);
  }
  const std::string launch = "\ngrid: 1\nblock: 1\nargs: {p: {count: 1}}\n";
  write("course/card.cu",
        "template <int N> __global__ void k(int* p) { printf(\"%d\", N + __CUDA_ARCH__); }");
  std::vector<std::string> words{install_with_page(),
                                 "site",
                                 "--out",
                                 folder_ + "out",
                                 write("course/a.yaml", "source: 1/k.cu" + launch),
                                 write("course/b.yaml", "source: 2/k.cu" + launch),
                                 write("course/c.yaml", "source: card.cu\nkernel: k<7000>" + launch),
                                 write("course/broken.cu", "\nint a = b;")};
  const os::ProcessResult made = os::run_process(words, "", 250);
  ASSERT_EQ(made.status, 0) << made.errors;
  EXPECT_TRUE(holds(made.errors, "visitors will see this error"));

  const std::string pack =
      os::run_process({"gzip", "-d"}, contents_of(folder_ + "out/data.pack.gz"), 60).output;
  EXPECT_FALSE(contains(pack, folder_));
  std::filesystem::remove_all(folder_ + "course");
  const std::string program = install("visitor"), own = "visitor/share/warpwalk/site/";
  for (const auto& [name, bytes] : from_pack(pack)) write("visitor/share/warpwalk/" + name, bytes);
  const auto run = [&](const std::string& name, const std::string& preset) {
    const os::ProcessResult result =
        os::run_process({program, "run", folder_ + own + name, "--preset", preset}, "", 60);
    return result.output + result.errors;
  };
  EXPECT_TRUE(holds(run("a.yaml", "toy"), "1111"));
  EXPECT_TRUE(holds(run("b.yaml", "mi300x"), "2111"));
  EXPECT_TRUE(holds(run("c.yaml", "h100"), "7900"));
  EXPECT_TRUE(holds(run("broken.cu", "toy"), "site/broken.cu:2"));
  write(own + "1/n.h", "__device__ int n() { return 5; }");
  EXPECT_TRUE(holds(run("a.yaml", "toy"), "is not installed"));
}

}  // namespace
}  // namespace warpwalk
