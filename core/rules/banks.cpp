#include "core/rules/banks.h"

#include <algorithm>

namespace warpwalk {
namespace {

// Words are aligned, so two lanes want either the same banks or none in common, and the first word of each
// lane decides everything.
class BankAccess {
 public:
  BankAccess(const Footprint& footprint, const BankRule& rule, AccessKind kind)
      : footprint_(footprint),
        rule_(rule),
        kind_(kind),
        row_shift_(std::countr_zero(rule.count * rule.width_bytes)),
        shares_words_(kind != AccessKind::Atomic && rule.broadcasts_every_word),
        is_compact_(shares_words_ && stays_within_one_round()) {}

  // How often each group is served: once, or once for each 32-bit part.
  [[nodiscard]] unsigned rounds() const {
    return rule_.wide == WideAccess::WordByWord ? std::max(1U, footprint_.bytes / 4) : 1;
  }
  [[nodiscard]] unsigned extra_passes() const {
    return rule_.extra_pass_for_16_bytes && footprint_.bytes == 16 ? 1 : 0;
  }

  template <class Visit>
  void for_each_group(Visit visit) const {
    const unsigned lanes = group_lanes();
    const bool is_crossed =
        rule_.crossed_16_byte_loads && kind_ == AccessKind::Load && footprint_.bytes == 16 && lanes == 8;
    if (!is_crossed) return for_each_run(footprint_.active, lanes, visit);
    for (const unsigned first : {0, 32})
      for (const std::uint64_t crossed : {0x00F0000FU, 0x000F00F0U, 0xF0000F00U, 0x0F00F000U})
        if (const LaneMask group = footprint_.active & LaneMask{crossed << first}; group.any()) visit(group);
  }

  [[nodiscard]] unsigned degree(LaneMask group) const {
    if (is_compact_ || conflict_free(group)) return 1;
    Turns turns;
    return take_turns(group, turns);
  }

  [[nodiscard]] unsigned least_degree(LaneMask group) const {
    const unsigned bytes = group.count() * (footprint_.bytes / rounds());
    const unsigned rows = ((bytes - 1) >> row_shift_) + 1;
    return rows == 1 ? 1 : std::min(rows, degree(group));
  }

  using Turns = std::array<std::uint8_t, kMaxLanes>;

  // Gives each lane of the group its pass, and returns how many there are.
  unsigned take_turns(LaneMask group, Turns& turns) const {
    const bool one_broadcast = kind_ == AccessKind::Load && !rule_.broadcasts_every_word;
    return one_broadcast ? turns_with_one_broadcast(group, turns) : turns_by_row(group, turns);
  }

 private:
  [[nodiscard]] unsigned bank(unsigned lane) const { return bank_of(footprint_.address[lane], rule_); }
  [[nodiscard]] Address row(unsigned lane) const { return footprint_.address[lane] >> row_shift_; }

  [[nodiscard]] bool reads_in_pairs(unsigned distance) const {
    // The lanes with a partner above them, for a distance of 1 or 2.
    const std::uint64_t lower = distance == 1 ? 0x5555555555555555 : 0x3333333333333333;
    for (const unsigned lane : LaneMask{footprint_.active.bits & footprint_.active.bits >> distance & lower})
      if (footprint_.address[lane + distance] != footprint_.address[lane]) return false;
    return true;
  }

  [[nodiscard]] unsigned group_lanes() const {
    if (rule_.wide != WideAccess::SmallerGroups || footprint_.bytes <= rule_.width_bytes)
      return rule_.group_lanes;
    const unsigned lanes = rule_.group_lanes * rule_.width_bytes / footprint_.bytes;
    const bool merges =
        rule_.paired_loads_merge && kind_ == AccessKind::Load && (reads_in_pairs(1) || reads_in_pairs(2));
    return merges ? 2 * lanes : lanes;
  }

