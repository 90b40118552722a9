// Every edit that is made to LLVM IR: some before opt sees it, the rest before llc does.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/compile/compile.h"
#include "core/compile/debug_info.h"

namespace warpwalk::ir {

// Fills the tables of `compiled`, renames each of the user's variables to its index in them, and shapes the
// module for the build.
void prepare(Module& module, const Files& files, Build build, Compiled& compiled);

// In the written build the user's functions are shielded from opt while it simplifies the prelude's.
void unshield(Module& module);

// LLVM's inliner copies a struct argument as if it were unaligned, so each function makes its own copy
// instead.
void pass_structs_by_address(Function& function, bool is_kernel);
inline constexpr const char* kCopy = "llvm.memcpy.p0.p0.i64";  // What that calls.

// Turns struct copies and fills into the loads and stores that the type's alignment allows.
void expand_copies(Function& function, DebugInfo& debug);

// A card reads three members of a float4 in one access, where LLVM takes two.
void widen_triples(Function& function);

// Adds the functions of a module that has no debug information, in place of their declarations.
void link(Module& module, const Module& library);

// For the written build, once variables are in registers: adds the comments that say which, and tags the
// rest.
void mark_variables(Module& module, std::vector<SourceVariable>& variables);

// Lines that take the place of an alloca, so that its address passes through ww.array.
std::vector<std::string> tagged_alloca(std::string_view line, std::uint64_t bytes, std::int64_t variable);

// The variable that stands for bytes [offset, offset + bytes) of another, added if new; -1 if no scalar lies
// there.
int part_of_variable(std::vector<SourceVariable>& variables, int index, std::uint64_t offset,
                     std::uint64_t bytes);

// What the PTX's line numbers stand for once `finish` has run.
struct LineTable {
  struct Entry {
    Place place;  // Line 0 where the instruction has no place in the user's files.
    bool volatile_is_ours = false;
  };
  std::vector<Entry> entries;  // By line number.
  std::map<std::string, Place> functions;
};

// Throws InputError for a call of a function that nothing defines.
LineTable finish(Module& module, const Files& files, Build build);

}  // namespace warpwalk::ir
