// What the subcommands share: errors, help, the man page and completion.
#include "tests/cli/command_line.h"
#include "core/base/os_process.h"

namespace warpwalk {
namespace {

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
      {{"exec", write("graph.cu", "int main() { cudaIpcGetMemHandle(0, 0); }")},
       "`cudaIpcGetMemHandle` is not supported"},
      {{"exec", write("half.cu", "int other(int);\nint main() { return other(1); }")},
       "`other(int)` is used but never defined"}};
  for (const auto& [words, message] : cases) {
    const os::ProcessResult result = call(words);
    EXPECT_EQ(result.status, 2) << message;
    EXPECT_EQ(result.output, "");
    EXPECT_TRUE(holds(result.errors, message));
  }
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
               {{"a.cu", "--preset", "rtx"}, "nothing\nrtx3090\nrtx4090\nrtx5090\n"},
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

}  // namespace
}  // namespace warpwalk
