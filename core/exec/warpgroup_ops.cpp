// wgmma: four warps multiply 64 rows, 16 each, by a matrix in shared memory while they go on with other work.
#include "core/base/text.h"
#include "core/exec/addressing.h"
#include "core/exec/fragments.h"
#include "core/exec/pieces.h"

namespace warpwalk {
namespace {

using ptx::Async;
using ptx::Kind;
using ptx::Type;

constexpr unsigned kGroupWarps = 4, kWarpRows = 16, kDepthBytes = 32, kCoreLines = 8;

// What the opcode and the number of operands say. `wgmma.fetch` has the same operands, less the sums.
struct ProductForm {
  explicit ProductForm(const ptx::Instruction& instruction)
      : types(types_in(instruction.opcode)),
        columns(leading_number(after(instruction.opcode, ".m64n"), 0)),
        left(2 * std::size_t{instruction.result_count}),
        left_in_registers(instruction.operands[left].bank == ptx::Bank::Narrow),
        right(left + (left_in_registers ? 4 : 1)) {}

  [[nodiscard]] unsigned factor_bytes() const { return ptx::bytes_of(types[1]); }
  [[nodiscard]] unsigned depth() const { return kDepthBytes / factor_bytes(); }
  // After the right factor come whether to add, two signs for floats, and for 16-bit ones which are
  // transposed.
  [[nodiscard]] std::size_t operand_count() const {
    return right + 2 + (factor_bytes() > 1 ? 2 : 0) + (factor_bytes() != 2 ? 0 : left_in_registers ? 1 : 2);
  }

  std::vector<Type> types;
  unsigned columns;
  std::size_t left;
  bool left_in_registers;
  std::size_t right;
};

// A factor in shared memory, as its 64-bit descriptor lays it out. Its lines are A's rows, or B's columns.
class SharedFactor {
 public:
  SharedFactor(std::uint64_t descriptor, bool transposed)
      : start_(field(descriptor, 0)),
        leading_(field(descriptor, 16)),
        stride_(field(descriptor, 32)),
        swizzle_(descriptor >> 62 == 0 ? 0 : 256U >> (descriptor >> 62)),
        first_row_(descriptor >> 49 & 7),
        transposed_(transposed) {}

  // Of the sixteen pieces that hold eight lines, in an order that meets no bank twice.
  [[nodiscard]] Address piece(unsigned first_line, unsigned index) const {
    const Address across = index % kCoreLines, half = index / kCoreLines, core = first_line / kCoreLines;
    if (swizzle_ == 0) return start_ + core * stride_ + half * leading_ + across * kPieceBytes;
    const Address along = core * kPieceBytes;
    const Address within = transposed_ ? along / swizzle_ * leading_ + along % swizzle_ + half * stride_
                                       : core * stride_ + half * kPieceBytes;
    return swizzled(start_ + within + across * swizzle_, swizzle_, first_row_);
  }

  // Which of those pieces holds an element, and where in it.
  [[nodiscard]] std::pair<unsigned, unsigned> place_of(unsigned line, unsigned k, unsigned bytes) const {
    if (transposed_) return {k, line % kCoreLines * bytes};
    return {k * bytes / kPieceBytes * kCoreLines + line % kCoreLines, k * bytes % kPieceBytes};
  }

 private:
  static Address field(std::uint64_t descriptor, unsigned shift) {
    return (descriptor >> shift & 0x3fff) * kPieceBytes;
  }

