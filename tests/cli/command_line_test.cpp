// The program as a script sees it: stdout, stderr and the exit status.
#include <gtest/gtest.h>

#include <filesystem>
#include <map>

#include "core/base/array_file.h"
#include "core/base/os.h"
#include "core/base/text_file.h"
#include "core/base/yaml.h"

namespace warpwalk {
namespace {

class CommandLine : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(folder_); }

  static os::ProcessResult call(std::vector<std::string> words) {
    words.insert(words.begin(), WARPWALK_PROGRAM);
    return os::run_process(words, "", 120);
  }
  // JSON is YAML too.
  static yaml::Node json_of(std::vector<std::string> words) {
    words.emplace_back("--json");
    const os::ProcessResult result = call(words);
    EXPECT_EQ(result.status, 0) << result.errors;
    return yaml::parse(result.output, "stdout");
  }
  std::string write(const std::string& name, const std::string& text) {
    os::write_atomically(folder_ + name, text);
    return folder_ + name;
  }
  static testing::AssertionResult holds(const std::string& text, const std::string& part) {
    return text.find(part) != text.npos ? testing::AssertionSuccess()
                                        : testing::AssertionFailure() << "no \"" << part << "\" in:\n"
                                                                      << text;
  }

  const std::string folder_ = testing::TempDir() + "warpwalk é " +
                              testing::UnitTest::GetInstance()->current_test_info()->name() + "/";
};

TEST_F(CommandLine, ReadsTheNumberOfJobs) {
  EXPECT_TRUE(holds(call({"run", "opening", "--jobs", "0"}).errors, "--jobs takes a whole number from 1"));
  EXPECT_EQ(call({"run", "opening", "--mode", "values", "--jobs", "3"}).status, 0);
}

TEST_F(CommandLine, ReportsTheContractsKeysAndSavesBuffers) {
  const yaml::Node report = json_of({"run", "tests/data/scenes/format1.yaml", "--save", folder_});
  EXPECT_EQ(report.at("format").text() + report.at("preset").text() + report.at("kernel").text() +
                report.at("mode").text(),
            "1h100weighcycles");
  EXPECT_GT(report.at("cycles").whole(), 0U);
  EXPECT_EQ(report.at("occupancy").at("registers_per_thread").whole(), 40U);
  for (const char* key :
       {"warp_instructions", "thread_instructions", "divergent_branches", "global_load_requests",
        "global_load_transactions", "global_store_bytes", "shared_load_passes", "shared_store_requests"}) {
    std::uint64_t sum = 0;
    for (const yaml::Node& line : report.at("lines").items()) sum += line.at(key).whole();
    EXPECT_EQ(sum, report.at("counters").at(key).whole()) << key;
  }
  EXPECT_TRUE(report.at("findings").items().empty() && report.at("notes").is_list() &&
              report.at("passed").boolean());
  EXPECT_EQ(read_number(Scalar::F32, read_array_file(folder_ + "out.npy").data()), 100);
}

TEST_F(CommandLine, ProposesASceneThatCanBeSavedAndKeepsPrintfOutOfTheJson) {
  const std::string source = write(
      "Hello.CU",
      "\xef\xbb\xbf__global__ void k(int* out) {\r\n  if (threadIdx.x == 1) printf(\"hi\\n\");\r\n}\r\n");
  const os::ProcessResult bare = call({"run", source, "--json"});
  EXPECT_EQ(yaml::parse(bare.output, "stdout").at("output").text(), "hi\n");
  EXPECT_EQ(call({"run", write("saved.yaml", bare.errors), "--json"}).output, bare.output);
  EXPECT_TRUE(holds(call({"run", source}).output, "Output\nhi\n"));
}

