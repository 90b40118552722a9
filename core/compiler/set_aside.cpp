#include "core/compiler/set_aside.h"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

#include <algorithm>
#include <set>

#include "core/base/text.h"
#include "core/compile/metal.h"
#include "core/compiler/llvm_versions.h"

namespace warpwalk::compiler {
namespace {

bool defines_kernel(const clang::Decl& declaration) {
  const clang::FunctionDecl* function = declaration.getAsFunction();
  return function != nullptr && function->doesThisDeclarationHaveABody() &&
         (function->hasAttr<clang::CUDAGlobalAttr>() || function->hasAttr<OpenClKernelAttribute>());
}

// `outer` is where an `extern "C"` with no braces starts.
void add_declarations(const clang::DeclContext& scope, clang::SourceLocation outer,
                      std::vector<TopDeclaration>& found) {
  const clang::ASTContext& context = scope.getParentASTContext();
  const clang::SourceManager& sources = context.getSourceManager();
  for (const clang::Decl* declaration : scope.decls()) {
    const clang::CharSourceRange range = sources.getExpansionRange(declaration->getSourceRange());
    if (range.isInvalid() || declaration->isImplicit() || !sources.isWrittenInMainFile(range.getBegin()) ||
        !sources.isWrittenInMainFile(range.getEnd()))
      continue;
    if (const auto* linkage = llvm::dyn_cast<clang::LinkageSpecDecl>(declaration)) {
      add_declarations(*linkage, linkage->hasBraces() ? clang::SourceLocation() : range.getBegin(), found);
    } else if (const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(declaration)) {
      add_declarations(*space, {}, found);
    } else if (const auto* named = llvm::dyn_cast<clang::NamedDecl>(declaration)) {
      found.push_back({named->getIdentifier() != nullptr ? named->getName().str() : "",
                       sources.getFileOffset(outer.isValid() ? outer : range.getBegin()),
                       sources.getFileOffset(range.getEnd()) +
                           clang::Lexer::MeasureTokenLength(range.getEnd(), sources, context.getLangOpts()),
                       static_cast<int>(sources.getPresumedLineNumber(named->getLocation())),
                       defines_kernel(*named), named->getAsFunction() != nullptr});
    }
  }
}

// Directives and pragmas stay, since what follows depends on them.
void blank_out(std::string& text, unsigned start, unsigned end) {
  for (std::size_t at = start; at < end; ++at) {
    if (text[at] == '#' &&
        trim(std::string_view(text).substr(0, at).substr(text.rfind('\n', at) + 1)).empty()) {
      while (at < end && (text[at] != '\n' || text[at - 1] == '\\')) ++at;
    } else if (std::string_view(text).substr(at).starts_with(kDeviceCodePragma)) {
      at = text.find(')', at);
    } else if (text[at] != '\n') {
      text[at] = ' ';
    }
  }
}

}  // namespace

std::vector<TopDeclaration> top_declarations(const clang::ASTContext& context) {
  std::vector<TopDeclaration> found;
  add_declarations(*context.getTranslationUnitDecl(), {}, found);
  return found;
}

bool mentions(std::string_view text, std::string_view name) {
  const std::string code(text);
  clang::LangOptions language;
  language.LineComment = true;
  clang::Lexer lexer({}, language, code.data(), code.data(), code.data() + code.size());
  clang::Token token{};
  for (bool is_last = false; !is_last;) {
    is_last = lexer.LexFromRawLexer(token);
    if (token.is(clang::tok::raw_identifier) && std::string_view(token.getRawIdentifier()) == name)
      return true;
  }
  return false;
}

std::optional<SetAside> set_aside(const std::string& text, const std::vector<TopDeclaration>& declarations,
                                  const std::vector<ClangError>& errors) {
  std::vector<std::set<std::size_t>> causes(declarations.size());  // Indexes of errors.
  for (std::size_t error = 0; error < errors.size(); ++error) {
    const auto holder = std::ranges::find_if(declarations, [&](const TopDeclaration& declaration) {
      return errors[error].offset >= declaration.start && errors[error].offset < declaration.end;
    });
    if (holder == declarations.end()) return std::nullopt;
    causes[holder - declarations.begin()].insert(error);
  }
  // Going by name also takes out other overloads, which would otherwise be called in place of a broken one.
  for (bool spread = true; std::exchange(spread, false);)
    for (std::size_t broken = 0; broken < declarations.size(); ++broken) {
      if (causes[broken].empty()) continue;
      if (declarations[broken].name.empty()) return std::nullopt;
      for (std::size_t user = 0; user < declarations.size(); ++user) {
        const TopDeclaration& other = declarations[user];
        if (std::ranges::includes(causes[user], causes[broken]) ||
            !mentions(std::string_view(text).substr(other.start, other.end - other.start),
                      declarations[broken].name))
          continue;
        causes[user].insert(causes[broken].begin(), causes[broken].end());
        spread = true;
      }
    }

  SetAside result{text};
  bool any_left = false;
  for (std::size_t index = 0; index < declarations.size(); ++index) {
    const TopDeclaration& declaration = declarations[index];
    any_left = any_left || (declaration.is_kernel && causes[index].empty());
    if (causes[index].empty()) continue;
    blank_out(result.text, declaration.start, declaration.end);
    if (!declaration.is_kernel) continue;
    std::vector<ClangError> own;
    for (const std::size_t error : causes[index]) own.push_back(errors[error]);
    result.kernels.push_back(
        {declaration.name, declaration.name, declaration.line, {}, {}, diagnostics_of(own)});
  }
  if (!any_left) return std::nullopt;
  return result;
}

}  // namespace warpwalk::compiler
