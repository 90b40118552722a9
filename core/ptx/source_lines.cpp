#include "core/ptx/source_lines.h"

#include <algorithm>
#include <ranges>

namespace warpwalk::ptx {
namespace {

// A function's first instructions often come before its first .loc.
void fill_opening_lines(std::vector<Statement>& body, const Statement& first_placed) {
  for (Statement& statement : body) {
    if (statement.source_line != 0) return;
    statement.source_file = first_placed.source_file;
    statement.source_line = first_placed.source_line;
  }
}

// Triton and Numba point into their own files, without naming the caller. The kernel's next line is the
// best guess, since it takes the result.
void hide_python_library(std::vector<Statement>& body, int own_file) {
  const auto backwards = std::views::reverse(body);
  int line = std::ranges::find(backwards, own_file, &Statement::source_file)->source_line;
  for (Statement& statement : backwards) {
    if (statement.source_file == own_file) line = statement.source_line;
    statement.source_file = own_file;
    statement.source_line = line;
  }
}

}  // namespace

SourcePosition InlinedPositions::shown_for(SourcePosition own, std::optional<SourcePosition> inlined_at) {
  SourcePosition shown = own;
  if (inlined_at) {
    const auto known = shown_.find(*inlined_at);
    const SourcePosition caller = known != shown_.end() ? known->second : *inlined_at;
    if (caller.file != own.file) shown = caller;
  }
  return shown_[own] = shown;
}

void settle_source_lines(Module& module) {
  for (FunctionText& function : module.functions) {
    const auto first = std::ranges::find_if(function.body, &Statement::source_line);
    if (first == function.body.end()) continue;
    fill_opening_lines(function.body, *first);
    const auto file = module.source_files.find(first->source_file);
    if (file != module.source_files.end() && file->second.ends_with(".py"))
      hide_python_library(function.body, file->first);
  }
}

}  // namespace warpwalk::ptx
