#include "core/session/loaded.h"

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

void take_up(Setup& setup, Proposal proposal) {
  setup.scene = std::move(proposal.scene);
  setup.remarks = std::move(proposal.remarks);
}

}  // namespace

Setup open_setup(const command::Open& open) {
  Setup setup{.preset = open.preset,
              .build = open.build,
              .seed = open.seed,
              .limits = open.limits,
              .flags = open.flags};
  const auto language = language_of(open.file);
  setup.proposes = language && open.kernel.empty();
  take_up(setup, setup.proposes ? Proposal{with_flags(bare_scene(open.file, *language), open.flags)}
                                : open_scene(open.file, open.preset, open.kernel, open.limits, open.flags));
  return setup;
}

std::shared_ptr<const Loaded> load_setup(const Setup& wanted) {
  Setup setup = wanted;
  const Preset preset = setup.chosen_preset();
  if (setup.proposes) take_up(setup, propose(setup.scene, preset, setup.limits));
  setup.proposes = false;
  Loaded loaded{prepare(setup.scene, preset, setup.prepare_options()), setup};
  for (const std::string_view line : lines_of(loaded.shown_source().text)) loaded.lines.emplace_back(line);
  loaded.file = source_file_of(loaded.program(), loaded.source);
  loaded.files = loaded.compiled->included_files;
  loaded.files.push_back(loaded.source.file);
  if (setup.scene.file != loaded.source.file) loaded.files.push_back(setup.scene.file);
  return std::make_shared<const Loaded>(std::move(loaded));
}

std::shared_ptr<const Loaded> as_written(const std::shared_ptr<const Loaded>& loaded) {
  if (loaded->setup.build == Build::Written) return loaded;
  Setup setup = loaded->setup;
  setup.build = Build::Written;
  return load_setup(setup);
}

int Loaded::line_of(ptx::Pc pc) const {
  if (pc >= program().instructions.size()) return 0;
  const ptx::Instruction& instruction = program().instructions[pc];
  if (source.language == Language::Ptx && !origin) return instruction.ptx_line;
  return instruction.file == file ? instruction.line : 0;
}

std::string_view Loaded::text_of_line(int line) const {
  if (line < 1 || line > std::ssize(lines)) return {};
  return trim(before(lines[line - 1], shown_source().file.ends_with(".py") ? "#" : "//"));
}

std::string source_name(const Loaded& loaded) {
  if (!loaded.setup.name.empty()) return loaded.setup.name;
  const Scene& scene = loaded.setup.scene;
  return std::filesystem::path(scene.source.empty() ? scene.file : loaded.source.file).filename();
}

}  // namespace warpwalk
