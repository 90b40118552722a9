// Code in a pane that scrolls, to read or to edit, with the compiler's complaints underlined.
#pragma once

#include "core/base/error.h"
#include "core/compile/compile.h"
#include "render/editor/code_pane.h"
#include "render/editor/search_bar.h"

namespace warpwalk {

inline constexpr const char* kEditorRegion = "editor";

// What the compiler said of a place in the text as it is now.
struct Complaint {
  Diagnostic diagnostic;
  bool is_error = true;
};

// The first that has a fix, and the caret's line before others. Null if none has.
const Complaint* fixable(std::span<const Complaint> complaints, const TextBuffer& buffer);
Edit fix_for(const Complaint& complaint, const TextBuffer& buffer);

struct CodeLook {
  bool editable = false;
  Language language = Language::Cuda;
  std::span<const Complaint> complaints;
  float gutter = 0, margin = 0;  // Left and right of the text.
  int revealed_line = 0;         // Scrolled into sight, unless it is 0.
  // These draw behind the text: all the rows of one line, and then what lies on the text's own room.
  std::function<void(Rect place, int line)> draw_line;
  std::function<void(const CodePane& pane, Rect text, int first_line, int last_line)> draw_marks;
};

class CodeEditor {
 public:
  explicit CodeEditor(std::string name) : name_(std::move(name)) {}
  [[nodiscard]] std::vector<Edit> draw(Ui& ui, Rect area, const TextBuffer& buffer, const CodeLook& look);
  float height_for(Canvas& canvas, const TextBuffer& buffer, float text_width) {
    return pane_.layout(canvas, buffer, text_width);
  }
  [[nodiscard]] bool is_searching() const { return search_.is_open(); }

 private:
  void follow_typing(const TextBuffer& buffer, Language language);
  void take_completion_keys(Ui& ui, const TextBuffer& buffer, Language language);
  void draw_completions(Ui& ui, Rect caret, const TextBuffer& buffer);
  void complete(const TextBuffer& buffer, std::size_t which);
  void draw_editing_marks(Canvas& canvas, Rect text, const TextBuffer& buffer) const;
  void underline(Ui& ui, Rect text, const TextBuffer& buffer, std::span<const Complaint> complaints) const;

  std::string name_;
  CodePane pane_;
  SearchBar search_;
  std::vector<Edit> edits_;
  std::pair<std::uint64_t, std::size_t> shown_;  // The text's version and the caret, in the last picture.
  bool typed_letter_ = false;
  std::vector<std::string> completions_;
  std::optional<std::size_t> picked_;  // With the arrows. Until then Enter breaks the line.
};

}  // namespace warpwalk
