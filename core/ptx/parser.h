// PTX text to its syntax tree.
#pragma once

#include <string>
#include <string_view>

#include "core/ptx/module.h"

namespace warpwalk::ptx {

// Throws InputError. `file` names the text in messages.
Module parse_module(std::string_view text, const std::string& file);

}  // namespace warpwalk::ptx
