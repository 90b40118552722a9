// The Terms switch, the glossary's contents and its search.
#include "core/glossary/glossary.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "core/preset/fields.h"
#include "core/preset/load.h"

namespace warpwalk {
namespace {

using enum Vocabulary;

TEST(Terms, KeepsPluralsCapitalsAndArticlesRight) {
  const struct {
    const char *nvidia, *amd, *apple, *opencl;
  } cases[] = {
      {"Warps of a block", "Wavefronts of a workgroup", "SIMD-groups of a threadgroup",
       "Sub-groups of a work-group"},
      {"An SM holds 2 thread blocks.", "A CU holds 2 workgroups.", "A GPU core holds 2 threadgroups.",
       "A CU holds 2 work-groups."},
      {"4 SMs, a warp's threads", "4 CUs, a wavefront's work-items", "4 GPU cores, a SIMD-group's threads",
       "4 CUs, a sub-group's work-items"},
      {"A shared-memory load in a grid", "An LDS load in a grid", "A threadgroup-memory load in a grid",
       "A local-memory load in an NDRange"},
      {"Shared memory, not local memory", "LDS, not scratch memory", "Threadgroup memory, not stack memory",
       "Local memory, not private memory"},
      {"a CUDA core (half-warp)", "a stream processor (half-wavefront)", "an ALU (half-SIMD-group)",
       "a processing element (half-sub-group)"},
      {"WARPS/BLOCK", "WAVEFRONTS/WORKGROUP", "SIMD-GROUPS/THREADGROUP", "SUB-GROUPS/WORK-GROUP"},
      {"Shared", "LDS", "Threadgroup", "Local"},
      {"Multiprocessor", "Compute unit", "GPU core", "Compute unit"},
      {"\x1b[1mwarp\x1b[0m `warp`", "\x1b[1mwavefront\x1b[0m `warp`", "\x1b[1mSIMD-group\x1b[0m `warp`",
       "\x1b[1msub-group\x1b[0m `warp`"},
  };
  for (const auto& c : cases) {
    EXPECT_EQ(rewrite(c.nvidia, Nvidia), c.nvidia);
    EXPECT_EQ(rewrite(c.nvidia, Amd), c.amd);
    EXPECT_EQ(rewrite(c.nvidia, Apple), c.apple);
    EXPECT_EQ(rewrite(c.nvidia, OpenCl), c.opencl);
  }
}

TEST(Terms, LeavesCodeNamesAndEverydayWordsAlone) {
  for (const char* text :
       {"Warpwalk", "`a warp` and `block`", "warp.cu:3", "(kernels/warp.cu)", "warp_size", "use --block",
        "%warpid", "undeclared 'block'", "small smooth blocked", "a CPU thread", "the copy blocks the host",
        "shared by all", "one ` tick", "größe → µs", ""})
    for (const Vocabulary vocabulary : kVocabularies) EXPECT_EQ(rewrite(text, vocabulary), text);
}

TEST(Terms, FollowThePresetUnlessPinned) {
  EXPECT_EQ(vocabulary_for(load_preset("m1")), Apple);
  EXPECT_EQ(vocabulary_for(load_preset("m1"), OpenCl), OpenCl);
  EXPECT_EQ(rewrite("an SM", vocabulary_for(load_preset("hd7970"))), "a CU");
  EXPECT_EQ(rewrite("an SM", vocabulary_for(load_preset("rx6900xt"), Amd)), "a WGP");
}

TEST(Terms, ReachEveryPresetFieldsLabel) {
  for (const Field& field : preset_fields()) {
    const std::string label = rewrite(field.label, Apple);
    for (const char* word : {"warp", "Warp", "SM"}) EXPECT_EQ(label.find(word), std::string::npos) << label;
  }
}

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
  for (const Rung& rung : ladder(load_preset("h100"))) counts.emplace_back(rung.parts, rung.on_card);
  EXPECT_EQ(counts, (decltype(counts){{1, 16896}, {32, 528}, {4, 132}, {132, 1}}));
}

}  // namespace
}  // namespace warpwalk
