// Every call into the operating system that the standard library does not cover.
#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

std::optional<std::filesystem::path> find_program(std::string_view name);

// 0 where the stream is not a terminal.
unsigned terminal_columns(std::FILE* stream);

struct ProcessResult {
  int status = 0;
  int signal = 0;  // Not 0 if a signal ended it.
  bool timed_out = false;
  std::string output, errors;
};

// Runs a program from its argument vector, never through a shell. Throws InputError if it cannot start, and
// Cancelled once it has ended the program for a CancelScope. `on_errors` sees stderr so far, as that grows.
ProcessResult run_process(const std::vector<std::string>& arguments, std::string_view input,
                          double timeout_seconds,
                          const std::function<void(std::string_view)>& on_errors = {});

}  // namespace warpwalk::os
