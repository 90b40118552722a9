#include "core/compiler/diagnostics.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

#include <set>

#include "core/base/text.h"
#include "core/compile/tools.h"

namespace warpwalk::compiler {

void DiagnosticCollector::BeginSourceFile(const clang::LangOptions& language, const clang::Preprocessor*) {
  language_ = &language;
}

bool DiagnosticCollector::place_at(const clang::Diagnostic& info, clang::SourceLocation location,
                                   ClangError& found) const {
  if (location.isInvalid()) return false;
  const clang::SourceManager& sources = info.getSourceManager();
  location = sources.getFileLoc(location);
  const clang::PresumedLoc place = sources.getPresumedLoc(location);
  if (place.isInvalid() || !files_.is_users(place.getFilename())) return false;
  found.diagnostic.place = {files_.resolve(place.getFilename()), static_cast<int>(place.getLine()),
                            static_cast<int>(place.getColumn())};
  if (sources.isWrittenInMainFile(location)) found.offset = sources.getFileOffset(location);
  return true;
}

void DiagnosticCollector::add_ranges_and_fixes(const clang::Diagnostic& info, Diagnostic& diagnostic) const {
  const clang::SourceManager& sources = info.getSourceManager();
  const auto extent_of = [&](clang::CharSourceRange range) -> std::optional<Fix> {
    range = clang::Lexer::makeFileCharRange(range, sources, *language_);
    if (range.isInvalid()) return std::nullopt;
    const clang::PresumedLoc from = sources.getPresumedLoc(range.getBegin()),
                             to = sources.getPresumedLoc(range.getEnd());
    if (files_.resolve(from.getFilename()) != diagnostic.place.file) return std::nullopt;
    return Fix{static_cast<int>(from.getLine()), static_cast<int>(from.getColumn()),
               static_cast<int>(to.getLine()), static_cast<int>(to.getColumn())};
  };
  std::vector<clang::CharSourceRange> ranges = info.getRanges();
  ranges.push_back(clang::CharSourceRange::getTokenRange(info.getLocation()));
  diagnostic.first_column = diagnostic.place.column;
  diagnostic.end_column = diagnostic.place.column + 1;
  for (const clang::CharSourceRange& range : ranges) {
    const std::optional<Fix> extent = extent_of(range);
    if (!extent || extent->line != diagnostic.place.line || extent->end_line != extent->line) continue;
    diagnostic.first_column = std::min(diagnostic.first_column, extent->column);
    diagnostic.end_column = std::max(diagnostic.end_column, extent->end_column);
  }
  for (const clang::FixItHint& hint : info.getFixItHints()) {
    std::optional<Fix> fix = extent_of(hint.RemoveRange);
    if (!fix || hint.InsertFromRange.isValid()) return diagnostic.fixes.clear();  // Half a fix is none.
    fix->text = hint.CodeToInsert;
    diagnostic.fixes.push_back(std::move(*fix));
  }
}

void DiagnosticCollector::hear_note(const clang::Diagnostic& info, const std::string& text) {
  if (last_ == nullptr) return;
  // Only a note tells that an overload was passed over for being the host's.
  std::string& cause = last_->diagnostic.cause;
  if (cause.starts_with("no matching function") && !contains(cause, "__host__") &&
      contains(text, "call to __host__ function from"))
    cause += ", a __host__ function";
  if (wants_place_ && place_at(info, info.getLocation(), *last_)) wants_place_ = false;
}

void DiagnosticCollector::HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                                           const clang::Diagnostic& info) {
  DiagnosticConsumer::HandleDiagnostic(level, info);
  llvm::SmallString<128> text;
  info.FormatDiagnostic(text);
  if (level == clang::DiagnosticsEngine::Note) return hear_note(info, text.str().str());
  last_ = nullptr;
  if (level < clang::DiagnosticsEngine::Warning) return;
  last_ = &(level == clang::DiagnosticsEngine::Warning ? warnings : errors).emplace_back();
  last_->diagnostic = {{files_.main}, with_backticks(text.str().str())};
  wants_place_ = !place_at(info, info.getLocation(), *last_);
  if (!wants_place_) return add_ranges_and_fixes(info, last_->diagnostic);
  for (clang::SourceLocation at = info.getLocation(); at.isValid() && !place_at(info, at, *last_);)
    at = info.getSourceManager().getIncludeLoc(
        info.getSourceManager().getFileID(info.getSourceManager().getFileLoc(at)));
}

std::vector<Diagnostic> diagnostics_of(const std::vector<ClangError>& found) {
  std::vector<Diagnostic> diagnostics;
  std::set<std::string> seen;
  for (const ClangError& each : found)
    if (seen.insert(to_string(each.diagnostic)).second) diagnostics.push_back(each.diagnostic);
  return diagnostics;
}

}  // namespace warpwalk::compiler
