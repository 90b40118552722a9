// Turns a function of one lane's values into a handler for a whole warp.
#pragma once

#include <bit>
#include <cmath>
#include <type_traits>
#include <utility>

#include "core/exec/context.h"
#include "core/exec/operations.h"

// Before a loop in which a source may be the result's own row, but no lane reads another's value.
#if defined(__clang__)
#define WARPWALK_LANES_APART
#else
#define WARPWALK_LANES_APART _Pragma("GCC ivdep")
#endif

namespace warpwalk {

inline constexpr unsigned kChunk = 32;  // Lanes computed at once; a 64-wide warp takes two turns.
// As wide as the values that they choose among, so that vector code need not change its width.
template <class Bits>
inline constexpr std::array<Bits, kChunk> kLaneBit = [] {
  std::array<Bits, kChunk> bits{};
  for (unsigned lane = 0; lane < kChunk; ++lane) bits[lane] = 1U << lane;
  return bits;
}();

// What a register row holds for each lane.
template <class T>
using Stored = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;

template <class T>
[[gnu::always_inline]] inline T from_bits(std::uint64_t bits) {
  if constexpr (std::is_floating_point_v<T>)
    return std::bit_cast<T>(static_cast<Stored<T>>(bits));
  else
    return static_cast<T>(bits);
}

// NVIDIA's single-precision arithmetic has one NaN, which also keeps results the same on every host.
template <class T>
[[gnu::always_inline]] inline Stored<T> to_bits(T value) {
  if constexpr (std::is_same_v<T, float>)
    return std::isnan(value) ? 0x7fffffffU : std::bit_cast<std::uint32_t>(value);
  else if constexpr (std::is_same_v<T, double>)
    return std::bit_cast<std::uint64_t>(value);
  else
    return static_cast<Stored<T>>(value);
}

// The value of the low `bytes` bytes.
constexpr std::uint64_t extend(std::uint64_t bits, unsigned bytes, bool is_signed) {
  const unsigned spare = 64 - 8 * bytes;
  return is_signed ? static_cast<std::uint64_t>(static_cast<std::int64_t>(bits << spare) >> spare)
                   : bits << spare >> spare;
}

// The same code twice: once for any processor, and once with the vector instructions of those since 2013.
#if defined(__x86_64__)
template <Handler handler>
[[gnu::flatten, gnu::target("avx2,fma,bmi,bmi2,popcnt")]] void with_wide_vectors(Context& context,
                                                                                 const Step& step) {
  handler(context, step);
}
template <Handler handler>
Handler fastest() {
  const bool able =
      __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2");
  return able ? with_wide_vectors<handler> : handler;
}
#else
template <Handler handler>
Handler fastest() {
  return handler;
}
#endif

// One chunk of an operand. A `bool` is a predicate.
template <class T>
struct Column {
  const Stored<T>* values;
  Column(const Context& context, const Step& step, unsigned operand, unsigned first)
      : values(context.row<Stored<T>>(step.rows[operand]) + first) {}
  T operator[](unsigned lane) const { return from_bits<T>(values[lane]); }
};
template <>
struct Column<bool> {
  std::uint32_t bits;
  Column(const Context& context, const Step& step, unsigned operand, unsigned first)
      : bits((*context.row<std::uint64_t>(step.rows[operand]) >> first) ^
             (step.instruction->operands[operand].negated ? ~0U : 0U)) {}
  bool operator[](unsigned lane) const { return (bits & kLaneBit<std::uint32_t>[lane]) != 0; }
};

// A source that is known to be the same in every lane.
struct Literal {
  std::uint32_t value;
};
template <>
struct Column<Literal> {
  Literal literal;
  Column(const Context& context, const Step& step, unsigned operand, unsigned /*first*/)
      : literal{*context.row<std::uint32_t>(step.rows[operand])} {}
  Literal operator[](unsigned /*lane*/) const { return literal; }
};

template <auto function>
struct Lanewise;

template <class Result, class... Sources, Result (*function)(Sources...)>
struct Lanewise<function> {
  // Computes idle lanes too and then drops them, which lets the compiler use vector instructions.
  static void all_lanes(Context& context, const Step& step) {
    for (unsigned first = 0; first < context.row_lanes; first += kChunk)
      chunk(context, step, first, std::index_sequence_for<Sources...>{});
  }

  // For functions that are slow, or that may not be given any values whatever.
  static void active_lanes(Context& context, const Step& step) {
    each(context, step, std::index_sequence_for<Sources...>{});
  }

 private:
  template <std::size_t... index>
  static void chunk(Context& context, const Step& step, unsigned first,
                    std::index_sequence<index...> /*sources*/) {
    const unsigned skip = std::is_same_v<Result, bool> ? step.instruction->result_count : 1;
    const auto active = static_cast<std::uint32_t>(context.lanes.bits >> first);
    [&](const Column<Sources>... columns) {
      if constexpr (std::is_same_v<Result, bool>) {
        using Bits = std::common_type_t<Stored<Sources>...>;
        Bits set = 0;
        for (unsigned lane = 0; lane < kChunk; ++lane)
          set |= kLaneBit<Bits>[lane] & -Bits{function(columns[lane]...)};
        std::uint64_t& bits = *context.row<std::uint64_t>(step.rows[0]);
        bits = (bits & ~(std::uint64_t{active} << first)) | std::uint64_t{set & active} << first;
      } else {
        using Bits = Stored<Result>;
        Bits* target = context.row<Bits>(step.rows[0]) + first;
        if (active == ~0U) {
          WARPWALK_LANES_APART
          for (unsigned lane = 0; lane < kChunk; ++lane) target[lane] = to_bits(function(columns[lane]...));
          return;
        }
        WARPWALK_LANES_APART
        for (unsigned lane = 0; lane < kChunk; ++lane) {
          const Bits chosen = -Bits{(active & kLaneBit<Bits>[lane]) != 0};
          target[lane] = (to_bits(function(columns[lane]...)) & chosen) | (target[lane] & ~chosen);
        }
      }
    }(Column<Sources>(context, step, skip + index, first)...);
  }

  template <std::size_t... index>
  static void each(Context& context, const Step& step, std::index_sequence<index...> /*sources*/) {
    Stored<Result>* target = context.row<Stored<Result>>(step.rows[0]);
    for (const unsigned lane : context.lanes)
      target[lane] =
          to_bits(function(from_bits<Sources>(context.row<Stored<Sources>>(step.rows[1 + index])[lane])...));
  }
};

// For binders that take the choice between the next two as a parameter.
enum class Loop : std::uint8_t { Vectorised, ActiveLanes };

template <auto function>
Handler vectorised() {
  return fastest<Lanewise<function>::all_lanes>();
}

template <auto function>
Handler lane_by_lane() {
  return Lanewise<function>::active_lanes;
}

template <class To, class From>
To cast(From value) {
  return static_cast<To>(value);
}

// Whether the operand's type is exactly as wide as its row's values, as `cast` needs.
inline bool fills_its_row(const ptx::Operand& operand) {
  const unsigned bytes = ptx::bytes_of(operand.type);
  return operand.bank < ptx::Bank::Special &&
         bytes == (static_cast<unsigned>(operand.bank) % ptx::kRegisterBanks == 0 ? 4 : 8);
}

}  // namespace warpwalk
