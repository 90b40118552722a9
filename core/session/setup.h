// Everything that decides a run.
#pragma once

#include <memory>
#include <string>

#include "core/preset/preset.h"
#include "core/scene/prepare.h"

namespace warpwalk {

struct Setup {
  Scene scene;
  std::string preset;                           // An id or a file; empty for the scene's own.
  std::shared_ptr<const Preset> custom_preset;  // Wins over `preset`.
  Build build = Build::Written;
  std::uint64_t seed = 0;
  Limits limits;
  std::string name;       // Shown in place of the source's file name, if not empty.
  bool proposes = false;  // The launch and arguments are to be proposed afresh from the kernel's signature.
  SourceFlags flags;      // They are in the scene already, and are kept for opening its file again.
  std::vector<std::string> remarks;  // Those of the proposal that made the scene, if one did.

  [[nodiscard]] PrepareOptions prepare_options() const { return {build, seed, limits}; }
  // Throws InputError.
  [[nodiscard]] Preset chosen_preset() const {
    return custom_preset ? *custom_preset : preset_for(scene, preset, limits);
  }
};

}  // namespace warpwalk
