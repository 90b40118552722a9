// warpwalk mark, on a class of right, wrong and hostile submissions.
#include <cstdlib>
#include <map>

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "tests/cli/command_line.h"

namespace warpwalk {
namespace {

namespace fs = std::filesystem;

constexpr const char* kSumsTask = "tests/data/marking/sums.yaml";
constexpr const char* kSumsSolution = "tests/data/marking/solution.cu";

TEST_F(CommandLine, MarksEachSubmissionOfAClassAlone) {
  const std::string solution = fs::absolute(kSumsSolution), folder = folder_ + "class/";
  write("class/includes by full path.cu", "#include \"" + solution + "\"\n");
  write("class/embeds.cu", "const char text[] = {\n#embed \"" + solution + "\"\n};\n");
  write("class/linked header/sums.cu", "#include \"mine.h\"\n");
  write("class/binary.cu", std::string("PK\3\4\0\0\0", 7));
  write("class/__MACOSX/._typo.cu", "");
  fs::copy("tests/data/marking", folder_, fs::copy_options::recursive);
  fs::create_symlink(solution, folder + "linked header/mine.h");
  fs::create_symlink(solution, folder + "link.cu");
  fs::create_directory_symlink("Other shape", folder + "linked folder");
  setenv("HOST_CODE_RAN", (folder_ + "ran").c_str(), 1);
  const os::ProcessResult result = call({"mark", folder_ + "sums.yaml", folder, "--json", "--max-seconds",
                                         "3", "--max-memory", "1G", "--feedback", folder_ + "back"});
  ASSERT_EQ(result.status, 0) << result.errors;

  const std::map<std::string, std::string> wanted = {
      {"Zoë Müller_1042.cu", ""},
      {"Other shape", ""},
      {"Whole program", ""},
      {"Racy", "a mistake on line 8"},
      {"unguarded.cu", "With `n` = 1, the checks find a mistake on line 5"},
      {"=full blocks only.cu", "With `n` = 1, `out[0]` was never written."},
      {"positive.cu", "With `n` = 1 and negative numbers, `out[0]` is "},
      {"slow.cu", "Loads by warps: 200, over the limit of 14."},
      {"narrow.cu", "`in` must stay an array of"},
      {"two parameters.cu", "must have the task's kernel, `sums(int* out, const int* in, int n)`"},
      {"untouched.cu", "This is the starting code, unchanged."},
      {"typo.cu", "Line 10: expected `;`"},
      {"loops.cu", "the kernel does not finish"},
      {"includes the solution.cu", "not found"},
      {"includes its helper.cu", "not found"},
      {"includes by full path.cu", "not found"},
      {"includes a neighbour.cu", "not found"},
      {"embeds.cu", "Line 2: "},
      {"linked header", "not found"},
      {"link.cu", "is a link"},
      {"linked folder", "is a link"},
      {"binary.cu", "Line 1: "},
      {"crashes the compiler.cu", "crashed on this file"},
      {"eats memory.cu", "may each take 3 s and 1 GiB"}};
  const std::vector<yaml::Node> marks = yaml::parse(result.output, "stdout").items();
  EXPECT_EQ(marks.size(), wanted.size());
  for (const yaml::Node& mark : marks) {
    const std::string &name = mark.at("submission").text(), &reason = wanted.at(name);
    std::string reasons;
    for (const yaml::Node& each : mark.at("reasons").items()) reasons += each.text() + "\n";
    EXPECT_TRUE(holds(reasons, reason)) << name;
    EXPECT_EQ(mark.at("passed").boolean(), reason.empty()) << name << reasons;
    EXPECT_EQ(mark.at("score").real() == 1, reason.empty()) << name;
    EXPECT_TRUE(name != "slow.cu" || mark.at("score").real() == 0.5);
  }
  EXPECT_FALSE(fs::exists(folder_ + "ran"));
  EXPECT_TRUE(holds(result.errors, "3 of 24 submissions passed."));
  EXPECT_TRUE(holds(result.errors, "gradebook.csv"));

  const std::string moment = folder_ + "back/unguarded.cu.moment";
  EXPECT_FALSE(contains(read_text_file(moment) + result.output, "secret"));
  EXPECT_TRUE(holds(read_text_file(moment), "#define BLOCK 64"));
  EXPECT_TRUE(holds(read_text_file(folder_ + "back/positive.cu.moment"), "cell:"));
  EXPECT_EQ(call({"render", moment, "--out", folder_ + "moment.svg"}).status, 0);
}

TEST_F(CommandLine, AnotherOrderOfRoundingIsRightAndABackupIsPassedOver) {
  const auto kernel = [](const std::string& value) {
    return "__global__ void f(float* a) { float x = a[threadIdx.x]; a[threadIdx.x] = " + value + "; }";
  };
  const std::string task =
      write("thirds.yaml",
            "title: Thirds\nscenes:\n  s: {language: cuda, grid: 1, block: 32, code: '" + kernel("x") +
                "', args: {a: {count: 32, fill: {random: 100}}}}\ntask: {title: T, text: T, results: a, "
                "solution: {code: '" +
                kernel("x / 3") + "'}}\n");
  write("class/Ada/thirds.cu", kernel("x * 0.1f / 0.3f"));
  write("class/Ada/thirds_backup.cu", kernel("x / 2"));
  write("class/Cy/threshold.cu", kernel("x / 3"));
  write("class/Cy/threshold_old.cu", kernel("x / 2"));
  write("class/Ben/v1.cu", kernel("x / 3"));
  const std::string near = write("class/Ben/v2.cu", kernel("x * 0.333f"));
  const os::ProcessResult result = call({"mark", task, folder_ + "class"});
  EXPECT_TRUE(holds(result.output + result.errors, "passed 100%  Ada"));
  EXPECT_TRUE(holds(result.output, "passed 100%  Cy"));
  EXPECT_TRUE(holds(result.output, "`v2.cu` was marked"));
  EXPECT_TRUE(holds(call({"mark", task, near}).output, "0 of 1"));
}

TEST_F(CommandLine, TheSameClassGetsTheSameMarksAndNamesStayText) {
  write("=1+1, \"Al\".cu", read_text_file("tests/data/marking/class/positive.cu"));
  write("Bo.cu", read_text_file("tests/data/marking/class/Zoë Müller_1042.cu"));
  const std::string table = call({"mark", kSumsTask, folder_, "--csv"}).output;
  EXPECT_TRUE(holds(table, "\n\"'=1+1, \"\"Al\"\".cu\",false,0.42,"));
  EXPECT_TRUE(holds(table, "\nBo.cu,true,1,"));
  EXPECT_EQ(call({"mark", kSumsTask, folder_, "--csv", "--jobs", "1"}).output, table);
  EXPECT_EQ(call({"mark", "tour", folder_}).status, 2);
  EXPECT_EQ(call({"mark", kSumsTask, folder_ + "missing"}).status, 2);
}

}  // namespace
}  // namespace warpwalk
