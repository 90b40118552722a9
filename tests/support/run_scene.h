// Runs a scene given as YAML text, for tests of every layer. Paths in it start from the project's root.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "core/scene/outcome.h"
#include "core/scene/scene_reader.h"
#include "tests/support/refusal.h"

namespace warpwalk::test {

struct Options {
  std::string preset = "h100";  // Where the scene names none.
  Mode mode = Mode::Counts;
  Build build = Build::Optimised;
  bool check = false;  // Implies Build::Written.
  std::uint64_t seed = 0;
  Limits limits;
};

struct Result : Outcome {
  [[nodiscard]] const Buffer& buffer(const std::string& name) const {
    const Buffer* found = find_buffer(prepared.buffers, name);
    if (found == nullptr) throw std::out_of_range("no buffer " + name);
    return *found;
  }
  [[nodiscard]] std::vector<double> numbers(const std::string& name) const {
    return numbers_of(buffer(name), memory);
  }
  template <class T>
  [[nodiscard]] std::vector<T> values(const std::string& name) const {
    const std::string bytes = bytes_of(buffer(name), memory);
    std::vector<T> typed(bytes.size() / sizeof(T));
    bytes.copy(reinterpret_cast<char*>(typed.data()), typed.size() * sizeof(T));
    return typed;
  }
  [[nodiscard]] std::uint64_t count(Counter counter) const { return run.counters()[counter]; }
  // Such as "race 4 6; out_of_bounds 9": each finding's kind and lines. Empty where there is none.
  [[nodiscard]] std::string found() const {
    std::string text;
    for (const Finding& finding : findings) {
      text += (text.empty() ? "" : "; ") + finding.kind;
      for (const int line : finding.lines) text += " " + std::to_string(line);
    }
    return text;
  }
};

inline PrepareOptions prepare_options(const Options& options) {
  return {options.check ? Build::Written : options.build, options.seed, options.limits};
}

inline Preset preset_of(const Scene& scene, const Options& options) {
  return preset_for(scene, scene.preset.empty() ? options.preset : "");
}

inline Prepared prepare_yaml(const std::string& yaml, const Options& options = {}) {
  const Scene scene = parse_scene(yaml, "scene.yaml", options.limits);
  return prepare(scene, preset_of(scene, options), prepare_options(options));
}

inline Result run(const Scene& scene, const Options& options = {}) {
  return {
      run_scene(scene, preset_of(scene, options), prepare_options(options), {options.mode, options.check})};
}

inline Result run_yaml(const std::string& yaml, const Options& options = {}) {
  return run(parse_scene(yaml, "scene.yaml", options.limits), options);
}

// run_code("cuda", "__global__ void k(int* out) {...}", "grid: 1\nblock: 32\nargs: {out: {count: 32}}")
inline Result run_code(const std::string& language, const std::string& code, const std::string& launch,
                       const Options& options = {}) {
  Scene scene =
      parse_scene("language: " + language + "\ncode: none\n" + launch, "scene.yaml", options.limits);
  scene.code = code;
  return run(scene, options);
}

}  // namespace warpwalk::test
