// Includes point one way, in the order of the table in docs/architecture.md.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>

#include "core/base/text.h"
#include "tests/architecture/tree.h"

namespace warpwalk {
namespace {

namespace fs = std::filesystem;

struct Include {
  std::string file, header;
  bool ours = false;  // In quotes.
};

std::vector<std::string> lines_in(const std::string& file) {
  const std::string text = read_text_file(file);
  const std::vector<std::string_view> lines = lines_of(text);
  return {lines.begin(), lines.end()};
}

std::vector<std::string> layers_in_order() {
  std::vector<std::string> layers;
  for (const std::string& line : lines_in("docs/architecture.md"))
    if (line.starts_with("| `core/") || line.starts_with("| `render/") || line.starts_with("| `app/"))
      layers.push_back(line.substr(3, line.find('`', 3) - 3));
  return layers;
}

std::vector<Include> all_includes() {
  std::vector<Include> includes;
  for (const std::string& file : test::source_files())
    for (const std::string& line : lines_in(file))
      if (line.starts_with("#include <") || line.starts_with("#include \""))
        includes.push_back({file, line.substr(10, line.find_first_of(">\"", 10) - 10), line[9] == '"'});
  return includes;
}

TEST(Layers, AFolderIncludesOnlyThoseAboveIt) {
  const std::vector<std::string> layers = layers_in_order();
  const auto row_of = [&](const std::string& path) {
    return std::ranges::find_if(layers, [&](const auto& layer) { return path.starts_with(layer + "/"); });
  };
  int checked = 0;
  for (const auto& [file, header, ours] : all_includes()) {
    const bool generated =
        header.find('/') == header.npos && !fs::exists(fs::path(file).parent_path() / header);
    const bool is_program = fs::path(file).parent_path() == "app";
    if (!ours || generated || header.starts_with("assets/") || is_program) continue;
    ASSERT_TRUE(row_of(file) != layers.end()) << "docs/architecture.md has no row for the folder of " << file;
    EXPECT_TRUE(row_of(header) <= row_of(file)) << file << " includes " << header << ", from a later layer";
    ++checked;
  }
  EXPECT_GT(checked, 500);
}

TEST(Layers, EachLibraryAndTheOperatingSystemStayInTheirPlace) {
  const struct {
    std::string header, place;
  } allowed[] = {{"fmt/", ""},
                 {"cxxabi.h", "core/compile/"},
                 {"xxhash.h", "core/compile/request.cpp"},
                 {"nlohmann/", "core/compile/request.cpp"},
                 {"llvm/", "core/compiler/"},
                 {"clang/", "core/compiler/"},
                 {"immintrin.h", "core/"},
                 {"yaml-cpp/", "core/base/"},
                 {"iconv.h", "core/base/"},
                 {"nlohmann/", "core/base/"},
                 {"png.h", "core/base/"},
                 {"png.h", "render/canvas/"},
                 {"turbojpeg.h", "core/base/"},
                 {"csv.h", "core/base/"},
                 {"fast_float/", "core/base/number.cpp"},
                 {"utf8cpp/", "render/canvas/utf8.cpp"},
                 {"zlib.h", "core/moment/link.cpp"},
                 {"emscripten", "app/web/"},
                 {"nlohmann/", "app/web/"},
                 {"CL/", "app/opencl_runtime/"},
                 {"md4c.h", "core/lesson/"},
                 {"fontconfig/", "render/canvas/"},
                 {"ft2build.h", "render/canvas/"},
                 {"cairo-", "render/canvas/pdf.cpp"},
                 {"stb/", "render/canvas/photo.cpp"},
                 {"imgui", "render/ui/imgui_versions.h"},
                 {"backends/imgui", "render/ui/imgui_versions.h"},
                 {"glad/", "render/gl/"},
                 {"GLES3/", "render/gl/"},
                 {"EGL/", "render/gl/"},
                 {"httplib.h", "app/site/server.cpp"},
                 {"zlib.h", "app/site/"},
                 {"GLFW/", "app/platform/"},
                 {"CLI/", "app/cli/command_line.cpp"}};
  for (const Include& include : all_includes()) {
    const bool standard = include.header.find_first_of("./") == std::string::npos;
    if (include.ours || standard) continue;
    bool is_library = false, in_place = false;
    for (const auto& [header, place] : allowed) {
      if (!include.header.starts_with(header)) continue;
      is_library = true;
      in_place = in_place || include.file.starts_with(place);
    }
    EXPECT_TRUE(is_library ? in_place : include.file.starts_with("core/base/os"))
        << include.file << " includes <" << include.header << ">"
        << (is_library ? ", which belongs elsewhere" : "; only core/base/os* may, unless this test lists it");
  }
}

}  // namespace
}  // namespace warpwalk
