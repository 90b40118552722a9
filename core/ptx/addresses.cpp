#include "core/ptx/addresses.h"

#include <algorithm>
#include <deque>
#include <map>

namespace warpwalk::ptx {
namespace {

constexpr std::size_t kMostTerms = 8, kAddressesRemembered = 16;

// A value as multiples of others, which are numbered. Its constant part is left out.
using Sum = std::map<std::uint32_t, std::uint64_t>;

Sum plus(Sum sum, const Sum& other, std::uint64_t times) {
  for (const auto& [value, factor] : other)
    if ((sum[value] += factor * times) == 0) sum.erase(value);
  return sum;
}

class AddressFolder {
 public:
  explicit AddressFolder(Body& body)
      : body_(body), registers_(body.banks.size()), roles_(body.code.size()), starts_loop_(body.code.size()) {
    for (Pc pc = 0; pc < body.code.size(); ++pc) {
      const Instruction& instruction = body.code[pc];
      if (instruction.kind == Kind::Marker) continue;
      if (instruction.kind == Kind::Branch && instruction.target <= pc)
        starts_loop_[instruction.target] = true;
      for (const Operand& result : instruction.results()) ++registers_[result.row].writers;
      for_each_read(instruction, [&](const Operand& source) {
        Register& read = registers_[source.row];
        ++(instruction.is_access() && &source == instruction.sources().data() ? read.accesses
                                                                              : read.other_uses);
      });
    }
  }

  void run() {
    for (Pc pc = 0; pc < body_.code.size(); ++pc) follow(pc);
    for (Pc pc = body_.code.size(); pc-- > 0;) drop_if_unused(pc);
  }

 private:
  struct Register {
    std::uint32_t writers = 0, accesses = 0, other_uses = 0;
    std::optional<Sum> sum;
    std::uint32_t loop = 0;  // In which `sum` was worked out.
  };
  enum class Role : std::uint8_t { Other, Arithmetic, OffsetAway, OneStepAway };

  Sum sum_of(const Operand& operand) {
    if (operand.is_literal()) return {};
    if (!operand.is_register()) return {{values_++, 1}};
    Register& held = registers_[operand.row];
    if (!held.sum || (held.writers > 1 && held.loop != loops_)) held.sum = Sum{{values_++, 1}};
    held.loop = loops_;
    return *held.sum;
  }

  std::optional<Sum> evaluate(const Instruction& instruction) {
    const std::span<const Operand> in = instruction.sources();
    if (instruction.kind != Kind::Compute || instruction.result_count != 1 || instruction.is_guarded() ||
        in.empty() || in[0].bank == Bank::Special || is_float(instruction.type) ||
        bytes_of(instruction.type) < 4)
      return {};
    const bool widens =
        instruction.is("cvt") && !is_float(instruction.source_type) && bytes_of(instruction.source_type) >= 4;
    if (in.size() == 1 && (widens || instruction.is("cvta") || instruction.is("mov"))) return sum_of(in[0]);
    if (instruction.is("add") || instruction.is("sub"))
      return plus(sum_of(in[0]), sum_of(in[1]), instruction.is("add") ? 1 : -1);
    if (in.size() < 2 || !in[1].is_literal()) return {};
    if (instruction.is("or")) return sum_of(in[0]);  // How LLVM adds to bits that it knows to be clear.
    if (instruction.is("shl")) return plus({}, sum_of(in[0]), 1ULL << in[1].value % 64);
    if (instruction.is("mul.lo") || instruction.is("mul.wide")) return plus({}, sum_of(in[0]), in[1].value);
    if (instruction.is("mad.lo") || instruction.is("mad.wide"))
      return plus(sum_of(in[2]), sum_of(in[0]), in[1].value);
    return {};
  }

  void follow(Pc pc) {
    const Instruction& instruction = body_.code[pc];
    loops_ += starts_loop_[pc];
    const std::optional<Sum> sum = evaluate(instruction);
    for (const Operand& result : instruction.results()) registers_[result.row].sum.reset();
    if (!sum || sum->size() > kMostTerms) return;
    Register& result = registers_[instruction.operands[0].row];
    if (result.writers > 1) return;
    result.sum = sum;
    roles_[pc] = result.accesses > 0 && !sum->empty() ? role_of_address(*sum) : Role::Arithmetic;
  }

  Role role_of_address(const Sum& sum) {
    if (std::ranges::find(addresses_, sum) != addresses_.end()) return Role::OffsetAway;
    const bool is_near = std::ranges::any_of(addresses_, [&](const Sum& earlier) {
      return earlier.size() > 1 && plus(sum, earlier, -1).size() == 1;
    });
    addresses_.push_back(sum);
    if (addresses_.size() > kAddressesRemembered) addresses_.pop_front();
    return is_near ? Role::OneStepAway : Role::Arithmetic;
  }

  void drop_if_unused(Pc pc) {
    if (roles_[pc] == Role::Other) return;
    Instruction& instruction = body_.code[pc];
    const std::uint32_t row = instruction.operands[0].row;
    const Register& result = registers_[row];
    const bool is_unused = result.other_uses == 0 && (result.accesses == 0 || roles_[pc] == Role::OffsetAway);
    if (is_unused) instruction.folded = body_.needs_no_register[row] = true;
    if (is_unused || roles_[pc] == Role::OneStepAway)
      for_each_read(instruction, [&](const Operand& source) { --registers_[source.row].other_uses; });
  }

  Body& body_;
  std::vector<Register> registers_;
  std::vector<Role> roles_;
  std::vector<bool> starts_loop_;
  std::deque<Sum> addresses_;
  std::uint32_t values_ = 0, loops_ = 0;
};

}  // namespace

void fold_related_addresses(Body& body) {
  body.needs_no_register.assign(body.banks.size(), false);
  AddressFolder(body).run();
}

}  // namespace warpwalk::ptx
