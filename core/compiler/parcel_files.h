// A file system with a parcel's files, Warpwalk's headers and the system's, and no sign of any other.
#pragma once

#include <llvm/Support/VirtualFileSystem.h>

#include "core/compile/parcel.h"

namespace warpwalk::compiler {

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files_in(const Parcel& parcel);  // It must outlive them.

}  // namespace warpwalk::compiler
