#include "app/state/settings.h"

#include <filesystem>
#include <ranges>

#include "app/state/damaged_file.h"
#include "core/base/os.h"
#include "core/base/os_lock.h"
#include "core/base/yaml.h"
#include "core/base/yaml_writer.h"

namespace warpwalk {

void Settings::remember(const std::string& file) {
  constexpr std::size_t kMostRecent = 6;
  std::error_code ignored;
  const std::string path = std::filesystem::absolute(file, ignored).lexically_normal();
  std::erase(recent, path);
  recent.insert(recent.begin(), path);
  if (recent.size() > kMostRecent) recent.resize(kMostRecent);
}

Settings Settings::with_panel(const std::string& panel, bool open) const {
  Settings changed = *this;
  std::erase(changed.panels, panel);
  if (open) changed.panels.push_back(panel);
  return changed;
}

Settings read_settings(const std::string& file) {
  const yaml::Node root = yaml::load(file);
  yaml::check_format(root, 2);
  root.allow_keys({"format", "theme", "scale", "terms", "left_width", "right_width", "bottom_height",
                   "panels", "recent"});
  Settings settings;
  const auto read = [&](std::string_view key, float& value, double least, double most) {
    if (const auto node = root.find(key)) value = static_cast<float>(node->real(least, most));
  };
  read("scale", settings.scale, 0.4, 3);
  // The layout holds a panel to its share of the window, which may be very wide.
  constexpr double kLeastPanel = 100, kMostPanel = 100'000;
  read("left_width", settings.left_width, kLeastPanel, kMostPanel);
  read("right_width", settings.right_width, kLeastPanel, kMostPanel);
  read("bottom_height", settings.bottom_height, kLeastPanel, kMostPanel);
  if (const auto node = root.find("theme")) settings.dark = node->choice({"dark", "light"}) == 0;
  if (const auto node = root.find("terms")) settings.terms = kVocabularies[node->choice(vocabulary_keys())];
  if (const auto node = root.find("panels"))
    for (const yaml::Node& item : node->items()) settings.panels.push_back(item.text());
  else  // Format 1 has no list, since its window always showed these.
    settings.panels = {"instructions", "launch", "timeline", "values"};
  if (const auto node = root.find("recent"))
    for (const yaml::Node& item : node->one_or_more()) settings.recent.push_back(item.text());
  return settings;
}

Settings load_settings(const std::string& file, std::string& trouble) try {
  std::error_code ignored;
  return std::filesystem::exists(file, ignored) ? read_settings(file) : Settings{};
} catch (const InputError& error) {
  trouble = set_aside(file, "settings", error);
  return {};
}

void store_settings(const std::string& file, const Settings& before, const Settings& now) {
  const os::FileLock turn = os::wait_for_turn_at(file);
  std::string trouble;
  Settings merged = load_settings(file, trouble);
  if (std::error_code ignored; !std::filesystem::exists(file, ignored)) merged = now;
  const auto take_changed = [&](auto... members) {
    ((merged.*members = now.*members != before.*members ? now.*members : merged.*members), ...);
  };
  take_changed(&Settings::dark, &Settings::scale, &Settings::terms, &Settings::left_width,
               &Settings::right_width, &Settings::bottom_height, &Settings::panels);
  // What this window has opened since stands before the files that are still in their old order.
  auto old = now.recent.end();
  for (const std::string& earlier : std::views::reverse(before.recent))
    if (old != now.recent.begin() && *(old - 1) == earlier) --old;
  while (old != now.recent.begin()) merged.remember(*--old);
  os::write_atomically(file, to_yaml(merged));
}

std::string to_yaml(const Settings& settings) {
  yaml::Value root = yaml::Value::map();
  root.set("format", 2).set("theme", settings.dark ? "dark" : "light").set("scale", settings.scale);
  root.set("left_width", settings.left_width).set("right_width", settings.right_width);
  root.set("bottom_height", settings.bottom_height);
  root.set("panels", yaml::Value::list_of(settings.panels));
  if (settings.terms) root.set("terms", vocabulary_key(*settings.terms));
  if (!settings.recent.empty()) root.set("recent", yaml::Value::list_of(settings.recent, yaml::Style::Block));
  return root.text();
}

}  // namespace warpwalk
