// libFuzzer's entry point, for the reader that the build names. docs/scenes.md has the commands.
#include <random>

#include "tests/fuzz/readers.h"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

// Random bytes seldom get past a parser, so most changes swap a whole word or line for another.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
  constexpr const char* kExtremes[] = {
      "0", "-1", "3", "65536", "2147483648", "4294967295", "18446744073709551615", "[]", "{}", ""};
  std::minstd_rand random(seed);
  const unsigned choice = random() % 8;
  if (size == 0 || choice < 2) return LLVMFuzzerMutate(data, size, most);
  std::string text(data, data + size);
  const char* separators = choice < 4 ? "\n" : " \t\n.,;:+()[]{}<>";
  const auto piece = [&] {
    const std::size_t start = text.find_last_of(separators, random() % size) + 1;
    return std::pair(start, std::min(text.find_first_of(separators, start), size) - start);
  };
  const auto [from, from_length] = piece();
  const auto [to, to_length] = piece();
  text.replace(to, to_length,
               choice < 6 ? text.substr(from, from_length) : kExtremes[random() % std::size(kExtremes)]);
  return text.copy(reinterpret_cast<char*>(data), most);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    warpwalk::fuzz::WARPWALK_READER({reinterpret_cast<const char*>(data), size});
  } catch (const warpwalk::InputError&) {  // The one way in which input may fail.
  }
  return 0;
}
