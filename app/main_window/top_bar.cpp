#include "app/main_window/top_bar.h"

#include <ranges>

#include "app/course/exhibit.h"
#include "app/lecture/slide.h"
#include "app/main_window/screens.h"
#include "app/main_window/shortcuts.h"
#include "app/state/catalogue.h"
#include "core/base/text_file.h"
#include "core/preset/load.h"

namespace warpwalk {
namespace {

void draw_logo(const PanelContext& panel, Rect area) {
  constexpr std::array kHeights{0.45F, 0.75F, 1.F, 0.6F};
  for (std::size_t i = 0; i < kHeights.size(); ++i)
    panel.canvas.box(area.column(i, kHeights.size(), gap::kHair).with_height(18 * kHeights[i]),
                     i == 2 ? panel.theme.good : panel.theme.accent, 1.5F);
}

struct ActionMenu {
  std::vector<MenuItem> items;
  std::vector<std::vector<Action>> actions;

  void add(MenuItem item, std::vector<Action> asked) {
    items.push_back(std::move(item));
    actions.push_back(std::move(asked));
  }
  void add_shortcuts(const AppState& state, unsigned menu) {
    std::string_view group;
    for (const Shortcut& shortcut : shortcuts())
      if ((shortcut.traits & menu) != 0 && is_available(shortcut, state))
        add({std::string(shortcut.label), std::string(shortcut.keys), false,
             std::exchange(group, shortcut.group) != shortcut.group},
            shortcut.act(state));
  }
  void draw(const PanelContext& panel, const std::string& name, Rect area, std::string_view label) const {
    if (const auto chosen = panel.ui.menu(name, area, label, items))
      for (const Action& action : actions[*chosen]) panel.ask(action);
  }
};

void draw_file_menu(const PanelContext& panel, Rect area) {
  const AppState& state = panel.state;
  ActionMenu menu;
  menu.add_shortcuts(state, Shortcut::kInFileMenu);
  for (const std::string& file : state.settings().recent)
    menu.add({file_name_of(file), "recent", false, file == state.settings().recent.front(), true},
             {action::OpenFiles{{file}}});
  for (const auto* list : {&lecturers_examples(), &examples(), &example_talks()})
    for (const Example& example : *list)
      menu.add({example.title, list == &lecturers_examples() ? "lecturer's" : "example",
                state.document().setup()->scene.file == example.file, &example == &list->front()},
               {action::OpenFiles{{example.file}}});
  menu.draw(panel, "files", area, area.w > 110 ? "File · Examples" : "File");
}

// A draft has only the name by which it asks for one.
std::string preset_label(const PanelContext& panel) {
  if (!panel.state.document().is_draft()) return panel.frame.preset().name;
  const Setup& setup = *panel.state.document().setup();
  const std::string& id = setup.preset.empty() ? setup.scene.preset : setup.preset;
  const auto found = std::ranges::find(builtin_presets(), id.empty() ? kDefaultPreset : id, &Preset::id);
  return found != builtin_presets().end() ? found->name : file_name_of(id);
}

void draw_preset_menu(const PanelContext& panel, Rect area) {
  std::vector<MenuItem> items{{}};
  // Reading every preset takes a moment, which only an open menu is worth.
  if (panel.ui.is_open("preset")) {
    items.clear();
    const Preset* before = nullptr;
    for (const Preset& preset : offered_presets()) {
      items.push_back({preset.name, preset.made_up ? "made up" : std::to_string(preset.year),
                       preset.name == preset_label(panel),
                       before != nullptr && (before->vendor != preset.vendor || before->made_up), true});
      before = &preset;
    }
  }
  const auto clip = panel.canvas.cropped(area);
  if (const auto chosen = panel.ui.menu("preset", area, preset_label(panel), items))
    panel.ask(action::ChoosePreset{offered_presets()[*chosen].id});
}

void draw_terms_menu(const PanelContext& panel, Rect area) {
  Settings settings = panel.state.settings();
  std::optional<Vocabulary>& pinned = settings.terms;
  std::vector<MenuItem> items{{"Follow the preset", "", !pinned}};
  for (const Vocabulary vocabulary : kVocabularies)
    items.push_back(
        {std::string(vocabulary_name(vocabulary)), "", pinned == vocabulary, items.size() == 1, true});
  const std::string name(vocabulary_name(panel.state.vocabulary()));
  if (const auto chosen = panel.ui.menu("terms", area, area.w > 120 ? "Terms: " + name : name, items)) {
    pinned = *chosen == 0 ? std::nullopt : std::optional(kVocabularies[*chosen - 1]);
    panel.ask(std::move(settings));
  }
}

// It holds the screens where their buttons have no room.
void draw_main_menu(const PanelContext& panel, Rect area, bool with_screens) {
  ActionMenu menu;
  menu.add_shortcuts(panel.state, Shortcut::kInMainMenu | (with_screens ? Shortcut::kHasButton : 0));
  menu.draw(panel, "menu", area, "");
}

void draw_screen_buttons(const PanelContext& panel, Rect room) {
  for (const ScreenEntry& entry : screens())
    if (panel.ui.button({"screen." + std::string(entry.key)},
                        room.cut_left(panel.ui.button_width(entry.label) - gap::kSnug, gap::kSnug),
                        entry.label,
                        shown_screen(panel.state) == &entry ? Emphasis::Strong : Emphasis::Plain))
      panel.ask(toggle_screen(panel.state, entry.screen));
  if (panel.ui.button({"present"}, room, "Present", Emphasis::Plain, "On the full screen (F5)"))
    panel.ask(action::Present{});
}

void draw_view_tabs(const PanelContext& panel, Rect room, std::string_view multiprocessor) {
  constexpr std::array kViews{View::Data,   View::Chip, View::Multiprocessor, View::Warp, View::Lane,
                              View::Memory, View::Host};
  const std::array<std::string_view, kViews.size()> labels{"Data", "Chip",   multiprocessor, "Warp",
                                                           "Lane", "Memory", "Host"};
  const AppState& state = panel.state;
  float width = 0;
  for (const std::string_view label : labels) width += panel.ui.button_width(label) + 5;
  constexpr float kMostSqueeze = 90;
  if (width > room.w + kMostSqueeze && multiprocessor != "SM") return draw_view_tabs(panel, room, "SM");
  const View shown = state.look().view == View::Spaces ? View::Memory : state.look().view;
  int tab = state.shows<screen::Run>() && !is_covered_by_step(state) && !exhibit_replaces_stage(state)
                ? static_cast<int>(std::ranges::find(kViews, shown) - kViews.begin())
                : -1;
  if (panel.ui.tabs("view", room.with_width(std::min(width, room.w)), labels, tab))
    panel.ask(action::ShowView{kViews[tab]});
}

}  // namespace

void draw_top_bar(const PanelContext& panel, Rect area) {
  constexpr float kScreenButtons = 336;
  const bool wide = area.w >= 1380, narrow = area.w < 1100;
  panel.canvas.box(area, panel.theme.panel);
  Rect room = area.inset(narrow ? gap::kWide : gap::kLoose, 0).with_height(tall::kControl);
  draw_logo(panel, room.cut_left(20, gap::kUsual));
  if (!narrow)
    room.cut_left(panel.canvas.text(room, "Warpwalk", verbatim({font::kTitle, {}, Face::Bold})), gap::kWide);
  draw_file_menu(panel, room.cut_left(wide ? 136 : 66, gap::kWide));
  const Rect menu = room.cut_right(36, gap::kSnug);
  if (panel.state.document().is_draft()) {
    draw_main_menu(panel, menu, false);
    return draw_preset_menu(panel, room.cut_right(180));
  }
  const Rect buttons = wide ? room.cut_right(kScreenButtons, gap::kSnug) : Rect{};
  const Rect terms = room.cut_right(narrow ? 92 : 136, gap::kSnug);
  const Rect preset = room.cut_right(
      std::min(panel.ui.button_width(panel.frame.preset().name) + gap::kUsual, narrow ? 120.F : 180.F),
      gap::kWide);
  draw_view_tabs(panel, room, narrow ? "SM" : "Multiprocessor");
  draw_preset_menu(panel, preset);
  draw_terms_menu(panel, terms);
  if (wide) draw_screen_buttons(panel, buttons);
  draw_main_menu(panel, menu, !wide);
}

}  // namespace warpwalk
