// PTX that is made in advance, so that examples, lessons and a site's own kernels open at once and need no
// compiler.
#pragma once

#include <optional>
#include <string>

#include "core/compile/parcel.h"

namespace warpwalk {

// What was compiled from the file `from`, as if that had lain at `to`.
Compiled moved_source(Compiled compiled, const std::string& from, const std::string& to);

// What was compiled for this source in advance, if anything was. Throws InputError with the errors that it
// had then.
std::optional<Compiled> shipped_ptx(const Source& source, Build build);
// Makes that, unless the source has headers of its own, and returns its file. Throws InputError.
std::string ship_ptx(const Source& source, Build build);

// What `shipped_ptx` is to find in another data folder, where the source and its headers keep their places
// among each other. It holds no path of this computer's.
struct Shipment {
  std::string name, bytes;  // Of a file in `compiled`.
  std::vector<std::string> headers;
  std::vector<Diagnostic> errors;
  bool asks_for_card = false;
};
Shipment make_shipment(const Source& source, Build build, const Limits& limits);  // Throws InputError.
// Sources of one text may differ in their headers, so a shipment takes the first name that is free.
void add_shipment(const Shipment& shipment, FileSet& data);
// The entries' names depend on the prelude. This lets them be found in a data folder without it.
void stand_in_for_prelude(FileSet& data);

}  // namespace warpwalk
