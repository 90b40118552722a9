#include "app/web/page_input.h"

#include <map>

namespace warpwalk::web {
namespace {

// `name` is the browser's for a key that makes no letter, and otherwise one Latin letter, digit or sign.
Key key_named(const std::string& name) {
  using enum Key;
  static const std::map<std::string_view, Key> kKeys{{"ArrowLeft", Left}, {"ArrowRight", Right},
                                                     {"ArrowUp", Up},     {"ArrowDown", Down},
                                                     {"Home", Home},      {"End", End},
                                                     {"PageUp", PageUp},  {"PageDown", PageDown},
                                                     {"Enter", Enter},    {"Escape", Escape},
                                                     {"Tab", Tab},        {"Backspace", Backspace},
                                                     {"Delete", Delete},  {"F2", F2},
                                                     {"F3", F3},          {"F4", F4},
                                                     {"F5", F5},          {"F7", F7},
                                                     {"F8", F8},          {"F9", F9},
                                                     {"F10", F10},        {"F11", F11}};
  if (name.size() == 1) return static_cast<Key>(name.front());
  return kKeys.contains(name) ? kKeys.at(name) : Key{};
}

}  // namespace

void take_event(const Message& event, InputQueue& queue) {
  const std::string type = event.at("type");
  const Point point{event.value("x", 0.F), event.value("y", 0.F)};
  if (event.contains("shift")) queue.hold_shift(event["shift"]);
  if (type == "move") queue.move_pointer(point);
  if (type == "leave") queue.leave();
  if (type == "wheel") queue.turn_wheel(point);
  if (type == "press" || type == "release") queue.press_button(type == "press", event.at("seconds"));
  if (type == "key" && (!event.value("repeat", false) || queue.takes_repeats()))
    queue.press_key({key_named(event.at("name")), event.value("shift", false), event.value("control", false),
                     event.value("text", "")});
}

}  // namespace warpwalk::web
