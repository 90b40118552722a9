// Several files as one run of bytes: a line of JSON with each one's name and size, then their contents.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace warpwalk {

using FileSet = std::map<std::string, std::string>;  // Contents, by name.

// Both throw InputError: for a name that is not UTF-8, and for bytes that are no pack.
std::string to_pack(const FileSet& files);
FileSet from_pack(std::string_view bytes);

}  // namespace warpwalk
