// How a subcommand declares itself. Each lives in a file of its own and has a row in subcommands.cpp.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/limits.h"

namespace warpwalk::cli {

inline constexpr int kSuccess = 0, kKernelFailed = 1, kBadInput = 2;
inline constexpr std::string_view kDefaultSubcommand = "window";  // Answers when none is named.

struct Option {
  std::string name;   // "--preset" or "-D", or "FILE" for a word that stands alone.
  std::string value;  // What follows a flag, as the help shows it; empty for a switch.
  std::string help;
  bool required = false;
  bool repeats = false;
  std::vector<std::string> (*suggest)() = nullptr;  // The words that a shell offers for its value.

  [[nodiscard]] bool is_flag() const { return name.starts_with('-'); }
};

// What the user typed, by the option's name. A getter throws InputError where the value does not suit it.
class Arguments {
 public:
  std::map<std::string, std::vector<std::string>, std::less<>> values;
  std::vector<std::string> rest;  // After "--", for a subcommand that passes words on.

  [[nodiscard]] bool has(std::string_view name) const { return values.contains(name); }
  [[nodiscard]] std::string text(std::string_view name, const std::string& otherwise = "") const;
  [[nodiscard]] std::vector<std::string> all(std::string_view name) const;
  // Takes 1e6 and 0x10, and sizes such as 48K or 8GiB.
  [[nodiscard]] std::uint64_t whole(std::string_view name, std::uint64_t otherwise, std::uint64_t least = 0,
                                    std::uint64_t most = ~0ULL) const;
  // The position among `words`, in any letter case.
  [[nodiscard]] std::size_t choice(std::string_view name, const std::vector<std::string>& words,
                                   std::size_t otherwise = 0) const;
  [[nodiscard]] Limits limits() const;
};

struct Subcommand {
  std::string name;
  std::string summary;
  std::vector<Option> options;
  std::vector<std::string> examples;  // Whole command lines.
  // Returns the exit status. An InputError is printed, and gives kBadInput.
  int (*run)(const Arguments&) = nullptr;
  bool takes_limits = true;  // Has the --max-... flags.
  bool passes_words_on = false;

  [[nodiscard]] std::vector<Option> all_options() const;  // With the limits.
};

std::vector<Subcommand> all_subcommands();

std::vector<Option> limit_options();

int run_command_line(std::vector<std::string> words);

}  // namespace warpwalk::cli
