#include "core/scene/scene.h"

#include <algorithm>

#include <filesystem>
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/base/text_file.h"

namespace warpwalk {
namespace {

// Stands for a file's name in messages about the scene's own `code`.
std::string code_file_of(const Scene& scene) { return scene.file + "#code"; }

void collect_fills(std::vector<Argument>& arguments, std::vector<Fill*>& fills) {
  for (Argument& argument : arguments) {
    fills.push_back(&argument.fill);
    collect_fills(argument.members, fills);
  }
}

}  // namespace

Dim3 blocks_for(Dim3 threads, Dim3 block) {
  const auto along = [](std::uint32_t all, std::uint32_t each) {
    return static_cast<std::uint32_t>(divide_up(all, std::max(each, 1U)));
  };
  return {along(threads.x, block.x), along(threads.y, block.y), along(threads.z, block.z)};
}

void refuse(const Argument& argument, const std::string& predicate) {
  throw InputError(argument.place, ticked(argument.name) + " " + predicate);
}

Scene bare_scene(const std::string& source_file, Language language) {
  Scene scene;
  scene.source = source_file;
  scene.language = language;
  return scene;
}

Scene with_flags(Scene scene, const SourceFlags& flags) {
  for (const std::string& define : flags.defines) {
    std::erase_if(scene.defines,
                  [&](const std::string& own) { return before(own, "=") == before(define, "="); });
    scene.defines.push_back(define);
  }
  for (const std::string& folder : flags.include)
    if (const std::string whole = std::filesystem::absolute(folder.empty() ? "." : folder);
        std::ranges::count(scene.include, whole) == 0)
      scene.include.push_back(whole);
  return scene;
}

Source source_of(const Scene& scene, const Limits& limits) {
  Source source{.language = scene.language, .defines = scene.defines};
  source.file = scene.source.empty() ? code_file_of(scene) : path_from(scene.file, scene.source);
  for (const std::string& folder : scene.include)
    source.include_folders.push_back(path_from(scene.file, folder));
  if (!scene.readable_folder.empty()) source.readable_folders = std::vector{scene.readable_folder};
  try {
    source.text = scene.code ? *scene.code : read_text_file(source.file, limits);
  } catch (const InputError& error) {
    if (scene.source_place.file.empty()) throw;
    throw InputError(scene.source_place, error.what());
  }
  return source;
}

InputError placed_in_scene(const InputError& error, const Scene& scene) {
  std::vector<Diagnostic> diagnostics = error.diagnostics();
  for (Diagnostic& diagnostic : diagnostics)
    if (scene.code_line != 0 && diagnostic.place.file == code_file_of(scene))
      diagnostic.place = {scene.file, scene.code_line + std::max(diagnostic.place.line, 1) - 1};
  return InputError(std::move(diagnostics));
}

std::string cut_short_sentence(const Scene& scene) {
  return scene.cut_short.empty()
             ? ""
             : "This recording holds only the start of its program: " + scene.cut_short + ".";
}

std::vector<Fill*> fills_of(Scene& scene) {
  std::vector<Fill*> fills;
  for (auto* arguments : {&scene.args, &scene.variables, &scene.buffers}) collect_fills(*arguments, fills);
  for (HostStep& step : scene.steps) {
    if (step.fill) fills.push_back(&*step.fill);
    collect_fills(step.call.args, fills);
  }
  for (ExpectedBuffer& buffer : scene.expect.buffers) fills.push_back(&buffer.values);
  return fills;
}

}  // namespace warpwalk
