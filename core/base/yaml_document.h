// The storage behind yaml::Node, shared by the parser that fills it and the getters that read it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace warpwalk::yaml {

struct Document {
  enum class Kind : std::uint8_t { Null, Scalar, List, Map };
  struct Item {
    Kind kind = Kind::Null;
    int line = 0, column = 0;
    std::string text;
    std::vector<std::uint32_t> children;  // A mapping's keys and values alternate. An alias repeats an index.
  };

  std::string file;
  std::vector<Item> items;  // The root is first.
};

}  // namespace warpwalk::yaml
