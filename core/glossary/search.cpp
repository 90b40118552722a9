// Finding a concept by whatever its seeker calls it.
#include <algorithm>

#include "core/base/suggest.h"
#include "core/base/text.h"
#include "core/glossary/glossary.h"

namespace warpwalk {
namespace {

// A score is one of these kinds plus a rank below kKindStep.
constexpr int kKindStep = 100, kExact = 500, kPrefix = 400, kInside = 300, kTypo = 200, kMentioned = 100;
constexpr int kOwnName = 90, kOtherName = 80, kVendorName = 70, kMeaning = 10;
constexpr int kVendorStep = 10;  // Each vendor ranks this far below the one before.

// Lower-case letters and digits, without a plural's ending.
std::string search_key(std::string_view text) {
  std::string key = lower_case(text);
  std::erase_if(key, [](char c) { return is_ascii(c) && !is_letter(c) && !is_digit(c); });
  if (key.size() > 2 && key.ends_with('s') && !key.ends_with("ss")) key.pop_back();
  return key;
}

bool is_remark(std::string_view phrase) {
  constexpr std::string_view kOpenings[] = {"no ", "not ", "on ", "the ", "as ",
                                            "in ", "or ",  "cc ", "from "};
  return is_digit(phrase[0]) || phrase == "Vulkan" || phrase == "WebGPU" ||
         std::ranges::any_of(kOpenings,
                             [&](std::string_view opening) { return phrase.starts_with(opening); });
}

// "compute unit (CU); on RDNA, ..." holds several names.
std::vector<std::string_view> names_in(std::string_view cell) {
  std::vector<std::string_view> names;
  while (!cell.empty()) {
    const std::string_view piece = cell.substr(0, cell.find_first_of(",;:()`")), name = trim(piece);
    if (name.size() > 1 && !is_remark(name)) names.push_back(name);
    cell.remove_prefix(std::min(cell.size(), piece.size() + 1));
  }
  return names;
}

int kind_of_match(const std::string& query, const std::string& key) {
  if (key == query) return kExact;
  if (key.starts_with(query)) return kPrefix;
  if (query.size() >= 3 && contains(key, query)) return kInside;
  const std::size_t allowed = query.size() < 4 ? 0 : query.size() < 8 ? 1 : 2;
  if (key.size() > query.size() + allowed || query.size() > key.size() + allowed) return 0;
  return edit_distance(query, key) <= allowed ? kTypo : 0;
}

}  // namespace

void Glossary::index_names() {
  for (std::size_t index = 0; index < concepts_.size(); ++index) {
    const Concept& entry = concepts_[index];
    names_.push_back({index, search_key(entry.id), "", kOwnName});
    names_.push_back({index, search_key(entry.name), "", kOwnName});
    for (const std::string& name : entry.also)
      names_.push_back({index, search_key(name), "also called " + name, kOtherName});
    int rank = kVendorName;
    for (const TermColumn& column : term_columns()) {
      if (column.text == &Concept::cpu) continue;
      for (const std::string_view name : names_in(entry.*column.text))
        names_.push_back(
            {index, search_key(name), std::string(column.heading) + ": " + std::string(name), rank});
      rank -= kVendorStep;
    }
    for (const FalseFriend& word : false_friends_)
      if (std::ranges::count(word.meanings, entry.id, &FalseFriend::Meaning::id) > 0)
        for (const std::string& spelling : word.words)
          names_.push_back({index, search_key(spelling), "one meaning of " + spelling, kMeaning});
  }
}

const Concept* Glossary::find(std::string_view id) const {
  if (const auto exact = std::ranges::find(concepts_, id, &Concept::id); exact != concepts_.end())
    return &*exact;
  const std::string key = search_key(id);
  const Name* best = nullptr;
  for (const Name& name : names_)
    if (name.key == key && (best == nullptr || name.rank > best->rank)) best = &name;
  return best != nullptr && !key.empty() ? &concepts_[best->entry] : nullptr;
}

const FalseFriend* Glossary::false_friend(std::string_view word) const {
  const std::string key = search_key(word);
  for (const FalseFriend& candidate : false_friends_)
    if (std::ranges::count(candidate.words, key, search_key) > 0) return &candidate;
  return nullptr;
}

std::vector<GlossaryMatch> Glossary::search(std::string_view query) const {
  const std::string key = search_key(query);
  if (key.empty()) return {};
  std::vector<GlossaryMatch> matches;
  const std::string lower = lower_case(query);
  for (const Concept& entry : concepts_) {
    const bool mentioned = key.size() >= 3 && contains(lower_case(entry.definition + " " + entry.cpu), lower);
    matches.push_back({&entry, "", mentioned ? kMentioned : 0});
  }
  for (const Name& name : names_) {
    const int kind = kind_of_match(key, name.key);
    if (kind != 0 && kind + name.rank > matches[name.entry].score)
      matches[name.entry] = {&concepts_[name.entry], name.via, kind + name.rank};
  }
  std::erase_if(matches, [](const GlossaryMatch& match) { return match.score == 0; });
  std::ranges::stable_sort(matches, std::greater{}, &GlossaryMatch::score);
  return matches;
}

std::vector<GlossaryMatch> Glossary::look_up(std::string_view query) const {
  std::vector<GlossaryMatch> matches = search(query);
  const int best = matches.empty() ? 0 : matches.front().score / kKindStep;
  std::erase_if(matches, [best](const GlossaryMatch& match) { return match.score / kKindStep != best; });
  return matches;
}

}  // namespace warpwalk
