// One kernel and the functions that it calls, decoded once and ready to run.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/base/types.h"
#include "core/ptx/type.h"

namespace warpwalk::ptx {

using Pc = std::uint32_t;  // An index into Program::instructions.
inline constexpr Pc kNoPc = ~Pc{0};

// Registers live in three banks of rows, one value for each lane. Literals have rows too, so that an
// instruction reads both alike.
enum class Bank : std::uint8_t {
  Narrow,
  Wide,
  Predicate,
  NarrowLiteral,
  WideLiteral,
  PredicateLiteral,
  Special,
  None
};
inline constexpr unsigned kRegisterBanks = 3;

constexpr Bank bank_for(Type type) {
  return type == Type::Pred ? Bank::Predicate : bytes_of(type) == 8 ? Bank::Wide : Bank::Narrow;
}

// clang-format off
enum class Special : std::uint8_t {
  ThreadX, ThreadY, ThreadZ, BlockSizeX, BlockSizeY, BlockSizeZ, BlockX, BlockY, BlockZ, GridX, GridY, GridZ,
  Lane, LanesEqual, LanesBelow, LanesUpTo, LanesAbove, LanesFrom, Warp, WarpSlots, Multiprocessor, Multiprocessors,
  Clock, Nanoseconds, DynamicSharedBytes, TotalSharedBytes, Zero,
  ClusterX, ClusterY, ClusterZ, ClustersX, ClustersY, ClustersZ, InClusterX, InClusterY, InClusterZ,
  ClusterSizeX, ClusterSizeY, ClusterSizeZ, ClusterRank, ClusterBlocks,
  // The threads that a launch by its number of threads leaves out of this block, and of the grid.
  BlockCutX, BlockCutY, BlockCutZ, GridCutX, GridCutY, GridCutZ,
  Frame,  // A pointer into the running function's part of the stack.
};
// clang-format on

constexpr bool differs_by_lane(Special special) {
  return special <= Special::ThreadZ || (special >= Special::Lane && special <= Special::LanesFrom);
}

struct Operand {
  Bank bank = Bank::None;
  bool negated = false;
  Special special = Special::Zero;
  Type type = Type::None;   // How the instruction reads it.
  std::uint32_t row = 0;    // In its bank. Registers that are never live together share a row.
  std::uint32_t id = 0;     // Indexes Program::register_names.
  std::uint64_t value = 0;  // A literal's bits, or an offset in the frame.

  [[nodiscard]] bool is_register() const { return bank <= Bank::Predicate; }
  [[nodiscard]] bool is_literal() const {
    return bank >= Bank::NarrowLiteral && bank <= Bank::PredicateLiteral;
  }
};

enum class Kind : std::uint8_t {
  Compute,
  Load,
  Store,
  Atomic,
  Texture,
  Exchange,  // Between the lanes of a warp: shuffles, votes, __syncwarp.
  Fence,
  Barrier,
  Library,  // A call that the interpreter serves: printf, or math that writes through a pointer.
  Branch,
  Call,
  Return,
  Exit,
  Marker,  // Says where a source variable or statement is; gone once decoding ends.
};

enum class Unit : std::uint8_t { Int, Fp32, Fp64, Special, LoadStore, Texture, Tensor, Control };
inline constexpr unsigned kUnits = 8;

// The part that an instruction has in work that goes on behind the warp's back.
enum class Async : std::uint8_t {
  None,
  Read,  // A copy, like a product, is decoded as two instructions, of which this fetches the source.
  Write,
  Product,
  Commit,
  Wait,  // For all but the latest few groups.
  WaitForAll,
  Barrier,       // Sets up, arrives at or tests an mbarrier.
  CopiesArrive,  // The thread's copies so far will arrive at one.
  ClusterArrive,
  ClusterWait,
  WarpgroupWait,  // For the other warps to have committed their products.
  ProxyFence,
  Ordered,  // It only has to keep its place.
};
// Each has its own groups, which complete in order.
enum class Queue : std::uint8_t { Copies, BulkCopies, Products };
inline constexpr unsigned kQueues = 3;

// What an opcode's modifiers mean to timing and to the checks, which never read its text.
struct Semantics {
  Async async = Async::None;
  Queue queue = Queue::Copies;
  bool in_block_scope = false, acquires = false, releases = false, is_relaxed = false, is_volatile = false;
  bool skips_l1 = false, is_read_only = false, is_parameter = false;
  bool exchanges = false, compares = false, wraps = false;  // Of an atomic: exch, cas, and inc or dec.
  bool adds = false, divides = false;
  bool only_arrives = false;     // Of a barrier.
  bool ends_on_barrier = false;  // Of a bulk copy.
  bool is_move = false;
  bool loads_matrix = false;       // From shared memory, machine code has an instruction of its own for that.
  bool is_spill = false;           // An access that stands in for a register.
  bool suits_float_lanes = false;  // Integer work that a multiplier can do.

