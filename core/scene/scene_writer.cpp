#include "core/scene/scene_writer.h"

#include <filesystem>

#include "core/base/text_file.h"
#include "core/exec/texture.h"
#include "core/scene/scene_words.h"

namespace warpwalk {
namespace {

using yaml::Value;

Value flow_map() { return Value::map(yaml::Style::Flow); }

Value numbers_yaml(const std::vector<Number>& numbers) {
  if (numbers.size() > 1) return Value::list_of(numbers);
  return numbers.empty() ? Number{} : numbers[0];
}

Value values_yaml(const Argument& argument) {
  return argument.has_list() ? Value::list_of(argument.values) : numbers_yaml(argument.values);
}

Value edge_yaml(const Sampler& sampler) {
  const auto word = [](Addressing edge) { return scene_words::edges()[static_cast<int>(edge)]; };
  const auto [across, down, deep] = sampler.addressing;
  if (deep != down) return Value::list_of(std::array{word(across), word(down), word(deep)});
  return across == down ? word(across) : Value::list_of(std::array{word(across), word(down)});
}

Value dimensions_yaml(Dim3 size) {
  if (size.z != 1) return Value::list_of(std::array{size.x, size.y, size.z});
  return size.y != 1 ? Value::list_of(std::array{size.x, size.y}) : size.x;
}

class SceneWriter {
 public:
  SceneWriter(std::string from, std::string to) : from_(std::move(from)), to_(std::move(to)) {}

  [[nodiscard]] Value scene(const Scene& scene) const {
    Value root = Value::map().set("format", 1);
    if (!scene.cut_short.empty()) root.set("cut_short", scene.cut_short);
    add_source(root, scene);
    if (!scene.kernel.empty() && scene.steps.empty()) root.set("kernel", scene.kernel);
    if (!scene.preset.empty())
      root.set("preset",
               scene.preset.find_first_of("./") == std::string::npos ? scene.preset : path(scene.preset));
    if (scene.steps.empty()) add_call(root, scene);
    add_arguments(root, "variables", scene.variables);
    add_arguments(root, "buffers", scene.buffers);
    if (scene.shown_launch != 0) root.set("show_launch", scene.shown_launch + 1);
    Value steps = Value::list();
    for (const HostStep& each : scene.steps) steps.add(step(each));
    if (!steps.empty()) root.set("steps", std::move(steps));
    if (!scene.expect.empty()) root.set("expect", expectations(scene.expect));
    return root;
  }

  [[nodiscard]] Value argument(const Argument& argument) const {
    Value fields = flow_map();
    if (argument.type) fields.set("type", name_of(*argument.type));
    const Sampler& sampler = argument.texture.sampler;
    switch (argument.kind) {
      case Argument::Kind::Struct:
        fields = Value::list(yaml::Style::Flow);
        for (const Argument& member : argument.members) fields.add(this->argument(member));
        break;
      case Argument::Kind::Value:
        if (!argument.type) return values_yaml(argument);
        fields.set("value", values_yaml(argument));
        break;
      case Argument::Kind::Reference:
        if (argument.offset == 0 && Value(argument.target).line() == argument.target) return argument.target;
        fields.set("buffer", argument.target).set("offset", argument.offset);
        break;
      case Argument::Kind::Buffer:
        if (argument.count != 0) fields.set("count", argument.count);
        if (argument.columns != 0) fields.set("columns", argument.columns);
        if (argument.offset != 0) fields.set("offset", argument.offset);
        if (argument.row_pointers) fields.set("row_pointers", true);
        if (!argument.fill.is_default()) fields.set("fill", fill(argument.fill));
        if (argument.pinned) fields.set("pinned", true);
        break;
      case Argument::Kind::Sampler:
        fields.set("sampler", sampler.linear ? "linear" : "nearest").set("edge", edge_yaml(sampler));
        if (sampler.normalised) fields.set("normalised", true);
        break;
      case Argument::Kind::Texture:
        add_texture(fields, argument);
    }
    return fields;
  }

 private:
  [[nodiscard]] std::string path(const std::string& written) const {
    namespace fs = std::filesystem;
    if (to_.empty() || fs::path(written).is_absolute() ||
        fs::path(from_).parent_path() == fs::path(to_).parent_path())
      return written;
    std::error_code ignored;
    return fs::proximate(fs::absolute(path_from(from_, written), ignored),
                         fs::absolute(to_, ignored).parent_path(), ignored)
        .string();
  }

  [[nodiscard]] Value fill(const Fill& fill) const {
    if (fill.kind == Fill::Kind::Iota) return "iota";
    if (fill.kind == Fill::Kind::Random) return flow_map().set("random", fill.bound).set("seed", fill.seed);
    return fill.kind == Fill::Kind::File ? flow_map().set("file", path(fill.file))
                                         : numbers_yaml(fill.pattern);
  }

