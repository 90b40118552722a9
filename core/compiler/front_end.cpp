#include "core/compiler/front_end.h"

#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>

#include "core/compile/absent_libraries.h"
#include "core/compiler/statement_finder.h"

namespace warpwalk::compiler {
namespace {

// Holds declarations back from the code generator until the whole text is understood and its statements are
// marked, since a template or a constant expression must not meet a mark.
class MarkingConsumer : public clang::MultiplexConsumer {
 public:
  MarkingConsumer(std::vector<std::unique_ptr<ASTConsumer>> generator, const ClangJob& job,
                  Translation& result)
      : MultiplexConsumer(std::move(generator)), job_(job), result_(result) {}

  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    if (is_released_) return MultiplexConsumer::HandleTopLevelDecl(group);
    held_.push_back(group);
    return true;
  }

  void HandleTranslationUnit(clang::ASTContext& context) override {
    result_.declarations = top_declarations(context);
    if (job_.marks_statements && !context.getDiagnostics().hasErrorOccurred()) {
      StatementFinder finder(context, job_.files, result_.statements);
      for (const clang::DeclGroupRef& group : held_)
        for (clang::Decl* declaration : group) finder.visit(*declaration);
    }
    is_released_ = true;
    for (const clang::DeclGroupRef& group : held_) HandleTopLevelDecl(group);
    MultiplexConsumer::HandleTranslationUnit(context);
  }

 private:
  const ClangJob& job_;
  Translation& result_;
  std::vector<clang::DeclGroupRef> held_;
  bool is_released_ = false;
};

void add_defines(clang::CompilerInstance& instance, const ClangJob& job) {
  clang::Preprocessor& preprocessor = instance.getPreprocessor();
  preprocessor.setPredefines(preprocessor.getPredefines() + "# 1 \"<command line>\"\n" + job.defines);
}

class AbsentHeaderSkipper : public clang::PPCallbacks {
 public:
  explicit AbsentHeaderSkipper(std::vector<std::string>& skipped) : skipped_(skipped) {}

  bool FileNotFound(llvm::StringRef header) override {
    if (!absent_library_of_header(header)) return false;
    skipped_.push_back(header.str());
    return true;
  }

 private:
  std::vector<std::string>& skipped_;
};

class TranslateAction : public clang::EmitLLVMOnlyAction {
 public:
  TranslateAction(const ClangJob& job, llvm::LLVMContext& context, Translation& result)
      : EmitLLVMOnlyAction(&context), job_(job), result_(result) {}

 protected:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& instance,
                                                        llvm::StringRef file) override {
    add_defines(instance, job_);
    instance.getPreprocessor().addPPCallbacks(std::make_unique<AbsentHeaderSkipper>(result_.absent_headers));
    std::vector<std::unique_ptr<clang::ASTConsumer>> generator;
    generator.push_back(EmitLLVMOnlyAction::CreateASTConsumer(instance, file));
    return std::make_unique<MarkingConsumer>(std::move(generator), job_, result_);
  }

 private:
  const ClangJob& job_;
  Translation& result_;
};

class PreprocessAction : public clang::PreprocessorFrontendAction {
 public:
  PreprocessAction(const ClangJob& job, std::string& text) : job_(job), stream_(text) {}

 protected:
  void ExecuteAction() override {
    add_defines(getCompilerInstance(), job_);
    clang::PreprocessorOutputOptions options;
    options.ShowCPP = true;
    clang::DoPrintPreprocessedInput(getCompilerInstance().getPreprocessor(), &stream_, options);
  }

 private:
  const ClangJob& job_;
  llvm::raw_string_ostream stream_;
};

void run_clang(const ClangJob& job, const FileSystem& files, clang::FrontendAction& action,
               Translation& result) {
  std::vector<const char*> arguments;
  for (const std::string& argument : job.arguments) arguments.push_back(argument.c_str());
  arguments.push_back("-");
  DiagnosticCollector collector(job.files);
  if (const auto instance = make_clang(arguments, files, collector)) {
    auto& inputs = instance->getFrontendOpts().Inputs;
    inputs = {clang::FrontendInputFile(job.files.main, inputs.front().getKind())};
    instance->getPreprocessorOpts().addRemappedFile(
        job.files.main, llvm::MemoryBuffer::getMemBufferCopy(job.text, job.files.main).release());
    instance->ExecuteAction(action);
  }
  result.errors = std::move(collector.errors);
  result.warnings = std::move(collector.warnings);
}

}  // namespace

Translation translate(const ClangJob& job, const FileSystem& files, llvm::LLVMContext& context) {
  Translation result;
  TranslateAction action(job, context, result);
  run_clang(job, files, action, result);
  if (result.errors.empty()) result.module = action.takeModule();
  return result;
}

Translation preprocess(const ClangJob& job, const FileSystem& files) {
  Translation result;
  PreprocessAction action(job, result.preprocessed);
  run_clang(job, files, action, result);
  return result;
}

}  // namespace warpwalk::compiler
