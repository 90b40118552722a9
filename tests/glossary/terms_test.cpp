// The Terms switch.
#include "core/glossary/terms.h"

#include <gtest/gtest.h>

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

}  // namespace
}  // namespace warpwalk
