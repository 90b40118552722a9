// How a subcommand declares itself. Each lives in a file of its own and has a row in subcommands.cpp.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/cli/arguments.h"

namespace warpwalk::cli {

// Exit statuses. kFailed: the input was understood, and has findings or missed what was expected of it.
inline constexpr int kSuccess = 0, kFailed = 1, kBadInput = 2;
inline constexpr std::string_view kDefaultSubcommand = "window";  // Answers when none is named.

struct Subcommand {
  std::string name;
  std::string summary;
  Options options;
  std::vector<std::string> examples;  // Whole command lines.
  // Returns the exit status. An InputError is printed, and gives kBadInput.
  int (*run)(const Arguments&) = nullptr;
  bool takes_limits = true;  // Has the --max-... flags.
  bool passes_words_on = false;
  std::vector<std::string> (*respell)(std::vector<std::string>) =
      nullptr;  // The words, before they are parsed.

  [[nodiscard]] Options all_options() const {
    return takes_limits ? concatenated({options, limit_options()}) : options;
  }
};

std::vector<Subcommand> all_subcommands();
// The subcommand that the first word names, which is then removed; or else the default one.
const Subcommand& take_subcommand(const std::vector<Subcommand>& commands, std::vector<std::string>& words);

int run_command_line(std::vector<std::string> words);

}  // namespace warpwalk::cli
