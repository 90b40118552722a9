#include "core/lesson/progress.h"

#include <fmt/core.h>

#include <filesystem>

#include "core/base/yaml.h"

namespace warpwalk {
namespace {

std::map<std::string, std::string> read_word_pairs(const std::optional<yaml::Node>& node) {
  std::map<std::string, std::string> pairs;
  if (node)
    for (const yaml::Entry& entry : node->entries()) pairs[entry.key] = entry.value.text();
  return pairs;
}

std::string word_pairs_yaml(std::string_view key, const std::map<std::string, std::string>& pairs) {
  std::string text = pairs.empty() ? "" : fmt::format("    {}:\n", key);
  for (const auto& [name, value] : pairs)
    text += fmt::format("      ? {}\n      : {}\n", yaml::quote(name), yaml::quote(value));
  return text;
}

LessonProgress read_lesson_progress(const yaml::Node& node) {
  node.allow_keys({"step", "steps_seen", "passed", "answers", "knobs", "code"});
  LessonProgress lesson{node.at("step").whole32(1) - 1, node.at("steps_seen").whole32(),
                        read_word_pairs(node.find("answers"))};
  lesson.task_settings = read_word_pairs(node.find("knobs"));
  if (const auto code = node.find("code")) lesson.code = code->text();
  if (const auto passed = node.find("passed")) lesson.passed = passed->boolean();
  return lesson;
}

}  // namespace

CourseProgress load_progress(const std::string& file) {
  std::error_code ignored;
  if (!std::filesystem::exists(file, ignored)) return {};
  const yaml::Node root = yaml::load(file);
  yaml::check_format(root);
  root.allow_keys({"format", "last", "lessons"});
  CourseProgress progress;
  if (const auto last = root.find("last")) progress.last = last->text();
  for (const yaml::Entry& entry : root.at("lessons").entries())
    progress.lessons[entry.key] = read_lesson_progress(entry.value);
  return progress;
}

std::string to_yaml(const CourseProgress& progress) {
  std::string text = fmt::format("format: 1\nlast: {}\nlessons:\n", yaml::quote(progress.last));
  for (const auto& [key, lesson] : progress.lessons) {
    text += fmt::format("  {}:\n    step: {}\n    steps_seen: {}\n    passed: {}\n", yaml::quote(key),
                        lesson.step + 1, lesson.steps_seen, lesson.passed);
    text += word_pairs_yaml("answers", lesson.answers) + word_pairs_yaml("knobs", lesson.task_settings);
    if (lesson.code) text += fmt::format("    code: {}\n", yaml::quote(*lesson.code));
  }
  return text;
}

}  // namespace warpwalk