  [[nodiscard]] bool is_strong() const { return is_relaxed || acquires || releases; }
};

// How one opcode is written. core/exec has the table, with each form's meaning beside it.
struct Form {
  std::string_view name;  // The opcode, perhaps with the modifier that selects this form: "mul.wide".
  Kind kind;
  // One letter for each operand; those after '?' may be left out.
  //   results  d of the type, D twice as wide, p predicate, x any width or a vector, w u32, W u64, F f32, G
  //   f64,
  //            | the p of "d|p" if present
  //   sources  a of the type, A twice as wide, s of the second type, q predicate, y any width or a vector,
  //            z any width of the second type, m any integer, e an integer or a predicate, u u32, U u64, f
  //            f32, g f64, @ address, l label, & an address as its base, its offset and any coordinates,
  //            n the same or else any integer
  std::string_view operands;
  std::string_view types, modifiers;  // Those allowed, between spaces.
  std::string_view description;
  Async async = Async::None;
};

// Whether a Form's types or modifiers hold the word. An entry that ends in "::" or "*" stands for every word
// that starts with it.
bool lists(std::string_view allowed, std::string_view word);

struct Instruction {
  const Form* form = nullptr;
  Kind kind = Kind::Compute;
  Type type = Type::None, source_type = Type::None;
  std::uint8_t result_count = 0;
  std::vector<Operand> operands;  // Results, then sources. An address is the first source.
  Operand guard;
  Semantics semantics;
  std::int64_t offset = 0;  // Added to the address.

  Pc target = kNoPc;
  Pc join = kNoPc;            // Where a branch's two sides meet again; kNoPc if only at the function's end.
  bool exits_early = false;   // One side of the branch leaves the function and needs no join ...
  bool target_exits = false;  // ... and it is the taken side.
  // A call's place in Program::calls, a ww.array's in Program::local_arrays, or a marker's variable.
  std::uint32_t table_index = 0;
  // Machine code would not spend an instruction on this: a copy, a parameter, part of an address.
  bool folded = false;
  bool result_unused = false;
  bool uniform = false;  // Every lane is sure to have the same sources; for an access, the same address.
  // Machine code does a short `if` with no jump, by guarding each instruction of it. These belong to one.
  bool predicated = false;
  bool ignores_old_results = false;  // The lanes that its guard leaves out never read them.

  std::string opcode;  // With its modifiers: "ld.global.f32".
  std::string text;    // The operands as written: "%f1, [%rd6]".
  int ptx_line = 0;
  int file = 0;  // Indexes Program::files.
  int line = 0;  // In that file; never 0.

