// The panels around the stage. Each draws what is on the Desk, and acts on it.
#pragma once

#include <fmt/core.h>

#include "app/desk/desk.h"
#include "app/panels/buffer_data.h"
#include "core/narration/words.h"

namespace warpwalk {

struct FileChooser {
  Dialog purpose = Dialog::None;
  CodePane path;
  std::string listed_folder;
  std::vector<std::string> entries;  // Folders end in a slash.
  std::string confirmed;             // The existing file that the user has been warned about.
};

struct LessonViewState {
  const LessonStep* shown_step = nullptr;
  std::pair<std::size_t, float> shown_text;  // The step, and the height of its text.
  // What the last picture found, for `lessons --verify`.
  std::vector<Diagnostic> missing_parts;
  bool text_overflows = false, code_overflows = false;
};

// What panels remember between pictures, and no one else needs.
struct PanelState {
  int notes_tab = 0, inspector_tab = 0, buffer_tab = 0;
  bool was_editing = false, reveals_caret = false;
  std::uint64_t shown_draft = 0;
  std::pair<int, int> shown_lines;            // The current line and the selected one.
  std::pair<ptx::Pc, int> shown_instruction;  // The current instruction and the selected line.
  float instructions_height = 0;
  std::size_t variable_page = 0, open_buffer = 0;
  std::optional<bool> timeline_of_chip;  // Unless chosen, it suits the view and the chip.
  std::shared_ptr<const Loaded> loaded;  // What the next two were made for.
  std::vector<BufferData> buffers;
  BlockNeeds what_if;
  std::size_t findings_seen = 0;
  std::optional<std::uint32_t> shown_lane;
  double table_page = 0, shown_time = 0;
  FileChooser chooser;
  LessonViewState lesson;
};

struct PanelContext {
  Ui& ui;
  Canvas& canvas;
  const Theme& theme;
  Desk& desk;
  const Frame& frame;
  PanelState& state;

  void select(const Selection& selection) const { desk.send(command::Select{selection}); }
  // Underlined words from the left of `area`, with the regions {name, 0}, {name, 1}, ...
  void text_tabs(const std::string& name, Rect area, std::initializer_list<std::string> labels,
                 int& chosen) const;
  bool link(const RegionId& id, Rect& from_the_right, std::string_view label,
            std::string_view hint = {}) const;
};

void draw_top_bar(const PanelContext& panel, Rect area);
void draw_source(const PanelContext& panel, Rect area);
void draw_instructions(const PanelContext& panel, Rect area);
void draw_notes(const PanelContext& panel, Rect area);  // The launch, the findings and the output.
void draw_inspector(const PanelContext& panel, Rect area);
void draw_occupancy(const PanelContext& panel, Rect area);
void draw_roofline(const PanelContext& panel, Rect area, std::span<const RoofPoint> others = {});
void draw_buffer_maps(const PanelContext& panel, Rect area);
void draw_buffer(const PanelContext& panel, Rect area, const BufferData& data,
                 int way);  // A table, heat map or image.
void draw_stage_panel(const PanelContext& panel, Rect area, double time, StageState& stage);
void draw_buffer_dialog(const PanelContext& panel);
void draw_caption(const PanelContext& panel, Rect area, float size);
void draw_transport(const PanelContext& panel, Rect area);
void draw_timeline(const PanelContext& panel, Rect area);
void draw_draft(const PanelContext& panel, Rect area);  // The frame may have nothing loaded.
void draw_notices(const PanelContext& panel);
void draw_dialog(const PanelContext& panel);
void draw_tip(Ui& ui, const Tip& tip);

std::string error_text(const Document& document, const Diagnostic& error);  // "Line 3: expected `;`"
BlockNeeds needs_of(const Plan& plan);

}  // namespace warpwalk
