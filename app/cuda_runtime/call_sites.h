// Where in its source a program made a call. Noting a site is quick; its line is looked up only for a
// finding.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/base/types.h"

namespace warpwalk::runtime {

using Site = std::size_t;  // 0 where it is unknown.

class CallSites {
 public:
  explicit CallSites(std::vector<std::string> sources) : sources_(std::move(sources)) {}
  void set_library(std::string file) { library_ = std::move(file); }  // That holds the host code.

  Site here();
  const Place& place_of(Site site);                    // Empty where it is unknown.
  [[nodiscard]] std::string call_at(Site site) const;  // The runtime's function that the program called.

 private:
  using Stack = std::vector<Address>;
  [[nodiscard]] Place look_up(const Stack& stack) const;

  std::vector<std::string> sources_;
  std::string library_;
  std::map<Stack, Site> sites_;
  std::vector<Stack> stacks_{1};
  std::map<Site, Place> places_;
};

}  // namespace warpwalk::runtime
