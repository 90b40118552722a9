// The dialog that asks for a file to open, save or export.
#pragma once

#include <filesystem>

#include "app/panels/panel_context.h"

namespace warpwalk {

class FileChooser {
 public:
  explicit FileChooser(const PanelContext& panel);  // For the state's dialog.

  [[nodiscard]] Dialog purpose() const { return purpose_; }
  void draw(const PanelContext& panel);

 private:
  [[nodiscard]] std::filesystem::path typed_path() const;
  [[nodiscard]] std::optional<std::size_t> ending_index(const std::string& file) const;

  void list_folder(const std::filesystem::path& folder);
  void draw_formats(const PanelContext& panel, Rect& area);
  bool draw_entries(const PanelContext& panel, Rect area);
  void accept(const PanelContext& panel);

  Dialog purpose_;
  bool in_browser_;  // There it asks only for a name.

  std::string path_;
  std::filesystem::path listed_folder_;
  std::vector<std::string> entries_;  // Folders end in a slash.
  std::filesystem::path warned_of_;   // The existing file that the next accepting replaces.
};

}  // namespace warpwalk
