#include "core/session/loaded.h"

#include <algorithm>
#include <filesystem>

#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/proposal/proposal.h"

namespace warpwalk {
namespace {

// The file that the source is, or failing that the one that the kernel starts in.
int source_file_of(const ptx::Program& program, const Source& source) {
  for (int file = static_cast<int>(program.files.size()) - 1; file > 0; --file)
    if (file_name_of(program.files[file]) == file_name_of(source.file)) return file;
  return program.instructions.empty() ? 0 : program.instructions[program.functions.front().entry].file;
}

// A window has no --kernel to insist on, so it starts with the first and offers the others.
Scene proposed_scene(Scene scene, const Preset& preset, const Limits& limits) {
  const std::vector<KernelSignature> kernels = kernels_of(scene, limits);
  if (!kernels.empty() && std::ranges::find(kernels, scene.kernel, &KernelSignature::name) == kernels.end())
    scene.kernel = kernels.front().name;
  return propose(std::move(scene), preset, limits).scene;
}

}  // namespace

Setup open_setup(const command::Open& open) {
  Setup setup{.preset = open.preset, .build = open.build, .seed = open.seed, .limits = open.limits};
  const auto language = language_of(open.file);
  setup.proposes = language && open.kernel.empty();
  setup.scene = setup.proposes ? bare_scene(open.file, *language)
                               : open_scene(open.file, open.preset, open.kernel, open.limits).scene;
  return setup;
}

std::shared_ptr<const Loaded> load_setup(const Setup& wanted) {
  Setup setup = wanted;
  const Preset preset =
      setup.custom_preset ? *setup.custom_preset : preset_for(setup.scene, setup.preset, setup.limits);
  if (setup.proposes) setup.scene = proposed_scene(setup.scene, preset, setup.limits);
  setup.proposes = false;
  Loaded loaded{prepare(setup.scene, preset, {setup.build, setup.seed, setup.limits}), setup};
  for (const std::string_view line : lines_of(loaded.shown_source().text)) loaded.lines.emplace_back(line);
  loaded.file = source_file_of(loaded.program(), loaded.source);
  loaded.files = loaded.compiled->included_files;
  loaded.files.push_back(loaded.source.file);
  if (setup.scene.file != loaded.source.file) loaded.files.push_back(setup.scene.file);
  return std::make_shared<const Loaded>(std::move(loaded));
}

int Loaded::line_of(ptx::Pc pc) const {
  if (pc >= program().instructions.size()) return 0;
  const ptx::Instruction& instruction = program().instructions[pc];
  if (source.language == Language::Ptx && !origin) return instruction.ptx_line;
  return instruction.file == file ? instruction.line : 0;
}

std::string_view Loaded::text_of_line(int line) const {
  if (line < 1 || line > std::ssize(lines)) return {};
  std::string_view text = lines[line - 1];
  text = text.substr(0, text.find(shown_source().file.ends_with(".py") ? "#" : "//"));
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::string source_name(const Loaded& loaded) {
  if (!loaded.setup.name.empty()) return loaded.setup.name;
  const Scene& scene = loaded.setup.scene;
  return std::filesystem::path(scene.source.empty() ? scene.file : loaded.source.file).filename();
}

}  // namespace warpwalk
