// The edits to LLVM IR between opt and llc.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/compile/ir_module.h"
#include "core/compile/source_files.h"

namespace warpwalk::ir {

// What the PTX's line numbers stand for once `finish` has run.
struct LineTable {
  struct Entry {
    Place place;                 // Line 0 where the instruction has no place in the user's files.
    bool made_volatile = false;  // Its accesses are volatile only so that llc would keep them.
  };
  std::vector<Entry> entries;  // By line number.
  std::map<std::string, Place> functions;
};

// Throws InputError for a call of a function that nothing defines.
LineTable finish(Module& module, const SourceFiles& files, Build build);

}  // namespace warpwalk::ir
