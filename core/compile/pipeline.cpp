#include "core/compile/pipeline.h"

#include "core/base/text.h"
#include "core/compile/ir_finish.h"
#include "core/compile/ir_prepare.h"
#include "core/compile/ir_variables.h"
#include "core/compile/ir_written.h"
#include "core/compile/metal.h"
#include "core/compile/opencl_built_ins.h"
#include "core/compile/opencl_printf.h"
#include "core/compile/ptx_tidy.h"
#include "core/compile/toolchain.h"

namespace warpwalk {
namespace {

std::string unoptimised_ir(const Source& source, Build build, const Limits& limits, Compiled& compiled) try {
  const Toolchain tools(source, build, limits);
  if (source.language != Language::Metal) return tools.front_end(compiled);
  const RewrittenMetal metal = rewrite_metal(tools.preprocess(compiled), files_of(source), source.defines);
  Source rewritten = source;
  rewritten.text = metal.text;
  rewritten.defines.push_back(metal.swizzles);
  return Toolchain(rewritten, build, limits).front_end(compiled);
} catch (const InputError& error) {
  // clang places a missing brace after the lines that were appended for it.
  std::vector<Diagnostic> errors = error.diagnostics();
  const auto last = static_cast<int>(lines_of(source.text).size());
  for (auto& [place, cause] : errors)
    if (place.file == source.file && place.line > last) place = {source.file, last};
  throw InputError(std::move(errors));
}

}  // namespace

Compiled run_compilers(const Source& source, Build build, const Limits& limits) {
  const Toolchain tools(source, build, limits);
  const SourceFiles files = files_of(source);
  Compiled compiled;
  ir::Module module(unoptimised_ir(source, build, limits, compiled));
  if (source.language == Language::OpenCl) {
    lower_opencl_printf(module);
    supply_opencl_built_ins(module, source, tools);
  }
  ir::prepare(module, files, build, compiled);
  const auto run = [&](Toolchain::Passes passes) {
    module = ir::Module(tools.middle_end(module.print(), passes));
  };
  if (build == Build::Written) {
    run(Toolchain::Passes::SimplifyPrelude);
    ir::unshield(module);
    run(Toolchain::Passes::MoveToRegisters);
    ir::mark_variables(module, compiled.variables);
    run(Toolchain::Passes::InferSpaces);
  } else {
    run(Toolchain::Passes::Optimise);
  }
  const ir::LineTable table = ir::finish(module, files, build);
  const Toolchain::Assembly assembly = tools.back_end(module.print());
  compiled.ptx = tidy_ptx(assembly.ptx, assembly.machine_code, table, files.main, compiled.variables);
  return compiled;
}

}  // namespace warpwalk
