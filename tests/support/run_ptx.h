// Runs PTX straight on the engine, with no compiler and no scene, for tests that run thousands of small
// kernels.
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "core/analysis/run.h"
#include "core/preset/load.h"

namespace warpwalk::test {

// The kernel's one parameter points at `words` zeroed 32-bit words.
struct PtxLaunch {
  std::string preset = "toy";
  Dim3 grid, block = {32};
  std::size_t words = 32;
  RunOptions options;
  Build build = Build::Written;
  std::uint64_t seed = 0;
  Limits limits;
};

inline std::shared_ptr<const Preset> shared_preset(const std::string& id) {
  static std::map<std::string, std::shared_ptr<const Preset>> loaded;
  if (!loaded.contains(id)) loaded[id] = std::make_shared<Preset>(load_preset(id));
  return loaded[id];
}

inline Run start_ptx(const std::string& ptx, const PtxLaunch& wanted = {},
                     std::shared_ptr<const Preset> preset = {}) {
  DeviceMemory memory;
  const Address out = memory.allocate("out", 4 * wanted.words);
  const LoadedModule module = load_module(std::make_shared<Compiled>(Compiled{ptx}), "test.ptx", memory);
  const auto bytes = std::as_bytes(std::span(&out, 1));
  const auto kernel = load_kernel(module, module.syntax.functions.back().name,
                                  preset ? preset : shared_preset(wanted.preset), wanted.build);
  return {plan_launch({.kernel = kernel,
                       .grid = wanted.grid,
                       .block = wanted.block,
                       .parameters = {bytes.begin(), bytes.end()},
                       .seed = wanted.seed,
                       .limits = wanted.limits}),
          memory, wanted.options};
}

inline Run run_ptx(const std::string& ptx, const PtxLaunch& wanted = {},
                   std::shared_ptr<const Preset> preset = {}) {
  Run run = start_ptx(ptx, wanted, std::move(preset));
  run.finish();
  return run;
}

inline std::vector<std::uint32_t> words_of(const Run& run) {
  const Allocation& out = run.device().memory.allocations()[0];
  std::vector<std::uint32_t> words(out.bytes / 4);
  return run.device().memory.read(out.pointer, std::as_writable_bytes(std::span(words)))
             ? words
             : std::vector<std::uint32_t>{};
}

// A kernel around `body`, which starts on line 2 with the thread's number in %t, and %mine pointing at
// out[%t].
inline std::string ptx_kernel(const std::string& body) {
  return ".entry k(.param .u64 out) { .reg .b32 %t, %r<16>; .reg .b64 %out, %mine, %d<8>; .reg .pred %p<8>; "
         "mov.u32 %t, %tid.x; mov.u32 %r0, %ctaid.x; mov.u32 %r1, %ntid.x; mad.lo.u32 %t, %r0, %r1, %t; "
         "ld.param.u64 %out, [out]; mad.wide.u32 %mine, %t, 4, %out;\n" +
         body + "\nret; }";
}

}  // namespace warpwalk::test
