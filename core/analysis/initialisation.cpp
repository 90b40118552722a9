#include "core/analysis/initialisation.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/ptx/address_map.h"

namespace warpwalk {
namespace {

bool is_padding(const DataType& type, std::uint64_t offset) {
  offset %= std::max<std::uint64_t>(type.bytes, 1);
  if (type.kind == DataType::Kind::Array) return type.element && is_padding(*type.element, offset);
  return type.kind == DataType::Kind::Struct && std::ranges::all_of(type.members, [&](const Member& member) {
           return member.type && (offset - member.offset >= member.type->bytes ||
                                  is_padding(*member.type, offset - member.offset));
         });
}

void report_unwritten(const Reporter& reporter, const Issue& issue, const Access& access, unsigned lane) {
  const Location place = reporter.locate(access.pointer[lane]);
  // Copying a struct copies its padding too.
  bool is_all_padding = place.element != nullptr;
  for (unsigned at = 0; at < access.footprint.bytes && is_all_padding; ++at)
    is_all_padding = is_padding(*place.element, place.offset + at);
  if (is_all_padding) return;
  const Witness witness{issue.block->number, issue.warp, lane, issue.pc, access.kind, access.pointer[lane]};
  Finding* finding = reporter.findings.open(reporter.plan, "uninitialized", time_of(issue), {witness});
  if (finding == nullptr) return;
  const bool is_shared = access.space == Space::Shared;
  finding->message = fmt::format("{} {} {}, which nothing has written. {} memory does not start at zero.",
                                 capitalised(reporter.thread_name(witness)), verb_for(access.kind),
                                 place.name.empty() ? "a part of its stack" : "`" + place.text() + "`",
                                 is_shared ? "Shared" : "Local");
  finding->fix = is_shared ? "Write every element that will be read, then call `__syncthreads()`."
                           : "Give the array a value first, as in `= {0}`.";
}

}  // namespace

void InitialisationCheck::on_block_start(const Block& block) {
  if (block.slot >= blocks_.size()) blocks_.resize(block.slot + 1);
  BlockState& state = blocks_[block.slot].edit();
  state.shared.assign(block.shared.size(), 0);
  state.stacks.assign(block.warps.size(), {});
}

// A read counts only if none of its bytes has been written, since a half-filled struct may be copied whole.
void InitialisationCheck::on_issue(const Reporter& reporter, const Issue& issue) {
  for (const Access& access : issue.accesses) {
    if (access.space != Space::Shared && access.space != Space::Local) continue;
    BlockState& state = blocks_[issue.block->slot].edit();
    const unsigned bytes = access.footprint.bytes;
    const bool reads = access.kind == AccessKind::Load ||
                       (access.kind == AccessKind::Atomic && !issue.instruction->has("exch"));
    for (const unsigned lane : access.footprint.active) {
      bool was_written = false;
      if (access.space == Space::Shared) {
        std::uint8_t* written = state.shared.data() + access.footprint.address[lane];
        was_written = *written != 0 || std::find(written, written + bytes, 1) != written + bytes;
        if (access.kind != AccessKind::Load) std::fill_n(written, bytes, 1);
      } else {
        std::vector<LaneMask>& written = state.stacks[issue.warp];
        const std::size_t offset = ptx::stack_offset_of(access.pointer[lane]);
        written.resize(std::max(written.size(), offset + bytes));
        // Outside the marked arrays, a callee's stack also holds arguments, which arrive unseen.
        was_written =
            issue.frame.depth > 0 && ptx::local_array_of(access.pointer[lane]) >= ptx::kMaxLocalArrays;
        for (std::size_t at = offset; at < offset + bytes; ++at) {
          was_written |= written[at].has(lane);
          if (access.kind != AccessKind::Load) written[at] |= LaneMask::only(lane);
        }
      }
      if (reads && !was_written) report_unwritten(reporter, issue, access, lane);
    }
  }
}

}  // namespace warpwalk
