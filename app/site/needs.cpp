#include "app/site/needs.h"

#include <filesystem>

#include "core/base/input_files.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/base/watch.h"
#include "core/compile/request.h"
#include "core/lesson/course.h"
#include "core/lesson/lesson_runs.h"
#include "core/lesson/prose.h"
#include "core/lesson/sources.h"
#include "core/preset/load.h"
#include "core/scene/scene_reader.h"
#include "core/scene/workspace.h"
#include "core/talk/talk_file.h"

namespace warpwalk::site {
namespace {

// The settings that a learner can reach in a step.
std::vector<Variant> variants_of(const Lesson& lesson, const LessonStep& step) {
  constexpr std::size_t kMostVariants = 4096;  // Beyond these, a knob is turned only by itself.
  std::vector<Variant> variants{{step.settings}};
  for (const ComparedRun& run : step.runs) variants.push_back(variants.front().with(run.settings));
  for (const std::string& name : step.knobs) {
    const std::vector<LessonKnob::Stop>& stops = lesson.knob(name)->stops;
    const std::size_t turned = variants.size() * stops.size() <= kMostVariants ? variants.size() : 1;
    for (std::size_t index = 0; index < turned; ++index)
      for (const LessonKnob::Stop& stop : stops)
        if (stop.value != variants[index].settings.at(name))
          variants.push_back(variants[index].with({{name, stop.value}}));
  }
  return variants;
}

std::vector<Written> prose_in(const Lesson& lesson, const LessonStep& step) {
  std::vector<Written> texts{step.text};
  if (step.question) {
    texts.insert(texts.end(), {step.question->prompt, step.question->then});
    for (const Question::Choice& choice : step.question->choices)
      texts.insert(texts.end(), {choice.label, choice.why});
  }
  if (lesson.task && &step == &lesson.steps.back()) {
    texts.insert(texts.end(), lesson.task->hints.begin(), lesson.task->hints.end());
    texts.push_back(lesson.task->solution_text);
  }
  return texts;
}

// A knob may choose a picture. Any number stands for a run's figures, which would take running it.
std::string with_knobs(const Written& text, const KnobSettings& settings) try {
  const NameReader read = [&](const std::string& name, std::span<const Quantity>, const KnobSettings&) {
    return settings.contains(name) ? quantity_from(settings.at(name)) : Quantity(1.0);
  };
  return fill_in(text, read, Digits::Grouped);
} catch (const InputError&) {
  return text.text;
}

// Opens things as the window would, and notes what is read and compiled meanwhile.
class NeedFinder {
 public:
  explicit NeedFinder(const Limits& limits) : limits_(limits) {}

  void open(const std::string& file) {
    if (const std::optional<Language> language = language_of(file))
      return open_scene({.scene = bare_scene(file, *language), .limits = limits_});
    if (ending_of(file) == kMomentEnding) return open_moment(load_moment(file, limits_));
    if (ending_of(file) == kTalkEnding) {
      for (const TalkStep& step : load_talk(file, limits_).steps)
        if (step.moment) open_moment(*step.moment);
      return;
    }
    if (ending_of(file) != ".yaml" && ending_of(file) != ".yml")
      throw InputError(
          {file},
          "a site takes lessons, scenes, sources, presets, talks and moments, and this is none of them");
    const yaml::Node root = yaml::load(file, limits_);
    if (lesson_file_for(file)) return open_lesson(load_lesson(file, limits_));
    if (root.is_map() && (root.find("extends") || root.find("name")))
      return static_cast<void>(load_preset(file, limits_));
    open_scene({.scene = read_scene(root), .limits = limits_});
  }

  Needs needs;

 private:
  void add(Source source) {
    source.readable_folders.reset();
    if (source.language != Language::Ptx && known_.insert(encode(CompileRequest{source})).second)
      needs.sources.push_back(std::move(source));
  }

  void open_scene(Setup setup) {
    const Preset preset = setup.chosen_preset();
    for (const Fill* fill : fills_of(setup.scene))
      if (fill->kind == Fill::Kind::File) add_data(path_from(setup.scene.file, fill->file));
    Source source = source_of(setup.scene, limits_);
    aim_at(preset, source);
    if (!opened_.insert(encode(CompileRequest{source, Build::Written, setup.scene.kernel})).second) return;
    try {
      // A template's instance is compiled apart, and PTX may have its origin beside it.
      const Workspace workspace(setup.scene, preset, setup.prepare_options());
      if (source.language == Language::Ptx) prepare(setup.scene, preset, setup.prepare_options());
    } catch (const InputError&) {
      return;  // A lesson may well show a kernel that is refused.
    }
  }

  void add_data(const std::string& file) {
    if (!needs.files.contains(std::filesystem::absolute(file)))
      read_file(file, limits_.memory_bytes, "--max-memory");
  }

  void open_moment(const Moment& moment) {
    open_scene(moment.setup);
    if (!moment.comparison) return;
    for (const ComparedKernel& kernel : moment.comparison->kernels)
      if (kernel.scene)
        open_scene({.scene = *kernel.scene,
                    .custom_preset = std::make_shared<Preset>(moment.setup.chosen_preset()),
                    .limits = limits_});
  }

  void open_lesson(const std::shared_ptr<const Lesson>& lesson) {
    const LessonRuns runs(lesson, limits_);
    for (const LessonStep& step : lesson->steps) {
      std::vector<Variant> variants = variants_of(*lesson, step);
      for (const Variant& variant : variants)
        for (const Written& text : prose_in(*lesson, step)) add_pictures(text, variant.settings);
      if (lesson->task && &step == &lesson->steps.back()) add_task_variants(*lesson->task, variants);
      for (const Variant& variant : variants)
        if (const std::optional<Setup> setup = setup_for(runs, variant, step)) open_scene(*setup);
    }
    std::vector<SourceBuild> all;
    add_lesson_sources(lesson, all);
    for (const SourceBuild& each : all) add(each.source);
  }

  static void add_task_variants(const LessonTask& task, std::vector<Variant>& variants) {
    Variant solution = variants.front().with(task.solution_settings);
    solution.code = task.solution_code;
    variants.insert(variants.end(), {solution, solution.with(task.example)});
    for (const KnobSettings& each : task.cases.value_or(std::vector<KnobSettings>{}))
      variants.push_back(solution.with(each));
  }

  // Knobs can be set so that there is no scene.
  static std::optional<Setup> setup_for(const LessonRuns& runs, const Variant& variant,
                                        const LessonStep& step) try {
    return runs.setup_for(variant);
  } catch (const InputError&) {
    if (variant.settings == step.settings && !step.may_be_refused) throw;
    return std::nullopt;
  }

  void add_pictures(const Written& text, const KnobSettings& settings) {
    if (!contains(text.text, "![")) return;
    for (const Paragraph& paragraph : parse_prose(with_knobs(text, settings), text.place))
      if (!paragraph.image.empty()) add_data(paragraph.image);
  }

  const Limits& limits_;
  std::set<std::string> known_, opened_;
  Watch<FileRead> files_{
      [this](const FileRead& read) { needs.files.insert(std::filesystem::absolute(read.file)); }};
  Watch<CompileRequest> requests_{[this](const CompileRequest& request) { add(request.source); }};
};

}  // namespace

Needs needs_of(const std::string& file, const Limits& limits) {
  NeedFinder finder(limits);
  finder.open(file);
  return std::move(finder.needs);
}

}  // namespace warpwalk::site
