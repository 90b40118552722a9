// wmma at the shape 16x16x16. Each 32 lanes hold one matrix, 8 elements to a lane, so a 64-wide warp holds
// two.
#include "core/exec/matrix_ops.h"

#include <bit>

#include "core/exec/memory_access.h"
#include "core/ptx/address_map.h"

namespace warpwalk {
namespace {

using ptx::Type;

constexpr unsigned kSide = LaneMatrix::kSide, kFragmentLanes = 32, kElements = 8;
using Fragment = std::array<LaneValues, kElements>;

struct Cell {
  unsigned row, column;
};

// The layout of mma.m16n8k16 in the PTX manual, twice over. The right factor's is its transpose.
Cell cell_of(unsigned lane, unsigned element, bool is_right_factor) {
  const unsigned group = lane % kFragmentLanes / 4, in_group = 2 * (lane % 4) + element % 2;
  const unsigned near = 8 * (element / 2 % 2), far = 8 * (element / 4);
  return is_right_factor ? Cell{in_group + near, group + far} : Cell{group + near, in_group + far};
}

// Narrow elements are packed into 32-bit registers.
unsigned registers_for(Type type) { return kElements * ptx::bytes_of(type) / 4; }
// A factor of halves names its registers twice over.
unsigned factor_registers(Type type) { return type == Type::F16 ? kElements : registers_for(type); }

Fragment read_fragment(const Context& context, std::span<const ptx::Operand> registers, Type type) {
  const unsigned bytes = ptx::bytes_of(type);
  Fragment fragment;
  for (unsigned element = 0; element < kElements; ++element) {
    context.read(registers[element * bytes / 4], fragment[element]);
    for (unsigned lane = 0; lane < context.width; ++lane)
      fragment[element][lane] = extend(fragment[element][lane] >> (element * bytes % 4 * 8), bytes, false);
  }
  return fragment;
}

void write_fragment(const Context& context, std::span<const ptx::Operand> registers, Type type,
                    const Fragment& fragment) {
  const unsigned bytes = ptx::bytes_of(type), in_word = 4 / bytes;
  for (unsigned word = 0; word < registers.size(); ++word) {
    LaneValues packed{};
    for (unsigned part = 0; part < in_word; ++part)
      for (const unsigned lane : context.lanes)
        packed[lane] |= fragment[(word * in_word + part) % kElements][lane] << (8 * bytes * part);
    context.write(registers[word], packed);
  }
}

// Neighbouring elements of a lane share an access where they are neighbours in memory too.
void transfer_fragment(Context& context, const Step& step, AccessKind kind, Fragment& fragment) {
  const ptx::Instruction& instruction = *step.instruction;
  const bool is_right_factor = instruction.has("b"), by_rows = instruction.has("row");
  const unsigned run = by_rows != is_right_factor ? 2 : 1, bytes = step.bytes;
  LaneValues bases, strides, pointers;
  context.read(instruction.sources().front(), bases);
  strides.fill(kSide);
  if (step.mode != 0) context.read(instruction.sources().back(), strides);
  const Address space = instruction.has("shared") ? ptx::region_base(ptx::Region::Shared) : 0;
  for (unsigned first = 0; first < kElements; first += run) {
    for (const unsigned lane : context.lanes) {
      const auto [row, column] = cell_of(lane, first, is_right_factor);
      pointers[lane] = (bases[lane] | space) + instruction.offset +
                       bytes * (by_rows ? row * strides[lane] + column : column * strides[lane] + row);
    }
    access_memory(context, step, pointers, {kind, run * bytes}, [&](const LaneGroup& group) {
      for (const unsigned lane : group.lanes)
        for (unsigned at = 0; at < run; ++at) {
          if (kind == AccessKind::Load)
            fragment[first + at][lane] = group.get(lane, at * bytes, bytes);
          else
            group.put(lane, at * bytes, bytes, fragment[first + at][lane]);
        }
    });
  }
}

void load_matrix(Context& context, const Step& step) {
  Fragment fragment{};
  transfer_fragment(context, step, AccessKind::Load, fragment);
  write_fragment(context, step.instruction->results(), step.instruction->type, fragment);
}

void store_matrix(Context& context, const Step& step) {
  Fragment fragment = read_fragment(context, step.instruction->sources().subspan(1), step.instruction->type);
  transfer_fragment(context, step, AccessKind::Store, fragment);
}

double element_value(std::uint64_t bits, Type type) {
  if (type == Type::F32) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  if (ptx::is_float(type))
    return widen(static_cast<std::uint16_t>(bits), type == Type::F16 ? kHalf : kBrainFloat);
  return static_cast<double>(
      static_cast<std::int64_t>(extend(bits, ptx::bytes_of(type), ptx::is_signed(type))));
}

std::uint64_t element_bits(double value, Type type) {
  if (type == Type::F32) return std::bit_cast<std::uint32_t>(static_cast<float>(value));
  return type == Type::F16 ? narrow(value, kHalf)
                           : static_cast<std::uint32_t>(static_cast<std::int64_t>(value));
}

Type factor_type(const ptx::Instruction& instruction) {
  constexpr std::array kTypes = {Type::BF16, Type::S8, Type::U8, Type::F16};
  return kTypes[which_of(instruction, {"bf16", "s8", "u8"})];
}

// The sum is rounded once. A card's order and precision within it are its own, and undocumented.
void multiply_matrices(Context& context, const Step& step) {
  const ptx::Instruction& instruction = *step.instruction;
  const Type factor = factor_type(instruction);
  const std::span<const ptx::Operand> sources = instruction.sources();
  const Fragment a = read_fragment(context, sources, factor),
                 b = read_fragment(context, sources.subspan(step.count), factor);
  Fragment sums =
      read_fragment(context, sources.subspan(std::size_t{2} * step.count), instruction.source_type);
  for (unsigned first = 0; first + kFragmentLanes <= context.width; first += kFragmentLanes) {
    const auto for_each_element = [&](auto visit) {
      for (unsigned lane = first; lane < first + kFragmentLanes; ++lane)
        for (unsigned element = 0; element < kElements; ++element) visit(lane, element);
    };
    std::array<std::array<double, kSide>, kSide> left{}, right{};
    for_each_element([&](unsigned lane, unsigned element) {
      const Cell in_left = cell_of(lane, element, false), in_right = cell_of(lane, element, true);
      left[in_left.row][in_left.column] = element_value(a[element][lane], factor);
      right[in_right.row][in_right.column] = element_value(b[element][lane], factor);
    });
    for_each_element([&](unsigned lane, unsigned element) {
      const auto [row, column] = cell_of(lane, element, false);
      double sum = element_value(sums[element][lane], instruction.source_type);
      for (unsigned k = 0; k < kSide; ++k) sum += left[row][k] * right[k][column];
      sums[element][lane] = element_bits(sum, instruction.type);
    });
  }
  write_fragment(context, instruction.results(), instruction.type, sums);
}

// `mode` says whether a stride is given.
Handler bind_matrix_transfer(Step& step, const Preset& /*preset*/) {
  const ptx::Instruction& instruction = *step.instruction;
  const bool loads = instruction.kind == ptx::Kind::Load;
  const unsigned registers = which_of(instruction, {"a", "b"}) < 2 ? factor_registers(instruction.type)
                                                                   : registers_for(instruction.type);
  const std::size_t least = 1 + registers, given = instruction.operands.size();
  step.bytes = ptx::bytes_of(instruction.type);
  step.mode = given > least ? 1 : 0;
  if (given < least || given > least + 1 || (loads && instruction.result_count != registers)) return nullptr;
  return loads ? load_matrix : store_matrix;
}

// `count` is the registers of one factor.
Handler bind_matrix_product(Step& step, const Preset& /*preset*/) {
  const ptx::Instruction& instruction = *step.instruction;
  step.count = factor_registers(factor_type(instruction));
  const bool fits = ptx::bytes_of(instruction.source_type) <= 4 &&
                    instruction.result_count == registers_for(instruction.type) &&
                    instruction.sources().size() == 2U * step.count + registers_for(instruction.source_type);
  return fits ? multiply_matrices : nullptr;
}

// Two machine instructions of 16x8x16, and a multiplication and an addition for each of 16 terms.
constexpr Cost kMatrixProductCost{ptx::Unit::Tensor, 2, 1, 0, 2 * kSide* kElements};

// clang-format off
constexpr Operation kMatrixOperations[] = {
    {{"wmma.load", ptx::Kind::Load, "x@?u", "f16 bf16 s8 u8 f32 s32", "a b c sync aligned row col m16n16k16 global shared", "The warp loads a 16x16 matrix, a few elements to each lane."}, bind_matrix_transfer, kMemoryCost},
    {{"wmma.store", ptx::Kind::Store, "@y?u", "f16 f32 s32", "d sync aligned row col m16n16k16 global shared", "The warp stores a 16x16 matrix from its lanes."}, bind_matrix_transfer, kMemoryCost},
    {{"wmma.mma", ptx::Kind::Compute, "xyyz", "f16 f32 s32", "sync aligned row col m16n16k16", "A tensor core multiplies two 16x16 matrices and adds a third."}, bind_matrix_product, kMatrixProductCost},
};
// clang-format on

}  // namespace

std::array<LaneMatrix, 4> matrices_of(const ptx::Instruction& instruction,
                                      std::span<const LaneValues> operands, unsigned lane) {
  const Type factor = factor_type(instruction);
  const unsigned results = instruction.result_count, each = factor_registers(factor);
  const std::array types{factor, factor, instruction.source_type, instruction.type};
  const std::array firsts{results, results + each, results + 2 * each, 0U};
  const unsigned first_lane = lane / kFragmentLanes * kFragmentLanes;
  std::array<LaneMatrix, 4> matrices;
  for (std::size_t i = 0; i < matrices.size(); ++i) {
    const unsigned bytes = ptx::bytes_of(types[i]);
    for (lane = first_lane; lane < first_lane + kFragmentLanes; ++lane) {
      for (unsigned element = 0; element < kElements; ++element) {
        const auto [row, column] = cell_of(lane, element, i == 1);
        const std::uint64_t word = operands[firsts[i] + element * bytes / 4][lane];
        matrices[i].rows[row][column] = {element_value(word >> (element * bytes % 4 * 8), types[i]), lane};
      }
    }
  }
  return matrices;
}

std::span<const Operation> matrix_operations() { return kMatrixOperations; }

}  // namespace warpwalk
