// The tensor cores' instructions: wmma at the shape 16x16x16, mma, ldmatrix and stmatrix. PTX has no words
// for AMD's and Apple's, so `mfma` and `simdgroup.mma` are Warpwalk's own.
#include <algorithm>

#include "core/base/text.h"
#include "core/exec/addressing.h"
#include "core/exec/fragments.h"

namespace warpwalk {
namespace {

using ptx::Type;

constexpr unsigned kSide = kFragmentSide;
constexpr std::uint16_t kTurnsOfAProduct = 6;  // Of 16x8x16 halves, as measured on an H100.
using Fragment = std::array<LaneValues, kFragmentElements>;

Fragment read_fragment(const Context& context, std::span<const ptx::Operand> registers, Type type) {
  const unsigned bytes = ptx::bytes_of(type);
  Fragment fragment;
  for (unsigned element = 0; element < kFragmentElements; ++element) {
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
        packed[lane] |= fragment[(word * in_word + part) % kFragmentElements][lane] << (8 * bytes * part);
    context.write(registers[word], packed);
  }
}

// Neighbouring elements of a lane share an access where they are neighbours in memory too.
void transfer_fragment(Context& context, const Step& step, AccessKind kind, Fragment& fragment) {
  const ptx::Instruction& instruction = *step.instruction;
  const MatrixRole role = instruction.has("b") ? MatrixRole::B : MatrixRole::A;  // C and D lie as A does.
  const bool by_rows = instruction.has("row");
  const unsigned run = by_rows != (role == MatrixRole::B) ? 2 : 1, bytes = step.bytes;
  LaneValues bases, strides, pointers;
  read_pointers(context, step, bases);
  strides.fill(kSide);
  if (instruction.operands.size() > 1U + step.count) context.read(instruction.sources().back(), strides);
  for (unsigned first = 0; first < kFragmentElements; first += run) {
    for (const unsigned lane : context.lanes) {
      const auto [row, column] = cell_of(lane, first, role);
      pointers[lane] =
          bases[lane] + bytes * (by_rows ? row * strides[lane] + column : column * strides[lane] + row);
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
        for (unsigned element = 0; element < kFragmentElements; ++element) visit(lane, element);
    };
    std::array<std::array<double, kSide>, kSide> left{}, right{};
    for_each_element([&](unsigned lane, unsigned element) {
      const MatrixCell in_left = cell_of(lane, element, MatrixRole::A),
                       in_right = cell_of(lane, element, MatrixRole::B);
      left[in_left.row][in_left.column] = element_value(a[element][lane], factor);
      right[in_right.row][in_right.column] = element_value(b[element][lane], factor);
    });
    for_each_element([&](unsigned lane, unsigned element) {
      const auto [row, column] = cell_of(lane, element, MatrixRole::D);
      double sum = element_value(sums[element][lane], instruction.source_type);
      for (unsigned k = 0; k < kSide; ++k) sum += left[row][k] * right[k][column];
      sums[element][lane] = element_bits(sum, instruction.type);
    });
  }
  write_fragment(context, instruction.results(), instruction.type, sums);
}

// `count` is the fragment's registers. A stride may follow them.
Handler bind_matrix_transfer(Step& step, const Preset& /*preset*/) {
  const ptx::Instruction& instruction = *step.instruction;
  const bool loads = instruction.kind == ptx::Kind::Load;
  const unsigned registers =
      has_any(instruction, {"a", "b"}) ? factor_registers(instruction.type) : registers_for(instruction.type);
  const std::size_t least = 1 + registers, given = instruction.operands.size();
  step.bytes = ptx::bytes_of(instruction.type);
  step.count = registers;
  step.mode = named_space(instruction);
  if (!instruction.has("shared")) step.cost.slots = 6;  // Four accesses, and their addresses.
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

// --- mma at the shapes m16n8kK, whose layout the PTX manual fixes. `count` is the right factor's registers.

void multiply_small_matrices(Context& context, const Step& step) {
  const ptx::Instruction& instruction = *step.instruction;
  const std::vector<Type> types = types_in(instruction.opcode);
  const std::span<const ptx::Operand> sources = instruction.sources();
  const unsigned bytes = ptx::bytes_of(types[1]), in_word = 4 / bytes, sum_bytes = ptx::bytes_of(types[0]);
  std::array<LaneValues, 10> words;
  for (unsigned at = 0; at < sources.size(); ++at) context.read(sources[at], words[at]);
  const LaneValues *a = words.data(), *b = a + std::size_t{2} * step.count, *c = b + step.count;
  std::array<LaneValues, 4> results{};
  for (const unsigned lane : context.lanes)
    for (unsigned element = 0; element < 4; ++element) {
      const unsigned word = element * sum_bytes / 4, shift = element * sum_bytes % 4 * 8;
      // Four neighbouring lanes hold a row of the left factor, or a column of the right.
      const unsigned row_lanes = lane / 4 * 4;
      const unsigned column_lanes =
          lane / kFragmentLanes * kFragmentLanes + 4 * (2 * (lane % 4) + element % 2);
      double sum = element_value(c[word][lane] >> shift, types[3]);
      for (unsigned k = 0; k < 4 * in_word * step.count; ++k) {
        const unsigned part = k / in_word / 4, holder = k / in_word % 4, down = k % in_word * bytes * 8;
        sum += element_value(a[2 * part + element / 2][row_lanes + holder] >> down, types[1]) *
               element_value(b[part][column_lanes + holder] >> down, types[2]);
      }
      results[word][lane] |= element_bits(sum, types[0]) << shift;
    }
  for (unsigned at = 0; at < instruction.result_count; ++at)
    context.write(instruction.operands[at], results[at]);
}

Handler bind_small_product(Step& step, const Preset& /*preset*/) {
  const ptx::Instruction& instruction = *step.instruction;
  const std::vector<Type> types = types_in(instruction.opcode);
  if (types.size() != 4 || types[0] != types[3] || ptx::bytes_of(types[1]) != ptx::bytes_of(types[2]))
    return nullptr;
  constexpr std::array kFactors = {Type::F16, Type::BF16, Type::TF32, Type::S8, Type::U8};
  if (std::ranges::count(kFactors, types[1]) == 0 || std::ranges::count(kFactors, types[2]) == 0)
    return nullptr;
  const unsigned depth = 4U << which_of(instruction, {"m16n8k4", "m16n8k8", "m16n8k16", "m16n8k32"});
  const unsigned sums = ptx::bytes_of(instruction.type);
  step.count = depth * ptx::bytes_of(types[1]) / 16;
  step.cost.turns = kTurnsOfAProduct * step.count / 2;
  step.cost.chain = 2 + 2 * step.count;
  step.cost.float_operations = ptx::is_float(instruction.type) ? 2 * 4 * depth : 0;
  const bool fits = contains(instruction.opcode, ".row.col") && (step.count == 1 || step.count == 2) &&
                    instruction.result_count == sums &&
                    instruction.sources().size() == 3U * step.count + sums;
  return fits ? multiply_small_matrices : nullptr;
}

// --- mfma and simdgroup.mma. Their sums are made term by term, in floats.

void multiply_square_matrices(Context& context, const Step& step) {
  const ptx::Instruction& instruction = *step.instruction;
  std::array<LaneValues, 12> words{};
  for (unsigned at = instruction.result_count; at < instruction.operands.size(); ++at)
    context.read(instruction.operands[at], words[at]);
  const unsigned lanes = lanes_of_product(instruction);
  for (unsigned first = 0; first + lanes <= context.width; first += lanes) {
    const auto [a, b, c, d] = matrices_of(instruction, words, first);
    for (unsigned row = 0; row < d.rows; ++row)
      for (unsigned column = 0; column < d.columns; ++column) {
        double sum = c.at({row, column}).value;
        for (unsigned k = 0; k < a.columns; ++k)
          sum = static_cast<float>(sum + a.at({row, k}).value * b.at({k, column}).value);
        const LaneMatrix::Element& result = d.at({row, column});
        words[result.operand][result.lane] = element_bits(sum, Type::F32);
      }
  }
  for (unsigned at = 0; at < instruction.result_count; ++at)
    context.write(instruction.operands[at], words[at]);
}

// An MI300X's matrix core takes 32 cycles for 16x16x4 floats, and 16 for 16x16x16 halves.
Handler bind_mfma(Step& step, const Preset& /*preset*/) {
  const ptx::Instruction& instruction = *step.instruction;
  const bool of_halves = instruction.source_type == Type::F16;
  step.cost.float_operations = of_halves ? 128 : 32;
  step.cost.turns = of_halves ? 8 : 16;
  step.cost.chain = of_halves ? 4 : 8;
  const bool fits = (of_halves || instruction.source_type == Type::F32) &&
                    instruction.has(of_halves ? "m16n16k16" : "m16n16k4") && instruction.result_count == 4 &&
                    instruction.sources().size() == (of_halves ? 8U : 6U);
  return fits ? multiply_square_matrices : nullptr;
}

Handler bind_simdgroup_product(Step& step, const Preset& /*preset*/) {
  const ptx::Instruction& instruction = *step.instruction;
  const bool fits = instruction.source_type == Type::F32 && instruction.result_count == 2 &&
                    instruction.sources().size() == 6;
  return fits ? multiply_square_matrices : nullptr;
}

// --- ldmatrix and stmatrix move `count` 8x8 matrices of 16-bit elements. Each of the first lanes names a
// row, and each lane holds two elements of every matrix.

template <AccessKind kind>
void transfer_rows(Context& context, const Step& step) {
  const ptx::Instruction& instruction = *step.instruction;
  const bool transposes = instruction.has("trans");
  const std::span<const ptx::Operand> registers =
      kind == AccessKind::Load ? instruction.results() : instruction.sources().subspan(1);
  LaneValues pointers;
  read_pointers(context, step, pointers);
  const LaneMask all = context.lanes;
  LaneMask naming;
  for (const unsigned lane : all)
    if (lane % kFragmentLanes < 8U * step.count) naming |= LaneMask::only(lane);
  std::array<LaneValues, 4> words{};
  for (unsigned at = 0; at < step.count && kind == AccessKind::Store; ++at)
    context.read(registers[at], words[at]);
  context.lanes = naming;
  access_memory(context, step, pointers, {kind, 16}, [&](const LaneGroup& group) {
    for (const unsigned lane : group.lanes)
      for (unsigned at = 0; at < 8; ++at) {
        const unsigned row = transposes ? at : lane % 8, column = transposes ? lane % 8 : at;
        std::uint64_t& word =
            words[lane % kFragmentLanes / 8][lane / kFragmentLanes * kFragmentLanes + 4 * row + column / 2];
        if (kind == AccessKind::Load)
          word |= group.get(lane, 2 * at, 2) << (column % 2 * 16);
        else
          group.put(lane, 2 * at, 2, word >> (column % 2 * 16));
      }
  });
  context.lanes = all;
  for (unsigned at = 0; at < step.count && kind == AccessKind::Load; ++at)
    context.write(registers[at], words[at]);
}

Handler bind_row_transfer(Step& step, const Preset& /*preset*/) {
  const ptx::Instruction& instruction = *step.instruction;
  step.count = 1U << which_of(instruction, {"x1", "x2", "x4"});
  step.mode = named_space(instruction);
  if (step.count > 4 || instruction.operands.size() != step.count + 1U) return nullptr;
  return instruction.kind == ptx::Kind::Load ? transfer_rows<AccessKind::Load>
                                             : transfer_rows<AccessKind::Store>;
}

// Two machine instructions of 16x8x16, and a multiplication and an addition for each of 16 terms.
constexpr Cost kMatrixProductCost{ptx::Unit::Tensor, 2, 7, 0, 2U * kFragmentElements* kSide,
                                  kTurnsOfAProduct};

constexpr Operation kMatrixOperations[] = {
    {{"wmma.load", ptx::Kind::Load, "x@?u", "f16 bf16 s8 u8 f32 s32",
      "a b c sync aligned row col m16n16k16 global shared",
      "The warp loads a 16x16 matrix, a few elements to each lane."},
     bind_matrix_transfer,
     kMemoryCost},
    {{"wmma.store", ptx::Kind::Store, "@y?u", "f16 f32 s32", "d sync aligned row col m16n16k16 global shared",
      "The warp stores a 16x16 matrix from its lanes."},
     bind_matrix_transfer,
     kMemoryCost},
    {{"wmma.mma", ptx::Kind::Compute, "xyyz", "f16 f32 s32", "sync aligned row col m16n16k16",
      "A tensor core multiplies two 16x16 matrices and adds a third."},
     bind_matrix_product,
     kMatrixProductCost},
    {{"mma", ptx::Kind::Compute, "xyyz", "f16 f32 s32",
      "sync aligned row col m16n8k4 m16n8k8 m16n8k16 m16n8k32",
      "A tensor core multiplies two small matrices and adds a third, of 16x8."},
     bind_small_product,
     {ptx::Unit::Tensor}},
    {{"mfma", ptx::Kind::Compute, "xyyz", "f32", "m16n16k4 m16n16k16",
      "A matrix core multiplies two matrices that 64 lanes hold, and adds a third, of 16x16."},
     bind_mfma,
     {ptx::Unit::Tensor}},
    {{"simdgroup.mma", ptx::Kind::Compute, "xyyz", "f32", "m8n8k8",
      "The lanes multiply two 8x8 matrices and add a third, on their ordinary units."},
     bind_simdgroup_product,
     {ptx::Unit::Fp32, 1, 4, 0, 32, 16}},
    {{"ldmatrix", ptx::Kind::Load, "x@", "b16", "sync aligned m8n8 x1 x2 x4 trans shared shared::cta",
      "The warp loads 8x8 matrices from shared memory, in the layout that a tensor core wants."},
     bind_row_transfer,
     kMemoryCost},
    {{"stmatrix", ptx::Kind::Store, "@y", "b16", "sync aligned m8n8 x1 x2 x4 trans shared shared::cta",
      "The warp stores 8x8 matrices from its lanes to shared memory."},
     bind_row_transfer,
     kMemoryCost},
};

}  // namespace

std::span<const Operation> matrix_operations() { return kMatrixOperations; }

}  // namespace warpwalk
