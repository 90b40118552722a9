// What a newcomer steers by: each file's first line, and the paths that docs and comments name.
#include <gtest/gtest.h>

#include "core/base/text.h"
#include "tests/architecture/tree.h"

namespace warpwalk {
namespace {

TEST(Signposts, AFileOpensWithItsPurposeOrWithTheHeaderThatDoes) {
  for (const std::string& file : test::source_files()) {
    const std::string text = read_text_file(file);
    const std::string own_header = std::filesystem::path(file).replace_extension(".h");
    EXPECT_TRUE(text.starts_with("// ") || text.starts_with("#include \"" + own_header + "\"")) << file;
  }
}

TEST(Signposts, EveryPathThatIsNamedExists) {
  std::vector<std::string> files = test::source_files();
  files.insert(files.end(), {"README.md", "CONTRIBUTING.md"});
  for (const auto& page : std::filesystem::directory_iterator("docs"))
    if (page.path().extension() == ".md") files.push_back(page.path());
  const auto is_path_part = [](char c) { return is_word_part(c) || contains("/.-*", {&c, 1}); };
  int checked = 0;
  for (const std::string& file : files) {
    std::string words = read_text_file(file);
    std::ranges::replace_if(words, std::not_fn(is_path_part), ' ');
    for (std::string_view word : split(words, ' ')) {
      while (word.ends_with('.')) word.remove_suffix(1);
      const std::string_view top = before(word, "/");
      const bool is_ours = top == "core" || top == "render" || top == "app" || top == "tests" ||
                           top == "docs" || top == "assets" || top == "presets" || top == "packaging";
      const bool is_pattern = contains(word, "*") || lower_case(word) != word;  // As in presets/ID.yaml.
      if (!is_ours || word == top || is_pattern) continue;
      EXPECT_TRUE(std::filesystem::exists(word)) << file << " names " << word;
      ++checked;
    }
  }
  EXPECT_GT(checked, 500);
}

}  // namespace
}  // namespace warpwalk
