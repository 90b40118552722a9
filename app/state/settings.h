// What the window remembers between starts.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/glossary/terms.h"

namespace warpwalk {

struct Settings {
  bool dark = true;
  float scale = 1;
  std::optional<Vocabulary> terms;  // Pinned; otherwise they follow the preset.
  float left_width = 396, right_width = 252, bottom_height = 160;
  std::vector<std::string> panels;  // Those that are open, the latest last.
  std::vector<std::string> recent;  // The latest first.

  void remember(const std::string& file);
  [[nodiscard]] Settings with_panel(const std::string& panel, bool open) const;
  bool operator==(const Settings&) const = default;
};

// A missing file gives the defaults. So does a damaged one, which is set aside as FILE.damaged; `trouble`
// then says why.
Settings load_settings(const std::string& file, std::string& trouble);
// Writes what has changed since `before`, and keeps what another window has changed. Throws InputError.
void store_settings(const std::string& file, const Settings& before, const Settings& now);
std::string to_yaml(const Settings& settings);
Settings read_settings(const std::string& file);  // Throws InputError.

}  // namespace warpwalk
