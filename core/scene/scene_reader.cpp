#include "core/scene/scene_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/scene/argument_reader.h"
#include "core/scene/other_languages.h"
#include "core/scene/scene_words.h"

namespace warpwalk {
namespace {

using scene_words::Words;
using yaml::Node;

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Words call_keys() {
  return {"grid", "threads", "block", "shared_bytes", "registers", "carve_out", "cluster", "args"};
}

std::vector<Argument> read_listed_arguments(const Node& list) {
  std::vector<Argument> arguments;
  for (const Node& item : list.items())
    arguments.push_back(read_argument(fmt::format("arg{}", arguments.size()), item));
  return arguments;
}

void read_call(const Node& node, const char* kernel_key, KernelCall& call) {
  call.place = call.kernel_place = node.place();
  if (const auto kernel = node.find(kernel_key)) {
    call.kernel = kernel->is_null() ? "" : kernel->text();
    call.kernel_place = kernel->place();
  }
  const auto threads = node.find("threads");
  if (threads && node.find("grid")) threads->fail("cannot be given together with `grid`");
  call.grid = read_dimensions(threads ? *threads : node.at("grid"));
  call.block = read_dimensions(node.at("block"));
  if (threads) call.grid = blocks_for(call.threads.emplace(call.grid), call.block);
  call.launch_place = node.at("block").place();
  if (const auto cluster = node.find("cluster")) call.cluster = read_dimensions(*cluster);
  if (const auto bytes = node.find("shared_bytes")) call.shared_bytes = bytes->whole32();
  if (const auto registers = node.find("registers")) call.registers = registers->whole32(1);
  if (const auto carve_out = node.find("carve_out")) {
    call.carve_out = carve_out->whole32(1);
    call.carve_out_place = carve_out->place();
  }
  const auto args = node.find("args");
  if (!args) return;
  call.place = args->place();
  call.args_are_listed = args->is_list();
  call.args = call.args_are_listed ? read_listed_arguments(*args) : read_named_arguments(*args);
}

Words read_texts(const Node& node) {
  Words texts;
  for (const Node& item : node.one_or_more()) texts.push_back(item.text());
  return texts;
}

void read_wait(const Node& what, HostStep& step) {
  if (!what.is_map()) {
    if (!what.is_null() && !(what.is_scalar() && same_word(what.text(), "all")))
      what.fail("must be `all`, `{stream: 1}` or `{event: name}`");
    return;
  }
  what.allow_keys({"stream", "event"});
  if (const auto stream = what.find("stream")) step.stream = stream->whole32();
  if (const auto event = what.find("event")) step.names = {event->text()};
}

Words keys_of_step(HostStep::Kind kind) {
  switch (kind) {
    case HostStep::Kind::Launch:
      return call_keys() + Words{"stream", "repeat"};
    case HostStep::Kind::CopyIn:
      return {"stream", "offset", "bytes", "fill", "type"};
    case HostStep::Kind::Set:
      return {"stream", "offset", "bytes", "fill", "type", "points_to", "by_host"};
    case HostStep::Kind::CopyOut:
      return {"stream", "offset", "bytes"};
    case HostStep::Kind::Record:
      return {"stream"};
    default:
      return {};
  }
}

HostStep read_step(const Node& node) {
  const Words verbs = scene_words::steps();
  if (node.is_scalar() && same_word(node.text(), "wait"))
    return {.kind = HostStep::Kind::Wait, .place = node.place()};
  const auto verb =
      std::ranges::find_if(verbs, [&](const std::string& word) { return node.find(word).has_value(); });
  if (verb == verbs.end()) {
    node.allow_keys(verbs + keys_of_step(HostStep::Kind::Launch) + keys_of_step(HostStep::Kind::CopyIn));
    node.fail("needs one of " + list_of(verbs));
  }
  HostStep step{.kind = static_cast<HostStep::Kind>(verb - verbs.begin()), .place = node.place()};
  node.allow_keys(Words{*verb, "label"} + keys_of_step(step.kind));
  const Node object = node.at(*verb);
  if (step.kind == HostStep::Kind::Launch) {
    read_call(node, "launch", step.call);
  } else if (step.kind == HostStep::Kind::Wait) {
    read_wait(object, step);
  } else {
    step.names = step.kind == HostStep::Kind::Record ? Words{object.text()} : read_texts(object);
    if (step.names.empty()) object.fail("must name a buffer");
  }
  if (const auto stream = node.find("stream")) step.stream = stream->whole32();
  if (const auto repeat = node.find("repeat")) step.repeat = repeat->whole32(1, kMostRepeats);
  if (const auto offset = node.find("offset")) step.offset = offset->whole();
  if (const auto bytes = node.find("bytes")) step.bytes = bytes->whole(1);
  if (const auto fill = node.find("fill")) step.fill = read_fill(*fill);
  if (const auto type = node.find("type")) step.type = read_scalar_type(*type);
  if (const auto label = node.find("label")) step.label = label->text();
  if (const auto by_host = node.find("by_host")) step.by_host = by_host->boolean();
  if (const auto target = node.find("points_to")) {
    step.points_to = read_argument("points_to", *target);
    if (step.points_to->kind != Argument::Kind::Reference || step.fill || step.bytes != 0)
      target->fail("must name a buffer, and goes with neither `fill` nor `bytes`");
  }
  return step;
}

void read_steps(const Node& root, Scene& scene) {
  for (const std::string& key : call_keys() + Words{"kernel"})
    if (const auto misplaced = root.find(key))
      misplaced->fail("belongs in a `launch` step, since the scene has `steps`");
  std::uint64_t launches = 0;
  for (const Node& item : root.at("steps").items()) {
    scene.steps.push_back(read_step(item));
    launches += scene.steps.back().kind == HostStep::Kind::Launch ? scene.steps.back().repeat : 0;
  }
  if (launches == 0) root.at("steps").fail("needs at least one `launch`");
  if (const auto shown = root.find("show_launch"))
    scene.shown_launch =
        shown->whole32(1, static_cast<std::uint32_t>(std::min<std::uint64_t>(launches, ~0U))) - 1;
  if (const auto buffers = root.find("buffers")) scene.buffers = read_named_arguments(*buffers);
}

Expectations read_expectations(const Node& node) {
  node.allow_keys({"buffers", "findings", "at_most"});
  Expectations expect;
  if (const auto findings = node.find("findings")) {
    expect.no_findings = findings->choice({"none"}) == 0;
    expect.findings_place = findings->place();
  }
  if (const auto buffers = node.find("buffers"))
    for (const auto& [name, place, value] : buffers->entries()) {
      const bool detailed = value.is_map() && !value.find("file") && !value.find("random");
      if (detailed) value.allow_keys({"values", "tolerance", "file", "random"});
      const auto tolerance = detailed ? value.find("tolerance") : std::nullopt;
      expect.buffers.push_back({name, read_fill(detailed ? value.at("values") : value),
                                tolerance ? tolerance->real(0) : 0, place});
    }
  if (const auto ceilings = node.find("at_most"))
    for (const auto& [name, place, value] : ceilings->entries())
      expect.ceilings.push_back({name, value.real(0), place});
  return expect;
}

void read_source(const Node& root, Scene& scene) {
  const auto source = root.find("source"), code = root.find("code"), language = root.find("language");
  if (source && code) code->fail("cannot be given together with `source`");
  if (!source && !code) root.fail("needs `source`, the name of a kernel file, or `code`");
  scene.source_place = (source ? source : code)->place();
  if (source) scene.source = source->text();
  if (code) {
    scene.code = code->text();
    scene.code_line = code->first_line_of_text();
  }
  const std::optional<Language> by_ending = language_of(scene.source);
  if (code && !language) code->fail("needs `language`: " + list_of(language_names()));
  if (!language && !by_ending)
    source->fail("does not end in .cu, .hip, .cl, .metal or .ptx, so the scene must give `language`");
  scene.language = language ? static_cast<Language>(language->choice(language_names())) : *by_ending;
  if (const auto include = root.find("include")) scene.include = read_texts(*include);
  const auto defines = root.find("defines");
  if (defines && !defines->is_map()) scene.defines = read_texts(*defines);
  if (defines && defines->is_map())
    for (const yaml::Entry& entry : defines->entries())
      scene.defines.push_back(entry.key + (entry.value.is_null() ? "" : "=" + entry.value.text()));
}

}  // namespace

Dim3 read_dimensions(const Node& node) {
  if (node.is_scalar() && !node.is_number())
    node.fail("must be a number or a list such as `[8, 8]`, not " + ticked(node.text()));
  const std::vector<Node> sides = node.one_or_more();
  if (sides.empty() || sides.size() > 3) node.fail("must be a number or a list of up to three");
  const auto side = [&](std::size_t axis) { return axis < sides.size() ? sides[axis].whole32(1) : 1; };
  return {side(0), side(1), side(2)};
}

Scene read_scene(const Node& root) {
  if (!root.is_map())
    throw InputError(root.place(),
                     std::string(root.is_null() ? "the file is empty" : "this is not a scene") +
                         "; a scene is YAML with keys such as `source`, `grid` and `block`, and a "
                         "kernel file ends in .cu, .hip, .cl, .metal or .ptx");
  yaml::check_format(root);
  root.allow_keys(Words{"format", "source", "code", "language", "defines", "include", "kernel", "preset"} +
                  call_keys() + Words{"variables", "buffers", "steps", "show_launch", "expect", "cut_short"});
  Scene scene;
  scene.file = root.place().file;
  read_source(root, scene);
  if (const auto preset = root.find("preset")) {
    scene.preset = preset->text();
    scene.preset_place = preset->place();
  }
  if (root.find("steps")) {
    read_steps(root, scene);
  } else {
    for (const char* key : {"buffers", "show_launch"})
      if (const auto misplaced = root.find(key))
        misplaced->fail("needs `steps`; a single launch has only `args`");
    read_call(root, "kernel", scene);
  }
  if (const auto cause = root.find("cut_short")) scene.cut_short = cause->text();
  if (const auto variables = root.find("variables")) scene.variables = read_named_arguments(*variables);
  if (const auto expect = root.find("expect")) scene.expect = read_expectations(*expect);
  return scene;
}

Scene parse_scene(std::string_view text, const std::string& file, const Limits& limits) {
  return read_scene(yaml::parse(text, file, limits));
}

Scene load_scene(const std::string& file, const Limits& limits) {
  if (const std::string ending = ending_of(file); ending == ".moment" || ending == ".talk")
    throw InputError(
        {file}, "this is a " + ending.substr(1) + ", not a scene; the window and `warpwalk render` open it");
  const std::string text = read_text_file(file, limits);
  refuse_other_language(text, file);
  return parse_scene(text, file, limits);
}

}  // namespace warpwalk
