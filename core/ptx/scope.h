// The names that are visible at a point in a function, and the operands that they stand for.
#pragma once

#include <unordered_map>

#include "core/ptx/linker.h"

namespace warpwalk::ptx {

class Scopes {
 public:
  // Declares the function's parameters, and records where they are in `layout`.
  Scopes(Linker& linker, const FunctionText& text, Function& layout);

  void open();
  void close();
  void declare(const Declaration& declaration);

  // A register, number, special register or address, read as `type`. Operand::row numbers this function's
  // registers from 0 until they are allocated.
  Operand resolve(const Term& term, Type type, const Statement& statement);
  Slot parameter_slot(const Term& term, const Statement& statement) const;

  [[nodiscard]] const std::vector<Bank>& register_banks() const { return register_banks_; }
  [[nodiscard]] std::uint32_t frame_bytes() const { return round_up(frame_bytes_, 16); }
  [[nodiscard]] std::uint32_t frame_alignment() const { return frame_alignment_; }

 private:
  struct Entry {
    const Declaration* declaration = nullptr;
    std::uint32_t offset = 0;  // In the frame or the kernel's parameters.
    bool in_frame = true;
    std::unordered_map<std::uint32_t, Operand> registers;  // Made on first use: compilers declare far more.
  };
  struct Scope {
    std::unordered_map<std::string, Entry> names, ranges;
    std::uint32_t frame_top = 0;
  };

  void require_parameter(const Declaration& declaration) const;
  Slot declare_in_frame(const Declaration& parameter);
  Slot declare_in_launch(const Declaration& parameter);
  Operand new_register(const std::string& name, Type type);
  std::optional<Operand> find(const Term& term, Type type);

  Linker& linker_;
  std::vector<Scope> scopes_;
  std::vector<Bank> register_banks_;
  std::uint32_t frame_bytes_ = 0, frame_alignment_ = 1;
};

}  // namespace warpwalk::ptx
