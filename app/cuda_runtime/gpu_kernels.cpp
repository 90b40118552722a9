// The kernels and variables that a program registers.
#include <filesystem>
#include <future>

#include "app/cuda_runtime/gpu.h"
#include "core/base/text.h"
#include "core/scene/signatures.h"

namespace warpwalk::runtime {
namespace {

// clang drops the attribute, so only the text shows it.
bool is_declared_managed(std::string_view text, const std::string& name) {
  const auto is_word = [&](std::size_t at) { return at < text.size() && is_word_part(text[at]); };
  for (std::size_t start = 0; (start = text.find("__managed__", start)) != text.npos; ++start)
    for (std::size_t at = start, end = text.find(';', start); (at = text.find(name, at + 1)) < end;)
      if (!is_word(at - 1) && !is_word(at + name.size())) return true;
  return false;
}

}  // namespace

void Gpu::load(Module& module) {
  const Limits& limits = prepare_options_.limits;
  const auto compiled = [&](Build build) {
    return std::make_shared<Compiled>(compile(module.source, build, limits));
  };
  const bool needs_written = run_options_.checks_beside && prepare_options_.build != Build::Written;
  auto written =
      std::async(needs_written && run_options_.cores != 1 ? std::launch::async : std::launch::deferred,
                 compiled, Build::Written);
  module.loaded = load_module(compiled(prepare_options_.build), ptx_file_of(module.source), memory, limits);
  const auto& statics = module.loaded.statics;
  for (const Diagnostic& warning : module.loaded.compiled->warnings) voice_.warn(warning);
  for (const StaticVariable& variable : module.loaded.compiled->statics)
    if (recorder && statics.contains(variable.symbol))
      recorder->add_variable(statics.at(variable.symbol), variable.name);
  if (!needs_written) return;
  try {
    module.written = load_module(written.get(), ptx_file_of(module.source), memory, limits);
  } catch (const InputError& error) {
    return report({{.kind = "partly_checked",
                    .message = "The check runs on the optimised build, which can hide a mistake, since the "
                               "`written` one fails: " +
                               error.diagnostics().front().cause + "."}},
                  module.source, /*are_mistakes=*/false);
  }
  for (const StaticVariable& variable : module.written->compiled->statics) {
    const auto own = module.written->statics.find(variable.symbol);
    if (own != module.written->statics.end() && statics.contains(variable.symbol) &&
        memory.origin_of(own->second)->bytes == memory.origin_of(statics.at(variable.symbol))->bytes)
      own->second = statics.at(variable.symbol);
  }
}

// A file that needs another's device code gets that of all the files, and then serves them all.
void Gpu::load_all(const std::vector<ProgramFile>& files) {
  for (const ProgramFile& file : files) modules_.push_back({.source = file.source, .home = modules_.size()});
  for (std::size_t at = 0; at < files.size(); ++at) {
    if (!files[at].has_device_code) continue;
    std::vector<std::string>& others = modules_[at].source.other_files;
    for (const ProgramFile& other : files)
      if (other.has_device_code && &other != &files[at])
        others.push_back(std::filesystem::absolute(other.source.file));
    load(modules_[at]);
    if (!others.empty() && std::ranges::count(modules_[at].loaded.compiled->included_files, others[0]) > 0) {
      for (Module& module : modules_) module.home = at;
      return;
    }
    others.clear();
  }
}

void Gpu::restore_variables() {
  for (const Allocation& variable : at_start_.allocations()) {
    std::vector<std::byte> bytes(variable.bytes);
    std::ignore = at_start_.read(variable.pointer, bytes) && memory.write(variable.pointer, bytes);
    for (const auto& [start, block] : host.blocks())
      if (block.device == variable.pointer) std::ranges::copy(bytes, host_bytes(block.host).begin());
  }
  for (const auto& [shadow, pointer] : variables_)
    if (recorder) recorder->add_host_write({pointer, memory.origin_of(pointer)->bytes}, memory);
}

void Gpu::register_function(std::size_t module, const void* stub, const std::string& symbol) {
  functions_[stub] = {modules_.at(module).home, symbol};
}

void Gpu::register_variable(std::size_t module, const void* shadow, const std::string& symbol) {
  const auto& statics = modules_[modules_.at(module).home].loaded.statics;
  if (!statics.contains(symbol)) return;
  variables_[shadow] = statics.at(symbol);
  const std::string name = ptx::plain_name(symbol);
  if (!is_declared_managed(modules_[module].source.text, name.substr(name.rfind(':') + 1))) return;
  const Stretch stretch = variable(shadow);
  std::ignore =
      memory.read(stretch.start, {static_cast<std::byte*>(const_cast<void*>(shadow)), stretch.bytes});
  host.add({.host = {address_of(shadow), stretch.bytes},
            .device = stretch.start,
            .managed = true,
            .reachable = true});
}

std::shared_ptr<const Compiled> Gpu::add_module(const Source& source) {
  Module& module = modules_.emplace_back(Module{.source = source, .home = modules_.size()});
  load(module);
  for (const KernelSignature& kernel : module.loaded.compiled->kernels) {
    if (!kernel.errors.empty()) throw InputError(kernel.errors);
    functions_[&kernel] = {modules_.size() - 1, kernel.symbol};
    function(&kernel);
  }
  return module.loaded.compiled;
}

Gpu::Function& Gpu::function(const void* stub) {
  require(functions_.contains(stub), "it is given a function that is not a kernel",
          cudaErrorInvalidDeviceFunction);
  Function& found = functions_[stub];
  if (!found.kernel)
    found.kernel = load_kernel(modules_[found.module].loaded, found.symbol, preset, prepare_options_.build);
  return found;
}

Stretch Gpu::variable(const void* shadow) {
  if (!variables_.contains(shadow))
    throw ApiError{cudaErrorInvalidSymbol,
                   "what it is given as the symbol is no `__device__` or `__constant__` variable",
                   "Pass the variable itself, with no `&`, no quotes and no index. Memory from `cudaMalloc` "
                   "takes `cudaMemcpy`."};
  return {variables_.at(shadow), memory.origin_of(variables_.at(shadow))->bytes};
}

}  // namespace warpwalk::runtime
