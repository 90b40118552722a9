// The glossary's contents and its search.
#include "core/glossary/glossary.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "core/glossary/hardware_levels.h"
#include "core/preset/load.h"

namespace warpwalk {
namespace {

TEST(Glossary, EveryEntryIsCompleteAndItsLinksLeadSomewhere) {
  std::set<std::string> ids;
  for (const Concept& entry : glossary().concepts()) EXPECT_TRUE(ids.insert(entry.id).second) << entry.id;
  EXPECT_GE(ids.size(), 110U);
  for (const Concept& entry : glossary().concepts()) {
    SCOPED_TRACE(entry.id);
    for (const TermColumn& column : term_columns()) EXPECT_FALSE((entry.*column.text).empty());
    int sentences = 1;
    for (std::size_t at = 0; (at = entry.definition.find(". ", at + 1)) != std::string::npos;) ++sentences;
    EXPECT_TRUE(sentences == 2 || sentences == 3);
    EXPECT_FALSE(entry.related.empty() || entry.sources.empty());
    for (const std::string& id : entry.related) EXPECT_TRUE(ids.contains(id) && id != entry.id) << id;
  }
  for (const FalseFriend& word : glossary().false_friends())
    for (const auto& meaning : word.meanings)
      EXPECT_TRUE(meaning.id.empty() || ids.contains(meaning.id)) << meaning.id;
}

TEST(Glossary, FindsAnyVendorsWordDespiteCaseAndTypos) {
  const std::pair<const char*, const char*> cases[] = {{"WARP", "warp"},
                                                       {"wavefronts", "warp"},
                                                       {"simd group", "warp"},
                                                       {"wavefornt", "warp"},
                                                       {"LDS", "shared_memory"},
                                                       {"threadgroup", "block"},
                                                       {"__syncthreads", "barrier"},
                                                       {"get_global_id", "global_index"},
                                                       {"coalesing", "coalescing"},
                                                       {"clFinish", "wait_for_queue"},
                                                       {"streaming processor", "alu"},
                                                       {"execution unit", "simd_unit"},
                                                       {"structured memory", "structure"},
                                                       {"atomic memory", "atomic"},
                                                       {"occup", "occupancy"},
                                                       {"SMs", "multiprocessor"}};
  for (const auto& [query, id] : cases) {
    const auto matches = glossary().look_up(query);
    EXPECT_EQ(matches.empty() ? "nothing" : matches.front().entry->id, id) << query;
  }
  for (const char* query : {"xylophone", "", "?!", "日本"})
    EXPECT_TRUE(glossary().search(query).empty()) << query;
  EXPECT_EQ(glossary().find("l2")->id, "l2_cache");
}

TEST(Glossary, ListsEachMeaningOfAnAmbiguousWord) {
  const auto meanings = [](const char* word) {
    std::set<std::string> ids;
    for (const GlossaryMatch& match : glossary().look_up(word)) ids.insert(match.entry->id);
    return ids;
  };
  EXPECT_EQ(meanings("local memory"), (std::set<std::string>{"local_memory", "shared_memory"}));
  EXPECT_EQ(meanings("cores"), (std::set<std::string>{"alu", "matrix_unit", "multiprocessor"}));
  EXPECT_NE(glossary().false_friend("Local"), nullptr);
}

TEST(Glossary, TheLadderCarriesThePresetsCounts) {
  std::vector<std::pair<unsigned, unsigned>> counts;
  for (const HardwareLevel& rung : hardware_levels(load_preset("h100")))
    counts.emplace_back(rung.parts, rung.on_card);
  EXPECT_EQ(counts, (decltype(counts){{1, 16896}, {32, 528}, {4, 132}, {132, 1}}));
}

}  // namespace
}  // namespace warpwalk
