#include "core/talk/talk_file.h"

#include <fmt/core.h>

#include <set>

#include "core/base/base64.h"
#include "core/base/phrases.h"
#include "core/compile/carried.h"
#include "core/compile/request.h"

namespace warpwalk {
namespace {

constexpr std::pair<const char*, std::string TalkStep::*> kStepWords[] = {
    {"title", &TalkStep::title}, {"caption", &TalkStep::caption}, {"notes", &TalkStep::notes}};
constexpr std::pair<const char*, bool Beside::*> kBesideKeys[] = {
    {"code", &Beside::code}, {"data", &Beside::data}, {"timeline", &Beside::timeline}};

// A scene of the talk, and the GPUs that it runs on there.
struct SceneInTalk {
  Scene scene;
  std::vector<Preset> gpus;
};

// By the digest of each one's packed text.
std::map<std::string, SceneInTalk> scenes_of(const Talk& talk) {
  std::map<std::string, SceneInTalk> scenes;
  for (const TalkStep& step : talk.steps) {
    if (!step.moment) continue;
    const Comparison comparison = step.moment->comparison.value_or(Comparison{});
    const auto add = [&](const std::string& packed, const Scene& scene) {
      std::vector<Preset>& gpus =
          scenes.try_emplace(digest_of(packed), SceneInTalk{scene}).first->second.gpus;
      gpus.push_back(step.moment->setup.chosen_preset());
      for (const auto& gpu : comparison.gpus) gpus.push_back(*gpu);
    };
    add(step.moment->run, step.moment->setup.scene);
    for (const ComparedKernel& kernel : comparison.kernels)
      if (kernel.scene) add(kernel.packed, *kernel.scene);
  }
  return scenes;
}

// Both builds, and both widths of warp, since the lecturer may change either.
std::vector<CarriedPtx> compiled_for(const SceneInTalk& used, const Limits& limits) {
  std::vector<CarriedPtx> all;
  Source source = source_of(used.scene, limits);
  if (source.language == Language::Ptx) return all;
  for (const Preset& gpu : used.gpus) {
    aim_at(gpu, source);
    for (const unsigned width : std::set{source.warp_width, 32U, 64U})
      for (const Build build : {Build::Written, Build::Optimised}) try {
          source.warp_width = width;
          if (CarriedPtx made = carry(source, build, limits); std::ranges::count(all, made) == 0)
            all.push_back(std::move(made));
        } catch (const InputError&) {
          continue;  // It would fail in the same way when the talk is given.
        }
  }
  return all;
}

// Scenes that differ only in their launch or their GPU share what was compiled.
yaml::Value compiled_yaml(const Talk& talk, const Limits& limits) {
  struct Use {
    std::set<std::string> scenes;
    std::set<unsigned> widths;
  };
  std::map<std::tuple<Build, std::string, std::string, std::string>, Use> uses;
  for (const auto& [digest, used] : scenes_of(talk))
    for (const CarriedPtx& each : compiled_for(used, limits)) {
      Use& use = uses[{each.build, each.card, each.file, each.answer}];
      use.scenes.insert(digest);
      use.widths.insert(each.warp_width);
    }
  yaml::Value list = yaml::Value::list();
  for (const auto& [key, use] : uses) {
    const auto& [build, card, file, answer] = key;
    yaml::Value entry = yaml::Value::map().set("scenes", yaml::Value::list_of(use.scenes));
    entry.set("build", build_names()[static_cast<int>(build)])
        .set("warp_widths", yaml::Value::list_of(use.widths));
    list.add(entry.set("card", card).set("file", file).set("base64", to_base64(answer)));
  }
  return list;
}

std::string bytes_in(const yaml::Node& node) {
  std::optional<std::string> bytes = from_base64(node.text());
  if (!bytes) node.fail("must be base64");
  return *std::move(bytes);
}

void offer_compiled(const yaml::Node& list, const Talk& talk, const Limits& limits) {
  const std::map<std::string, SceneInTalk> scenes = scenes_of(talk);
  for (const yaml::Node& entry : list.items()) {
    entry.allow_keys({"scenes", "build", "warp_widths", "card", "file", "base64"});
    CarriedPtx carried{static_cast<Build>(entry.at("build").choice(build_names())), 0,
                       entry.at("card").text(), entry.at("file").text(), bytes_in(entry.at("base64"))};
    for (const yaml::Node& digest : entry.at("scenes").items()) {
      const auto used = scenes.find(digest.text());
      if (used == scenes.end()) continue;  // Its text was changed by hand.
      for (const yaml::Node& width : entry.at("warp_widths").items()) {
        carried.warp_width = width.whole32();
        offer_carried(source_of(used->second.scene, limits), carried);
      }
    }
  }
}

yaml::Value question_yaml(const TalkQuestion& question) {
  yaml::Value map = yaml::Value::map().set("prompt", question.prompt);
  map.set("choices", yaml::Value::list_of(question.choices, yaml::Style::Block));
  return question.answer ? map.set("answer", *question.answer + 1) : map;
}

TalkQuestion read_talk_question(const yaml::Node& node) {
  node.allow_keys({"prompt", "choices", "answer"});
  TalkQuestion question{node.at("prompt").text()};
  const std::vector<yaml::Node> choices = node.at("choices").items();
  if (choices.size() > TalkQuestion::kMostChoices) node.at("choices").fail("may list four at most");
  std::ranges::transform(choices, question.choices.begin(), &yaml::Node::text);
  if (const auto answer = node.find("answer"))
    question.answer = answer->whole(1, TalkQuestion::kMostChoices) - 1;
  return question;
}

// Adds the step's run to `runs`, if it is new.
yaml::Value step_yaml(const TalkStep& step, std::vector<std::string_view>& runs) {
  yaml::Value map = yaml::Value::map();
  for (const auto& [key, words] : kStepWords)
    if (!(step.*words).empty()) map.set(key, step.*words);
  if (step.question) map.set("question", question_yaml(*step.question));
  if (step.picture) map.set("picture", to_base64(*step.picture));
  if (!step.moment) return map;
  if (std::ranges::count(runs, step.moment->run) == 0) runs.emplace_back(step.moment->run);
  map.set("run", std::ranges::find(runs, step.moment->run) - runs.begin() + 1);
  if (step.plays_from) map.set("plays_from", *step.plays_from);
  for (const auto& [key, shown] : kBesideKeys)
    if (step.beside.*shown) map.set(fmt::format("with_{}", key), true);
  write_place(map, *step.moment);
  return map;
}

TalkStep read_talk_step(const yaml::Node& node, const std::vector<TalkMoment>& runs) {
  std::vector<std::string> keys = place_keys();
  keys.insert(keys.end(), {"title", "caption", "notes", "question", "picture", "run", "plays_from",
                           "with_code", "with_data", "with_timeline"});
  node.allow_keys(keys);
  TalkStep step;
  for (const auto& [key, words] : kStepWords)
    if (const auto value = node.find(key)) step.*words = value->text();
  if (const auto question = node.find("question")) step.question = read_talk_question(*question);
  if (const auto picture = node.find("picture")) {
    step.picture = std::make_shared<const std::string>(bytes_in(*picture));
    return step;
  }
  if (runs.empty()) node.fail("needs a `picture`, since the talk has no `runs`");
  TalkMoment moment = runs[node.at("run").whole(1, runs.size()) - 1];
  read_place(node, moment);
  step.moment = std::make_shared<const TalkMoment>(std::move(moment));
  if (const auto from = node.find("plays_from")) step.plays_from = from->whole();
  for (const auto& [key, shown] : kBesideKeys)
    if (const auto value = node.find(fmt::format("with_{}", key))) step.beside.*shown = value->boolean();
  return step;
}

}  // namespace

std::string to_yaml(const Talk& talk, Kernels kernels, const Limits& limits) {
  std::vector<std::string_view> texts;
  yaml::Value steps = yaml::Value::list(), runs = yaml::Value::list();
  for (const TalkStep& step : talk.steps) steps.add(step_yaml(step, texts));
  for (const std::string_view text : texts) runs.add(yaml::Value::lines(text));
  yaml::Value root = yaml::Value::map().set("format", 1).set("steps", steps).set("runs", runs);
  if (kernels == Kernels::Compiled) root.set("compiled", compiled_yaml(talk, limits));
  std::string text = root.text();
  if (text.size() > Limits().file_bytes)
    throw InputError({}, fmt::format("this talk would take {}, and a file may have {}; take out a large "
                                     "picture or a step with much data",
                                     format_bytes(text.size()), format_bytes(Limits().file_bytes)));
  return text;
}

Talk load_talk(const std::string& file, const Limits& limits) {
  const yaml::Node root = yaml::load(file, limits);
  yaml::check_format(root);
  root.allow_keys({"format", "steps", "runs", "compiled"});
  const std::vector<yaml::Node> steps = root.at("steps").items();
  if (steps.empty() || steps.size() > Talk::kMostSteps)
    root.at("steps").fail(fmt::format("must list from 1 to {} steps", Talk::kMostSteps));
  std::vector<TalkMoment> runs;
  if (const auto list = root.find("runs"))
    for (const yaml::Node& text : list->items())
      runs.push_back({{read_inner_moment(text, limits).setup}, text.text()});
  Talk talk;
  for (const yaml::Node& step : steps) talk.steps.push_back(read_talk_step(step, runs));
  if (const auto compiled = root.find("compiled")) offer_compiled(*compiled, talk, limits);
  return talk;
}

}  // namespace warpwalk
