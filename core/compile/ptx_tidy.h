// Turns what llc prints into PTX that a learner can read, with plain source lines and variable comments.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/compile/ir_finish.h"

namespace warpwalk {

// `machine_code` is llc's dump of the same functions, which names the registers that debug values speak of.
std::string tidy_ptx(std::string_view ptx, std::string_view machine_code, const ir::LineTable& table,
                     const std::string& main_file, std::vector<SourceVariable>& variables);

std::string quoted_file_name(std::string file);  // As a .file line holds it.

}  // namespace warpwalk
