// Copies of unsaved edits, which outlast a crash and are offered at the next start.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/base/os_lock.h"
#include "core/moment/moment.h"
#include "core/talk/talk.h"

namespace warpwalk {

struct UnsavedEdits {
  Moment moment;                      // Of the last good run. A draft has had none, and holds its text here.
  std::optional<std::string> source;  // What the editor held, unless it was a draft.
};

class Recovery {
 public:
  // Of the files in `folder` that have this ending. An empty name keeps nothing.
  Recovery(const std::string& folder, std::string_view ending);

  // This window's own copy. `edit_count` tells one state of the edits from the next.
  [[nodiscard]] bool needs_copy(std::uint64_t edit_count) const;
  void keep_copy(const UnsavedEdits& edits, std::uint64_t edit_count);                 // Throws InputError.
  void keep_text(const std::function<std::string()>& text, std::uint64_t edit_count);  // Likewise.
  void remove_copy();

  // The latest copy that a closed window has left.
  [[nodiscard]] bool has_leftover() const { return !leftover_file_.empty(); }
  void discard_leftover();
  // It becomes this window's own.
  UnsavedEdits adopt_leftover(const Limits& limits);  // Throws InputError.
  Talk adopt_talk(const Limits& limits);              // Likewise.

 private:
  void take_over(const std::string& file);

  std::string own_file_, leftover_file_;
  os::FileLock own_lock_, leftover_lock_;  // So that no other window offers these copies, or discards them.
  std::optional<std::uint64_t> copied_count_;  // Nothing while there is no copy.
};

}  // namespace warpwalk
