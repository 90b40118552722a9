// Symbols back to the names that they stand for.
#include "core/compile/demangle.h"

#include <gtest/gtest.h>

namespace warpwalk {
namespace {

TEST(Demangle, RestoresOnlyWhatWasSpelledOut) {
  EXPECT_EQ(demangle(plain_symbol("_Z7añadirPi")), "añadir(int*)");
  for (const char* name : {"año$", "__xdata", "a__x41", "__x"}) EXPECT_EQ(demangle(plain_symbol(name)), name);
}

}  // namespace
}  // namespace warpwalk
