#include "core/lesson/course.h"

#include <algorithm>

#include "core/base/os.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/base/yaml.h"

namespace warpwalk {
namespace {

// By its text, so that a lesson whose YAML is broken for the moment is still taken for one.
bool looks_like_lesson(const std::filesystem::path& file) {
  const std::string ending = ending_of(file);
  if (ending != ".yaml" && ending != ".yml") return false;
  try {
    const std::string text = lower_case(read_text_file(file));
    return std::ranges::any_of(lines_of(text),
                               [](std::string_view line) { return line.starts_with("scenes:"); });
  } catch (const InputError&) {
    return false;  // Opening it as a scene says what is wrong.
  }
}

}  // namespace

std::vector<CoursePart> course_parts() {
  const std::filesystem::path assets = os::data_folder() / "assets";
  std::vector<CoursePart> parts;
  if (std::error_code ignored; !std::filesystem::exists(assets / "course.yaml", ignored)) return parts;
  for (const yaml::Entry& entry : yaml::load(assets / "course.yaml").at("parts").entries()) {
    CoursePart& part = parts.emplace_back(CoursePart{entry.key});
    for (const yaml::Node& id : entry.value.items())
      part.files.push_back(assets / (id.text().starts_with('p') ? "puzzles" : "lessons") /
                           (id.text() + ".yaml"));
  }
  return parts;
}

std::vector<std::string> course_files() {
  std::vector<std::string> files;
  for (const CoursePart& part : course_parts())
    files.insert(files.end(), part.files.begin(), part.files.end());
  return files;
}

std::vector<std::string> lesson_ids() {
  std::vector<std::string> ids;
  for (const std::string& file : course_files()) ids.push_back(std::filesystem::path(file).stem());
  return ids;
}

std::string tour_file() { return os::data_folder() / "assets" / "tour.yaml"; }

std::optional<std::string> lesson_file_for(const std::string& name) {
  std::error_code ignored;
  if (std::filesystem::is_regular_file(name, ignored))
    return looks_like_lesson(name) ? std::optional(name) : std::nullopt;
  if (name == "tour") return tour_file();
  for (const std::string& file : course_files()) {
    const std::string id = std::filesystem::path(file).stem();
    const std::string_view number = before(id, "-");
    if (id == name || number == name || number == "0" + name ||
        (name.starts_with('p') && number == "p0" + name.substr(1)))
      return file;
  }
  return std::nullopt;
}

}  // namespace warpwalk
