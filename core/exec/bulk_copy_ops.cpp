// Bulk copies: one thread has the Tensor Memory Accelerator move a run of bytes, or a box of a tensor map.
#include <fmt/core.h>

#include "core/base/text.h"
#include "core/exec/addressing.h"
#include "core/exec/mbarrier.h"
#include "core/exec/pieces.h"
#include "core/exec/tensor_map.h"

namespace warpwalk {
namespace {

using ptx::Async;
using ptx::Kind;

// Step::mode holds these, and Step::count a tensor's dimensions.
enum CopyMode : std::uint8_t { kToShared = 1, kFromShared = 2, kMulticast = 4 };

// The indices of a copy's operands.
struct CopyOperands {
  explicit CopyOperands(const Step& step)
      : to_shared((step.mode & kToShared) != 0),
        from(2 + (to_shared ? 0 : step.count)),
        size(4),
        barrier(step.count > 0 ? 4 + step.count : 5),
        end(barrier + (to_shared ? 2 : 0) + ((step.mode & kMulticast) != 0 ? 1 : 0)) {}

  bool to_shared;
  std::size_t from, size, barrier, end;
};

struct CopyPlan {
  struct Part {
    unsigned bytes = kPieceBytes;
    std::vector<Address> from, to;  // kNoPiece stands for what lies outside a tensor.
  };
  Part whole, edges;  // The second has single elements, where a tensor ends within a piece.
  Piece filler{};
  std::uint64_t bytes = 0;
  std::string flaw;
};

CopyPlan plan_run(const Context& context, Address to, Address from, std::uint64_t bytes) {
  if (bytes % kPieceBytes != 0)
    return {.flaw = fmt::format("of {} bytes, which is not a multiple of 16", bytes)};
  if (bytes > context.plan.shared_bytes)
    return {.flaw = fmt::format("of {} bytes, which is more than its block's shared memory", bytes)};
  CopyPlan plan{.bytes = bytes};
  for (std::uint64_t at = 0; at < bytes; at += kPieceBytes) {
    plan.whole.from.push_back(from + at);
    plan.whole.to.push_back(to + at);
  }
  return plan;
}

// Adds the piece that starts at element `x` of a row, which is kNoPiece if the row lies outside the tensor.
void add_box_piece(CopyPlan& plan, const TensorMap& map, Address row, std::int64_t x, Address shared) {
  const auto inside = [&](std::int64_t element) {
    return row != kNoPiece && static_cast<std::uint64_t>(element) < map.sizes[0];
  };
  const unsigned elements = kPieceBytes / map.element_bytes;
  const bool is_cut = inside(x) != inside(x + elements - 1);
  CopyPlan::Part& part = is_cut ? plan.edges : plan.whole;
  for (unsigned at = 0; at < (is_cut ? elements : 1); ++at) {
    part.from.push_back(inside(x + at) ? row + (x + at) * map.element_bytes : kNoPiece);
    part.to.push_back(shared + Address{at} * map.element_bytes);
  }
}

// As a copy into shared memory.
CopyPlan plan_box(const Context& context, const TensorMap& map, std::span<const std::int64_t> corner,
                  Address shared) {
  if (map.flaw() != nullptr) return {.flaw = "through something that `cuTensorMapEncodeTiled` did not make"};
  if (map.dimensions != corner.size())
    return {.flaw =
                fmt::format("with {} coordinates, through a map that has {}", corner.size(), map.dimensions)};
  if (shared % 128 != 0)
    return {.flaw = "of a box whose place in shared memory is not a multiple of 128 bytes"};
  if (corner[0] * map.element_bytes % kPieceBytes != 0)
    return {.flaw = "of a box whose rows do not start at a multiple of 16 bytes"};
  const std::uint64_t row_bytes = std::uint64_t{map.box[0]} * map.element_bytes,
                      pitch = std::max<std::uint64_t>(row_bytes, map.swizzle_bytes);
  std::uint64_t rows = 1;
  for (unsigned at = 1; at < map.dimensions; ++at) rows *= divide_up(map.box[at], map.steps[at]);
  CopyPlan plan{.edges = {.bytes = map.element_bytes}, .bytes = rows * row_bytes};
  if (plan.bytes > context.plan.shared_bytes)
    return {.flaw = fmt::format("of {} bytes, which is more than its block's shared memory", plan.bytes)};
  for (unsigned at = 0; at < kPieceBytes && map.fills_with_nan != 0; ++at)
    plan.filler[at] = at % 2 == 0 ? std::byte{0xf7} : std::byte{0x7f};
  for (std::uint64_t row = 0; row < rows; ++row) {
    Address start = map.base;
    for (std::uint64_t at = 1, rest = row; at < map.dimensions && start != kNoPiece; ++at) {
      const std::uint64_t side = divide_up(map.box[at], map.steps[at]),
                          index = corner[at] + rest % side * map.steps[at];
      start = index < map.sizes[at] ? start + index * map.strides[at] : kNoPiece;
      rest /= side;
    }
    for (std::uint32_t x = 0; x < map.box[0]; x += kPieceBytes / map.element_bytes)
      add_box_piece(plan, map, start, corner[0] + x,
                    swizzled(shared + row * pitch + std::uint64_t{x} * map.element_bytes, map.swizzle_bytes));
  }
  return plan;
}

TensorMap read_tensor_map(Context& context, const Step& step, unsigned lane, Address pointer) {
  std::array<std::uint64_t, sizeof(TensorMap) / 8> words{};
  for (std::size_t at = 0; at < words.size() && (at == 0 || words[0] != 0); ++at)
    words[at] = read_for_lane(context, step, lane, pointer + 8 * at, 8);
  return std::bit_cast<TensorMap>(words);
}

CopyPlan plan_copy(Context& context, const Step& step, unsigned lane) {
  const CopyOperands at(step);
  const std::vector<ptx::Operand>& operands = step.instruction->operands;
  const Address to = split_address(context, step, 0, lane, at.to_shared),
                from = split_address(context, step, at.from, lane, (step.mode & kFromShared) != 0);
  if (step.count == 0)
    return plan_run(context, to, from, static_cast<std::uint32_t>(context.value_of(operands[at.size], lane)));
  std::vector<std::int64_t> corner;
  for (const ptx::Operand& coordinate : std::span(operands).subspan(at.to_shared ? 4 : 2, step.count))
    corner.push_back(static_cast<std::int32_t>(context.value_of(coordinate, lane)));
  CopyPlan plan = plan_box(context, read_tensor_map(context, step, lane, at.to_shared ? from : to), corner,
                           at.to_shared ? to : from);
  if (!at.to_shared)
    for (CopyPlan::Part* part : {&plan.whole, &plan.edges}) std::swap(part->from, part->to);
  return plan;
}

// This half only shows observers the source. The other does the whole copy.
void read_for_bulk_copy(Context& context, const Step& step) {
  for (const unsigned lane : context.lanes) {
    const CopyPlan plan = plan_copy(context, step, lane);
    for (const CopyPlan::Part* part : {&plan.whole, &plan.edges}) {
      std::vector<Piece> pieces(part->from.size());
      access_pieces(context, step, {AccessKind::Load, part->bytes, true, lane}, part->from, pieces);
    }
  }
}

// `rank` is of the block that it goes to, where the copy is a multicast.
void carry_out(Context& context, const Step& step, unsigned lane, CopyPlan plan,
               std::optional<unsigned> rank) {
  const auto aimed = [&](Address pointer) { return rank ? ptx::in_block_of_rank(pointer, *rank) : pointer; };
  for (CopyPlan::Part* part : {&plan.whole, &plan.edges}) {
    std::vector<Piece> pieces(part->from.size(), plan.filler);
    for (std::size_t at = 0; context.records_accesses && at < part->to.size(); ++at)
      if (part->to[at] != kNoPiece)
        context.copied.push_back(
            {part->from[at] == kNoPiece ? 0 : part->from[at], part->to[at], part->bytes});
    std::ranges::transform(part->to, part->to.begin(), aimed);
    access_pieces(context, step, {AccessKind::Load, part->bytes, false, lane}, part->from, pieces);
    access_pieces(context, step, {AccessKind::Store, part->bytes, true, lane}, part->to, pieces);
  }
  if (const CopyOperands at(step); at.to_shared)
    deliver_bytes(context, step, lane, aimed(split_address(context, step, at.barrier, lane, true)),
                  plan.bytes);
}

void write_bulk_copy(Context& context, const Step& step) {
  for (const unsigned lane : context.lanes) {
    const CopyPlan plan = plan_copy(context, step, lane);
    if (!plan.flaw.empty())
      context.report(step, lane, {.kind = Fault::Kind::BadCopy, .text = plan.flaw});
    else if ((step.mode & kMulticast) == 0)
      carry_out(context, step, lane, plan, std::nullopt);
    else
      for (const unsigned rank : LaneMask{context.value_of(step.instruction->operands.back(), lane) & 0xffff})
        carry_out(context, step, lane, plan, rank);
  }
}

// The opcode names the destination's space, and then the source's.
Handler bind_bulk_copy(Step& step, const Preset& /*preset*/) {
  const ptx::Instruction& instruction = *step.instruction;
  std::vector<bool> is_shared;
  for (const std::string_view part : split(instruction.opcode, '.'))
    if (ptx::lists("global shared::", part)) is_shared.push_back(part != "global");
  step.count = instruction.has("tensor") ? 1 + which_of(instruction, {"1d", "2d", "3d", "4d", "5d"}) : 0;
  if (is_shared.size() != 2 || (!is_shared[0] && (!is_shared[1] || instruction.has("multicast"))) ||
      step.count > TensorMap::kMostDimensions)
    return nullptr;
  step.mode = (is_shared[0] ? kToShared : 0) | (is_shared[1] ? kFromShared : 0) |
              (instruction.has("multicast") ? kMulticast : 0);
  if (instruction.operands.size() != CopyOperands(step).end) return nullptr;
  return instruction.kind == Kind::Load ? read_for_bulk_copy : write_bulk_copy;
}

constexpr std::string_view kOnBulkCopies =
    "async bulk tensor tile 1d 2d 3d 4d 5d global shared:: mbarrier:: bulk_group multicast:: L2 L2::";

constexpr Operation kBulkCopyOperations[] = {
    {{"cp.read", Kind::Load, "&&?nnn", "", kOnBulkCopies,
      "Starts a bulk copy, which a unit of its own carries out while the threads go on.", Async::Read},
     bind_bulk_copy,
     kMemoryCost},
    {{"cp.write", Kind::Store, "&&?nnn", "", kOnBulkCopies,
      "Says where a bulk copy goes. An mbarrier, or a wait for its group, says when it is done.",
      Async::Write},
     bind_bulk_copy,
     {ptx::Unit::LoadStore, 0}},
    {{"cp.prefetch", Kind::Compute, "&?nn", "", kOnBulkCopies,
      "Hints that the L2 should fetch what a bulk copy will want. The model ignores it."},
     always<no_effect>,
     kIntCost},
};

}  // namespace

std::span<const Operation> bulk_copy_operations() { return kBulkCopyOperations; }

}  // namespace warpwalk
