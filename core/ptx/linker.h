// What the functions of one Program share while they are decoded: symbols, literals and the list of work.
#pragma once

#include <unordered_map>

#include "core/ptx/decode.h"

namespace warpwalk::ptx {

class Linker {
 public:
  Linker(const Module& module, const DecodeOptions& options);

  [[nodiscard]] const DecodeOptions& options() const { return options_; }
  Program& program() { return program_; }

  [[nodiscard]] const FunctionText* definition_of(const std::string& symbol) const;
  // Its index in Program::functions. A new one joins the work list.
  std::uint32_t need(const FunctionText& function);
  // A call through a pointer could reach any function whose address is a variable's initial value.
  void need_tabled_functions();
  [[nodiscard]] const std::vector<const FunctionText*>& needed() const { return needed_; }

  // The address of a module's variable or function.
  std::optional<Address> address_of(const std::string& symbol);
  // Gives a shared array its place on first use, so that a kernel pays only for those that it names.
  Address place_shared(const Declaration& variable);
  // Dynamic shared memory starts after the last static array, which is known only at the end.
  void finish_shared();

  Operand literal(std::uint64_t bits, Type type);
  int file_index(int source_file);  // In Program::files, of a .loc's file.

  // Both throw InputError: at a line of the PTX, or at the source line of a statement that has one.
  [[noreturn]] void fail(int line, const std::string& cause) const;
  [[noreturn]] void fail(const Statement& statement, const std::string& cause) const;

 private:
  const Module& module_;
  DecodeOptions options_;
  Program program_;
  std::unordered_map<std::string, const FunctionText*> definitions_;
  std::unordered_map<std::string, const Declaration*> shared_declarations_;
  std::vector<const FunctionText*> needed_;
  std::unordered_map<const FunctionText*, std::uint32_t> function_indices_;
  std::map<const Declaration*, Address> shared_addresses_;
  std::optional<Address> dynamic_shared_;
  std::uint32_t dynamic_alignment_ = 16;
  std::array<std::unordered_map<std::uint64_t, std::uint32_t>, kRegisterBanks> literal_rows_;
  std::map<int, int> file_indices_;
};

}  // namespace warpwalk::ptx
