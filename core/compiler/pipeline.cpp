#include "core/compiler/pipeline.h"

#include <fmt/core.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/Support/TargetSelect.h>

#include "core/compiler/amd_code.h"
#include "core/compiler/annotations.h"
#include "core/compiler/back_end.h"
#include "core/compiler/middle_end.h"
#include "core/compiler/opencl_built_ins.h"
#include "core/compiler/opencl_printf.h"
#include "core/compiler/prepare.h"
#include "core/compiler/source_to_ir.h"
#include "core/compiler/watched_files.h"

namespace warpwalk::compiler {
namespace {

// Left to itself, LLVM prints what its passes cannot do and ends the process.
class BackEndErrors : public llvm::DiagnosticHandler {
 public:
  BackEndErrors(std::string file, std::vector<Diagnostic>& errors)
      : file_(std::move(file)), errors_(errors) {}

  bool handleDiagnostics(const llvm::DiagnosticInfo& info) override {
    if (info.getSeverity() != llvm::DS_Error) return true;
    std::string text;
    llvm::raw_string_ostream stream(text);
    llvm::DiagnosticPrinterRawOStream printer(stream);
    info.print(printer);
    errors_.push_back(
        {{file_}, "LLVM cannot compile this file: " + llvm::StringRef(text).split('\n').first.str()});
    return true;
  }

 private:
  std::string file_;
  std::vector<Diagnostic>& errors_;
};

void compile_into(CompileAnswer& result, const CompileRequest& request, const FileSystem& files) {
  const Source& source = request.source;
  Compiled& compiled = result.compiled;
  llvm::LLVMContext context;
  SourceIr made = source_to_ir(request, files, context);
  llvm::Module& module = *made.module;
  make_symbols_plain(module);
  const KernelDirectives directives = take_annotations(module);
  if (source.language == Language::OpenCl) {
    lower_opencl_printf(module);
    supply_opencl_built_ins(module, source, files);
  }
  context.setDiagnosticHandler(std::make_unique<BackEndErrors>(files_of(source).main, result.errors));
  DebugInfo debug(module, files_of(source), compiled);
  const std::unique_ptr<llvm::TargetMachine> machine = machine_for(module, request.build);
  run_passes(module, *machine, request.build, debug, made.statements, compiled);
  refuse_undefined_calls(module, debug, compiled.kernels);
  if (!request.listed_kernel.empty()) {
    result.assembly = emit_amd_code(module, debug, request);
    return;
  }
  compiled.ptx = emit_ptx(module, *machine, debug, compiled.variables);
  add_directives(compiled.ptx, directives);
  compiled.steps.statements = std::move(made.statements.statements);

  llvm::append_range(compiled.kernels, made.broken_kernels);
  compiled.warnings = std::move(made.warnings);
  for (const KernelSignature& kernel : compiled.kernels)
    if (!kernel.errors.empty()) {
      compiled.warnings.push_back(kernel.errors.front());
      compiled.warnings.back().cause =
          fmt::format("`{}` cannot run: {}", kernel.name, kernel.errors.front().cause);
    }
  // No warning: one file of a program may well hold only helpers.
  if (compiled.kernels.empty() && made.unmarked_kernel) compiled.kernels.push_back(*made.unmarked_kernel);
}

CompileAnswer answer_with(const CompileRequest& request,
                          const llvm::IntrusiveRefCntPtr<WatchedFiles>& files) {
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMInitializeNVPTXAsmPrinter();
  CompileAnswer result;
  try {
    compile_into(result, request, files);
  } catch (const InputError& error) {
    result.errors = error.diagnostics();
  }
  files->report(result);
  return result;
}

}  // namespace

CompileAnswer answer(const CompileRequest& request) {
  return answer_with(request, llvm::makeIntrusiveRefCnt<WatchedFiles>(request.source));
}

CompileAnswer answer(const Parcel& parcel) {
  return answer_with(parcel.request, llvm::makeIntrusiveRefCnt<WatchedFiles>(parcel));
}

}  // namespace warpwalk::compiler
