#include "core/lesson/lesson_runs.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/base/yaml_document.h"
#include "core/scene/report_json.h"
#include "core/scene/scene_reader.h"
#include "core/scene/scene_writer.h"

namespace warpwalk {
namespace {

// Appends a copy of the node with its formulas filled in, and returns its index.
std::uint32_t copy_filled(const yaml::Node& node, const NameReader& read, yaml::Document& into) {
  using Kind = yaml::Document::Kind;
  const auto add = [&](Kind kind, const Place& place, std::string text = "") {
    into.items.push_back({kind, place.line, place.column, std::move(text)});
    return static_cast<std::uint32_t>(into.items.size() - 1);
  };
  if (node.is_null()) return add(Kind::Null, node.place());
  if (node.is_scalar())
    return add(Kind::Scalar, node.place(), fill_in({node.text(), node.place()}, read, Digits::Exact));
  const std::uint32_t index = add(node.is_list() ? Kind::List : Kind::Map, node.place());
  std::vector<std::uint32_t> children;
  if (node.is_list())
    for (const yaml::Node& item : node.items()) children.push_back(copy_filled(item, read, into));
  else
    for (const yaml::Entry& entry : node.entries()) {
      if (index == 0 && (same_word(entry.key, "build") || same_word(entry.key, "seed"))) continue;
      children.push_back(add(Kind::Scalar, entry.place, entry.key));
      children.push_back(copy_filled(entry.value, read, into));
    }
  into.items[index].children = std::move(children);
  return index;
}

yaml::Node filled(const yaml::Node& node, const NameReader& read) {
  auto document = std::make_shared<yaml::Document>(node.place().file);
  copy_filled(node, read, *document);
  return {std::move(document), 0, node.field()};
}

void reseed(Scene& scene, std::uint32_t seed) {
  scene.expect = {};  // They describe the inputs as written.
  for (Fill* fill : fills_of(scene)) fill->seed += seed;
}

void fit(const Fitting& fitting, Setup& setup) {
  Scene& scene = setup.scene;
  for (Argument& argument : scene.args) {
    argument.name = fitting.name_for(argument.name);
    argument.target = fitting.name_for(argument.target);
  }
  if (!fitting.kernel.empty()) {
    scene.kernel = fitting.kernel;
    for (HostStep& step : scene.steps) step.call.kernel = fitting.kernel;
  }
  if (fitting.file.empty()) return;
  scene.source = fitting.file;
  scene.language = language_of(fitting.file).value_or(scene.language);
  scene.include = setup.flags.include = {fitting.folder};
  scene.expect.no_findings = true;  // A scene that expects something confines its source.
  setup.name.clear();
}

}  // namespace

Variant Variant::with(const KnobSettings& changes) const {
  Variant changed = *this;
  for (const auto& [knob, value] : changes) {
    if (!settings.contains(knob)) throw InputError({}, "there is no knob " + ticked(knob));
    if (knob == kSceneKnob && value != settings.at(knob)) changed.code.reset();
    changed.settings[knob] = value;
  }
  return changed;
}

NameReader knob_reader(const KnobSettings& settings) {
  return [&settings](const std::string& name, std::span<const Quantity>, const KnobSettings&) {
    const auto knob = settings.find(name);
    if (knob == settings.end())
      throw InputError({}, "only knobs can be used here, and there is no knob " + ticked(name));
    return quantity_from(knob->second);
  };
}

Setup LessonRuns::setup_for(const Variant& variant) const {
  const std::string& name = variant.settings.at(kSceneKnob);
  const auto entry = std::ranges::find(lesson_->scenes, name, &yaml::Entry::key);
  if (entry == lesson_->scenes.end()) throw InputError({}, "there is no scene " + ticked(name));
  const NameReader read = knob_reader(variant.settings);
  Setup setup{.scene = read_scene(filled(entry->value, read)), .limits = limits_};
  if (const auto build = entry->value.find("build"))
    setup.build = static_cast<Build>(filled(*build, read).choice(build_names()));
  if (const auto seed = entry->value.find("seed")) setup.seed = filled(*seed, read).whole();
  if (setup.scene.preset.empty()) setup.preset = variant.preset;
  if (setup.scene.source.empty()) setup.name = name;
  if (variant.code) {
    setup.scene.code = variant.code;
    setup.scene.code_line = 0;
  }
  if (variant.fresh_seed != 0) reseed(setup.scene, variant.fresh_seed);
  if (variant.code) fit(variant.fitting, setup);
  return setup;
}

std::shared_ptr<Experiment> LessonRuns::experiment(const Variant& variant) {
  constexpr std::size_t kMostKept = 48;
  Setup setup = setup_for(variant);
  const std::string key = fmt::format("{}\n{} {} {}\n{}", setup.name, setup.preset, build_key(setup.build),
                                      setup.seed, to_yaml(setup.scene));
  const auto found = std::ranges::find_if(known_, [&](const auto& each) { return each.first == key; });
  if (found != known_.end())
    known_.splice(known_.begin(), known_, found);
  else
    known_.emplace_front(key, std::make_shared<Experiment>(std::move(setup)));
  if (known_.size() > kMostKept) known_.pop_back();
  return known_.front().second;
}

}  // namespace warpwalk
