#include "core/session/access_cost.h"

#include <algorithm>
#include <set>

#include "core/rules/banks.h"

namespace warpwalk {
namespace {

unsigned distinct_bytes(std::span<const Access> accesses) {
  std::set<Address> words;
  for (const Access& access : accesses)
    for (const unsigned lane : access.footprint.active) words.insert(access.footprint.address[lane]);
  return words.size() * accesses.front().footprint.bytes;
}

// The best that these lanes could do is to touch neighbouring words from an aligned start.
unsigned transactions_if_packed(const Access& access, const Preset& preset) {
  Footprint packed = access.footprint;
  for (const unsigned lane : packed.active) packed.address[lane] = Address{lane} * packed.bytes;
  Transactions best;
  coalesce(packed, preset.coalescing, access.kind, best);
  return best.size();
}

}  // namespace

AccessCost cost_of(const Preset& preset, const IssueRecord& record) {
  const Access& access = record.accesses.front();
  AccessCost cost{"pass", access.passes, 1, access.bytes_wanted, access.transactions.total_bytes()};
  if (access.space == Space::Shared)
    cost.least = least_bank_passes(access.footprint, preset.banks, access.kind);
  if (access.space == Space::Shared || access.space == Space::Constant) {
    cost.bytes_wanted = distinct_bytes({&access, 1});
    return cost;
  }
  if (access.transactions.size() == 0) return cost;
  const std::uint32_t bytes = access.transactions[0].bytes;
  const bool segments = preset.coalescing.kind == CoalescingKind::Segments;
  cost.unit = segments && bytes == 32 ? "sector" : "transaction";
  cost.count = transactions_of(record).size();
  if (access.space == Space::Texture) {
    cost.bytes_moved = cost.count * bytes;
    cost.bytes_wanted = distinct_bytes(record.accesses);
    cost.least = divide_up(cost.bytes_wanted, bytes);
  } else {
    cost.least = std::min<unsigned>(
        cost.count, segments ? divide_up(cost.bytes_wanted, bytes) : transactions_if_packed(access, preset));
  }
  return cost;
}

std::vector<Transaction> transactions_of(const IssueRecord& record) {
  const Access& first = record.accesses.front();
  std::vector<Transaction> all(first.transactions.begin(), first.transactions.end());
  if (first.space != Space::Texture) return all;
  for (const Access& corner : std::span(record.accesses).subspan(1))
    for (const Transaction& transaction : corner.transactions)
      if (std::ranges::find(all, transaction.address, &Transaction::address) == all.end())
        all.push_back(transaction);
  return all;
}

}  // namespace warpwalk
