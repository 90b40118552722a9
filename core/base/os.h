// The program's folders, safe writing and the terminal, which the standard library does not cover.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace warpwalk::os {

std::filesystem::path own_program();
// The folder that holds assets/ and presets/, found relative to the running program.
std::filesystem::path data_folder();
// Warpwalk's own folders under the XDG base directories. They may not exist yet.
std::filesystem::path cache_folder();
std::filesystem::path config_folder();
std::filesystem::path state_folder();

// The whole file changes or none of it does. Creates missing folders; throws InputError.
void write_atomically(const std::filesystem::path& file, std::string_view bytes);

// 0 where the stream is not a terminal.
unsigned terminal_columns(std::FILE* stream);

}  // namespace warpwalk::os
