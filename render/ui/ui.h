// Dear ImGui's controls, placed by rectangle and drawn on a Canvas. Tab reaches each, and Enter presses it.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "render/canvas/surface.h"
#include "render/canvas/wanted_control.h"

namespace warpwalk {

struct ImGuiBridge;

// What the controls remember from one picture to the next.
struct UiMemory : SurfaceMemory {
  enum class Typing : std::uint8_t { Nothing, Code, Line, Lines };
  struct Scroll {
    float offset = 0, content_height = 0;
    std::optional<float> goal;
  };

  std::shared_ptr<ImGuiBridge> imgui;
  RegionId focus;
  bool focus_shown = false;         // Only the keyboard shows the ring.
  Typing typing = Typing::Nothing;  // What the focused control takes.
  std::string typed;                // What the focused field last held.
  std::string open_menu;
  std::map<std::string, Scroll> scroll;
  std::vector<Rect> scrollable;       // In pixels: where a finger should scroll, and not drag.
  std::optional<std::string> copied;  // Set by a picture, for its owner to put on the clipboard.
};

struct FieldOptions {
  std::string_view placeholder;
  bool many_lines = false;
  bool selects_all = false;  // On taking the focus; otherwise the caret goes to the end.
};

inline constexpr float kListHeading = 30;  // The height of one, among the rows of a list.
inline constexpr float kListMargin = 9;    // Beside the words of a row.
inline TextStyle list_heading_style(const Theme& theme) { return {font::kSmall, theme.accent, Face::Bold}; }

// A table whose headings and first column stay in place while the rest scrolls.
struct TableShape {
  static constexpr std::size_t kMostColumns = 63;
  float label_width = 0, column_width = 0;
  std::size_t columns = 0;  // Beside the labels.
  float heading_height = 0, row_height = 0;
  std::size_t rows = 0;  // Below the headings.
};

// Follow each picture that had input with one that has none: ImGui needs to see a key or a button come up.
class Ui : public Surface {
 public:
  // One of ImGui's windows. What is drawn while this lasts lies in it.
  class [[nodiscard]] Pane {
   public:
    Pane(Canvas::Scope&& scope, void (*close)()) : scope_(std::move(scope)), close_(close) {}
    Pane(Pane&& other) noexcept;
    ~Pane();

    Rect inside;  // For a pane that scrolls, it has moved by the offset.
    float offset = 0;
    bool dismissed = false;  // A dialog, by Escape or by a click outside.

   private:
    Canvas::Scope scope_;
    void (*close_)();
  };

  Ui(Canvas& target, UiMemory& memory, Input input);
  Ui(const Ui&) = delete;
  ~Ui();
  // Draws the focus ring, and returns the tip that is due, for the owner to draw.
  std::optional<Tip> finish();

  // True once for each press of this key that no control took.
  bool take_key(Key key, Modifiers held = {});
  bool take_text(std::string_view typed);  // Likewise, for whichever key types this.
  // Offers each key to `handle`, and takes those for which it returns true.
  void take_keys(const std::function<bool(const KeyPress&)>& handle);
  void give_keys(const std::vector<KeyPress>& keys);  // Puts back keys that were taken.
  void copy(std::string text) { memory_.copied = std::move(text); }

  [[nodiscard]] const UiMemory& memory() const { return memory_; }
  void focus(RegionId id, bool shown = false);
  [[nodiscard]] bool has_focus(const RegionId& id) const { return memory_.focus == id; }
  void expect_code() { memory_.typing = UiMemory::Typing::Code; }  // From an editor that has the focus.
  // A part of the picture that takes the focus too, and that Enter clicks.
  Touch control(const RegionId& id, Rect area);

  // A panel's ground and title; returns the room inside. `header`, if given, receives the title's spare room.
  Rect panel(Rect area, std::string_view title = {}, Rect* header = nullptr);
  void floating_ground(Rect area, float radius = corner::kFloating);

  // A button with no label, on which the caller draws.
  Touch pad(const RegionId& id, Rect area, Color ground, Color hovered, float radius);
  float button_width(std::string_view label) { return warpwalk::button_width(canvas, label); }
  bool button(const RegionId& id, Rect area, std::string_view label, Emphasis emphasis = Emphasis::Plain,
              std::string_view hint = {});
  bool icon_button(const RegionId& id, Rect area, Icon icon, std::string_view hint,
                   Emphasis emphasis = Emphasis::Plain);
  bool toggle(const RegionId& id, Rect area, bool on);  // Returns whether it was switched.
  // A row of pills from the left of `area`, with the regions {name, 0}, {name, 1}, ...
  bool tabs(const std::string& name, Rect area, std::span<const std::string_view> labels, int& chosen);
  // A row of a list, on which the caller draws. Tab passes over those of a list that has keys of its own.
  enum class TabStop : std::uint8_t { No, Yes };
  Touch row(const RegionId& id, Rect area, bool chosen, TabStop stop = TabStop::Yes);
  // Moves in multiples of `step` from `low`.
  bool slider(const RegionId& id, Rect area, double& value, double low, double high, double step);
  Point splitter(const RegionId& id, Rect area);  // Returns how far it was dragged.
  bool text_field(const RegionId& id, Rect area, std::string& text, const FieldOptions& options = {});
  // Those that a Picture asked for.
  std::optional<ControlUse> place(const std::vector<WantedControl>& controls);

  // A button that opens a list, whose rows are the regions {name + ".item", i}. No label gives a menu icon.
  std::optional<std::size_t> menu(const std::string& name, Rect area, std::string_view label,
                                  const std::vector<MenuItem>& items);
  [[nodiscard]] bool is_open(const std::string& menu) const { return memory_.open_menu == menu; }

  Pane scroll(const std::string& name, Rect area, float content_height);
  // For content whose height is known only once it is drawn. `draw` returns that height.
  void scrolling(const std::string& name, Rect area, const std::function<float(Rect)>& draw);
  void scroll_to(const std::string& name, float offset) { memory_.scroll[name].goal = offset; }
  // Scrolls the pane in `area` so that this part of its content shows, to a multiple of `step`.
  void reveal(const std::string& name, Rect area, float top, float height, float step = 1);
  void fade_foot(Rect area);  // Shows that more follows.
  // Row 0 holds the headings, and column 0 the labels.
  void table(const std::string& name, Rect area, const TableShape& shape,
             const std::function<void(std::size_t row, std::size_t column, Rect cell)>& draw);

  Pane dialog(float width, float height, std::string_view title);
  // Over everything else, at a place in the window's own units.
  Pane overlay(const std::string& name, Rect area);
  // The ground of a card that floats beside the pointer; returns its rectangle.
  Rect floating_card(float width, float height);

 private:
  std::vector<KeyPress> take_imgui_keys();
  void move_focus(int direction);
  Touch pill(const RegionId& id, Rect area, Emphasis emphasis);
  [[nodiscard]] Color ink_of(Emphasis emphasis) const;
  void shadow(Rect area, float radius);
  void draw_field_text(Rect area, std::string_view text);
  Grid place_menu(Rect button, const std::vector<MenuItem>& items);
  std::optional<std::size_t> list_at(const std::string& name, bool opens, Rect button,
                                     const std::vector<MenuItem>& items);

  UiMemory& memory_;
  bool entered_ = false;  // Enter was pressed on the focused control, or in the open menu.
  std::string shown_menu_;
  bool has_field_ = false;
};

}  // namespace warpwalk
