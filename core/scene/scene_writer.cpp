#include "core/scene/scene_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/base/yaml.h"
#include "core/exec/texture.h"
#include "core/scene/scene_words.h"

namespace warpwalk {
namespace {

template <class Items, class Spell>
std::string flow_list(const Items& items, Spell spell) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ", ") + spell(item);
  return "[" + text + "]";
}

std::string list_text(const std::vector<Number>& numbers) {
  return flow_list(numbers, [](const Number& number) { return to_string(number); });
}

std::string numbers_text(const std::vector<Number>& numbers) {
  if (numbers.size() > 1) return list_text(numbers);
  return numbers.empty() ? "0" : to_string(numbers[0]);
}

std::string values_text(const Argument& argument) {
  return argument.has_list() ? list_text(argument.values) : numbers_text(argument.values);
}

std::string edge_text(const Sampler& sampler) {
  const auto word = [](Addressing edge) { return scene_words::edges()[static_cast<int>(edge)]; };
  const auto [across, down] = sampler.addressing;
  return across == down ? word(across) : flow_list(sampler.addressing, word);
}

// Whether a `|` block would read back as exactly this text.
bool fits_block(std::string_view code) {
  const std::size_t first = code.find_first_not_of('\n');
  return first != code.npos && code[first] != ' ' && code[first] != '\t' && code.ends_with('\n') &&
         !code.ends_with("\n\n") && !code.ends_with(" \n") &&
         std::ranges::none_of(code, [](unsigned char c) { return c < ' ' && c != '\n' && c != '\t'; });
}

class SceneWriter {
 public:
  SceneWriter(std::string from, std::string to) : from_(std::move(from)), to_(std::move(to)) {}

  std::string scene(const Scene& scene) {
    line("format", "1");
    source(scene);
    if (!scene.kernel.empty() && scene.steps.empty()) line("kernel", yaml::quote(scene.kernel));
    if (!scene.preset.empty())
      line("preset", scene.preset.find_first_of("./") == std::string::npos ? yaml::quote(scene.preset)
                                                                           : path(scene.preset));
    if (scene.steps.empty()) call(scene);
    arguments("variables", scene.variables);
    arguments("buffers", scene.buffers);
    if (scene.shown_launch != 0) line("show_launch", std::to_string(scene.shown_launch + 1));
    if (!scene.steps.empty()) line("steps", "");
    for (const HostStep& each : scene.steps) step(each);
    expectations(scene.expect);
    return text_;
  }

  [[nodiscard]] std::string argument(const Argument& argument) const {
    std::string fields;
    const auto add = [&](std::string_view key, const std::string& value) {
      fields += fmt::format("{}{}: {}", fields.empty() ? "" : ", ", key, value);
    };
    if (argument.type) add("type", std::string(name_of(*argument.type)));
    const bool filled = !argument.fill.is_default();
    const TextureSpec& texture = argument.texture;
    const Sampler& sampler = texture.sampler;
    switch (argument.kind) {
      case Argument::Kind::Struct:
        return flow_list(argument.members, [&](const Argument& member) { return this->argument(member); });
      case Argument::Kind::Value:
        if (!argument.type) return values_text(argument);
        add("value", values_text(argument));
        break;
      case Argument::Kind::Reference:
        if (argument.offset == 0 && yaml::quote(argument.target) == argument.target) return argument.target;
        add("buffer", yaml::quote(argument.target));
        add("offset", std::to_string(argument.offset));
        break;
      case Argument::Kind::Buffer:
        if (argument.count != 0) add("count", std::to_string(argument.count));
        if (argument.columns != 0) add("columns", std::to_string(argument.columns));
        if (argument.row_pointers) add("row_pointers", "true");
        if (filled) add("fill", fill(argument.fill));
        if (argument.pinned) add("pinned", "true");
        break;
      case Argument::Kind::Sampler:
        add("sampler", sampler.linear ? "linear" : "nearest");
        add("edge", edge_text(sampler));
        if (sampler.normalised) add("normalised", "true");
        break;
      case Argument::Kind::Texture:
        add("texture", texture.width == 0    ? path(argument.fill.file)
                       : texture.height == 0 ? std::to_string(texture.width)
                                             : fmt::format("[{}, {}]", texture.width, texture.height));
        if (texture.channels != 0) add("channels", std::to_string(texture.channels));
        if (edge_text(sampler) != "clamp") add("edge", edge_text(sampler));
        if (sampler.linear) add("filter", "linear");
        if (sampler.normalised) add("normalised", "true");
        if (texture.normalised_values) add("normalised_values", "true");
        if (filled && texture.width != 0) add("fill", fill(argument.fill));
    }
    return "{" + fields + "}";
  }

 private:
  void line(std::string_view key, const std::string& value) {
    text_ += fmt::format("{}{}:{}{}\n", indent_, key, value.empty() ? "" : " ", value);
  }

  [[nodiscard]] std::string moved(const std::string& written) const {
    namespace fs = std::filesystem;
    if (to_.empty() || fs::path(written).is_absolute() ||
        fs::path(from_).parent_path() == fs::path(to_).parent_path())
      return written;
    std::error_code ignored;
    return fs::proximate(fs::absolute(path_from(from_, written), ignored),
                         fs::absolute(to_, ignored).parent_path(), ignored)
        .string();
  }
  [[nodiscard]] std::string path(const std::string& written) const { return yaml::quote(moved(written)); }

