// A request that brings its own files, so that it can come from anyone and be compiled anywhere.
#pragma once

#include "core/base/file_pack.h"
#include "core/compile/request.h"

namespace warpwalk {

// Its compilation sees these files, Warpwalk's headers and the system's, and nothing else.
struct Parcel {
  CompileRequest request;
  FileSet files;  // By absolute paths. The request's relative ones start from the root.
};

// `warpwalk-compiler --parcel SECONDS BYTES` confines itself, with that much processor time and memory.
inline constexpr const char* kParcelFlag = "--parcel";
inline constexpr int kOutOfMemoryStatus = 3;

// A pack in which the encoded request is the file `request`. app/web/page/compiler.js writes the same.
std::string encode(const Parcel& parcel);
// Leaves out the files that the source may not read. Throws InputError, also for a request that no window
// would make.
Parcel decode_parcel(std::string_view bytes);

// Absolute, with no `.`, `..` or final slash. It asks nothing of the disk.
std::string plain_path(std::string_view path);

}  // namespace warpwalk
