// Keeps what was compiled on disk, so that the same source never starts the compiler twice.
#pragma once

#include <filesystem>
#include <optional>

#include "core/compile/request.h"

namespace warpwalk {

// The cache is only ever an aid: a folder that cannot be read or written costs time, and nothing else.
// An entry holds for as long as every path that its compilation asked about is as it was then.
std::optional<Compiled> load_cached(const CompileRequest& request);
void store_cached(const CompileRequest& request, const CompileAnswer& answer);

// The request with the card left out, for a source that does not ask which it is.
CompileRequest for_any_card(CompileRequest request);

// One answer in a file. Nothing if the file is missing; a damaged one is renamed to *.damaged.
std::optional<CompileAnswer> read_entry(const std::filesystem::path& file);
std::string entry_bytes(const CompileAnswer& answer);
void write_entry(const std::filesystem::path& file, const CompileAnswer& answer);  // Throws InputError.

}  // namespace warpwalk
