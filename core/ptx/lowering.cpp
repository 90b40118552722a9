#include "core/ptx/lowering.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/phrases.h"
#include "core/base/text.h"

namespace warpwalk::ptx {
namespace {

// The steps between braces, with registers of their own.
std::vector<Statement> in_own_scope(const Statement& original, Declaration registers,
                                    std::vector<Statement> steps) {
  registers.line = original.line;
  steps.insert(steps.begin(), {{.kind = Statement::Kind::Open},
                               {.kind = Statement::Kind::Declare, .declaration = std::move(registers)}});
  steps.push_back({.kind = Statement::Kind::Close});
  for (Statement& step : steps) {
    step.line = original.line;
    step.source_file = original.source_file;
    step.source_line = original.source_line;
  }
  return steps;
}

}  // namespace

std::vector<Statement> lower_async_copy(const Statement& copy, const std::string& file) {
  const std::uint64_t bytes = copy.terms.size() >= 3 ? copy.terms[2].value : 0;
  if (bytes != 4 && bytes != 8 && bytes != 16)
    throw InputError({file, copy.line}, "`cp.async` needs two addresses and a size of 4, 8 or 16");
  const auto count = static_cast<std::uint32_t>(bytes / 4);
  Term words{.kind = Term::Kind::Vector};
  for (unsigned word = 0; word < count; ++word)
    words.parts.push_back(Term::named(fmt::format("%copied{}", word)));
  const std::string shape = count == 1 ? ".b32" : fmt::format(".v{}.b32", count);
  Statement load{.name = "cp.async.global" + shape, .guard = copy.guard, .terms = {words, copy.terms[1]}};
  const bool limits_source = copy.terms.size() > (contains(copy.name, "cache_hint") ? 4 : 3);
  if (limits_source) load.terms.push_back(copy.terms[3]);
  const Statement store{
      .name = "cp.async.shared" + shape, .guard = copy.guard, .terms = {copy.terms[0], words}};
  return in_own_scope(copy, {.name = "%copied", .type = Type::B32, .bytes = 4, .range = count},
                      {load, store});
}

std::vector<Statement> lower_jump_table(const Statement& jump, JumpTables& tables, const std::string& file) {
  if (jump.guard || jump.terms.size() != 2 || !tables.labels.contains(jump.terms[1].name))
    throw InputError({file, jump.line},
                     "`brx.idx` needs an index and a `.branchtargets` list above it, and takes no guard");
  const std::vector<Term>& labels = tables.labels.at(jump.terms[1].name);
  if (labels.size() > tables.cases_left)
    throw InputError({file, jump.line}, fmt::format("the file's `brx.idx` jumps have over {} targets in all",
                                                    with_commas(JumpTables().cases_left)));
  tables.cases_left -= labels.size();
  const Term is_case = Term::named("%case");
  std::vector<Statement> steps;
  for (std::uint64_t index = 0; const Term& label : labels) {
    steps.push_back({.name = "setp.eq.u32", .terms = {is_case, jump.terms[0], {.value = index++}}});
    steps.push_back({.name = "bra", .guard = is_case, .terms = {label}});
  }
  return in_own_scope(jump, {.name = is_case.name, .type = Type::Pred, .bytes = 1}, std::move(steps));
}

}  // namespace warpwalk::ptx
