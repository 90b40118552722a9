// A module's syntax to one kernel's Program.
#pragma once

#include <map>
#include <string>

#include "core/ptx/module.h"
#include "core/ptx/program.h"

namespace warpwalk::ptx {

// Of several forms with one name, the one that takes this type. Null for a name that has none.
// Functions that the interpreter serves have forms under their own names.
using FormLookup = const Form* (*)(std::string_view name, std::string_view type);

struct DecodeOptions {
  FormLookup find_form = nullptr;
  const std::map<std::string, Address>* statics = nullptr;  // The addresses of global and constant variables.
  std::uint32_t warp_width = 32;
  bool reorders = false;  // Start loads early and predicate short branches, as a GPU's own assembler does.
  std::uint32_t most_registers = ~0U;       // For a thread. An assembler spills what does not fit.
  bool has_scalar_registers = false;        // They hold what is the same in every lane.
  bool guards_loads = false;                // Where it reorders, loads may leave a short `if` with its guard.
  std::uint32_t dynamic_shared_offset = 0;  // `decode` finds it out.
};

// Throws InputError for anything unknown, with the source line where the PTX gives one.
Program decode(const Module& module, const std::string& kernel_symbol, const DecodeOptions& options);

}  // namespace warpwalk::ptx
