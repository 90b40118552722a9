// The YAML of a scene's arguments and fills. Everything here throws InputError.
#pragma once

#include <string>
#include <vector>

#include "core/base/yaml.h"
#include "core/scene/scene.h"

namespace warpwalk {

Argument read_argument(const std::string& name, const yaml::Node& node);
std::vector<Argument> read_named_arguments(const yaml::Node& map);
Fill read_fill(const yaml::Node& node);
Scalar read_scalar_type(const yaml::Node& node);  // "f32", or as C or NumPy spell it.

}  // namespace warpwalk
