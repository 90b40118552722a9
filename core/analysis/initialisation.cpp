#include "core/analysis/initialisation.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "core/base/text.h"
#include "core/ptx/address_map.h"

namespace warpwalk {
namespace {

void report_unwritten(const Reporter& reporter, const Issue& issue, const Access& access, unsigned lane) {
  const Location place = reporter.locate(access.pointer[lane]);
  if (place.element && is_padding(*place.element, place.offset, access.footprint.bytes)) return;
  const Witness witness = witness_of(issue, access, lane);
  Finding* finding = reporter.open(reporter.findings, "uninitialized", time_of(issue), {witness});
  if (finding == nullptr) return;
  const bool is_shared = access.space == Space::Shared;
  finding->message = fmt::format("{} {} {}, which nothing has written. {} memory does not start at zero.",
                                 capitalised(reporter.thread_name(witness)), verb_for(access.kind),
                                 place.name.empty() ? "a part of its stack" : "`" + place.text() + "`",
                                 is_shared ? "Shared" : "Local");
  finding->fix = is_shared ? "Write every element that will be read, then call `__syncthreads()`."
                           : "Give the array a value first, as in `= {0}`.";
}

// These two note a lane's write, and return whether any of its bytes had been written before.
bool touch_shared(std::vector<std::uint8_t>& shared, const Access& access, unsigned lane) {
  if (access.footprint.bytes == 4) {
    constexpr std::uint32_t kAllFour = 0x01010101;
    std::uint32_t before = 0;
    std::memcpy(&before, &shared[access.footprint.address[lane]], sizeof before);
    if (access.kind != AccessKind::Load)
      std::memcpy(&shared[access.footprint.address[lane]], &kAllFour, sizeof before);
    return before != 0;
  }
  const std::span<std::uint8_t> written(shared.data() + access.footprint.address[lane],
                                        access.footprint.bytes);
  const bool was_written = written[0] != 0 || std::ranges::find(written, 1) != written.end();
  if (access.kind != AccessKind::Load) std::ranges::fill(written, 1);
  return was_written;
}

bool touch_stack(std::vector<LaneMask>& stack, const Issue& issue, const Access& access, unsigned lane) {
  const std::size_t first = ptx::stack_offset_of(access.pointer[lane]), end = first + access.footprint.bytes;
  stack.resize(std::max(stack.size(), end));
  // Outside the marked arrays, a callee's stack also holds arguments, which arrive unseen.
  bool was_written =
      issue.frame.depth > 0 && ptx::local_array_of(access.pointer[lane]) >= ptx::kMaxLocalArrays;
  for (std::size_t at = first; at < end; ++at) {
    was_written |= stack[at].has(lane);
    if (access.kind != AccessKind::Load) stack[at] |= LaneMask::only(lane);
  }
  return was_written;
}

bool is_padding_byte(const DataType& type, std::uint64_t offset) {
  offset %= std::max<std::uint64_t>(type.bytes, 1);
  if (type.kind == DataType::Kind::Array) return type.element && is_padding_byte(*type.element, offset);
  return type.kind == DataType::Kind::Struct && std::ranges::all_of(type.members, [&](const Member& member) {
           return member.type && (offset - member.offset >= member.type->bytes ||
                                  is_padding_byte(*member.type, offset - member.offset));
         });
}

}  // namespace

bool is_padding(const DataType& element, std::uint64_t offset, std::uint64_t bytes) {
  for (std::uint64_t at = 0; at < bytes; ++at)
    if (!is_padding_byte(element, offset + at)) return false;
  return true;
}

void InitialisationCheck::on_block_start(const Block& block) {
  BlockState& state = blocks_.claim(block);
  state.shared.assign(block.shared.size(), 0);
  state.stacks.assign(block.warps.size(), {});
}

// A read counts only if none of its bytes has been written, since a half-filled struct may be copied whole.
void InitialisationCheck::on_issue(const Reporter& reporter, const Issue& issue) {
  for (const Access& access : issue.accesses) {
    if (access.space != Space::Shared && access.space != Space::Local) continue;
    BlockState& state = blocks_.edit(access.owner != nullptr ? *access.owner : *issue.block);
    const bool reads = access.kind == AccessKind::Load ||
                       (access.kind == AccessKind::Atomic && !issue.instruction->semantics.exchanges);
    for (const unsigned lane : access.footprint.active) {
      const bool was_written = access.space == Space::Shared
                                   ? touch_shared(state.shared, access, lane)
                                   : touch_stack(state.stacks[issue.warp], issue, access, lane);
      if (reads && !was_written) report_unwritten(reporter, issue, access, lane);
    }
  }
}

}  // namespace warpwalk
