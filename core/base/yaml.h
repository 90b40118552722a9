// A read-only YAML tree whose every node knows its place, with getters that explain what is wrong.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/number.h"

namespace warpwalk::yaml {

struct Document;
struct Entry;

// A cheap handle that keeps its document alive. Each getter throws InputError, naming the field and its line,
// where the node is of another kind or out of range.
class Node {
 public:
  Node(std::shared_ptr<const Document> document, std::uint32_t index, std::string field);

  [[nodiscard]] bool is_null() const;
  [[nodiscard]] bool is_scalar() const;
  [[nodiscard]] bool is_number() const;
  [[nodiscard]] bool is_list() const;
  [[nodiscard]] bool is_map() const;
  [[nodiscard]] Place place() const;
  [[nodiscard]] const std::string& field() const { return field_; }  // "memory.l1.bytes", "grid[1]"

  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] int first_line_of_text() const;
  [[nodiscard]] bool boolean() const;  // Also yes, no, on and off.
  [[nodiscard]] Number number() const;
  [[nodiscard]] std::uint64_t whole(std::uint64_t least = 0, std::uint64_t most = ~0ULL) const;
  [[nodiscard]] std::uint32_t whole32(std::uint32_t least = 0, std::uint32_t most = ~0U) const;
  [[nodiscard]] double real(double least = std::numeric_limits<double>::lowest(),
                            double most = std::numeric_limits<double>::max()) const;
  // The position of this word among `words`, in any letter case.
  [[nodiscard]] std::size_t choice(const std::vector<std::string>& words) const;

  [[nodiscard]] std::vector<Node> items() const;
  [[nodiscard]] std::vector<Node> one_or_more() const;  // A list's items, or else this node alone.

  // In the file's order. An empty value counts as an empty mapping.
  [[nodiscard]] std::vector<Entry> entries() const;
  // Keys match in any letter case.
  [[nodiscard]] std::optional<Node> find(std::string_view key) const;
  [[nodiscard]] Node at(std::string_view key) const;
  // Refuses every other key, with "did you mean".
  void allow_keys(const std::vector<std::string>& keys) const;

  // Throws InputError at this node: "`field` <predicate>", as in fail("must be a power of two").
  [[noreturn]] void fail(const std::string& predicate) const;

 private:
  [[noreturn]] void fail_expecting(const std::string& wanted) const;
  [[nodiscard]] Node child(std::uint32_t index, const std::string& key) const;

  std::shared_ptr<const Document> document_;
  std::uint32_t index_;
  std::string field_;
};

struct Entry {
  std::string key;  // As written.
  Place place;      // Of the key.
  Node value;
};

// One document; aliases and `<<` merges are followed, repeated keys refused. `file` names it in messages.
Node parse(std::string_view text, const std::string& file, const Limits& limits = {});
Node load(const std::string& file, const Limits& limits = {});

// Refuses a `format:` newer than `newest`; the key is optional.
void check_format(const Node& root, std::uint64_t newest = 1);

// Text as a scalar that reads back as the same text, in block or flow style; quoted only where it must be.
std::string quote(std::string_view text);

}  // namespace warpwalk::yaml