  // The usual case, and quick to tell: from the first lane's word, the others do not get round to its bank
  // again.
  [[nodiscard]] bool stays_within_one_round() const {
    if (footprint_.active.none()) return true;
    const Address first =
        footprint_.address[footprint_.active.lowest()] & ~Address{rule_.interleave_bytes - 1};
    Address distances = 0;
    footprint_.active.for_each([&](unsigned lane) { distances |= footprint_.address[lane] - first; });
    return distances < Address{rule_.count} * rule_.interleave_bytes;
  }

  [[nodiscard]] bool conflict_free(LaneMask group) const {
    std::array<Address, kMaxLanes> open_row;
    std::uint64_t used = 0;
    for (const unsigned lane : group) {
      const unsigned wanted = bank(lane);
      if ((used >> wanted & 1) != 0 && !(shares_words_ && open_row[wanted] == row(lane))) return false;
      used |= 1ULL << wanted;
      open_row[wanted] = row(lane);
    }
    return true;
  }

  unsigned turns_by_row(LaneMask group, Turns& turns) const {
    std::array<std::uint64_t, kMaxLanes> openers{};  // For each bank, the first lane to want each row.
    std::array<Address, kMaxLanes> highest_row{};
    std::array<std::uint8_t, kMaxLanes> rows{};
    unsigned passes = 0;
    for (const unsigned lane : group) {
      const unsigned wanted = bank(lane);
      unsigned turn = rows[wanted];
      if (kind_ != AccessKind::Atomic && row(lane) <= highest_row[wanted])
        for (const unsigned opener : LaneMask{openers[wanted]})
          if (row(opener) == row(lane)) turn = turns[opener];
      turns[lane] = static_cast<std::uint8_t>(turn);
      if (turn != rows[wanted]) continue;
      openers[wanted] |= 1ULL << lane;
      highest_row[wanted] = std::max(highest_row[wanted], row(lane));
      passes = std::max<unsigned>(passes, ++rows[wanted]);
    }
    return passes;
  }

  // The hardware's picks are unspecified; the lowest waiting lane stands in for them.
  unsigned turns_with_one_broadcast(LaneMask waiting, Turns& turns) const {
    unsigned pass = 0;
    for (; waiting.any(); ++pass) {
      const unsigned picked = waiting.lowest();
      std::uint64_t used = 0;
      for (const unsigned lane : LaneMask{waiting}) {
        const bool broadcast = bank(lane) == bank(picked) && row(lane) == row(picked);
        if (!broadcast && (used >> bank(lane) & 1) != 0) continue;
        used |= 1ULL << bank(lane);
        turns[lane] = static_cast<std::uint8_t>(pass);
        waiting -= LaneMask::only(lane);
      }
    }
    return pass;
  }

  const Footprint& footprint_;
  const BankRule& rule_;
  AccessKind kind_;
  unsigned row_shift_;  // A row is what all the banks together deliver in one pass.
  bool shares_words_, is_compact_;
};

}  // namespace

unsigned bank_passes(const Footprint& footprint, const BankRule& rule, AccessKind kind) {
  const BankAccess access(footprint, rule, kind);
  unsigned passes = 0;
  access.for_each_group([&](LaneMask group) { passes += access.degree(group) + access.extra_passes(); });
  return passes * access.rounds();
}

unsigned least_bank_passes(const Footprint& footprint, const BankRule& rule, AccessKind kind) {
  const BankAccess access(footprint, rule, kind);
  unsigned passes = 0;
  access.for_each_group(
      [&](LaneMask group) { passes += access.least_degree(group) + access.extra_passes(); });
  return passes * access.rounds();
}

BankDetail bank_detail(const Footprint& footprint, const BankRule& rule, AccessKind kind) {
  const BankAccess access(footprint, rule, kind);
  BankDetail detail;
  access.for_each_group([&](LaneMask group) {
    BankAccess::Turns turns;
    const unsigned degree = access.take_turns(group, turns) + access.extra_passes();
    for (const unsigned lane : group) {
      detail.bank[lane] = static_cast<std::uint8_t>(bank_of(footprint.address[lane], rule));
      detail.pass[lane] = static_cast<std::uint16_t>(detail.passes + turns[lane]);
    }
    detail.passes += degree * access.rounds();
  });
  return detail;
}

}  // namespace warpwalk
