#include "core/lesson/sources.h"

#include <algorithm>
#include <set>

#include "core/lesson/lesson_runs.h"

namespace warpwalk {
namespace {

// The knobs that decide what is compiled for a scene.
std::set<std::string> compile_knobs(const yaml::Node& scene, const KnobSettings& settings) {
  std::set<std::string> used;
  const NameReader noting = [&](const std::string& name, std::span<const Quantity> arguments,
                                const KnobSettings& changes) {
    if (name != kSceneKnob) used.insert(name);
    return knob_reader(settings)(name, arguments, changes);
  };
  for (const char* key : {"source", "code", "language", "defines", "preset", "build"}) {
    const auto node = scene.find(key);
    std::vector<yaml::Node> texts = node && !node->is_map() ? node->one_or_more() : std::vector<yaml::Node>{};
    if (node && node->is_map())
      for (const yaml::Entry& entry : node->entries()) texts.push_back(entry.value);
    for (const yaml::Node& text : texts)
      if (text.is_scalar()) fill_in({text.text(), text.place()}, noting, Digits::Exact);
  }
  return used;
}

std::vector<Variant> compile_variants(const Lesson& lesson, const yaml::Entry& scene) {
  std::vector<Variant> variants{Variant{lesson.steps.front().settings}.with({{kSceneKnob, scene.key}})};
  for (const std::string& knob : compile_knobs(scene.value, variants.front().settings)) {
    std::set<std::string> values;
    for (const LessonKnob::Stop& stop : lesson.knob(knob)->stops) values.insert(stop.value);
    for (const LessonStep& step : lesson.steps) {
      values.insert(step.settings.at(knob));
      for (const ComparedRun& run : step.runs)
        if (run.settings.contains(knob)) values.insert(run.settings.at(knob));
    }
    std::vector<Variant> turned;
    for (const Variant& variant : variants)
      for (const std::string& value : values) turned.push_back(variant.with({{knob, value}}));
    variants = std::move(turned);
  }
  return variants;
}

}  // namespace

void add_source(Source source, Build build, unsigned warp_width, std::vector<SourceBuild>& into) {
  source.warp_width = warp_width;
  const auto key = [](const Source& each) {
    return std::tie(each.file, each.text, each.language, each.defines, each.warp_width);
  };
  const auto is_same = [&](const SourceBuild& known) {
    return known.build == build && key(known.source) == key(source);
  };
  if (source.language != Language::Ptx && std::ranges::none_of(into, is_same))
    into.push_back({std::move(source), build});
}

void add_lesson_sources(const std::shared_ptr<const Lesson>& lesson, std::vector<SourceBuild>& into) {
  const LessonRuns lesson_runs(lesson);
  const auto add = [&](const Variant& variant) {
    const Setup setup = lesson_runs.setup_for(variant);
    std::set<unsigned> widths{preset_for(setup.scene).multiprocessor.warp_width};
    // The learner may choose any GPU for a scene that names none, except in the task.
    const bool in_task =
        lesson->task && lesson->steps.back().settings.at(kSceneKnob) == variant.settings.at(kSceneKnob);
    const auto uses = std::ranges::count(lesson->steps, variant.settings.at(kSceneKnob),
                                         [](const LessonStep& step) { return step.settings.at(kSceneKnob); });
    if (setup.scene.preset.empty() && !variant.code && !(in_task && uses == 1)) widths = {32, 64};
    for (const unsigned width : widths)
      for (const Build build : {setup.build, Build::Written})
        add_source(source_of(setup.scene), build, width, into);
  };
  for (const yaml::Entry& scene : lesson->scenes)
    for (Variant& variant : compile_variants(*lesson, scene)) {
      add(variant);
      if (!lesson->task || lesson->steps.back().settings.at(kSceneKnob) != scene.key) continue;
      variant.code = lesson->task->solution_code;
      add(variant);
    }
}

}  // namespace warpwalk
