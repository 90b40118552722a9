// Keeps plain values in little memory, where they repeat as registers do from warp to warp.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

namespace warpwalk {

template <class T>
concept Plain = std::is_trivially_copyable_v<T>;

// Each piece of 128 bytes is stored as its first word and a shape: how the other words differ from that.
// Equal shapes are kept once, so a row that is uniform, affine or like another takes 12 bytes.
struct Packed {
  using Shape = std::array<std::uint64_t, 16>;

  std::vector<std::uint32_t> lengths;  // Of each vector, in elements.
  std::vector<std::uint64_t> first_words;
  std::vector<std::uint32_t> shape_numbers;
  std::vector<Shape> shapes;

  [[nodiscard]] std::uint64_t bytes_held() const;
};

class Packing {
 public:
  template <Plain T>
  void add(const T& value) {
    T copy = value;
    clear_padding(copy);
    add_bytes(std::as_bytes(std::span(&copy, 1)));
  }
  template <Plain T>
  void add_all(const std::vector<T>& values) {
    packed_.lengths.push_back(values.size());
    if constexpr (std::has_unique_object_representations_v<T>) {
      add_bytes(std::as_bytes(std::span(values)));
    } else {
      std::vector<T> copies = values;
      for (T& copy : copies) clear_padding(copy);
      add_bytes(std::as_bytes(std::span(copies)));
    }
  }
  Packed finish();

 private:
  struct Known {
    std::uint32_t hash = 0, number = ~0U;
  };

  // Stray bytes between members would keep equal values from sharing a shape. Only GCC can find them.
  template <Plain T>
  static void clear_padding([[maybe_unused]] T& value) {
#if __has_builtin(__builtin_clear_padding)
    __builtin_clear_padding(&value);
#endif
  }

  void add_bytes(std::span<const std::byte> bytes);
  std::uint32_t number_of(const Packed::Shape& shape);

  Packed packed_;
  std::vector<Known> known_;  // The latest shape of each hash. Forgetting one only costs a second copy.
};

class Unpacking {
 public:
  explicit Unpacking(const Packed& packed) : packed_(packed) {}

  // Values come back in the order in which they were added.
  template <Plain T>
  void get(T& value) {
    T whole;  // `value` may be a base class, whose padding is not its own.
    fill(std::as_writable_bytes(std::span(&whole, 1)));
    value = whole;
  }
  template <Plain T>
  void get_all(std::vector<T>& values) {
    values.resize(packed_.lengths[vectors_++]);
    fill(std::as_writable_bytes(std::span(values)));
  }

 private:
  void fill(std::span<std::byte> bytes);

  const Packed& packed_;
  std::size_t vectors_ = 0, pieces_ = 0;
};

}  // namespace warpwalk
