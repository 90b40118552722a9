#include "app/cuda_runtime/recording.h"

#include <fmt/core.h>

#include <filesystem>
#include <set>

#include "core/base/text.h"
#include "core/scene/scene_writer.h"

namespace warpwalk::runtime {
namespace {

namespace fs = std::filesystem;

std::string joined_text(const std::vector<const Source*>& sources) {
  std::string text;
  for (const Source* source : sources)
    if (!contains(text, source->text)) text += source->text + '\n';
  return text;
}

class RecordingWriter {
 public:
  RecordingWriter(const Recording& recording, const std::string& file, FileWriter writer)
      : recording_(recording), buffers_(recording.buffers), write_(std::move(writer)) {
    scene_.cut_short = recording.cut_short;
    scene_.file = file;
  }

  void write(const std::string& preset) {
    scene_.preset = preset;
    name_sources();
    list_buffers();
    scene_.steps = recording_.steps;
    for (HostStep& step : scene_.steps) resolve(step);
    write_(scene_.file, to_yaml(scene_));
  }

 private:
  [[nodiscard]] std::string from_scene(const std::string& path) const {
    return fs::proximate(path, fs::absolute(scene_.file).parent_path()).string();
  }

  void name_sources() {
    const Source& first = *recording_.sources[0];
    scene_.language = first.language;
    scene_.defines = first.defines;
    for (const std::string& folder : first.include_folders) scene_.include.push_back(from_scene(folder));
    if (first.language == Language::OpenCl && (recording_.sources.size() > 1 || !fs::exists(first.file))) {
      scene_.code = joined_text(recording_.sources);
      return;
    }
    if (recording_.sources.size() == 1 && first.other_files.empty()) {
      scene_.source = from_scene(first.file);
      return;
    }
    scene_.code =
        first.language == Language::Hip ? "#include <hip/hip_runtime.h>\n" : "#include <cuda_runtime.h>\n";
    for (const Source* source : recording_.sources)
      *scene_.code += "#include \"" + from_scene(source->file) + "\"\n";
    for (const std::string& linked : first.other_files)
      *scene_.code += "#include \"" + from_scene(linked) + "\"\n";
  }

  void list_buffers() {
    std::set<std::string> taken;
    for (const auto& [key, buffer] : buffers_)
      if (buffer.is_variable) taken.insert(lower_case(buffer.name));
    for (const std::string& key : recording_.order) {
      Recording::Buffer& buffer = buffers_[key];
      const std::string stem = buffer.name.empty() ? "buffer" : buffer.name;
      buffer.name = stem;
      for (int copy = 2; !taken.insert(lower_case(buffer.name)).second; ++copy)
        buffer.name = fmt::format("{}_{}", stem, copy);
      Argument& listed = scene_.buffers.emplace_back(
          Argument{.name = buffer.name, .kind = Argument::Kind::Buffer, .pinned = buffer.pinned});
      if (buffer.bytes % size_of(buffer.scalar) != 0) buffer.scalar = Scalar::U8;
      const bool own_type =
          buffer.element && buffer.element->bytes > 0 && buffer.bytes % buffer.element->bytes == 0;
      if (!own_type) listed.type = buffer.scalar;
      listed.count = buffer.bytes / (own_type ? buffer.element->bytes : size_of(buffer.scalar));
    }
  }

  // These three put names and files in place of addresses and positions.
  void resolve(HostStep& step) {
    for (Argument& argument : step.call.args) resolve(argument);
    if (step.points_to) resolve(*step.points_to);
    if (step.names.empty() || !buffers_.contains(step.names[0])) return;
    const Recording::Buffer& buffer = buffers_[step.names[0]];
    step.names[0] = buffer.name;
    if (!step.fill || step.fill->kind != Fill::Kind::File) return;
    if ((step.offset | step.bytes) % size_of(buffer.scalar) == 0) step.type = buffer.scalar;
    resolve(*step.fill, *step.type);
  }

  void resolve(Argument& argument) {
    if (argument.kind == Argument::Kind::Reference) argument.target = buffers_[argument.target].name;
    if (argument.kind == Argument::Kind::Texture) resolve(argument.fill, *argument.type);
    for (Argument& member : argument.members) resolve(member);
  }

  void resolve(Fill& fill, Scalar type) const {
    const NumberArray& array = recording_.arrays[std::stoul(fill.file)];
    const fs::path file = scene_.file;
    fill.file = fmt::format("{}-data/{}.npy", file.stem().string(), fill.file);
    const auto shape = array.shape.empty() ? std::vector{array.bytes.size() / size_of(type)} : array.shape;
    write_(file.parent_path() / fill.file, npy_header(type, shape) + array.bytes);
  }

  const Recording& recording_;
  std::map<std::string, Recording::Buffer> buffers_;
  FileWriter write_;
  Scene scene_;
};

}  // namespace

bool can_join(std::vector<const Source*> earlier, const Source& source, const Limits& limits) try {
  if (earlier.empty() || std::ranges::count(earlier, &source) > 0) return true;
  if (source.defines != earlier[0]->defines) return false;
  Source joined = *earlier[0];
  earlier.push_back(&source);
  joined.text = joined_text(earlier);
  const Compiled compiled = compile(joined, Build::Optimised, limits);
  return std::ranges::all_of(compiled.kernels, [](const auto& kernel) { return kernel.errors.empty(); });
} catch (const InputError&) {
  return false;
}

void write_scene(const Recording& recording, const std::string& file, const std::string& preset,
                 const FileWriter& write) {
  if (recording.sources.empty())
    throw InputError({file}, "the program launched no kernel, so there is no scene to record");
  RecordingWriter(recording, file, write).write(preset);
}

}  // namespace warpwalk::runtime
