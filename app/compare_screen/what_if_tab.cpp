#include "app/compare_screen/what_if_tab.h"

#include <fmt/core.h>

#include <filesystem>
#include <utility>

#include "app/compare_screen/compared_runs_bar.h"
#include "app/compare_screen/tunable_fields.h"
#include "app/compare_screen/view_tabs.h"
#include "app/panels/transport.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/moment/unpacked_folders.h"
#include "core/preset/load.h"

namespace warpwalk {
namespace {

// A name that finds the setup's preset from any folder.
std::string lasting_preset_name(const Setup& setup) {
  const bool chosen = !setup.preset.empty();
  const std::string& name = chosen ? setup.preset : setup.scene.preset;
  if (name.empty()) return kDefaultPreset;
  const std::filesystem::path file = chosen ? name : path_from(setup.scene.file, name);
  std::error_code ignored;
  const bool is_file =
      std::ranges::count(builtin_preset_ids(), name) == 0 && std::filesystem::is_regular_file(file, ignored);
  return is_file ? std::filesystem::absolute(file, ignored).string() : name;
}

std::string_view field_group(const Field& field) {
  return is_telling(field) ? "Try these first" : field.group();
}

// A slider over `stops`, with a mark at the GPU's own value. Returns the value that is wanted.
double draw_stops(Ui& ui, const RegionId& id, Rect area, const std::vector<double>& stops, double own,
                  double now) {
  const auto last = static_cast<double>(stops.size() - 1);
  const auto position_of = [&](double value) {
    return std::min(static_cast<double>(std::ranges::lower_bound(stops, value) - stops.begin()), last);
  };
  const auto own_share = static_cast<float>(position_of(own) / std::max(last, 1.0));
  ui.canvas.box(Rect::around(area.inset(gap::kSnug, 0).at(own_share, 0.5F), 2, 13), ui.theme.muted, 1);
  double position = position_of(now);
  return ui.slider(id, area, position, 0, last, 1) ? stops[static_cast<std::size_t>(position)] : now;
}

}  // namespace

// A moment has the changed GPU whole, so its changes are found again by comparing.
void WhatIfTab::start_from(const std::string& unchanged_gpu) {
  const Preset& gpu = loaded_->plan->preset();
  is_restored_ = false;
  try {
    if (!unchanged_gpu.empty()) {
      what_if_.emplace(load_preset(unchanged_gpu), unchanged_gpu);
      for (const Field* field : tunable_fields(""))
        if (number_of(gpu, *field) != number_of(*what_if_->base(), *field))
          what_if_->set(*field, number_of(gpu, *field));
      is_restored_ = true;
      return;
    }
  } catch (const InputError&) {
    what_if_.reset();  // This computer lacks that GPU.
  }
  what_if_.emplace(gpu, lasting_preset_name(loaded_->setup));
}

// A run with no custom preset means that the user chose a GPU, or took every change back.
void WhatIfTab::follow(const PanelContext& panel) {
  const std::shared_ptr<const Loaded>& loaded = panel.frame.loaded;
  const Comparison& comparison = panel.state.comparison();
  const bool is_new_build = std::exchange(build_, comparison.build) != comparison.build;
  const std::uint64_t cue = panel.state.cues().comparison;
  const bool is_of_moment = panel.state.player().state().settled && std::exchange(cue_, cue) != cue;
  if (loaded == loaded_ && !is_new_build && !is_of_moment) return;
  const bool is_own = what_if_ && loaded->setup.custom_preset == what_if_->preset();
  const bool is_compared =
      is_own && !is_new_build && loaded_->setup.custom_preset != loaded->setup.custom_preset;
  loaded_ = loaded;
  if (!is_own) start_from(is_of_moment ? comparison.unchanged_gpu : "");
  if (!is_compared) compare();
}

void WhatIfTab::compare() {
  Scene scene = loaded_->setup.scene;
  scene.expect = {};
  std::vector<Trial> trials = {{what_if_->base()->name, scene, what_if_->base()}};
  if (what_if_->changed()) trials.push_back({"changed GPU", scene, what_if_->preset()});
  Setup setup = loaded_->setup;
  setup.build = build_;
  job_.start(std::move(trials), setup);
}

void WhatIfTab::apply(const PanelContext& panel) {
  Comparison comparison = panel.state.comparison();
  comparison.unchanged_gpu = what_if_->changed() ? what_if_->base_name() : "";
  panel.ask(std::move(comparison));
  panel.ask(action::ChangePreset{what_if_->changed() || is_restored_ ? what_if_->preset() : nullptr});
  compare();
}

// Returns whether the preset changed.
bool WhatIfTab::draw_field(Ui& ui, Rect row, const Field& field) {
  const double own = number_of(*what_if_->base(), field), now = number_of(*what_if_->preset(), field);
  double wanted = now;
  const RegionId id{"what_if." + std::string(field.path)};
  Rect top = row.cut_top(tall::kHeading);
  if (field.kind() == FieldKind::Switch) {
    if (ui.toggle(id, top.cut_right(34, gap::kUsual).with_height(18), now != 0)) wanted = 1 - now;
  } else {
    wanted = draw_stops(ui, id, row, what_if_->stops(field), own, now);
    const bool estimate =
        what_if_->preset()->source_of(field.path) == kEstimate && now != 0 && field.kind() <= FieldKind::Real;
    top.cut_right(
        ui.canvas.text(top, (estimate ? "~" : "") + display_number(field, now),
                       {font::kBody, now != own ? ui.theme.accent : ui.theme.text, Face::Bold, Align::Right}),
        gap::kUsual);
  }
  ui.canvas.text(top, field.label, {font::kBody, now != own ? ui.theme.accent : ui.theme.muted});
  if (const Touch touch = ui.touch({id.name + ".label"}, top); touch.hovered)
    ui.tip(touch, {fmt::format("`{}` was {}. Source: {}", field.path, display_number(field, own),
                               describe_source(what_if_->base()->source_of(field.path)))});
  return wanted != now && change(field, wanted);
}

// Returns false, and says why, if the GPU would be impossible.
bool WhatIfTab::change(const Field& field, double wanted) {
  try {
    what_if_->set(field, wanted);
    message_.clear();
    return true;
  } catch (const InputError& error) {
    message_ = error.diagnostics().front().cause;
    message_is_bad_ = true;
    return false;
  }
}

bool WhatIfTab::draw_fields(Ui& ui, Rect area) {
  Rect header;
  Rect inside = ui.panel(area, "Change the GPU", &header);
  bool changed = what_if_->changed() && ui.button({"what_if.reset"}, header.cut_right(62), "Reset",
                                                  Emphasis::Link, "Take every change back");
  if (changed) what_if_->reset();
  ui.text_field({"what_if.filter"}, inside.cut_top(tall::kField, gap::kTight), filter_, {"Find a field"});
  ui.scrolling("what_if.fields", inside, [&](Rect rest) {
    const float top = rest.y;
    std::string_view group;
    for (const Field* field : tunable_fields(filter_)) {
      if (std::exchange(group, field_group(*field)) != field_group(*field))
        ui.canvas.text(rest.cut_top(kListHeading), group, list_heading_style(ui.theme));
      const Rect row = rest.cut_top(field->kind() == FieldKind::Switch ? 24 : 42, gap::kSnug);
      if (ui.canvas.visible(row)) changed = draw_field(ui, row, *field) || changed;
    }
    return rest.y - top;
  });
  return changed;
}

void WhatIfTab::draw_transport(const PanelContext& panel, Rect area) {
  const Frame& frame = panel.frame;
  Rect bar = panel.ui.panel(area).with_height(tall::kField);
  if (panel.ui.button({"what_if.play"}, bar.cut_left(76, gap::kWide),
                      panel.state.player().playing() ? "Pause" : "Play", Emphasis::Strong, "Space"))
    panel.ask(toggle_playing(panel.state));
  const std::string place =
      fmt::format("cycle {} of {}", with_commas(frame.now), with_commas(frame.last_cycle()));
  panel.canvas.text_if_fits(bar.cut_right(bar.w / 2, gap::kUsual),
                            {place + ", " + build_words(frame.loaded->setup.build), place},
                            {font::kBody, panel.theme.muted, Face::Regular, Align::Right});
  draw_cycle_slider(panel, {"what_if.cycle"}, bar);
}

void WhatIfTab::draw_run(const PanelContext& panel, Rect area) {
  Ui& ui = panel.ui;
  const Frame& frame = panel.frame;
  if (!frame.errors.empty()) {
    const std::string text = "The kernel cannot run on this GPU: " + frame.errors.front().cause;
    ui.canvas.paragraph(ui.panel(area).inset(30, area.h * 0.38F), text,
                        {font::kLarge, ui.theme.bad, Face::Regular, Align::Centre});
    return;
  }
  ui.canvas.box(area, ui.theme.panel, corner::kPanel);
  draw_view_tabs(ui, "what_if.view", area.cut_top(42).inset(gap::kWide, 0).cut_bottom(30), stage_.state.view);
  for (Command& command : stage_.draw(ui, area, frame, panel.state.player().time()))
    panel.ask(std::move(command));
}

void WhatIfTab::draw_outcome(Ui& ui, Rect area) {
  // The last figures stay until both runs are in, so that dragging a slider does not make them flicker.
  if (job_.poll() && !job_.busy()) {
    rows_ = result_rows(job_.results());
    reasons_ = explain_differences(job_.results());
  }
  Rect header;
  Rect inside = ui.panel(area, "This run, " + build_words(build_), &header);
  draw_job_progress(ui, header, job_);
  const Rect words = inside.cut_bottom(inside.h * 0.3F, gap::kWide);
  const TableSection figures[] = {{"", rows_}};
  draw_figure_table(ui, "what_if.results", inside, std::max(inside.w * 0.52F, 172.F), {"Before", "After"},
                    figures);
  ui.scrolling("what_if.outcome", words, [&](Rect rest) {
    const float top = rest.y;
    draw_reasons(ui, rest, reasons_);
    if (!what_if_->changed())
      rest.cut_top(
          ui.canvas.paragraph(rest, "Move a slider to see what it changes.", {font::kLead, ui.theme.muted}));
    return rest.y - top;
  });
}

void WhatIfTab::draw_saving(const PanelContext& panel, Rect area) {
  Ui& ui = panel.ui;
  Rect inside = ui.panel(area).inset(0, 1);
  Rect row = inside.cut_bottom(tall::kField, gap::kSnug);
  ui.canvas.paragraph(inside, message_, {font::kBody, message_is_bad_ ? ui.theme.bad : ui.theme.good});
  const RegionId field{"what_if.name"};
  const bool entered = ui.has_focus(field) && ui.take_key(Key::Enter);
  const bool pressed =
      ui.button({"what_if.save"}, row.cut_right(68, gap::kUsual), "Save",
                what_if_->changed() ? Emphasis::Strong : Emphasis::Plain, "Keep it as a preset of your own");
  ui.text_field(field, row, name_, {"A name for this GPU"});
  if (pressed || entered) save(panel);
}

void WhatIfTab::save(const PanelContext& panel) {
  try {
    keep_unpacked_folders(what_if_->base_name());
    const std::string id = what_if_->save(name_);
    message_ = fmt::format("Saved. Use it with `--preset {}`.", id);
    message_is_bad_ = false;
    name_.clear();
    panel.ask(action::ChoosePreset{id});
  } catch (const InputError& error) {
    message_ = capitalised(to_string(error.diagnostics().front()));
    message_is_bad_ = true;
  }
}

void WhatIfTab::draw(const PanelContext& panel, Rect area) {
  Ui& ui = panel.ui;
  if (panel.state.player().state().settled || !loaded_) follow(panel);
  if (draw_fields(ui, area.cut_left(std::clamp(area.w * 0.22F, 270.F, 330.F), gap::kUsual))) apply(panel);
  Rect side = area.cut_right(std::clamp(area.w - 900, 330.F, 420.F), gap::kUsual);
  draw_transport(panel, area.cut_bottom(52, gap::kUsual));
  draw_run(panel, area);
  const float message_height =
      message_.empty() ? 0 : ui.canvas.paragraph_height(side.w - 28, message_, {font::kBody}) + 6;
  draw_saving(panel, side.cut_bottom(52 + message_height, gap::kUsual));
  draw_outcome(ui, side);
}

}  // namespace warpwalk
