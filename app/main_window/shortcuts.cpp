#include "app/main_window/shortcuts.h"

#include <ranges>
#include "app/lecture/presenter_tools.h"
#include "app/main_window/screens.h"

namespace warpwalk {
namespace {

constexpr std::string_view kTime = "Time", kLook = "Looking";

template <class Code>
KeyPress plain(Code key) {
  return {static_cast<Key>(key)};
}
template <class Code>
KeyPress shift(Code key) {
  return {.key = static_cast<Key>(key), .shift = true};
}
template <class Code>
KeyPress control(Code key) {
  return {.key = static_cast<Key>(key), .control = true};
}
// The key that types it in the user's layout; or else the one that has its place on a US keyboard.
KeyPress sign(char text) { return {.key = static_cast<Key>(text), .text = {text}}; }

KeyAction does(const Action& action) {
  return [action](const AppState&) { return Actions{action}; };
}
template <class Function, class... Arguments>
KeyAction asks(Function function, Arguments... arguments) {
  return [=](const AppState& state) { return Actions{function(state, arguments...)}; };
}
KeyAction step(Direction direction, StepUnit unit) { return does(command::Step{direction, unit}); }
KeyAction view(View which) { return does(action::ShowView{which}); }
KeyAction dialog(Dialog which) { return does(action::ShowDialog{which}); }
Action toggle_notes(const AppState& state) { return action::ShowNotes{!state.shows_notes()}; }

void add_time_keys(std::vector<Shortcut>& all) {
  using enum Direction;
  all.insert(
      all.end(),
      {
          {kTime, "Space", "Play or pause", plain(Key::Space), asks(toggle_playing)},
          {kTime, "Shift+Space", "Play backwards", shift(Key::Space),
           [](const AppState& state) {
             return Actions{state.player().playing() ? Action(action::Pause{}) : action::Play{Back}};
           }},
          {kTime, "→  ←", "Step forward, back", plain(Key::Right), does(action::Step{Forward})},
          {kTime, "", "", plain(Key::Left), does(action::Step{Back})},
          {kTime, "PgDn  PgUp", "The same, or a lesson's or talk's", plain(Key::PageDown),
           turn_page(Forward)},
          {kTime, "", "", plain(Key::PageUp), turn_page(Back)},
          {kTime, "Shift+→  ←", "Step one cycle", shift(Key::Right), step(Forward, StepUnit::Cycles)},
          {kTime, "", "", shift(Key::Left), step(Back, StepUnit::Cycles)},
          {kTime, "N  Shift+N", "Step over calls, and back", plain('n'), step(Forward, StepUnit::OverCalls)},
          {kTime, "", "", shift('n'), step(Back, StepUnit::OverCalls)},
          {kTime, "R  Shift+R", "Step out of a call, and back", plain('r'),
           step(Forward, StepUnit::OutOfCall)},
          {kTime, "", "", shift('r'), step(Back, StepUnit::OutOfCall)},
          {kTime, "Home  End", "Jump to the start, the end", plain(Key::Home), does(command::Seek{0})},
          {kTime, "", "", plain(Key::End), does(command::Seek{kNever})},
          {kTime, "S", "Change what a step is", plain('s'), next_step_unit},
          {kTime, "[  ]", "Slower, faster", sign('['), next_speed(-1)},
          {kTime, "", "", sign(']'), next_speed(1)},
      });
}

void add_looking_keys(std::vector<Shortcut>& all) {
  all.insert(all.end(),
             {
                 {kLook, "1 … 5", "Chip, SM, warp, lane, memory", sign('1'), view(View::Chip)},
                 {kLook, "", "", sign('2'), view(View::Multiprocessor)},
                 {kLook, "", "", sign('3'), view(View::Warp)},
                 {kLook, "", "", sign('4'), view(View::Lane)},
                 {kLook, "", "", sign('5'), view(View::Memory)},
                 {kLook, "6", "Map of memory spaces", sign('6'), view(View::Spaces)},
                 {kLook, "7", "Host and GPU", sign('7'), view(View::Host)},
                 {kLook, "D", "Data, and its next picture", plain('d'), show_data},
                 {kLook, "V", "The Values panel", plain('v'), toggle_values},
                 {kLook, "Z  X", "Zoom the stage in, out", plain('z'), zoom_stage(1.5F)},
                 {kLook, "", "", plain('x'), zoom_stage(1 / 1.5F)},
                 {kLook, "Ctrl+arrows", "Pan the stage", control(Key::Left), pan_stage({-1, 0})},
                 {kLook, "", "", control(Key::Right), pan_stage({1, 0})},
                 {kLook, "", "", control(Key::Up), pan_stage({0, -1})},
                 {kLook, "", "", control(Key::Down), pan_stage({0, 1})},
                 {kLook, "P  Shift+P", "Next, previous preset", plain('p'), next_preset(1)},
                 {kLook, "", "", shift('p'), next_preset(-1)},
                 {kLook, "I", "Statements or instructions", plain('i'), toggle_instructions},
                 {kLook, "O", "Written or optimised build", plain('o'), does(action::ToggleBuild{})},
             });
}

void add_choosing_keys(std::vector<Shortcut>& all) {
  constexpr std::string_view kPick = "Choosing";
  all.insert(all.end(), {
                            {kPick, "M  Shift+M", "Next, previous SM", plain('m'), next_multiprocessor(1)},
                            {kPick, "", "", shift('m'), next_multiprocessor(-1)},
                            {kPick, "W  Shift+W", "Next, previous warp", plain('w'), next_warp(1)},
                            {kPick, "", "", shift('w'), next_warp(-1)},
                            {kPick, "L  Shift+L", "Next, previous lane", plain('l'), next_lane(1)},
                            {kPick, "", "", shift('l'), next_lane(-1)},
                            {kPick, "↓  ↑", "Next, previous line", plain(Key::Down), next_line(1)},
                            {kPick, "", "", plain(Key::Up), next_line(-1)},
                            {kPick, "A", "The cell that the lane accessed", plain('a'), select_lanes_cell},
                            {kPick, "F", "Follow the lane's thread", plain('f'), follow_thread},
                            {kPick, "B", "Breakpoint on the line", plain('b'), break_at_line},
                            {kPick, "Shift+B", "Watchpoint on the cell", shift('b'), watch_cell},
                            {kPick, "U", "Go to the cell's last write", plain('u'), go_to_last_write},
                            {kPick, "Esc", "Cancel, leave or unselect", plain(Key::Escape), back_out,
                             Shortcut::kForDrafts},
                        });
}

void add_file_keys(std::vector<Shortcut>& all) {
  constexpr std::string_view kFile = "Files", kEdit = "Editing";
  constexpr unsigned kMenu = Shortcut::kInFileMenu, kAlways = kMenu | Shortcut::kForDrafts;
  constexpr unsigned kBrowser = Shortcut::kInBrowser,
                     kOwn = Shortcut::kInMainMenu | Shortcut::kForDrafts | kBrowser;
  using enum action::AskBrowser;
  all.insert(
      all.end(),
      {
          {kFile, "Ctrl+O", "Open…", control('o'), dialog(Dialog::Open), kAlways},
          {kFile, "Ctrl+N", "New kernel", control('n'), does(action::NewKernel{}), kAlways},
          {kFile, "Ctrl+V", "Run the kernel on the clipboard", control('v')},
          {kFile, "Ctrl+S", "Save", control('s'), does(action::Save{}), kAlways},
          {kFile,
           "Ctrl+Shift+S",
           "Save as a scene…",
           {Key{'s'}, true, true},
           dialog(Dialog::SaveScene),
           kMenu},
          {kFile, "Ctrl+M", "Save this moment…", control('m'), dialog(Dialog::SaveMoment), kMenu},
          {kFile, "Ctrl+E", "Export a picture, film or text…", control('e'), dialog(Dialog::Export),
           kMenu | Shortcut::kOnDesktop},
          {kFile, "Ctrl+E", "Export a picture…", control('e'), dialog(Dialog::Export), kMenu | kBrowser},
          {kFile, "J", "Copy link", plain('j'), does(CopyLink), kMenu | kBrowser},
          {kFile, "Shift+J", "Copy embed code", shift('j'), does(CopyEmbedCode), kMenu | kBrowser},
          {kFile, "", "Download my progress", {}, does(DownloadProgress), kOwn},
          {kFile, "", "Download my settings", {}, does(DownloadSettings), kOwn},
          {kFile, "Ctrl+Q", "Quit", control('q'), does(action::Quit{}),
           Shortcut::kForDrafts | Shortcut::kOnDesktop},
          {kEdit, "E", "Edit the source", plain('e'), does(action::SetEditing{})},
          {kEdit, "Ctrl+F  H", "Find, replace"},
          {kEdit, "F3  Shift+F3", "Next, previous match"},
          {kEdit, "Ctrl+G", "Go to a line"},
          {kEdit, "Ctrl+/  K", "Comment lines out or in"},
          {kEdit, "Ctrl+Space", "Complete a name"},
          {kEdit, "F4", "Mend as the compiler suggests"},
          {kEdit, "Ctrl+Enter", "Check a lesson's task", control(Key::Enter), does(lesson_action::Check{})},
      });
}

void add_talk_keys(std::vector<Shortcut>& all) {
  using enum Presenting::Tool;
  constexpr std::string_view kTalk = "Talks", kShow = "Presenting";
  constexpr unsigned kSlides = Shortcut::kForSlides;
  all.insert(all.end(),
             {
                 {kTalk, "K", "Add what is on screen", plain('k'), does(talk_action::Add{})},
                 {kTalk, "Shift+K", "The step's words", shift('k'), dialog(Dialog::TalkStep)},
                 {kTalk, "F2", "Back to the script", plain(Key::F2), does(talk_action::Return{})},
                 {kTalk, "Ctrl+Z  Y", "Undo, redo", control('z'), does(talk_action::Undo{})},
                 {kTalk, "", "", control('y'), does(talk_action::Redo{})},
                 {kShow, "F5", "Present", plain(Key::F5), toggle_presenting, Shortcut::kHasButton},
                 {kShow, "", "", plain(Key::F11), toggle_presenting},
                 {kShow, "F7  F8  F9", "Code, data, timeline beside", plain(Key::F7),
                  asks(toggle_beside, &Beside::code), kSlides},
                 {kShow, "", "", plain(Key::F8), asks(toggle_beside, &Beside::data), kSlides},
                 {kShow, "", "", plain(Key::F9), asks(toggle_beside, &Beside::timeline), kSlides},
                 {kShow, "Q  Y", "Pen, spotlight", plain('q'), asks(take_tool, Pen), kSlides},
                 {kShow, "", "", plain('y'), asks(take_tool, Spotlight), kSlides},
                 {kShow, "Full stop", "Blank screen", sign('.'), asks(toggle_blank), kSlides},
                 {kShow, "F10", "Notes window", plain(Key::F10), asks(toggle_notes), Shortcut::kInMainMenu},
             });
}

void add_window_keys(std::vector<Shortcut>& all) {
  constexpr std::string_view kWindow = "The window";
  constexpr unsigned kButton = Shortcut::kHasButton, kMenu = Shortcut::kInMainMenu | Shortcut::kForDrafts;
  all.insert(all.end(),
             {
                 {kWindow, "H", "Course", plain('h'), asks(toggle_screen, screen::Course{}), kButton},
                 {kWindow, "C", "Compare", plain('c'), asks(toggle_screen, screen::Compare{}), kButton},
                 {kWindow, "G", "Glossary", plain('g'), asks(toggle_screen, screen::Glossary{}), kButton},
                 {kWindow, "T", "Dark or light theme", plain('t'), toggle_theme, kMenu},
                 {kWindow, "+", "Everything larger", sign('+'), rescale(1), kMenu},
                 {kWindow, "", "", sign('='), rescale(1), Shortcut::kForDrafts},
                 {kWindow, "−", "Everything smaller", sign('-'), rescale(-1), kMenu},
                 {kWindow, "0", "Usual size", sign('0'), rescale(0), Shortcut::kForDrafts},
                 {kWindow, "?", "List the keys", sign('?'), dialog(Dialog::Keys), kMenu},
             });
}

// What a key types wins over where it lies: on a French keyboard, the key in the place of 6 types a minus.
const Shortcut* shortcut_for(const KeyPress& press, const AppState& state) {
  auto all = shortcuts() | std::views::filter([&](const Shortcut& row) { return exists_here(row, state); });
  auto found = std::ranges::find_if(all, [&](const Shortcut& row) {
    return !press.control && !press.text.empty() && press.text == row.press.text;
  });
  if (found == all.end() && press.key != Key{})
    found = std::ranges::find_if(all, [&](const Shortcut& row) {
      return press.key == row.press.key && press.shift == row.press.shift &&
             press.control == row.press.control;
    });
  return found == all.end() ? nullptr : &*found;
}

}  // namespace

std::span<const Shortcut> shortcuts() {
  static const std::vector<Shortcut> kAll = [] {
    std::vector<Shortcut> all;
    for (const auto add :
         {add_time_keys, add_looking_keys, add_choosing_keys, add_file_keys, add_talk_keys, add_window_keys})
      add(all);
    return all;
  }();
  return kAll;
}

bool exists_here(const Shortcut& shortcut, const AppState& state) {
  if (state.is_embedded()) return shortcut.group == kTime || shortcut.group == kLook;
  return (shortcut.traits & (state.is_in_browser() ? Shortcut::kOnDesktop : Shortcut::kInBrowser)) == 0;
}

bool is_available(const Shortcut& shortcut, const AppState& state) {
  if (!exists_here(shortcut, state)) return false;
  if ((shortcut.traits & Shortcut::kForSlides) != 0 && !state.presenting()) return false;
  return !state.document().is_draft() || (shortcut.traits & Shortcut::kForDrafts) != 0;
}

void take_shortcuts(const PanelContext& panel) {
  const AppState& state = panel.state;
  panel.ui.take_keys([&](const KeyPress& press) {
    const Shortcut* shortcut = shortcut_for(press, state);
    if (shortcut == nullptr || !is_available(*shortcut, state)) return false;
    if (press.key == Key::Escape) panel.ui.focus({});
    if (shortcut->act)
      for (Action& action : shortcut->act(state)) panel.ask(std::move(action));
    else if (state.shows<screen::Run>() ||
             state.shows<screen::Course>())  // The others have fields of their own.
      panel.ask(action::NewKernel{press.text});
    return true;
  });
}

}  // namespace warpwalk
