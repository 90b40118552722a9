// The commonest accesses of all, without a look at each lane: a whole warp in which every eight lanes take
// neighbouring words, or all take one word.
#pragma once

#include <utility>

#include "core/exec/addressing.h"

namespace warpwalk {

inline constexpr unsigned kRunLanes = 8, kRuns = kChunk / kRunLanes;

// Copying a run by memcpy would go in halves, and stall whatever then reads it whole.
using WordRun [[gnu::vector_size(4 * kRunLanes), gnu::aligned(4), gnu::may_alias]] = std::uint32_t;

struct WordRuns {
  std::array<std::byte*, kRuns> data;
  bool are_single_words = false;
};

// Returns false, having done nothing, for any other access or one that would fault.
template <class Base>
bool find_word_runs(Context& context, const Step& step, const Base* bases, AccessKind kind, WordRuns& runs) {
  using Four [[gnu::vector_size(4 * sizeof(Base)), gnu::aligned(sizeof(Base)), gnu::may_alias]] = Base;
  constexpr Four kFirstHalf{0, 4, 8, 12}, kSecondHalf{16, 20, 24, 28};
  Four not_one{}, not_neighbours{};
  for (unsigned run = 0; run < kRuns; ++run) {
    const Base* lanes = bases + std::size_t{run} * kRunLanes;
    const Four first = *reinterpret_cast<const Four*>(lanes) - lanes[0],
               second = *reinterpret_cast<const Four*>(lanes + 4) - lanes[0];
    not_one |= first | second;
    not_neighbours |= (first ^ kFirstHalf) | (second ^ kSecondHalf);
  }
  const auto any = [](const Four& bits) { return (bits[0] | bits[1] | bits[2] | bits[3]) != 0; };
  runs.are_single_words = any(not_neighbours);
  if (runs.are_single_words && (kind != AccessKind::Load || any(not_one))) return false;

  const GenericPointer generic(step);
  const Stretch stretch = find_stretch(context, generic(bases[0]), kind);
  const std::uint64_t run_bytes = runs.are_single_words ? 4 : 4 * kRunLanes;
  if (stretch.space == Space::Local || stretch.bytes < run_bytes) return false;
  for (unsigned run = 0; run < kRuns; ++run) {
    const std::uint64_t offset = generic(bases[run * kRunLanes]) - stretch.pointer;
    if (offset > stretch.bytes - run_bytes || (offset + stretch.physical) % 4 != 0) return false;
    runs.data[run] = stretch.data + offset;
  }

  if (kind == AccessKind::Store) ++context.device.changes;
  Journal* journal = stretch.space == Space::Global ? context.journal : nullptr;
  if (journal != nullptr && kind == AccessKind::Load && !journal->watches(stretch.pointer))
    std::exchange(journal, nullptr)->note_read_anywhere(stretch.pointer);
  const Request request = request_of(step, kind);
  const bool records = context.records_accesses && request.is_counted && stretch.is_counted;
  if (!records && journal == nullptr) return true;
  LaneValues pointers;
  read_pointers(context, step, pointers);
  if (records) record_access(context, context.access_count, request, stretch, context.lanes, pointers);
  if (journal == nullptr) return true;
  for (unsigned lane = 0; lane < kChunk; ++lane) pointers[lane] -= stretch.pointer;
  journal->note(stretch.pointer, kind, 4, context.lanes, pointers);
  return true;
}

// `base` is the row of the address's register.
inline bool find_word_runs(Context& context, const Step& step, Step::Row base, AccessKind kind,
                           WordRuns& runs) {
  if (step.count != 1 || context.row_lanes != kChunk || context.lanes != LaneMask::first(kChunk))
    return false;
  const ptx::Bank bank = step.instruction->sources()[0].bank;
  if (bank == ptx::Bank::Wide)
    return find_word_runs(context, step, context.row<std::uint64_t>(base), kind, runs);
  return bank == ptx::Bank::Narrow && step.mode == kSharedSpace &&
         find_word_runs(context, step, context.row<std::uint32_t>(base), kind, runs);
}

}  // namespace warpwalk
