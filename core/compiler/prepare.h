// The edits that make clang's module one whole GPU program, as a vendor's compiler sees it.
#pragma once

#include "core/compiler/debug_info.h"

namespace warpwalk::compiler {

bool is_supplied(llvm::StringRef name);  // By the back end or by the interpreter.

void make_symbols_plain(llvm::Module& module);  // Before any name is read from it.

// Lets LLVM drop what no kernel reaches, inline the rest, and know where each kernel's pointers point.
void prepare_functions(llvm::Module& module, const std::vector<KernelSignature>& kernels);

// A kernel that calls what nothing defines gets an error and leaves the module. Throws InputError if that
// leaves none.
void refuse_undefined_calls(llvm::Module& module, const DebugInfo& debug,
                            std::vector<KernelSignature>& kernels);

// An access that was moved or merged has lost its line. A load takes that of what uses its value, and a store
// that of what computes it.
void restore_lines(llvm::Function& function, const DebugInfo& debug);

}  // namespace warpwalk::compiler
