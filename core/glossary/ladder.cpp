#include "core/glossary/ladder.h"

#include <algorithm>

namespace warpwalk {

std::array<Rung, 4> ladder(const Preset& preset) {
  const MultiprocessorSpec& sm = preset.multiprocessor;
  const std::string_view amd_name = preset.pairs_compute_units ? "workgroup processor" : "compute unit";
  const Rung lane{.entry = glossary().find("alu"),
                  .parts = 1,
                  .on_card = preset.cores(),
                  .names = {"CUDA core", "stream processor", "ALU", "processing element"},
                  .cpu = "one vector lane"};
  const Rung partition{.entry = glossary().find("simd_unit"),
                       .parts = std::max(1U, sm.fp32_lanes / sm.schedulers),
                       .on_card = sm.schedulers * preset.multiprocessors,
                       .names = {"SM partition", "SIMD", "no public name", "not exposed"},
                       .cpu = "a vector unit"};
  const Rung multiprocessor{.entry = glossary().find("multiprocessor"),
                            .parts = sm.schedulers,
                            .on_card = preset.multiprocessors,
                            .names = {"SM", amd_name, "GPU core", "compute unit"},
                            .cpu = "a core"};
  const Rung card{.entry = glossary().find("gpu"),
                  .parts = preset.multiprocessors,
                  .on_card = 1,
                  .names = {"device", "device, agent", "device", "device"},
                  .cpu = "the whole processor"};
  return {lane, partition, multiprocessor, card};
}

}  // namespace warpwalk
