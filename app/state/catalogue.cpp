#include "app/state/catalogue.h"

#include <algorithm>

#include "core/base/os.h"
#include "core/base/phrases.h"
#include "core/base/text_file.h"
#include "core/lesson/course.h"
#include "core/preset/load.h"

namespace warpwalk {
namespace {

constexpr std::string_view kOpeningExample = "opening";

std::filesystem::path examples_folder() { return os::data_folder() / "assets" / "examples"; }

std::vector<Example> find_examples() {
  std::vector<Example> found;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(examples_folder(), ignored)) {
    if (entry.path().extension() != ".yaml") continue;
    const std::string text = read_text_file(entry.path());
    const std::string id = entry.path().stem();
    found.push_back({id, text.starts_with("# ") ? text.substr(2, text.find('\n') - 2) : id, entry.path()});
  }
  if (found.empty())
    throw InputError({examples_folder()}, "the examples that come with Warpwalk are missing");
  std::ranges::sort(
      found, {}, [](const Example& example) { return std::pair(example.id != kOpeningExample, example.id); });
  return found;
}

}  // namespace

const std::vector<Example>& examples() {
  static const std::vector<Example> all = find_examples();
  return all;
}

const std::vector<Example>& example_talks() {
  static const std::vector<Example> all = [] {
    std::vector<Example> found;
    std::error_code ignored;
    for (const auto& entry :
         std::filesystem::directory_iterator(os::data_folder() / "assets" / "talks", ignored))
      found.push_back({entry.path().filename(), "A talk on " + entry.path().stem().string(), entry.path()});
    std::ranges::sort(found, {}, &Example::id);
    return found;
  }();
  return all;
}

const std::vector<Example>& lecturers_examples() {
  static const std::vector<Example> all = [] {
    std::vector<Example> found;
    for (const std::string& file : lecturers_files())
      if (!lesson_file_for(file) && !is_preset_file(file))
        found.push_back({std::filesystem::path(file).stem(), file_name_of(file), file});
    return found;
  }();
  return all;
}

bool is_preset_file(const std::string& file) {
  const auto has = [&](std::string_view key) { return has_top_key(file, key); };
  return ending_of(file).starts_with(".y") && !has("scenes") && !has("source") && !has("code");
}

std::string shipped_file_named(const std::string& name) {
  for (const std::string& file : lecturers_files())
    if (file_name_of(file) == name && !is_preset_file(file)) return file;
  for (const auto* list : {&lecturers_examples(), &examples(), &example_talks()})
    for (const Example& example : *list)
      if (example.id == name || file_name_of(example.file) == name) return example.file;
  if (const auto lesson = lesson_file_for(name); lesson && is_bundled(*lesson)) return *lesson;
  throw InputError({}, "there is no lesson or example called " + ticked(name.substr(0, 40)));
}

std::string file_or_example(const std::string& name) {
  std::error_code ignored;
  if (std::filesystem::is_regular_file(name, ignored)) return name;
  const auto found = std::ranges::find(examples(), name, &Example::id);
  if (found != examples().end()) return found->file;
  const auto talk = std::ranges::find(example_talks(), name, &Example::id);
  return talk == example_talks().end() ? name : talk->file;
}

bool is_bundled(const std::string& file) {
  return file.starts_with((os::data_folder() / "assets" / "").string()) ||
         file.starts_with((os::data_folder() / "site" / "").string());
}

const std::vector<Preset>& builtin_presets() {
  static const std::vector<Preset> all = [] {
    std::vector<Preset> presets;
    for (const std::string& id : builtin_preset_ids()) presets.push_back(load_preset(id));
    return presets;
  }();
  return all;
}

const std::vector<Preset>& offered_presets() {
  static std::vector<std::string> known;
  static std::vector<Preset> all = builtin_presets();
  if (const std::vector<std::string> saved = saved_preset_ids(); saved != known) {
    known = saved;
    all = builtin_presets();
    for (const std::string& id : saved) {
      try {
        all.push_back(load_preset(id));
      } catch (const InputError&) {
        continue;  // `warpwalk presets` says what is wrong with it.
      }
    }
  }
  return all;
}

}  // namespace warpwalk