  [[nodiscard]] std::string fill(const Fill& fill) const {
    if (fill.kind == Fill::Kind::Iota) return "iota";
    if (fill.kind == Fill::Kind::Random)
      return fmt::format("{{random: {}, seed: {}}}", fill.bound, fill.seed);
    return fill.kind == Fill::Kind::File ? "{file: " + path(fill.file) + "}" : numbers_text(fill.pattern);
  }

  void source(const Scene& scene) {
    std::vector<std::string> include = scene.include;
    if (scene.code || language_of(scene.source) != scene.language)
      line("language", std::string(name_of(scene.language)));
    if (!scene.code) {
      line("source", path(scene.source));
    } else {
      code(*scene.code);
      // The code's own headers lie where it came from.
      std::string folder = std::filesystem::path(scene.source).parent_path().string();
      if (folder.empty()) folder = ".";
      if (scene.code->find("#include \"") != std::string::npos && moved(folder) != ".")
        include.insert(include.begin(), folder);
    }
    if (!scene.defines.empty()) line("defines", flow_list(scene.defines, yaml::quote));
    if (!include.empty())
      line("include", flow_list(include, [&](const std::string& folder) { return path(folder); }));
  }

  void code(std::string_view code) {
    if (!fits_block(code)) return line("code", yaml::quote(code));
    line("code", "|");
    for (const std::string_view each : lines_of(code))
      text_ += fmt::format("{}{}\n", each.empty() ? "" : "  ", each);
  }

  void arguments(std::string_view key, const std::vector<Argument>& arguments, bool listed = false) {
    if (arguments.empty()) return;
    line(key, "");
    for (const Argument& each : arguments)
      text_ +=
          fmt::format("{}  {} {}\n", indent_, listed ? "-" : yaml::quote(each.name) + ":", argument(each));
  }

  void call(const KernelCall& call) {
    line("grid", dimensions_text(call.grid));
    line("block", dimensions_text(call.block));
    if (call.shared_bytes != 0) line("shared_bytes", std::to_string(call.shared_bytes));
    if (call.registers != 0) line("registers", std::to_string(call.registers));
    if (call.carve_out) line("carve_out", std::to_string(*call.carve_out));
    arguments("args", call.args, call.args_are_listed);
  }

  static std::string object_of(const HostStep& step) {
    if (step.kind == HostStep::Kind::Launch) return yaml::quote(step.call.kernel);
    if (step.kind != HostStep::Kind::Wait)
      return step.names.size() == 1 ? yaml::quote(step.names[0]) : flow_list(step.names, yaml::quote);
    const std::string event = step.names.empty() ? "" : "event: " + yaml::quote(step.names[0]);
    if (!step.stream) return event.empty() ? "all" : "{" + event + "}";
    return fmt::format("{{stream: {}{}{}}}", *step.stream, event.empty() ? "" : ", ", event);
  }

  void step(const HostStep& step) {
    line("  - " + scene_words::steps()[static_cast<int>(step.kind)], object_of(step));
    indent_ = "    ";
    if (step.stream && step.kind != HostStep::Kind::Wait) line("stream", std::to_string(*step.stream));
    if (step.repeat != 1) line("repeat", std::to_string(step.repeat));
    if (step.offset != 0) line("offset", std::to_string(step.offset));
    if (step.bytes != 0) line("bytes", std::to_string(step.bytes));
    if (step.type) line("type", std::string(name_of(*step.type)));
    if (step.points_to) line("points_to", argument(*step.points_to));
    if (step.fill) line("fill", fill(*step.fill));
    if (step.kind == HostStep::Kind::Launch) call(step.call);
    indent_.clear();
  }

  void expectations(const Expectations& expect) {
    if (!expect.empty()) line("expect", "");
    if (expect.no_findings) line("  findings", "none");
    if (!expect.buffers.empty()) line("  buffers", "");
    for (const ExpectedBuffer& buffer : expect.buffers)
      line("    " + yaml::quote(buffer.name),
           buffer.tolerance == 0
               ? fill(buffer.values)
               : fmt::format("{{values: {}, tolerance: {}}}", fill(buffer.values), buffer.tolerance));
    if (!expect.ceilings.empty()) line("  at_most", "");
    for (const Ceiling& ceiling : expect.ceilings)
      line("    " + yaml::quote(ceiling.counter), fmt::format("{}", ceiling.most));
  }

  std::string from_, to_, text_, indent_;
};

}  // namespace

std::string dimensions_text(Dim3 size) {
  if (size.z != 1) return fmt::format("[{}, {}, {}]", size.x, size.y, size.z);
  return size.y != 1 ? fmt::format("[{}, {}]", size.x, size.y) : std::to_string(size.x);
}

std::string to_yaml(const Scene& scene, const std::string& file) {
  return SceneWriter(scene.file, file).scene(scene);
}

std::string to_yaml(const Argument& argument) { return SceneWriter("", "").argument(argument); }

}  // namespace warpwalk