TEST_F(CommandLine, ExitsWithOneForAFindingAndTwoForBadInput) {
  const std::string scene =
      "language: cuda\ngrid: 1\nblock: 8\nargs: {p: {count: 4}}\ncode: |\n  __global__ void k(int* p) {\n    "
      "p[threadIdx.x] = ";
  const os::ProcessResult found = call({"run", write("a.yaml", scene + "1;\n  }\n")});
  EXPECT_EQ(found.status, 1);
  EXPECT_TRUE(holds(found.output, "out of bounds"));
  const std::pair<std::vector<std::string>, const char*> cases[] = {
      {{"run", write("b.yaml", scene + "oops;\n  }\n")},
       "b.yaml:7: error: use of undeclared identifier `oops`"},
      {{"run", "missing.yaml"}, "missing.yaml: error: no such file"},
      {{"run"}, "FILE is missing"},
      {{"rnu", "a.yaml"}, "did you mean `run`?"},
      {{"run", "a.yaml", "--jsno"}, "did you mean `--json`?"},
      {{"run", "a.yaml", "b.yaml"}, "one word too many"},
      {{"run", "a.yaml", "--mode"}, "--mode needs a value"},
      {{"run", "a.yaml", "--mode", "cycle"}, "did you mean `cycles`?"},
      {{"run", "a.yaml", "--seed", "x"}, "--seed takes a whole number"},
      {{"run", folder_ + "a.yaml", "--preset", "h10"}, "`h100`"},
      {{"run", folder_ + "a.yaml", "--max-memory", "8"}, "--max-memory raises it"},
      {{"run", folder_ + "a.yaml", "--save", folder_ + "a.yaml"}, "cannot write"},
      {{"exec", write("graph.cu", "int main() { cudaGraphLaunch(0, 0); }")},
       "`cudaGraphLaunch` is not supported"},
      {{"exec", write("half.cu", "int other(int);\nint main() { return other(1); }")},
       "`other(int)` is used but never defined"}};
  for (const auto& [words, message] : cases) {
    const os::ProcessResult result = call(words);
    EXPECT_EQ(result.status, 2) << message;
    EXPECT_EQ(result.output, "");
    EXPECT_TRUE(holds(result.errors, message));
  }
}

TEST_F(CommandLine, AnswersQuestionsAboutPresets) {
  EXPECT_EQ(json_of({"presets"}).items().at(0).at("id").text(), "toy");
  EXPECT_EQ(json_of({"presets", "h100"}).items().at(0).at("multiprocessors").whole(), 132U);
  EXPECT_TRUE(holds(call({"presets", "h100"}).output, "(estimate)"));
  const auto blocks = [](const char* registers, const char* shared) {
    return json_of({"occupancy", "--preset", "a100", "--block", "256", "--registers", registers, "--shared",
                    shared})
        .at("blocks_per_multiprocessor")
        .whole();
  };
  EXPECT_EQ(blocks("32", "0"), 8U);
  EXPECT_EQ(blocks("33", "0"), 6U);
  EXPECT_EQ(blocks("32", "1M"), 0U);
  EXPECT_TRUE(holds(call({"--help"}).output, "occupancy"));
  EXPECT_TRUE(holds(call({"run", "--help"}).output, "--max-instructions"));
}

// Each .out file is what an H100 printed.
TEST_F(CommandLine, WholeProgramsPrintWhatTheCardPrinted) {
  for (const std::string name : {"streams", "texture"}) {
    const std::string program = "tests/data/programs/" + name, scene = folder_ + name + ".yaml";
    const os::ProcessResult result = call({"exec", program + ".cu", "--preset", "h100", "--record", scene});
    EXPECT_EQ(result.output, read_text_file(program + ".out")) << result.errors;
    EXPECT_EQ(call({"run", scene, "--save", folder_}).status, 0);
  }
  EXPECT_EQ(read_number(Scalar::F32, read_array_file(folder_ + "out.npy").data() + 3 * 4), 60);
  EXPECT_EQ(read_number(Scalar::I32, read_array_file(folder_ + "data.npy").data() + 9999 * 4), 2 * 9999 - 3);
}

