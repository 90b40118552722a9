// The options that a subcommand offers, and what the user typed for them.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/limits.h"

namespace warpwalk::cli {

struct Option {
  std::string name;   // "--preset" or "-D", or "FILE" for a word that stands alone.
  std::string value;  // What follows a flag, as the help shows it; empty for a switch.
  std::string help;
  bool required = false;
  bool repeats = false;
  std::vector<std::string> (*suggest)() = nullptr;  // The words that a shell offers for its value.

  [[nodiscard]] bool is_flag() const { return name.starts_with('-'); }
};

inline Option required(Option option) {
  option.required = true;
  return option;
}

using Options = std::vector<Option>;
Options concatenated(std::initializer_list<Options> groups);
Options limit_options();  // The --max-... flags.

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

}  // namespace warpwalk::cli
