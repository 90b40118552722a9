// Notices when another program changes a file.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace warpwalk {

class FileWatch {
 public:
  void add(const std::vector<std::string>& files);  // One that is already watched keeps its pending change.
  void keep_only(const std::vector<std::string>& files);
  void accept(const std::string& file);  // We wrote it ourselves.
  // Since this was last asked.
  std::vector<std::string> changed();

 private:
  std::map<std::string, std::int64_t> stamps_;
};

}  // namespace warpwalk