TEST_F(CommandLine, ExecServesTheRestOfTheRuntimeAndRecordsPointers) {
  const os::ProcessResult result =
      call({"exec", "tests/data/programs/tour.cu", "tests/data/programs/tour_host.cpp", "-DTILE=16", "-D",
            "CRASH", "--preset", "h100", "--record", folder_ + "tour.yaml", "--", "--word"});
  EXPECT_EQ(result.status, 7) << result.errors;
  EXPECT_EQ(result.output,
            "--word 16 42\nmanaged 13 mapped 12 launches 7\ngathered 33 39 polled 1 timed 1\ncube 42\n"
            "capability 9.0, 132 SMs, 8 blocks\ninvalid argument\ncudaErrorInvalidDevice\ncudaSuccess\n"
            "an illegal memory access was encountered\n");
  EXPECT_EQ(call({"run", folder_ + "tour.yaml", "--build", "written", "--save", folder_}).status, 1);
  EXPECT_EQ(read_number(Scalar::I32, read_array_file(folder_ + "out.npy").data() + 4), 39);
}

TEST_F(CommandLine, ExecRunsHipAndFindsAReadBeforeItsWait) {
  const std::string program = write("early.cpp", R"(#include <hip/hip_runtime.h>
__global__ void good(int* p) { *p = warpSize; }
__global__ void hasty(int* p) { *p = 1; }
int main() {
  int* p;
  hipMallocManaged(&p, sizeof *p);
  hipLaunchKernelGGL(good, 1, 1, 0, 0, p);
  hipDeviceSynchronize();
  const int width = *p;
  hasty<<<1, 1>>>(p);
  exit(width + *p);
})");
  const os::ProcessResult result = call({"exec", program, "--preset", "mi300x", "--check", "--quiet"});
  EXPECT_EQ(result.status, 65);
  EXPECT_TRUE(holds(result.errors, "the kernel `hasty` writes"));
  EXPECT_FALSE(holds(result.errors, "`good`"));
}

TEST_F(CommandLine, ComparesAndSweepsAsJsonCsvAndCharts) {
  write("late.cu",
        "__global__ void late(float* out, float* in, int by) { out[threadIdx.x] = in[threadIdx.x + by]; }");
  const std::string scene = write(
      "late.yaml", "{source: late.cu, grid: 1, block: 32, args: {out: {count: 32}, in: {count: 64}, by: 1}}");
  const auto transactions = [](const yaml::Node& reports) {
    std::vector<std::uint64_t> counts;
    for (const yaml::Node& report : reports.items())
      counts.push_back(report.at("counters").at("global_load_transactions").whole());
    return counts;
  };
  EXPECT_EQ(
      transactions(json_of({"compare", scene, "--preset", "g80", "--preset", "gt200", "--preset", "c2050"})),
      (std::vector<std::uint64_t>{32, 3, 2}));
  EXPECT_EQ(transactions(json_of({"sweep", scene, "--vary", "by=0,1,8", "--chart", folder_ + "by.svg"})),
            (std::vector<std::uint64_t>{4, 5, 4}));
  EXPECT_TRUE(holds(read_text_file(folder_ + "by.svg"), "Transactions for each load"));
  EXPECT_TRUE(holds(call({"sweep", scene, "--vary", "by=1", "--mode", "counts", "--csv"}).output,
                    "\ntoy,1,,,5,4,160,0.8,"));
  EXPECT_EQ(call({"sweep", scene, "--vary", "by=64"}).status, 1);
  EXPECT_EQ(call({"sweep", scene, "--vary", "block=2048"}).status, 2);
  for (const std::string command : {"run", "compare"}) {
    const std::string report = call({command, scene, "--terms", "apple"}).output;
    EXPECT_TRUE(holds(report, "SIMD-group"));
    for (const char* word : {"warp ", "warps", "Warp", "SM"}) EXPECT_FALSE(holds(report, word)) << report;
  }
}

TEST_F(CommandLine, ExecSpeaksInTheChosenTermsAndLeavesTheProgramsOwnWordsAlone) {
  const std::string program = write("own.cu", R"(#include <cstdio>
__global__ void block() {}
int main() { block<<<2, 64>>>(); puts("one warp"); })");
  const os::ProcessResult result = call({"exec", program, "--terms", "amd"});
  EXPECT_TRUE(holds(result.errors, "launch 1, block: 2 workgroups of 64 work-items"));
  EXPECT_TRUE(holds(result.errors, "wavefront instructions"));
  EXPECT_EQ(result.output, "one warp\n");
}

