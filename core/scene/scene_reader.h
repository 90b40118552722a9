// YAML to a Scene. What needs the kernel's signature is checked later, when the arguments are bound.
#pragma once

#include <string>
#include <string_view>

#include "core/base/yaml.h"
#include "core/scene/scene.h"

namespace warpwalk {

// All of these throw InputError.
Scene read_scene(const yaml::Node& root);
Scene parse_scene(std::string_view text, const std::string& file, const Limits& limits = {});
Scene load_scene(const std::string& file, const Limits& limits = {});
Dim3 read_dimensions(const yaml::Node& node);  // A grid or a block.

}  // namespace warpwalk
