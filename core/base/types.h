// The small values that every layer speaks in.
#pragma once

#include <bit>
#include <cstdint>

namespace warpwalk {

using Cycle = std::uint64_t;
using Address = std::uint64_t;

inline constexpr Cycle kNever = ~Cycle{0};
inline constexpr unsigned kMaxLanes = 64;

// A set of a warp's lanes. A range-for visits the lane numbers, ascending.
struct LaneMask {
  std::uint64_t bits = 0;

  static constexpr LaneMask first(unsigned lanes) {
    return {lanes >= kMaxLanes ? ~0ULL : (1ULL << lanes) - 1};
  }
  static constexpr LaneMask only(unsigned lane) { return {1ULL << lane}; }

  [[nodiscard]] constexpr bool has(unsigned lane) const { return (bits >> lane & 1) != 0; }
  [[nodiscard]] constexpr bool any() const { return bits != 0; }
  [[nodiscard]] constexpr bool none() const { return bits == 0; }
  [[nodiscard]] constexpr unsigned count() const {
    return bits == first(32).bits ? 32 : std::popcount(bits);  // Portable x86 code has no instruction for it.
  }
  [[nodiscard]] constexpr unsigned lowest() const { return std::countr_zero(bits); }

  constexpr bool operator==(const LaneMask&) const = default;
  constexpr LaneMask operator&(LaneMask other) const { return {bits & other.bits}; }
  constexpr LaneMask operator|(LaneMask other) const { return {bits | other.bits}; }
  constexpr LaneMask operator-(LaneMask other) const { return {bits & ~other.bits}; }
  constexpr LaneMask& operator&=(LaneMask other) { return *this = *this & other; }
  constexpr LaneMask& operator|=(LaneMask other) { return *this = *this | other; }
  constexpr LaneMask& operator-=(LaneMask other) { return *this = *this - other; }

  struct Iterator {
    std::uint64_t rest;
    constexpr unsigned operator*() const { return std::countr_zero(rest); }
    constexpr void operator++() { rest &= rest - 1; }
    constexpr bool operator==(const Iterator&) const = default;
  };
  [[nodiscard]] constexpr Iterator begin() const { return {bits}; }
  [[nodiscard]] static constexpr Iterator end() { return {0}; }

  // Like a range-for, but a whole warp of 32 gets a loop that the compiler can unroll and vectorise.
  template <class Visit>
  constexpr void for_each(Visit visit) const {
    if (bits == first(32).bits) {
#pragma GCC unroll 8
      for (unsigned lane = 0; lane < 32; ++lane) visit(lane);
    } else {
      for (const unsigned lane : *this) visit(lane);
    }
  }
};

struct Dim3 {
  std::uint32_t x = 1, y = 1, z = 1;

  [[nodiscard]] constexpr std::uint64_t volume() const { return std::uint64_t{x} * y * z; }
  // The position of the index-th element, where x varies fastest.
  [[nodiscard]] constexpr Dim3 position_of(std::uint64_t index) const {
    return {static_cast<std::uint32_t>(index % x), static_cast<std::uint32_t>(index / x % y),
            static_cast<std::uint32_t>(index / x / y)};
  }
  constexpr bool operator==(const Dim3&) const = default;
};

enum class Space : std::uint8_t { Global, Shared, Local, Constant, Texture };
enum class AccessKind : std::uint8_t { Load, Store, Atomic };

constexpr std::uint64_t divide_up(std::uint64_t value, std::uint64_t unit) {
  return (value + unit - 1) / unit;
}
constexpr std::uint64_t round_up(std::uint64_t value, std::uint64_t unit) {
  return divide_up(value, unit) * unit;
}

}  // namespace warpwalk
