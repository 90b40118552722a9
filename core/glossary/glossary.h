// One glossary across vendors, read from assets/glossary. Its text names vendors' words, so it never goes
// through the Terms switch.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/glossary/terms.h"

namespace warpwalk {

// Where "Show me" goes.
struct Sighting {
  std::string example, view;
  std::string preset;  // Empty for the example's own.
  std::string part;    // What to point at: the id of a concept that the view explains, or one of its regions.
  std::string step = "access";  // The example is run for `steps` of these: "access", "line" or "barrier".
  std::uint32_t steps = 1;
};

struct Concept {
  std::string id;    // "shared_memory"
  std::string name;  // Belongs to no vendor, where that is possible.
  std::string section;
  std::string nvidia, amd, apple, opencl, vulkan;  // The term, or an honest "no equivalent".
  std::string cpu;                                 // The nearest thing on a CPU.
  std::string definition;
  std::vector<std::string> also;     // Older and informal names.
  std::vector<std::string> related;  // Ids.
  std::vector<std::string> sources;
  std::optional<Sighting> show;  // None where the stage does not draw it.
};

struct TermColumn {
  std::string_view key, heading;
  std::string Concept::* text;
};
// The vendors' columns and the CPU's, in the order in which cards and tables show them.
std::span<const TermColumn> term_columns();

// The first of the names in a vendor's column, without its remarks.
std::string first_name(std::string_view term);

// A word that means different things to different people.
struct FalseFriend {
  struct Meaning {
    std::string text;
    std::string id;  // Of its concept, if it has one.
  };
  std::vector<std::string> words;
  std::vector<Meaning> meanings;
  std::string advice;
};

struct GlossaryMatch {
  const Concept* entry = nullptr;
  std::string via;  // "OpenCL: local memory", where that is how it was found.
  int score = 0;
};

class Glossary {
 public:
  explicit Glossary(const std::string& folder);  // Throws InputError.

  [[nodiscard]] const std::vector<Concept>& concepts() const { return concepts_; }
  [[nodiscard]] const std::vector<FalseFriend>& false_friends() const { return false_friends_; }
  // By id, or else by any exact name, NVIDIA's first: "sm", "l2", "shared memory". Null if there is none.
  [[nodiscard]] const Concept* find(std::string_view id) const;
  [[nodiscard]] const FalseFriend* false_friend(std::string_view word) const;

  // Everything that fits, best first. Forgives case, plurals and typos, and takes any vendor's word.
  [[nodiscard]] std::vector<GlossaryMatch> search(std::string_view query) const;
  // Only the matches of the best kind: each meaning of an exact word, or else the near ones.
  [[nodiscard]] std::vector<GlossaryMatch> look_up(std::string_view query) const;

 private:
  struct Name {
    std::size_t entry;
    std::string key, via;
    int rank;  // Breaks ties: a concept's own name comes before a vendor's.
  };
  void index_names();

  std::vector<Concept> concepts_;
  std::vector<FalseFriend> false_friends_;
  std::vector<Name> names_;
};

// The one that comes with Warpwalk, read on first use.
const Glossary& glossary();

}  // namespace warpwalk
