// Finds the files that people name, and reads them within limits.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/base/limits.h"

namespace warpwalk {

// A whole file. One of more than `most_bytes` is refused, naming the `flag` that raises the limit.
std::string read_file(const std::string& file, std::uint64_t most_bytes, std::string_view flag);

// The same, decoded by decode_text.
std::string read_text_file(const std::string& file, const Limits& limits = {});

// The path that `written` means inside the file `from`: relative to its folder, and forgiving backslashes and
// letter case where the exact name does not exist.
std::string path_from(const std::string& from, const std::string& written);

// Whether the file really lies somewhere under the folder, whatever links lead to either.
bool lies_under(const std::string& file, const std::string& folder);

// The deepest folder that holds the folder `home` and all that the paths pass through after it, by their
// names alone. All are absolute.
std::string folder_holding(const std::string& home, const std::vector<std::string>& paths);

// Of a .yaml or .yml file. It goes by the text, so that it holds while the YAML is broken for the moment.
bool has_top_key(const std::string& file, std::string_view key);

std::string file_name_of(const std::string& path);  // Without its folders.
std::string ending_of(const std::string& file);     // In lower case, with its dot.

}  // namespace warpwalk
