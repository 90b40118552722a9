// Runs Dear ImGui with no back end: an Input goes in, and what it draws comes out on a Canvas.
#pragma once

#include <initializer_list>

#include "render/canvas/canvas.h"
#include "render/canvas/input.h"
#include "render/ui/imgui_versions.h"

namespace warpwalk {

struct ImGuiBridge {
  explicit ImGuiBridge(Fonts& fonts);
  ImGuiBridge(const ImGuiBridge&) = delete;
  ~ImGuiBridge();

  // Opens the window that holds all controls. ImGui sees `keys` go down now and up in the next picture.
  void begin_picture(const Canvas& canvas, const Input& input, const std::vector<KeyPress>& keys);
  static void end_picture();

  ImGuiHooks hooks;
  ImGuiContext* context;
  double seconds = 0;
};

// Whether ImGui's text fields and menus have a use for this key.
bool is_imgui_key(const KeyPress& press);

// Moves what ImGui has drawn since the last call onto the canvas. Its style makes it draw only plain boxes,
// which get their round corners here.
void take_boxes(Canvas& canvas, float radius);

// Sets ImGui's cursor to the corner of `area`, and returns the size in its pixels.
ImVec2 place_next(const Canvas& canvas, Rect area);
void place_next_window(const Canvas& canvas, Rect area);
// Makes a framed control as tall as `area`, with its text this far from the side. Pop one style variable
// after.
void push_frame_of(const Canvas& canvas, Rect area, float margin);

// An id and colours, for one control.
class ImGuiItem {
 public:
  ImGuiItem(const RegionId& id, std::initializer_list<std::pair<ImGuiCol, Color>> colors = {});
  ImGuiItem(const ImGuiItem&) = delete;
  ~ImGuiItem();

 private:
  int colors_;
};

inline constexpr ImGuiWindowFlags kFixedWindow = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                                 ImGuiWindowFlags_NoBackground |
                                                 ImGuiWindowFlags_NoScrollWithMouse;

}  // namespace warpwalk
