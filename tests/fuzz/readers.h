// Each reader with the code that trusts its result, as the fuzzers and the tests of their finds call them.
#pragma once

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "core/base/encoding.h"
#include "core/base/text_file.h"
#include "core/preset/load.h"
#include "core/scene/outcome.h"
#include "core/scene/report_json.h"
#include "core/scene/scene_reader.h"
#include "core/scene/scene_writer.h"
#include "core/scene/workspace.h"

namespace warpwalk::fuzz {

inline constexpr Limits kSmall{
    .file_bytes = 1 << 16, .yaml_nodes = 5000, .memory_bytes = 1 << 16, .instructions = 2000};

inline const Preset& toy() {
  static const Preset preset = load_preset("toy");
  return preset;
}

// Parses, decodes, and starts the kernel with every 64-bit parameter pointing at one buffer.
inline void read_ptx(std::string_view bytes) {
  Scene scene;
  scene.language = Language::Ptx;
  scene.code = decode_text(bytes, "fuzz.ptx");
  Workspace workspace(scene, toy(), {bytes.size() % 2 == 0 ? Build::Optimised : Build::Written, 0, kSmall});
  Launch launch{workspace.kernel_for(scene), {2}, {40}, 256};
  launch.block = launch.kernel->program.required_block.value_or(launch.block);
  launch.limits = kSmall;
  launch.parameters.resize(launch.kernel->program.parameter_bytes);
  const Address buffer = workspace.memory.allocate("buffer", 1024);
  for (const ptx::Slot& slot : launch.kernel->program.functions[0].parameters)
    if (slot.bytes == sizeof buffer) std::memcpy(&launch.parameters[slot.offset], &buffer, sizeof buffer);
  Run run(plan_launch(launch), workspace.memory, {bytes.size() % 3 == 0 ? Mode::Cycles : Mode::Counts, true});
  run.work(300);
  std::ignore = run.findings();
  std::ignore = run.notes();
}

// What is read must be written in a form that reads again. The scene then runs on a fixed kernel.
inline void read_scene(std::string_view bytes) {
  const std::string text = decode_text(bytes, "fuzz.yaml"), file = "tests/data/arrays/fuzz.yaml";
  Scene scene = parse_scene(text, file, kSmall);
  try {
    parse_scene(to_yaml(scene), file);
  } catch (const InputError& error) {
    throw std::logic_error(std::string("a written scene does not read back: ") + error.what());
  }
  if (text.find_first_of("/\\") != text.npos) return;  // It opens only the files beside it.
  scene.language = Language::Ptx;
  scene.code =
      ".version 7.0\n.target sm_80\n.address_size 64\n.global .f32 table[4];\n.const .b8 raw[16];\n"
      ".visible .entry k(.param .u64 a, .param .u64 b, .param .u32 n, .param .align 8 .b8 s[16]) { ret; }";
  scene.grid = {};
  for (HostStep& step : scene.steps) {
    step.call.grid = {};
    step.repeat = std::min(step.repeat, 2U);
  }
  std::ignore = report_json(run_scene(scene, toy(), {.limits = kSmall})).text();
}

inline void read_array(std::string_view bytes) {
  const NumberArray array = bytes.starts_with("\x89PNG") ? parse_png(bytes, "fuzz.png", kSmall)
                            : bytes.starts_with("\xff")  ? parse_jpeg(bytes, "fuzz.jpg", kSmall)
                            : !bytes.starts_with("\x93") ? parse_csv(bytes, "fuzz.csv")
                                                         : parse_npy(std::string(bytes), "fuzz.npy");
  for (const DataTypePtr& element :
       {scalar_type(Scalar::F32, 4), scalar_type(Scalar::F64), scalar_type(Scalar::U8)}) {
    try {
      const Filler filler({Fill::Kind::File}, *element, 0, {.limits = kSmall}, array);
      std::vector<std::byte> filled(filler.count() * element->bytes);
      filler.make(0, filled);
    } catch (const InputError&) {  // The next type may suit it.
    }
  }
}

}  // namespace warpwalk::fuzz
