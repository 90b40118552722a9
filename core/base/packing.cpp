#include "core/base/packing.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace warpwalk {
namespace {

constexpr std::size_t kPieceBytes = sizeof(Packed::Shape);

// A whole piece has a size that the compiler knows, which is several times quicker.
void copy_piece(void* to, const void* from, std::size_t bytes_left) {
  if (bytes_left >= kPieceBytes)
    std::memcpy(to, from, kPieceBytes);
  else
    std::memcpy(to, from, bytes_left);
}

bool are_equal(const Packed::Shape& a, const Packed::Shape& b) {
  std::uint64_t differences = 0;
  for (std::size_t at = 0; at < a.size(); ++at) differences |= a[at] ^ b[at];
  return differences == 0;
}

std::uint32_t hash_of(const Packed::Shape& shape) {
  std::uint64_t sum = 0;
#pragma GCC unroll 16
  for (std::size_t at = 0; at < shape.size(); ++at) sum += std::rotl(shape[at], static_cast<int>(7 * at));
  return (sum ^ sum >> 32) * 0x9E3779B97F4A7C15ULL >> 32;
}

}  // namespace

std::uint64_t Packed::bytes_held() const {
  return std::span(lengths).size_bytes() + std::span(first_words).size_bytes() +
         std::span(shape_numbers).size_bytes() + std::span(shapes).size_bytes();
}

void Packing::add_bytes(std::span<const std::byte> bytes) {
  for (std::size_t at = 0; at < bytes.size(); at += kPieceBytes) {
    Packed::Shape shape;
    if (bytes.size() - at < kPieceBytes) shape = {};
    copy_piece(shape.data(), bytes.data() + at, bytes.size() - at);
    const std::uint64_t first = shape[0];
    for (std::uint64_t& word : shape) word -= first;
    packed_.first_words.push_back(first);
    packed_.shape_numbers.push_back(number_of(shape));
  }
}

std::uint32_t Packing::number_of(const Packed::Shape& shape) {
  constexpr std::size_t kFewestKnown = 1 << 8, kMostKnown = 1 << 16;
  std::vector<Packed::Shape>& shapes = packed_.shapes;
  // A small run should not pay for a large table.
  if (shapes.size() >= known_.size() / 2 && known_.size() < kMostKnown)
    known_.assign(known_.empty() ? kFewestKnown : 16 * known_.size(), {});
  const std::uint32_t hash = hash_of(shape);
  Known& known = known_[hash & (known_.size() - 1)];
  if (known.hash != hash || known.number >= shapes.size() || !are_equal(shapes[known.number], shape)) {
    known = {hash, static_cast<std::uint32_t>(shapes.size())};
    shapes.push_back(shape);
  }
  return known.number;
}

Packed Packing::finish() {
  packed_.lengths.shrink_to_fit();
  packed_.first_words.shrink_to_fit();
  packed_.shape_numbers.shrink_to_fit();
  packed_.shapes.shrink_to_fit();
  return std::move(packed_);
}

void Unpacking::fill(std::span<std::byte> bytes) {
  for (std::size_t at = 0; at < bytes.size(); at += kPieceBytes, ++pieces_) {
    Packed::Shape piece = packed_.shapes[packed_.shape_numbers[pieces_]];
    const std::uint64_t first = packed_.first_words[pieces_];
    for (std::uint64_t& word : piece) word += first;
    copy_piece(bytes.data() + at, piece.data(), bytes.size() - at);
  }
}

}  // namespace warpwalk
