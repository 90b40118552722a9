// The built-in functions against another implementation's results, and a check that none is left out.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include "core/base/os_process.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/compile/brackets.h"
#include "core/compile/source_files.h"
#include "tests/support/hash.h"
#include "tests/support/run_scene.h"

namespace warpwalk {
namespace {

const std::string kTables = "tests/data/languages/";
constexpr std::size_t kSweptThreads = 256;

// See record_built_ins.py in the data folder for what a line starts with.
void expect_recorded(std::string_view line, std::span<const std::uint64_t> results) {
  const std::string_view recorded = before(line, " ");
  if (!recorded.starts_with('~')) {
    EXPECT_EQ(test::fnv1a(std::as_bytes(results)), recorded) << line;
    return;
  }
  const double tolerance = std::stod(std::string(recorded.substr(1)));
  std::string_view samples = after(recorded, ":");
  for (const std::size_t thread : {0x20, 0x72, 0x43, 0x34, 0x25, 0x57, 0xFD, 0x4F}) {
    const double wanted = std::stod(std::string(before(samples, ","))),
                 got = std::bit_cast<double>(results[thread]);
    const bool is_near =
        std::isfinite(wanted) && std::fabs(got - wanted) <= tolerance * std::max(std::fabs(wanted), 0.1);
    EXPECT_TRUE(is_near || got == wanted || (std::isnan(got) && std::isnan(wanted)))
        << "thread " << thread << " gives " << got << ", not " << wanted << ": " << after(line, " ");
    samples = after(samples, ",");
  }
}

class Recorded : public testing::TestWithParam<std::string> {};

TEST_P(Recorded, BuiltInsGiveWhatAnH100OrPoclGave) {
  const std::string& language = GetParam();
  const std::string table = read_text_file(kTables + language + "_cases.txt");
  const std::vector<std::string_view> cases = lines_of(trim(table));
  std::string code = read_text_file(kTables + "sweep.txt"), calls;
  for (const std::string_view line : cases) calls += fmt::format("CASE({})\n", after(line, " "));
  replace_all(code, "// CASES", calls);
  const test::Result result = test::run_code(language, code,
                                             fmt::format("grid: 1\nblock: {}\nargs: {{out: {{count: {}}}}}",
                                                         kSweptThreads, kSweptThreads * cases.size()),
                                             {.mode = Mode::Values, .limits = {.compile_seconds = 200}});
  EXPECT_EQ(result.found(), "");
  const std::vector<std::uint64_t> results = result.values<std::uint64_t>("out");
  for (std::size_t at = 0; at < cases.size(); ++at)
    expect_recorded(cases[at], std::span(results).subspan(at * kSweptThreads, kSweptThreads));
}

INSTANTIATE_TEST_SUITE_P(Languages, Recorded, testing::Values("cuda", "opencl"));

std::set<std::string> words_in(std::string_view code) {
  std::set<std::string> words;
  for (std::string_view line : lines_of(code))
    for (line = before(line, "//"); !line.empty();) {
      const auto length =
          static_cast<std::size_t>(std::ranges::find_if_not(line, is_word_part) - line.begin());
      words.emplace(line.substr(0, length));
      line.remove_prefix(std::max<std::size_t>(length, 1));
    }
  return words;
}

// The public functions and methods in clang's dump of a syntax tree, but for operators and constructors.
// The preludes' own are those that are always inlined.
std::set<std::string> functions_in(std::string_view dump,
                                   const std::set<std::string_view>& public_namespaces) {
  std::set<std::string> names;
  std::string_view function;
  std::size_t function_depth = std::string_view::npos;
  std::vector<std::pair<std::size_t, bool>> scopes = {{0, true}};  // Depths, and whether each is public.
  for (const std::string_view line : lines_of(dump)) {
    const std::size_t depth = line.find_first_not_of("|`- ");
    if (depth == line.npos || depth == 0) continue;
    while (scopes.back().first >= depth) scopes.pop_back();
    const std::string_view kind = before(line.substr(depth), " ");
    if (depth > function_depth) {
      if (kind == "AlwaysInlineAttr" && depth == function_depth + 2 && !function.empty())
        names.emplace(function);
      continue;
    }
    function_depth = line.npos;
    if (kind == "NamespaceDecl") {
      scopes.emplace_back(depth, public_namespaces.contains(last_word(before(line, " nested"))));
    } else if (kind == "CXXRecordDecl" || kind.starts_with("ClassTemplate")) {
      scopes.emplace_back(depth, scopes.back().second);
    } else if (kind == "AccessSpecDecl") {
      scopes.back().second = scopes.back().second && line.ends_with("public");
    } else if (kind == "FunctionDecl" || kind == "CXXMethodDecl") {
      const std::string_view head = before(line, " '");
      function = scopes.back().second && !contains(head, "operator") ? last_word(head) : "";
      function_depth = depth;
    }
  }
  return names;
}

struct Prelude {
  std::string name, includes;
  std::vector<std::string> options, test_files;
  std::set<std::string_view> public_namespaces;
  std::set<std::string> helpers;  // Public to the compiler, but not to the user.
};
void PrintTo(const Prelude& prelude, std::ostream* out) { *out << prelude.name; }

class Declared : public testing::TestWithParam<Prelude> {};

TEST_P(Declared, EveryFunctionIsNamedByATest) {
  const Prelude& prelude = GetParam();
  std::vector<std::string> command = {
      "clang-19", "-std=c++17",     "-fsyntax-only",           "-w",
      "-Xclang",  "-ast-dump",      "-fno-color-diagnostics",  "-D__WW_WARP_WIDTH=64",
      "-isystem", prelude_folder(), "--cuda-path=/nonexistent"};
  command.insert(command.end(), prelude.options.begin(), prelude.options.end());
  command.emplace_back("-");
  const os::ProcessResult dump = os::run_process(command, prelude.includes, 200);
  ASSERT_EQ(dump.status, 0) << dump.errors;
  std::string tests = read_text_file("tests/languages/languages_test.cpp") +
                      read_text_file("tests/languages/textures_test.cpp") +
                      read_text_file("tests/cli/programs_test.cpp");
  for (const std::string& file : prelude.test_files) tests += read_text_file(kTables + file);
  const std::set<std::string> named = words_in(tests),
                              declared = functions_in(dump.output, prelude.public_namespaces);
  EXPECT_GT(declared.size(), 150U);
  std::string untested;
  for (const std::string& name : declared)
    if (!named.contains(name) && !prelude.helpers.contains(name)) untested += name + " ";
  EXPECT_EQ(untested, "");
}

std::vector<std::string> as_cuda(const std::string& headers) {
  return {"-x",
          "cuda",
          "--cuda-device-only",
          "-nocudainc",
          "-nocudalib",
          "--cuda-gpu-arch=sm_80",
          "--cuda-feature=+ptx78",
          "-Xclang",
          "-fcuda-allow-variadic-functions",
          "-isystem",
          prelude_folder() + "/" + headers};
}

INSTANTIATE_TEST_SUITE_P(
    Languages, Declared,
    testing::Values(
        Prelude{"CudaAndHip",
                "#include <hip.h>\n#include <cooperative_groups.h>\n#include <mma.h>\n#include <cuComplex.h>",
                as_cuda("cuda"),
                {"checks.h", "cuda_cases.txt", "shared_math.txt", "intrinsics.cu", "warps.cu", "matrices.cu",
                 "program.cu", "hip.hip", "../programs/clusters.cu"},
                {"cooperative_groups", "wmma"},
                {"__x", "__y", "__z", "__lanes", "__lanes_of_tile", "__ww_grid_words", "__ww_mfma",
                 "__assert_fail"}},
        Prelude{"OpenCl",
                "#include <opencl/library.h>",
                {"-x", "c++", "--target=nvptx64-nvidia-nvcl", "-march=sm_80"},
                {"opencl_cases.txt", "shared_math.txt", "built_ins.cl", "groups.cl"},
                {"lib"},
                {"__translate_sampler_initializer", "convert", "convert_one", "rounded", "vload", "vstore",
                 "copy_together", "ctz"}},
        Prelude{"Metal",
                "#define __WW_SWIZZLES\n#include <metal.h>\n#pragma clang force_cuda_host_device end",
                as_cuda("metal"),
                {"checks.h", "shared_math.txt", "built_ins.metal", "groups.metal"},
                {"metal", "lib", "attribute"},
                {"__by_name", "fast_length", "fast_normalize"}}),
    testing::PrintToStringParamName());

}  // namespace
}  // namespace warpwalk
