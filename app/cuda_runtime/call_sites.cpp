#include "app/cuda_runtime/call_sites.h"

#include <fmt/core.h>

#include <filesystem>

#include "core/base/os_native.h"
#include "core/base/os_process.h"
#include "core/base/text.h"

namespace warpwalk::runtime {

Site CallSites::here() {
  const auto [entry, is_new] = sites_.try_emplace(os::call_stack(), stacks_.size());
  if (is_new) stacks_.push_back(entry->first);
  return entry->second;
}

const Place& CallSites::place_of(Site site) {
  if (!places_.contains(site)) places_[site] = look_up(stacks_[site]);
  return places_[site];
}

std::string CallSites::call_at(Site site) const {
  std::string outermost;
  for (const Address address : stacks_[site]) {
    const os::CodeAddress code = os::describe_code(address);
    if (code.file == library_) break;
    if (code.symbol.starts_with("cu") || code.symbol.starts_with("cl")) outermost = code.symbol;
  }
  return outermost;
}

// The innermost line that is the user's own, and not a system header's or the prelude's.
Place CallSites::look_up(const Stack& stack) const try {
  constexpr double kLongestSeconds = 30;
  std::string addresses;
  for (const Address address : stack)
    if (const os::CodeAddress code = os::describe_code(address); code.file == library_)
      addresses += fmt::format("{:x}\n", code.offset);
  if (addresses.empty()) return {};
  const std::string answer = os::run_process({"addr2line", "--inlines", "--functions", "--exe", library_},
                                             addresses, kLongestSeconds)
                                 .output;
  const std::vector<std::string_view> lines = lines_of(answer);
  for (std::size_t at = 1; at < lines.size(); at += 2) {
    if (contains(lines[at - 1], "__device_stub__"))
      continue;  // A launch goes through this, on the kernel's own line.
    const std::string_view line = lines[at];
    const std::filesystem::path file =
        std::filesystem::path(line.substr(0, line.rfind(':'))).lexically_normal();
    const auto number = static_cast<int>(leading_number(line.substr(line.rfind(':') + 1)));
    std::error_code missing;
    for (const std::string& source : sources_)
      if (number > 0 && std::filesystem::equivalent(file, source, missing)) return {source, number};
    if (number > 0 && !file.native().starts_with("/usr/") && !contains(file.native(), "/assets/prelude/"))
      return {std::filesystem::proximate(file, missing), number};
  }
  return {};
} catch (const InputError&) {
  return {};  // A confined program can start no other.
}

}  // namespace warpwalk::runtime