  [[nodiscard]] bool has(std::string_view modifier) const;
  [[nodiscard]] bool is(std::string_view form_name) const {
    return form != nullptr && form->name == form_name;
  }
  [[nodiscard]] bool is_access() const {
    return kind == Kind::Load || kind == Kind::Store || kind == Kind::Atomic;
  }
  [[nodiscard]] bool leaves_function() const { return kind == Kind::Return || kind == Kind::Exit; }
  [[nodiscard]] bool is_guarded() const { return guard.bank != Bank::None; }
  [[nodiscard]] bool keeps_old_results() const { return is_guarded() && !ignores_old_results; }
  [[nodiscard]] unsigned vector_length() const { return has("v2") ? 2 : has("v4") ? 4 : has("v8") ? 8 : 1; }
  [[nodiscard]] std::span<const Operand> results() const { return std::span(operands).first(result_count); }
  [[nodiscard]] std::span<const Operand> sources() const { return std::span(operands).subspan(result_count); }
};

// Visits the registers that an instruction reads, its guard included.
template <class AnyInstruction, class Visit>
void for_each_read(AnyInstruction& instruction, Visit visit) {
  if (instruction.guard.is_register()) visit(instruction.guard);
  for (std::size_t at = instruction.result_count; at < instruction.operands.size(); ++at)
    if (instruction.operands[at].is_register()) visit(instruction.operands[at]);
}

struct Slot {
  std::string name;
  std::uint32_t offset = 0, bytes = 0;
};

struct Function {
  std::string symbol;
  Address address = 0;  // What a pointer to it holds.
  Pc entry = 0, end = 0;
  std::array<std::uint32_t, kRegisterBanks> rows{};
  std::uint32_t frame_bytes = 0;
  std::vector<Slot> results, parameters;  // In the frame; for the kernel, in the launch's parameter bytes.
};

struct CallSite {
  std::uint32_t caller = 0;
  std::optional<std::uint32_t> callee;   // Empty where the first source holds its address.
  std::vector<Slot> results, arguments;  // In the caller's frame.
};

struct SharedVariable {
  std::string symbol;
  std::uint32_t offset = 0, bytes = 0;
  bool is_dynamic = false;
  Address pointer = 0;
};

struct LocalArray {
  std::uint32_t bytes = 0;
  std::uint32_t variable = 0;  // Indexes the compiler's table of source variables.
};

// Before each instruction from `first` up to `end`, the source variable's value is in `place`.
struct VariableRange {
  std::uint32_t variable = 0;
  Pc first = 0, end = 0;
  Operand place;
};

// A point between instructions at which a source statement begins, ends or has a value.
struct StepNote {
  std::uint32_t site = 0;  // Indexes the compiler's table of sites.
  Pc pc = 0;
  bool follows = false;  // It comes just after that instruction, not just before.
  Operand value;
  std::uint32_t places = 0;  // Indexes Program::note_places.
};
using VariablePlaces = std::vector<std::pair<std::uint32_t, Operand>>;  // By source variable.

struct Program {
  std::vector<Instruction> instructions;  // In the order of issue, which an assembled build may have changed.
  std::vector<Function> functions;        // The kernel is first.
  std::vector<CallSite> calls;
  std::vector<std::string> register_names;
  std::array<std::vector<std::uint64_t>, kRegisterBanks> literals;  // One value for each literal row.
  std::vector<SharedVariable> shared;
  std::vector<LocalArray> local_arrays;
  std::vector<VariableRange> variables;
  std::vector<StepNote> notes;  // In the order of the code.
  std::vector<VariablePlaces> note_places;
  std::vector<std::string> files;  // The first is the PTX itself, for instructions with no source line.
  std::uint32_t parameter_bytes = 0, static_shared_bytes = 0;
  std::uint32_t estimated_registers = 0;
  std::uint32_t wanted_registers = 0, spilled_bytes = 0;  // Where it may not have all that it wants.
  std::optional<Dim3> required_block, required_cluster;
  std::uint32_t max_threads = 0;

  [[nodiscard]] Place place_of(Pc pc) const { return {files[instructions[pc].file], instructions[pc].line}; }
  [[nodiscard]] const Function& function_at(Pc pc) const;
  [[nodiscard]] bool reads(Special special) const;
  [[nodiscard]] bool has_async_work() const;
};

}  // namespace warpwalk::ptx
