#include "core/lesson/course.h"

#include <algorithm>
#include <functional>

#include "core/base/os.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/base/yaml.h"

namespace warpwalk {
namespace {

bool looks_like_lesson(const std::string& file) { return has_top_key(file, "scenes"); }

}  // namespace

std::vector<std::string> lecturers_files() {
  const std::filesystem::path list = os::data_folder() / "site" / ".list";
  std::vector<std::string> files;
  if (std::error_code ignored; !std::filesystem::exists(list, ignored)) return files;
  for (const yaml::Node& name : yaml::load(list).items()) files.push_back(os::data_folder() / name.text());
  return files;
}

std::vector<CoursePart> course_parts() {
  const std::filesystem::path assets = os::data_folder() / "assets";
  std::vector<CoursePart> parts;
  if (std::error_code ignored; !std::filesystem::exists(assets / "course.yaml", ignored)) return parts;
  CoursePart own{"From your lecturer", lecturers_files()};
  std::erase_if(own.files, std::not_fn(looks_like_lesson));
  if (!own.files.empty()) parts.push_back(std::move(own));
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
