// What a site holds, and how it is written. A mock stands in for the built page.
#include "app/site/site.h"

#include "app/site/site_folder.h"
#include "core/base/os_process.h"
#include "core/base/text.h"
#include "core/base/yaml.h"
#include "core/compile/source_files.h"
#include "tests/site/scratch.h"
#include "tests/support/refusal.h"

namespace warpwalk::site {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::string inflated(const std::string& bytes) { return os::run_process({"gzip", "-d"}, bytes, 60).output; }

std::vector<std::string> names_below(const FileSet& files, const std::string& folder) {
  std::vector<std::string> names;
  for (const auto& [name, bytes] : files)
    if (name.starts_with(folder)) names.push_back(name);
  return names;
}

class Site : public InScratch {
 protected:
  Site() {
    for (const char* name : {"web/index.html", "web/warpwalk.wasm", "web/fonts/a.otf", "assets/course.yaml",
                             "assets/.course.yaml.swp", "assets/prelude/cuda.h", "presets/toy.yaml"})
      write(std::string("data/") + name, name);
    write("data/web/service_worker.js", "version = '@VERSION@'");
  }
  static std::string scene_for(const std::string& source, const std::string& rest = "") {
    return "source: " + source + "\ngrid: 1\nblock: 1\n" + rest;
  }
};

TEST_F(Site, HoldsThePageItsDataAndAnIndex) {
  FileSet files = make_site("data", {.data = {{"site/a.cu", "own"}}, .names = {"site/a.cu"}}, false);
  EXPECT_THAT(names_below(files, ""), ElementsAre("data.pack.gz", "fonts/a.otf.gz", "index.html",
                                                  "service_worker.js", "site.json", "warpwalk.wasm.gz"));
  EXPECT_EQ(inflated(files["warpwalk.wasm.gz"]), "web/warpwalk.wasm");
  EXPECT_THAT(names_below(from_pack(inflated(files["data.pack.gz"])), ""),
              ElementsAre("assets/course.yaml", "compiled/prelude", "presets/toy.yaml", "site/a.cu"));
  const yaml::Node index = yaml::parse(files["site.json"], "site.json");
  EXPECT_EQ(files["service_worker.js"], "version = '" + index.at("version").text() + "'");
  EXPECT_THAT(files["site.json"], HasSubstr("\"compiler\": null"));
  EXPECT_EQ(index.at("own").items().at(0).text(), "site/a.cu");
  EXPECT_EQ(index.at("files").entries().size(), files.size() - 1);
  for (const yaml::Entry& file : index.at("files").entries())
    EXPECT_EQ(file.value.whole(), files[file.key].size());
}

TEST_F(Site, ItsVersionFollowsItsContents) {
  const auto index = [](bool server) {
    return yaml::parse(make_site("data", {}, server).at("site.json"), "");
  };
  const std::string first = index(false).at("version").text();
  EXPECT_EQ(index(false).at("version").text(), first);
  write("data/web-compiler/compiler.js", "1234");
  EXPECT_NE(index(false).at("version").text(), first);
  EXPECT_EQ(index(false).at("compiler").text(), "page");
  EXPECT_EQ(index(false).at("compiler_files").at("compiler/compiler.js").whole(), 4U);
  EXPECT_EQ(index(true).at("compiler").text(), "server");
}

TEST_F(Site, SaysWhatToRunWhereThePageIsNotBuilt) {
  EXPECT_TRUE(test::refuses([] { make_site("nothing", {}, false); }, "./run web"));
}

TEST_F(Site, TakesAllThatALessonNeedsAndNothingElse) {
  write("course/week/l.yaml", R"-(title: A lesson
scenes:
  a: {source: k.cu, include: ../lib, preset: gpu.yaml, grid: 1, block: 1, args: {p: {fill: {file: "in$(n).csv"}}}}
knobs:
  n: {values: [1, 2]}
steps:
  - {title: One, text: "![A picture](p.png)", knobs: n}
)-");
  write("course/week/k.cu", "#include <assert.h>\n#include \"n.h\"\n__global__ void k(int* p) { f(p); }");
  write("course/lib/n.h", "__device__ void f(int* p) { printf(__FILE__); }");
  write("course/week/gpu.yaml", "extends: base.yaml");
  write("course/week/base.yaml", "extends: toy\nname: Base");
  for (const char* name : {"in1.csv", "in2.csv", "p.png", "marks.csv"})
    write(std::string("course/week/") + name, "1");
  const OwnFiles own = gather_own_files({"course/week/l.yaml"}, {});
  EXPECT_THAT(own.names, ElementsAre("site/week/l.yaml"));
  EXPECT_THAT(names_below(own.data, "site/"),
              ElementsAre("site/lib/n.h", "site/week/base.yaml", "site/week/gpu.yaml", "site/week/in1.csv",
                          "site/week/in2.csv", "site/week/k.cu", "site/week/l.yaml", "site/week/p.png"));
  EXPECT_EQ(names_below(own.data, "compiled/").size(), 4U);  // Two builds at two widths of warp.
  EXPECT_TRUE(own.warnings.empty());
  EXPECT_THAT(to_pack(own.data), Not(HasSubstr(scratch_.file(""))));
  fs::rename("course", "moved");
  EXPECT_TRUE(gather_own_files({"moved/week/l.yaml"}, {}).data == own.data);
}

TEST_F(Site, NumbersFoldersThatHaveNothingToDoWithEachOther) {
  write("private/a/gpu.yaml", "extends: toy");
  write("b/gpu.yaml", "extends: h100");
  EXPECT_THAT(gather_own_files({"private/a/gpu.yaml", "b/gpu.yaml", "./b/gpu.yaml"}, {}).names,
              ElementsAre("site/1/gpu.yaml", "site/2/gpu.yaml"));
}

TEST_F(Site, RefusesWhatWouldLeakOrNotPlay) {
  const std::string source = write("k.ptx", "");
  write("full.yaml", scene_for(source));
  EXPECT_TRUE(test::refuses([] { gather_own_files({"full.yaml"}, {}); },
                            "full.yaml:1: a site cannot hold the full path"));
  write("lacks.yaml", scene_for("k.ptx", "args: {p: {fill: {file: absent.npy}}}"));
  EXPECT_TRUE(test::refuses([] { gather_own_files({"lacks.yaml"}, {}); }, "absent.npy: no such file"));
  EXPECT_TRUE(test::refuses([&] { gather_own_files({write("notes.txt", "")}, {}); }, "none of them"));
  write("inner/up.yaml", scene_for("../k.ptx"));
  write("inner/linked.yaml", scene_for("link.ptx"));
  fs::create_symlink(source, "inner/link.ptx");
  fs::current_path("inner");
  for (const char* scene : {"up.yaml", "linked.yaml"})
    EXPECT_TRUE(test::refuses([&] { gather_own_files({scene}, {}); }, "outside its folder"));
}

TEST_F(Site, ReplacesAnEarlierSiteAndLeavesOtherFiles) {
  write("out/notes.txt", "mine");
  write_site({{"index.html", "1"}, {"old/a", "1"}, {"edited", "1"}}, "out");
  write("out/edited", "mine");
  write_site({{"index.html", "2"}}, "out");
  EXPECT_EQ(contents_of("out/index.html"), "2");
  EXPECT_FALSE(fs::exists("out/old/a"));
  EXPECT_EQ(contents_of("out/edited"), "mine");
  EXPECT_EQ(contents_of("out/notes.txt"), "mine");
}

TEST_F(Site, WritesNothingIfAFileIsInTheWay) {
  const FileSet files{{"a", "new"}, {"fonts/f", "new"}, {"index.html", "new"}};
  write("own/index.html", "mine");
  write("file", "mine");
  write("blocked/fonts", "mine");
  fs::create_directory("linked");
  fs::create_symlink("../file", "linked/index.html");
  for (const std::string folder : {"own", "file", "blocked", "linked"}) {
    EXPECT_TRUE(test::refuses([&] { write_site(files, folder); }, "in the way")) << folder;
    EXPECT_EQ(contents_of(folder + "/a"), "") << folder;
  }
  EXPECT_EQ(contents_of("own/index.html") + contents_of("file"), "minemine");
}

TEST(FilePack, KeepsAnyBytesAndRefusesDamage) {
  const FileSet files{{"a \"é\"\n", std::string("\0\n\xff", 3)}, {"empty", ""}};
  EXPECT_EQ(from_pack(to_pack(files)), files);
  for (const char* bytes :
       {"", "{}\n", "[[\"a\", 3]]\nab", "[[\"a\", 1]]\nab", "[[\"a\", -1]]\n", "[[1, 0]]\n"})
    EXPECT_TRUE(test::refuses([&] { from_pack(bytes); }, "damaged")) << bytes;
  EXPECT_TRUE(test::refuses([] { to_pack({{"\xff", ""}}); }, "not in UTF-8"));
}

}  // namespace
}  // namespace warpwalk::site
