#include "app/desk/draft.h"

#include <array>
#include <tuple>
#include <utility>

#include "core/session/frame.h"

namespace warpwalk {

Setup untitled_draft(std::string text, std::string preset, const Limits& limits) {
  Setup setup{.preset = std::move(preset), .limits = limits, .proposes = true};
  set_language(setup, guess_language(text).value_or(Language::Cuda));
  std::erase(text, '\r');
  setup.scene.code = std::move(text);
  return setup;
}

std::optional<Setup> draft_of(command::Open open, const std::vector<Diagnostic>& errors) try {
  const std::string kernel = std::exchange(open.kernel, {});  // Or open_setup would compile.
  Setup setup = open_setup(open);
  if (!kernel.empty()) setup.scene.kernel = kernel;
  std::ignore = preset_for(setup.scene, setup.preset, setup.limits);
  setup.scene.code = source_of(setup.scene, setup.limits).text;
  if (errors.empty() || (setup.proposes && kernel.empty())) return setup;
  const Place& place = errors.front().place;
  return place.line > 0 && place.file != setup.scene.file ? std::optional(setup) : std::nullopt;
} catch (const InputError&) {
  return std::nullopt;
}

void set_language(Setup& untitled, Language language) {
  constexpr std::array kEndings{"cu", "hip", "cl", "metal", "ptx"};
  untitled.scene.language = language;
  untitled.scene.source = untitled.name =
      std::string("kernel.") + kEndings[static_cast<std::size_t>(language)];
}

std::optional<Language> guess_language(std::string_view text) {
  constexpr std::pair<std::string_view, Language> kSigns[] = {
      {".entry ", Language::Ptx},          {"hip/hip_runtime", Language::Hip},
      {"hipThreadIdx", Language::Hip},     {"__global__", Language::Cuda},
      {"metal_stdlib", Language::Metal},   {"_position_in_", Language::Metal},
      {"[[buffer", Language::Metal},       {"__kernel", Language::OpenCl},
      {"get_global_id", Language::OpenCl}, {"get_local_id", Language::OpenCl}};
  for (const auto& [sign, language] : kSigns)
    if (text.find(sign) != std::string_view::npos) return language;
  return std::nullopt;
}

std::string_view starter_kernel(Language language) {
  switch (language) {
    case Language::OpenCl:
      return "__kernel void add(__global float* sum,\n    __global const float* a,\n    __global const "
             "float* b) {\n"
             "  int i = get_global_id(0);\n  sum[i] = a[i] + b[i];\n}\n";
    case Language::Metal:
      return "#include <metal_stdlib>\n\nkernel void add(device float* sum,\n    device const float* a,\n"
             "    device const float* b,\n    uint i [[thread_position_in_grid]]) {\n  sum[i] = a[i] + "
             "b[i];\n}\n";
    case Language::Ptx:
      return "";
    default:
      return "__global__ void add(float* sum,\n    const float* a, const float* b) {\n"
             "  int i = blockIdx.x * blockDim.x\n        + threadIdx.x;\n  sum[i] = a[i] + b[i];\n}\n";
  }
}

}  // namespace warpwalk
