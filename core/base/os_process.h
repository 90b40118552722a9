// Finds and runs other programs.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warpwalk::os {

// On the PATH.
std::optional<std::filesystem::path> find_program(std::string_view name);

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