  void add_texture(Value& fields, const Argument& argument) const {
    const TextureSpec& texture = argument.texture;
    fields.set("texture",
               texture.width == 0 ? Value(path(argument.fill.file))
               : texture.depth != 0
                   ? Value::list_of(std::array{texture.width, std::max(texture.height, 1U), texture.depth})
               : texture.height == 0 ? Value(texture.width)
                                     : Value::list_of(std::array{texture.width, texture.height}));
    if (texture.channels != 0) fields.set("channels", texture.channels);
    if (texture.sampler.addressing != Sampler{}.addressing) fields.set("edge", edge_yaml(texture.sampler));
    if (texture.sampler.linear) fields.set("filter", "linear");
    if (texture.sampler.normalised) fields.set("normalised", true);
    if (texture.normalised_values) fields.set("normalised_values", true);
    if (!argument.fill.is_default() && texture.width != 0) fields.set("fill", fill(argument.fill));
  }

  void add_source(Value& root, const Scene& scene) const {
    std::vector<std::string> include = scene.include;
    if (scene.code || language_of(scene.source) != scene.language)
      root.set("language", name_of(scene.language));
    if (!scene.code) {
      root.set("source", path(scene.source));
    } else {
      root.set("code", Value::lines(*scene.code));
      // The code's own headers lie where it came from.
      std::string folder = std::filesystem::path(scene.source).parent_path().string();
      if (folder.empty()) folder = ".";
      if (scene.code->find("#include \"") != std::string::npos && path(folder) != ".")
        include.insert(include.begin(), folder);
    }
    if (!scene.defines.empty()) root.set("defines", Value::list_of(scene.defines));
    for (std::string& folder : include) folder = path(folder);
    if (!include.empty()) root.set("include", Value::list_of(include));
  }

  void add_arguments(Value& map, std::string_view key, const std::vector<Argument>& arguments,
                     bool listed = false) const {
    Value all = listed ? Value::list() : Value::map();
    for (const Argument& each : arguments)
      listed ? all.add(argument(each)) : all.set(each.name, argument(each));
    if (!all.empty()) map.set(key, std::move(all));
  }

  void add_call(Value& map, const KernelCall& call) const {
    const bool by_threads = call.goes_by_threads();
    map.set(by_threads ? "threads" : "grid", dimensions_yaml(by_threads ? *call.threads : call.grid));
    map.set("block", dimensions_yaml(call.block));
    if (call.cluster) map.set("cluster", dimensions_yaml(*call.cluster));
    if (call.shared_bytes != 0) map.set("shared_bytes", call.shared_bytes);
    if (call.registers != 0) map.set("registers", call.registers);
    if (call.carve_out) map.set("carve_out", *call.carve_out);
    add_arguments(map, "args", call.args, call.args_are_listed);
  }

  static Value object_of(const HostStep& step) {
    if (step.kind == HostStep::Kind::Launch) return step.call.kernel;
    if (step.kind != HostStep::Kind::Wait)
      return step.names.size() == 1 ? step.names[0] : Value::list_of(step.names);
    Value awaited = flow_map();
    if (step.stream) awaited.set("stream", *step.stream);
    if (!step.names.empty()) awaited.set("event", step.names[0]);
    return awaited.empty() ? "all" : awaited;
  }

  [[nodiscard]] Value step(const HostStep& step) const {
    Value map = Value::map().set(scene_words::steps()[static_cast<int>(step.kind)], object_of(step));
    if (step.stream && step.kind != HostStep::Kind::Wait) map.set("stream", *step.stream);
    if (step.repeat != 1) map.set("repeat", step.repeat);
    if (step.offset != 0) map.set("offset", step.offset);
    if (step.bytes != 0) map.set("bytes", step.bytes);
    if (step.type) map.set("type", name_of(*step.type));
    if (!step.label.empty()) map.set("label", step.label);
    if (step.by_host) map.set("by_host", true);
    if (step.points_to) map.set("points_to", argument(*step.points_to));
    if (step.fill) map.set("fill", fill(*step.fill));
    if (step.kind == HostStep::Kind::Launch) add_call(map, step.call);
    return map;
  }

  [[nodiscard]] Value expectations(const Expectations& expect) const {
    Value map = Value::map(), buffers = Value::map(), ceilings = Value::map();
    for (const ExpectedBuffer& buffer : expect.buffers)
      buffers.set(buffer.name,
                  buffer.tolerance == 0
                      ? fill(buffer.values)
                      : flow_map().set("values", fill(buffer.values)).set("tolerance", buffer.tolerance));
    for (const Ceiling& ceiling : expect.ceilings) ceilings.set(ceiling.counter, ceiling.most);
    if (expect.no_findings) map.set("findings", "none");
    if (!buffers.empty()) map.set("buffers", buffers);
    if (!ceilings.empty()) map.set("at_most", ceilings);
    return map;
  }

  std::string from_, to_;
};

}  // namespace

std::string dimensions_text(Dim3 size) { return dimensions_yaml(size).line(); }

Value yaml_of(const Scene& scene, const std::string& file) {
  return SceneWriter(scene.file, file).scene(scene);
}

std::string to_yaml(const Scene& scene, const std::string& file) { return yaml_of(scene, file).text(); }

std::string to_yaml(const Argument& argument) { return SceneWriter("", "").argument(argument).line(); }

}  // namespace warpwalk
