#include "core/compiler/source_to_ir.h"

#include <llvm/Linker/Linker.h>

#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/compile/clang_input.h"
#include "core/compile/demangle.h"
#include "core/compile/metal.h"
#include "core/compiler/address_spaces.h"
#include "core/compiler/advice.h"
#include "core/compiler/clang_arguments.h"
#include "core/compiler/prepare.h"
#include "core/compiler/slips.h"

namespace warpwalk::compiler {
namespace {

// clang declares these operators unasked, but only <new> defines them.
bool lacks_new_or_delete(const llvm::Module& module) {
  return llvm::any_of(module, [](const llvm::Function& function) {
    return function.isDeclaration() &&
           llvm::is_contained({"_Znw", "_Zna", "_Zdl", "_Zda"}, function.getName().take_front(4));
  });
}

std::vector<Diagnostic> explained(std::vector<Diagnostic> errors, const CompiledText& compiled) {
  const Source& source = compiled.source;
  const std::string main = files_of(source).main;
  // clang places a missing brace after the lines that were appended for it.
  const auto last = static_cast<int>(lines_of(source.text).size());
  for (Diagnostic& error : errors) {
    if (error.place.file == main && error.place.line > last) error = {{main, last}, error.cause};
    if (source.language == Language::Metal) error = {{error.place.file, error.place.line}, error.cause};
  }
  return with_advice(with_slips_named(std::move(errors), compiled), source, main);
}

// Metal's rewrite keeps lines, but not columns.
void forget_columns(SourceIr& made, const Source& source) {
  for (SourceStatement& statement : made.statements.statements) {
    const std::string_view line =
        statement.file == files_of(source).main ? line_at(source.text, statement.line) : "";
    const std::string_view text =
        statement.kind == SourceStatement::Kind::Entry ? statement.function : statement.text;
    const std::size_t found = line.find(text);
    const bool is_clear = found != line.npos && found == line.rfind(text);
    statement.column = is_clear ? static_cast<int>(found) + 1 : 0;
    statement.end_column = is_clear ? static_cast<int>(found + text.size()) + 1 : 0;
  }
}

void rewrite_as_cpp(ClangJob& job, const Source& source, const FileSystem& files) {
  ClangJob first = job;
  first.arguments.emplace_back("-D__WW_PREPROCESSING");
  const Translation expanded = preprocess(first, files);
  if (!expanded.errors.empty())
    throw InputError(explained(diagnostics_of(expanded.errors), {source, job.text, {}}));
  const RewrittenMetal metal = rewrite_metal(expanded.preprocessed, source.defines);
  job.text = metal.text;
  job.arguments.push_back("-D" + metal.swizzles);
}

// nvcc includes the C library and the runtime's API unasked. They triple the time, so a file that looks like
// kernels alone is first tried without them.
Translation translate_program(ClangJob& job, const FileSystem& files, llvm::LLVMContext& context) {
  if (!contains(job.text, "<<<") && !contains(job.text, "<thrust/") && !contains(job.text, " main("))
    if (Translation bare = translate(job, files, context); bare.module && !lacks_new_or_delete(*bare.module))
      return bare;
  job.arguments.emplace_back("-D__WW_WHOLE_PROGRAM");
  return translate(job, files, context);
}

bool needs_other_files(const llvm::Module& module) {
  return llvm::any_of(module,
                      [](const llvm::Function& function) {
                        return function.isDeclaration() && !function.use_empty() &&
                               !is_supplied(function.getName()) && !function.getName().starts_with("__ww_");
                      }) ||
         llvm::any_of(module.globals(), [](const llvm::GlobalVariable& variable) {
           return variable.isDeclaration() && !variable.use_empty() && !variable.hasExternalWeakLinkage() &&
                  variable.getAddressSpace() != kSharedSpace;
         });
}

// The host knows kernels and variables by name, so the linker must not give one another.
void refuse_clashes(const llvm::Module& module, const llvm::Module& other, const std::string& file) {
  for (const llvm::GlobalObject& object : other.global_objects()) {
    const auto* function = llvm::dyn_cast<llvm::Function>(&object);
    const llvm::GlobalValue* twin = module.getNamedValue(object.getName());
    if (twin == nullptr || twin->isDeclaration() || object.isDeclaration() || object.isWeakForLinker())
      continue;
    const bool host_knows_it = function != nullptr
                                   ? is_kernel(*function)
                                   : llvm::cast<llvm::GlobalVariable>(object).isExternallyInitialized();
    if (host_knows_it || !object.hasLocalLinkage())
      throw InputError(
          {file},
          ticked(demangle(object.getName().str())) +
              " is also defined in another file, and the files' device code is linked together; rename one");
  }
}

void link_other_files(llvm::Module& module, const CompileRequest& request, const FileSystem& files) {
  for (const std::string& file : request.source.other_files) {
    const auto text = files->getBufferForFile(file);
    if (!text) throw InputError({file}, "the file cannot be read: " + text.getError().message());
    CompileRequest other{request.source, Build::Optimised};
    other.source.file = file;
    other.source.text = (*text)->getBuffer().str();
    other.source.other_files.clear();
    std::unique_ptr<llvm::Module> made = source_to_ir(other, files, module.getContext()).module;
    refuse_clashes(module, *made, file);
    if (llvm::Linker::linkModules(module, std::move(made)))
      throw InputError({file}, "the device code cannot be linked");
  }
}

}  // namespace

SourceIr source_to_ir(const CompileRequest& request, const FileSystem& files, llvm::LLVMContext& context) {
  const Source& source = request.source;
  ClangJob job{source_arguments(request), files_of(source), clang_text(source), late_defines(source),
               request.build == Build::Written};
  if (source.language == Language::Metal) rewrite_as_cpp(job, source, files);
  Translation made = has_host_side(source.language) ? translate_program(job, files, context)
                                                    : translate(job, files, context);
  SourceIr result;
  if (!made.module) {
    const CompiledText broken{source, job.text, made.declarations};
    const std::vector<Diagnostic> errors = explained(diagnostics_of(made.errors), broken);
    std::optional<SetAside> rest = set_aside(job.text, made.declarations, made.errors);
    // Host code that uses a library that Warpwalk lacks is no mistake, and the kernels do without it.
    if (!rest || (rest->kernels.empty() && made.absent_headers.empty())) throw InputError(errors);
    result.broken_kernels = std::move(rest->kernels);
    for (KernelSignature& kernel : result.broken_kernels) kernel.errors = explained(kernel.errors, broken);
    job.text = std::move(rest->text);
    made = translate(job, files, context);
    if (!made.module) throw InputError(errors);
  }
  result.unmarked_kernel = unmarked_kernel({source, job.text, made.declarations});
  result.module = std::move(made.module);
  if (needs_other_files(*result.module)) link_other_files(*result.module, request, files);
  result.statements = std::move(made.statements);
  result.warnings = diagnostics_of(made.warnings);
  if (source.language == Language::Metal) forget_columns(result, source);
  return result;
}

}  // namespace warpwalk::compiler
