#include "core/session/access_cost.h"

#include <algorithm>
#include <set>

#include "core/rules/banks.h"

namespace warpwalk {

AccessCost cost_of(const Preset& preset, const IssueRecord& record) {
  const Access& access = record.accesses.front();
  AccessCost cost{"pass", access.passes, 1, access.bytes_wanted, access.transactions.total_bytes()};
  if (access.space == Space::Shared)
    cost.least = least_bank_passes(access.footprint, preset.banks, access.kind);
  if (access.space == Space::Shared || access.space == Space::Constant) {
    std::set<Address> words;
    for (const unsigned lane : access.footprint.active) words.insert(access.footprint.address[lane]);
    cost.bytes_wanted = words.size() * access.footprint.bytes;
  }
  if (access.space == Space::Shared || access.space == Space::Constant || access.transactions.size() == 0)
    return cost;
  const std::uint32_t bytes = access.transactions[0].bytes;
  const bool segments = preset.coalescing.kind == CoalescingKind::Segments;
  cost.unit = segments && bytes == 32 ? "sector" : "transaction";
  cost.count = access.transactions.size();
  if (access.space == Space::Texture) {
    std::set<Address> texels;
    for (const Access& corner : record.accesses)
      for (const unsigned lane : corner.footprint.active) texels.insert(corner.footprint.address[lane]);
    cost.count = transactions_of(record).size();
    cost.bytes_moved = cost.count * bytes;
    cost.bytes_wanted = texels.size() * access.footprint.bytes;
    cost.least = divide_up(cost.bytes_wanted, bytes);
    return cost;
  }
  // The best that these lanes could do is to touch neighbouring words from an aligned start.
  Footprint packed = access.footprint;
  for (const unsigned lane : packed.active) packed.address[lane] = Address{lane} * packed.bytes;
  Transactions best;
  coalesce(packed, preset.coalescing, access.kind, best);
  cost.least = std::min<unsigned>(cost.count, segments ? divide_up(cost.bytes_wanted, bytes) : best.size());
  return cost;
}

std::vector<Transaction> transactions_of(const IssueRecord& record) {
  const Access& first = record.accesses.front();
  std::vector<Transaction> all(first.transactions.begin(), first.transactions.end());
  for (const Access& corner :
       std::span(record.accesses).subspan(first.space == Space::Texture ? 1 : record.accesses.size()))
    for (const Transaction& transaction : corner.transactions)
      if (std::ranges::find(all, transaction.address, &Transaction::address) == all.end())
        all.push_back(transaction);
  return all;
}

}  // namespace warpwalk
