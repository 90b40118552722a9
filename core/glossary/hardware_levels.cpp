#include "core/glossary/hardware_levels.h"

#include <algorithm>

namespace warpwalk {

std::array<HardwareLevel, 4> hardware_levels(const Preset& preset) {
  const MultiprocessorSpec& sm = preset.multiprocessor;
  const std::string_view amd_name = preset.pairs_compute_units ? "workgroup processor" : "compute unit";
  const HardwareLevel lane{.entry = glossary().find("alu"),
                           .parts = 1,
                           .on_card = preset.cores(),
                           .names = {"CUDA core", "stream processor", "ALU", "processing element"},
                           .cpu = "one vector lane"};
  const HardwareLevel partition{.entry = glossary().find("simd_unit"),
                                .parts = std::max(1U, sm.fp32_lanes / sm.schedulers),
                                .on_card = sm.schedulers * preset.multiprocessors,
                                .names = {"SM partition", "SIMD", "no public name", "not exposed"},
                                .cpu = "a vector unit"};
  const HardwareLevel multiprocessor{.entry = glossary().find("multiprocessor"),
                                     .parts = sm.schedulers,
                                     .on_card = preset.multiprocessors,
                                     .names = {"SM", amd_name, "GPU core", "compute unit"},
                                     .cpu = "a core"};
  const HardwareLevel card{.entry = glossary().find("gpu"),
                           .parts = preset.multiprocessors,
                           .on_card = 1,
                           .names = {"device", "device, agent", "device", "device"},
                           .cpu = "the whole processor"};
  return {lane, partition, multiprocessor, card};
}

}  // namespace warpwalk
