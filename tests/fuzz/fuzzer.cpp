// libFuzzer's entry point, for the reader that the build names. docs/scenes.md has the commands.
#include "tests/fuzz/readers.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    warpwalk::fuzz::WARPWALK_READER({reinterpret_cast<const char*>(data), size});
  } catch (const warpwalk::InputError&) {  // The one way in which input may fail.
  }
  return 0;
}
