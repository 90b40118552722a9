// Runs clang on a text in memory, for its IR or its preprocessed form.
#pragma once

#include <llvm/IR/Module.h>

#include "core/compile/tools.h"
#include "core/compiler/llvm_versions.h"
#include "core/compiler/set_aside.h"
#include "core/compiler/statement_marks.h"

namespace warpwalk::compiler {

struct ClangJob {
  ToolArguments arguments;
  SourceFiles files;  // The text takes the place of the main one.
  std::string text;
  std::string defines;  // Directives that come between the prelude and the text.
  bool marks_statements = false;
};

struct Translation {
  std::vector<ClangError> errors, warnings;
  std::unique_ptr<llvm::Module> module;  // Null after an error.
  std::vector<TopDeclaration> declarations;
  MarkedStatements statements;
  std::vector<std::string> absent_headers;  // Of libraries that Warpwalk lacks. They count as empty.
  std::string preprocessed;                 // With markers that keep its lines.
};

Translation translate(const ClangJob& job, const FileSystem& files, llvm::LLVMContext& context);
Translation preprocess(const ClangJob& job, const FileSystem& files);

}  // namespace warpwalk::compiler
