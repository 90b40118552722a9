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
  bool reorders = false;  // Move loads ahead of their uses, as a GPU's own assembler does.
};

// Throws InputError for anything unknown, with the source line where the PTX gives one.
Program decode(const Module& module, const std::string& kernel_symbol, const DecodeOptions& options);

// A number as an instruction or a variable of this type stores it.
std::uint64_t literal_bits(const Term& number, Type type);

// What a pointer to the function holds; empty if the module does not define it.
std::optional<Address> function_address(const Module& module, const std::string& symbol);

}  // namespace warpwalk::ptx
