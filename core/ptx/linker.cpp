#include "core/ptx/linker.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/ptx/address_map.h"

namespace warpwalk::ptx {
namespace {

constexpr std::uint64_t kMaxStaticSharedBytes = 1U << 22;

}  // namespace

Linker::Linker(const Module& module, const DecodeOptions& options) : module_(module), options_(options) {
  program_.files.push_back(module.file);
  for (const FunctionText& function : module.functions)
    if (function.has_body && !definitions_.emplace(function.name, &function).second)
      fail(function.line, fmt::format("`{}` is defined twice", plain_name(function.name)));
  for (const Declaration& variable : module.variables)
    if (variable.storage == Storage::Shared) shared_declarations_[variable.name] = &variable;
}

const FunctionText* Linker::definition_of(const std::string& symbol) const {
  const auto found = definitions_.find(symbol);
  return found != definitions_.end() ? found->second : nullptr;
}

std::uint32_t Linker::need(const FunctionText& function) {
  const auto [entry, is_new] = function_indices_.emplace(&function, needed_.size());
  if (is_new) {
    needed_.push_back(&function);
    program_.functions.push_back({.symbol = function.name, .address = function_address(module_, function)});
  }
  return entry->second;
}

void Linker::need_tabled_functions() {
  for (const Declaration& variable : module_.variables)
    for (const Term& value : variable.initial)
      if (const FunctionText* function = definition_of(value.name);
          function != nullptr && !function->is_kernel)
        need(*function);
}

std::optional<Address> Linker::address_of(const std::string& symbol) {
  if (const auto shared = shared_declarations_.find(symbol); shared != shared_declarations_.end())
    return place_shared(*shared->second);
  if (options_.statics != nullptr && options_.statics->contains(symbol)) return options_.statics->at(symbol);
  const FunctionText* function = definition_of(symbol);
  if (function == nullptr) return std::nullopt;
  if (function->is_kernel) return function_address(module_, *function);  // To be launched, never called.
  return program_.functions[need(*function)].address;
}

Address Linker::place_shared(const Declaration& variable) {
  if (const auto placed = shared_addresses_.find(&variable); placed != shared_addresses_.end())
    return placed->second;
  if (variable.is_dynamic) dynamic_alignment_ = std::max(dynamic_alignment_, variable.alignment);
  if (variable.is_dynamic && dynamic_shared_)
    return *dynamic_shared_;  // Every extern array is the same memory.

  const std::uint64_t offset =
      variable.is_dynamic ? 0 : round_up(program_.static_shared_bytes, variable.alignment);
  if (program_.shared.size() == kMaxSharedArrays ||
      offset + variable.bytes + variable.alignment > kMaxStaticSharedBytes)
    fail(variable.line,
         fmt::format("`{}` does not fit in any GPU's shared memory", plain_name(variable.name)));
  const Address address = shared_pointer(program_.shared.size()) +
                          (variable.is_dynamic ? options_.dynamic_shared_offset : offset);
  program_.shared.push_back({variable.name, static_cast<std::uint32_t>(offset),
                             static_cast<std::uint32_t>(variable.bytes), variable.is_dynamic, address});
  if (variable.is_dynamic)
    dynamic_shared_ = address;
  else
    program_.static_shared_bytes = offset + variable.bytes;
  return shared_addresses_[&variable] = address;
}

void Linker::finish_shared() {
  for (SharedVariable& variable : program_.shared)
    if (variable.is_dynamic) variable.offset = round_up(program_.static_shared_bytes, dynamic_alignment_);
}

Operand Linker::literal(std::uint64_t bits, Type type) {
  const auto bank = static_cast<unsigned>(bank_for(type));
  if (type == Type::Pred) bits = bits != 0 ? ~0ULL : 0;
  if (bank_for(type) == Bank::Narrow) bits = static_cast<std::uint32_t>(bits);
  const auto [entry, is_new] = literal_rows_[bank].emplace(bits, program_.literals[bank].size());
  if (is_new) program_.literals[bank].push_back(bits);
  return {
      .bank = static_cast<Bank>(kRegisterBanks + bank), .type = type, .row = entry->second, .value = bits};
}

int Linker::file_index(int source_file) {
  const auto name = module_.source_files.find(source_file);
  if (name == module_.source_files.end()) return 0;
  const auto [entry, is_new] = file_indices_.emplace(source_file, program_.files.size());
  if (is_new) program_.files.push_back(name->second);
  return entry->second;
}

void Linker::fail(int line, const std::string& cause) const { throw InputError({module_.file, line}, cause); }

void Linker::fail(const Statement& statement, const std::string& cause) const {
  const auto source = module_.source_files.find(statement.source_file);
  if (source == module_.source_files.end() || statement.source_line == 0) fail(statement.line, cause);
  throw InputError({source->second, statement.source_line},
                   fmt::format("{} (line {} of {})", cause, statement.line, module_.file));
}

}  // namespace warpwalk::ptx