  Address start_, leading_, stride_;
  unsigned swizzle_, first_row_;
  bool transposed_;
};

// A descriptor holds only the hardware's address, so the array has to be found.
Address pointer_to_shared(const Plan& plan, Address address) {
  Address pointer = address;
  for (const SharedArray& array : plan.shared) {
    if (array.offset > address || array.bytes == 0) continue;
    if (pointer == address || address - array.offset < array.bytes)
      pointer = array.pointer + (address - array.offset);
  }
  return ptx::region_base(ptx::Region::Shared) + pointer;
}

SharedFactor factor_of(const Context& context, const Step& step, const ProductForm& form, bool is_left) {
  const std::vector<ptx::Operand>& operands = step.instruction->operands;
  return {context.value_of(operands[is_left ? form.left : form.right], context.lanes.lowest()),
          form.factor_bytes() == 2 && operands[operands.size() - (is_left ? 2 : 1)].value != 0};
}

struct FetchedLines {
  std::vector<Address> pointers;
  std::vector<Piece> pieces;
};

FetchedLines fetch_lines(Context& context, const Step& step, const SharedFactor& factor, unsigned first,
                         unsigned end, unsigned gap, bool is_counted) {
  FetchedLines fetched;
  for (unsigned line = first; line < end; line += gap)
    for (unsigned index = 0; index < 2 * kCoreLines; ++index)
      fetched.pointers.push_back(pointer_to_shared(context.plan, factor.piece(line, index)));
  fetched.pieces.resize(fetched.pointers.size());
  access_pieces(context, step, {AccessKind::Load, kPieceBytes, is_counted, context.lanes.lowest()},
                fetched.pointers, fetched.pieces);
  return fetched;
}

// This half only shows observers the factors. The four warps read B once between them.
void fetch_factors(Context& context, const Step& step) {
  if (!context.records_accesses) return;
  const ProductForm form(*step.instruction);
  const unsigned warp = context.warp_index % kGroupWarps;
  if (!form.left_in_registers)
    fetch_lines(context, step, factor_of(context, step, form, true), warp * kWarpRows, (warp + 1) * kWarpRows,
                kCoreLines, true);
  fetch_lines(context, step, factor_of(context, step, form, false), warp * kCoreLines, form.columns,
              kGroupWarps * kCoreLines, true);
}

// Line by line.
std::vector<double> shared_lines(Context& context, const Step& step, const ProductForm& form, bool is_left) {
  const SharedFactor factor = factor_of(context, step, form, is_left);
  const unsigned first = is_left ? context.warp_index % kGroupWarps * kWarpRows : 0,
                 lines = is_left ? kWarpRows : form.columns;
  const FetchedLines fetched = fetch_lines(context, step, factor, first, first + lines, kCoreLines, false);
  std::vector<double> values;
  for (unsigned line = 0; line < lines; ++line)
    for (unsigned k = 0; k < form.depth(); ++k) {
      const auto [within, byte] = factor.place_of(line, k, form.factor_bytes());
      const unsigned piece = line / kCoreLines * 2 * kCoreLines + within;
      std::uint32_t bits = 0;
      std::memcpy(&bits, &fetched.pieces[piece][byte], form.factor_bytes());
      values.push_back(element_value(bits, form.types[is_left ? 1 : 2]));
      if (context.records_accesses) context.factors.push_back(fetched.pointers[piece] + byte);
    }
  return values;
}

// They lie as the left factor of an `mma` does.
std::vector<double> register_lines(const Context& context, const Step& step, const ProductForm& form) {
  const unsigned bytes = form.factor_bytes(), in_word = 4 / bytes;
  std::vector<double> values;
  for (unsigned row = 0; row < kWarpRows; ++row)
    for (unsigned k = 0; k < form.depth(); ++k) {
      const ptx::Operand& word =
          step.instruction->operands[form.left + std::size_t{k / in_word / 4} * 2 + row / 8];
      values.push_back(element_value(
          context.value_of(word, row % 8 * 4 + k / in_word % 4) >> (k % in_word * bytes * 8), form.types[1]));
    }
  return values;
}

// Each sum is rounded once, as for `mma`.
void multiply_in_warpgroup(Context& context, const Step& step) {
  const ptx::Instruction& instruction = *step.instruction;
  const ProductForm form(instruction);
  const std::vector<double> left =
      form.left_in_registers ? register_lines(context, step, form) : shared_lines(context, step, form, true);
  const std::vector<double> right = shared_lines(context, step, form, false);
  const auto is_negated = [&](std::size_t at) {
    return form.factor_bytes() > 1 &&
           static_cast<std::int32_t>(instruction.operands[form.right + at].value) < 0;
  };
  const double sign = is_negated(2) != is_negated(3) ? -1 : 1;
  const bool adds = context.value_of(instruction.operands[form.right + 1], context.lanes.lowest()) != 0;
  const unsigned sum_bytes = ptx::bytes_of(instruction.type), in_word = 4 / sum_bytes, depth = form.depth();
  for (unsigned word = 0; word < instruction.result_count; ++word) {
    LaneValues before, result{};
    context.read(instruction.sources()[word], before);
    for (const unsigned lane : context.lanes)
      for (unsigned part = 0; part < in_word; ++part) {
        const unsigned element = word * in_word + part, shift = part * sum_bytes * 8;
        const std::size_t row = lane / 4 + element / 2 % 2 * 8,
                          column = element / 4 * 8 + lane % 4 * 2 + element % 2;
        double sum = adds ? element_value(before[lane] >> shift, instruction.type) : 0;
        for (unsigned k = 0; k < depth; ++k) sum += sign * left[row * depth + k] * right[column * depth + k];
        result[lane] |= element_bits(sum, instruction.type) << shift;
      }
    context.write(instruction.operands[word], result);
  }
}

Handler bind_warpgroup_product(Step& step, const Preset& preset) {
  const ptx::Instruction& instruction = *step.instruction;
  if (instruction.operands.size() <= 2 * std::size_t{instruction.result_count} ||
      preset.multiprocessor.warp_width != kFragmentLanes)
    return nullptr;
  const ProductForm form(instruction);
  constexpr std::array kFactors = {Type::F16, Type::BF16, Type::TF32, Type::S8, Type::U8};
  const auto is_factor = [&](Type type) {
    return std::ranges::count(kFactors, type) > 0 && ptx::bytes_of(type) == form.factor_bytes();
  };
  if (form.types.size() != 3 || !is_factor(form.types[1]) || !is_factor(form.types[2]) ||
      form.columns % 8 != 0 || form.columns - 1 >= 256 ||
      !contains(instruction.opcode, "k" + std::to_string(form.depth()) + ".") ||
      instruction.operands.size() != form.operand_count())
    return nullptr;
  if (instruction.kind == Kind::Load) return fetch_factors;
  step.cost.turns = form.columns / 2;
  step.cost.float_operations = ptx::is_float(instruction.type) ? form.columns * form.depth() : 0;
  return instruction.result_count * 8U == form.columns * ptx::bytes_of(instruction.type)
             ? multiply_in_warpgroup
             : nullptr;
}

void commit_products(Context& context, const Step& /*step*/) {
  if (context.lanes.has(context.warp->alive.lowest())) ++context.warp->product_groups;
  ++context.device.changes;
}

// A product is the whole warpgroup's, so it is done only when all four warps have issued their part.
void poll_warpgroup(Context& context, const Step& step) {
  const std::uint64_t left_pending = context.value_of(step.instruction->operands[1], context.lanes.lowest());
  const std::vector<Warp>& warps = context.block->warps;
  const std::size_t first = context.warp_index / kGroupWarps * std::size_t{kGroupWarps};
  bool is_short = false;
  for (std::size_t warp = first; warp < first + kGroupWarps; ++warp)
    is_short |=
        (warp < warps.size() ? warps[warp].product_groups : 0) + left_pending < context.warp->product_groups;
  context.polls_in_vain = is_short;
  context.write_predicate(step.instruction->operands[0], is_short ? context.lanes : LaneMask{});
}

Handler bind_warpgroup_poll(Step& step, const Preset& /*preset*/) {
  step.polls = true;
  return poll_warpgroup;
}

constexpr std::string_view kOnProducts = "sync aligned m64n*";

constexpr Operation kWarpgroupOperations[] = {
    {{"wgmma.fetch", Kind::Load, "zme?mmmm", "f16 f32 s32", kOnProducts,
      "The tensor cores read a product's factors from shared memory.", Async::Read},
     bind_warpgroup_product,
     {ptx::Unit::LoadStore, 0}},
    {{"wgmma.mma_async", Kind::Compute, "xyzme?mmmm", "f16 f32 s32", kOnProducts,
      "Four warps start a product of 64 rows on the tensor cores, and go on without waiting.",
      Async::Product},
     bind_warpgroup_product,
     {ptx::Unit::Tensor}},
    {{"wgmma.fence", Kind::Compute, "", "", kOnProducts,
      "Hands the registers of the sums over to the tensor cores.", Async::Ordered},
     always<no_effect>,
     kControlCost},
    {{"wgmma.commit_group", Kind::Compute, "", "", kOnProducts,
      "Groups the products so far, to be waited for together.", Async::Commit},
     always<commit_products>,
     kControlCost},
    {{"wgmma.join", Kind::Compute, "pu", "", kOnProducts,
      "Waits for the other three warps to start their parts of the products. Not real PTX.",
      Async::WarpgroupWait},
     bind_warpgroup_poll,
     kControlCost},
    {{"wgmma.wait_group", Kind::Compute, "u", "", kOnProducts,
      "Waits for all groups of products but the latest few.", Async::Wait},
     always<no_effect>,
     kControlCost},
    {{"setmaxnreg", Kind::Compute, "u", "u32", "inc dec sync aligned",
      "Moves registers between the warpgroups of a block. The model ignores it."},
     always<no_effect>,
     kControlCost},
};

}  // namespace

std::span<const Operation> warpgroup_operations() { return kWarpgroupOperations; }

}  // namespace warpwalk
