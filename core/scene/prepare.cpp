#include "core/scene/prepare.h"

#include "core/preset/load.h"
#include "core/scene/step_runner.h"
#include "core/scene/workspace.h"

namespace warpwalk {

Prepared prepare(const Scene& scene, const Preset& preset, const PrepareOptions& options) {
  if (!scene.steps.empty()) return StepRunner(scene, preset, options, {Mode::Values}).prepare_shown();
  Workspace workspace(scene, preset, options);
  return workspace.prepared(scene, workspace.plan(scene));
}

Preset preset_for(const Scene& scene, const std::string& chosen, const Limits& limits) {
  if (!chosen.empty() || scene.preset.empty())
    return load_preset(chosen.empty() ? kDefaultPreset : chosen, limits);
  return load_preset(scene.preset, limits,
                     scene.preset_place.file.empty() ? Place{scene.file} : scene.preset_place);
}

}  // namespace warpwalk
