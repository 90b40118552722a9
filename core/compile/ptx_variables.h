// Turns llc's notes on where variables are into `// VAR` comments, for the optimised build.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/compile/compile.h"
#include "core/compile/ptx_line.h"

namespace warpwalk {

// The PTX register for each of LLVM's own numbers, from llc's dump of one function and its PTX.
using RegisterNames = std::map<std::int64_t, std::string>;
RegisterNames pair_registers(std::string_view machine_code, std::string_view ptx);

// From a note such as "kernel:12 <- [DW_OP_LLVM_fragment 32 32] %5"; empty if it is not about the user's.
std::string variable_comment(std::string_view note, const RegisterNames& registers,
                             std::vector<SourceVariable>& variables);

// llc reuses a register without saying that the variable in it has gone, and repeats what it does say.
std::vector<PtxLine> with_overwrites_marked(const std::vector<PtxLine>& body);

}  // namespace warpwalk
