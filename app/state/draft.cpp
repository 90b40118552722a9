#include "app/state/draft.h"

#include <tuple>
#include <utility>

#include "core/base/text.h"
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
  std::ignore = preset_for(setup.scene, setup.preset, setup.limits);  // No edit mends a wrong name.
  setup.scene.code = source_of(setup.scene, setup.limits).text;
  if (errors.empty() || (setup.proposes && kernel.empty())) return setup;
  const Place& place = errors.front().place;
  return place.line > 0 && place.file != setup.scene.file ? std::optional(setup) : std::nullopt;
} catch (const InputError&) {
  return std::nullopt;
}

void set_language(Setup& untitled, Language language) {
  untitled.scene.language = language;
  untitled.scene.source = untitled.name = "kernel" + std::string(usual_ending(language));
}

std::optional<Language> guess_language(std::string_view text) {
  constexpr std::pair<std::string_view, Language> kSigns[] = {
      {".entry ", Language::Ptx},          {"hip/hip_runtime", Language::Hip},
      {"hipThreadIdx", Language::Hip},     {"__global__", Language::Cuda},
      {"metal_stdlib", Language::Metal},   {"_position_in_", Language::Metal},
      {"[[buffer", Language::Metal},       {"__kernel", Language::OpenCl},
      {"get_global_id", Language::OpenCl}, {"get_local_id", Language::OpenCl}};
  for (const auto& [sign, language] : kSigns)
    if (contains(text, sign)) return language;
  return std::nullopt;
}

std::string_view starter_kernel(Language language) {
  switch (language) {
    case Language::OpenCl:
      return R"(__kernel void add(__global float* sum,
    __global const float* a,
    __global const float* b) {
  int i = get_global_id(0);
  sum[i] = a[i] + b[i];
}
)";
    case Language::Metal:
      return R"(#include <metal_stdlib>

kernel void add(device float* sum,
    device const float* a,
    device const float* b,
    uint i [[thread_position_in_grid]]) {
  sum[i] = a[i] + b[i];
}
)";
    case Language::Ptx:
      return "";
    default:
      return R"(__global__ void add(float* sum,
    const float* a, const float* b) {
  int i = blockIdx.x * blockDim.x
        + threadIdx.x;
  sum[i] = a[i] + b[i];
}
)";
  }
}

}  // namespace warpwalk
