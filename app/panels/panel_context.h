// What every panel is given: controls to draw with, the state to read, its own memory, and a list for
// actions.
#pragma once

#include "app/panels/buffer_data.h"
#include "app/panels/photos.h"
#include "app/panels/placed_stage.h"
#include "app/state/app_state.h"
#include "app/state/background_job.h"
#include "core/compile/machine_code.h"
#include "render/editor/code_editor.h"

namespace warpwalk {

// What panels remember between pictures. A `shown_` member is what the last picture had: a pane scrolls by
// itself only when that changes, so that the user can scroll away.
struct PanelMemory {
  std::shared_ptr<const Loaded> loaded;  // What the next two were made for.
  std::vector<BufferData> buffers;
  BlockNeeds what_if;  // On the occupancy calculator's sliders.

  PlacedStage stage, data_stage{{.id = 4}};  // The second stands beside the first on a slide.
  Photos photos;

  std::size_t findings_seen = 0;
  bool offers_findings = false;  // Their panel has opened by itself.
  std::size_t variable_page = 0;
  std::optional<std::uint32_t> shown_lane;

  std::size_t open_buffer = 0;  // Indexes `buffers`.
  BufferView buffer_view = BufferView::Table;
  double table_page = 0;

  CodeEditor editor{"source"};
  std::vector<CodePane> fields;
  bool was_editing = false;
  std::uint64_t shown_draft = 0;
  int shown_current_line = 0, shown_selected_line = 0;
  ptx::Pc shown_pc = 0;
  int shown_instructions_line = 0;
  float shown_instructions_height = 0;

  // Machine code is made when asked for, and shown in place of the PTX until another launch is loaded.
  struct Listing {
    std::weak_ptr<const Loaded> loaded;
    MachineCode code;
    std::string obstacle;
    int shown_line = 0;
  } listing;
  std::optional<BackgroundJob> listing_job;

  std::optional<bool> timeline_of_chip;  // Unless chosen, it suits the view and the chip.
  double shown_time = 0;
};

struct PanelContext {
  Ui& ui;
  Canvas& canvas;
  const Theme& theme;
  const AppState& state;
  const Frame& frame;
  PanelMemory& memory;
  std::vector<Action>& actions;  // They are applied once the picture is whole.

  void ask(Action action) const { actions.push_back(std::move(action)); }
  void select(const Selection& selection) const { ask(command::Select{selection}); }
  void select_line(int line) const;                                                 // 0 for none.
  [[nodiscard]] bool is_still() const { return !memory.stage.state.with_buttons; }  // For a file, not a user.
  // Takes its room from the right of `row`.
  bool link(const RegionId& id, Rect& row, std::string_view label, std::string_view hint = {}) const;
  // One line of the user's, of any length: losing its end is no fault of the layout.
  void cropped_text(Rect area, std::string_view text, TextStyle style) const;
  // Draws what was made for `width` by `height` units as large as the area allows.
  void enlarged(Rect area, float width, float height, const std::function<void(Rect)>& draw) const;
};

// What several panels and keys ask for.
Action toggle_playing(const AppState& state);
Action toggle_breakpoint(const Frame& frame, int line);
Action toggle_watchpoint(const Frame& frame, const Cell& cell);

}  // namespace warpwalk
