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

// Lower-case letters and digits, without a plural's ending.
std::string search_key(std::string_view text) {
  std::string key = lower_case(text);
  std::erase_if(key, [](char c) { return c > 0 && !(c >= 'a' && c <= 'z') && !(c >= '0' && c <= '9'); });
  if (key.size() > 2 && key.ends_with('s') && !key.ends_with("ss")) key.pop_back();
  return key;
}

// "compute unit (CU); on RDNA, ..." holds several names.
std::vector<std::string_view> names_in(std::string_view cell) {
  std::vector<std::string_view> names;
  while (!cell.empty()) {
    std::string_view name = cell.substr(0, cell.find_first_of(",;:()`"));
    cell.remove_prefix(std::min(cell.size(), name.size() + 1));
    while (name.starts_with(' ')) name.remove_prefix(1);
    while (name.ends_with(' ')) name.remove_suffix(1);
    constexpr std::string_view kRemarks[] = {"no ", "not ", "on ", "the ", "as ",
                                             "in ", "or ",  "cc ", "from "};
    const bool remark =
        std::ranges::any_of(kRemarks, [&](std::string_view start) { return name.starts_with(start); });
    if (name.size() > 1 && !remark && name != "Vulkan" && name != "WebGPU" &&
        !(name[0] >= '0' && name[0] <= '9'))
      names.push_back(name);
  }
  return names;
}

int kind_of_match(const std::string& query, const std::string& key) {
  if (key == query) return kExact;
  if (key.starts_with(query)) return kPrefix;
  if (query.size() >= 3 && key.find(query) != std::string::npos) return kInside;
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
    for (const TermColumn& column : term_columns().first(term_columns().size() - 1)) {
      for (const std::string_view name : names_in(entry.*column.text))
        names_.push_back(
            {index, search_key(name), std::string(column.heading) + ": " + std::string(name), rank});
      rank -= 10;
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
    const bool mentioned =
        key.size() >= 3 && lower_case(entry.definition + " " + entry.cpu).find(lower) != std::string::npos;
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