TEST_F(CommandLine, CompletesCommandsFlagsAndValues) {
  const struct {
    std::vector<std::string> words;
    std::string start;
  } cases[] = {{{"occ"}, "files\noccupancy\tWork out"},
               {{"10-"}, "files\n10-coalescing\n"},
               {{"run", "ban"}, "files\nbanks\n"},
               {{"run", "a.cu", "--che"}, "nothing\n--check\t"},
               {{"run", "--mode", "co"}, "nothing\ncounts\n"},
               {{"run", "--mode", "counts", "rac"}, "files\nrace\n"},
               {{"run", "a.cu", ""}, "nothing\n--preset\t"},
               {{"run", "--save", ""}, "folders\n"},
               {{"a.cu", "--preset", "rtx"}, "nothing\nrtx4090\nrtx5090\n"},
               {{"compare", "--preset", "./"}, "files\n"},
               {{"render", "--view", "w"}, "nothing\nwarp\n"},
               {{"exec", "a.cu", "--", "--che"}, "files\n"}};
  for (auto [words, start] : cases) {
    words.insert(words.begin(), "--complete");
    EXPECT_EQ(call(words).output.substr(0, start.size()), start);
  }
}

TEST_F(CommandLine, TheManPageHoldsTheCommandsAndTheirOptions) {
  const std::string page = call({"--man"}).output;
  EXPECT_TRUE(holds(page, "\n.SS run\n"));
  EXPECT_TRUE(holds(page, ".TP\n\\fB\\-\\-mode MODE\\fR\n\\fBvalues\\fR only computes"));
  EXPECT_TRUE(holds(page, "\\-\\-max\\-memory SIZE\\fR\nAll of a run's buffers (4 GiB)"));
}

TEST_F(CommandLine, TheDoctorSaysWhatIsMissingAndHowToGetIt) {
  const std::string taken = write("a file", "");
  const os::ProcessResult result =
      os::run_process({"env", "PATH=" + folder_, "XDG_CONFIG_HOME=" + taken, "XDG_STATE_HOME=" + folder_,
                       WARPWALK_PROGRAM, "doctor", "--json"},
                      "", 120);
  EXPECT_EQ(result.status, 1);
  std::map<std::string, std::string> remedies;
  for (const yaml::Node& need : yaml::parse(result.output, "stdout").items())
    if (!need.at("found").boolean()) remedies[need.at("id").text()] = need.at("remedy").text();
  EXPECT_TRUE(holds(remedies["clang"], "apt install clang-19"));
  EXPECT_TRUE(holds(remedies["ffmpeg"], "apt install ffmpeg"));
  EXPECT_TRUE(holds(remedies["config"], "XDG_CONFIG_HOME"));
  for (const char* id : {"data", "fonts", "pictures", "state"}) EXPECT_FALSE(remedies.contains(id)) << id;
}

TEST_F(CommandLine, LooksUpTermsAndExportsTheGlossary) {
  const std::vector<yaml::Node> entries = json_of({"glossary"}).items();
  EXPECT_GE(entries.size(), 110U);
  for (const char* key : {"id", "nvidia", "amd", "apple", "opencl", "cpu"})
    EXPECT_TRUE(entries.front().find(key)) << key;
  EXPECT_EQ(json_of({"glossary", "local", "memory"}).items().size(), 2U);
  EXPECT_TRUE(holds(call({"glossary", "--markdown"}).output, "| Warp | warp (32) |"));
  EXPECT_TRUE(holds(call({"glossary", "--csv"}).output, "\nwarp,Execution,Warp,warp (32),"));
  EXPECT_EQ(call({"glossary", "xylophone"}).status, 2);
}

}  // namespace
}  // namespace warpwalk
