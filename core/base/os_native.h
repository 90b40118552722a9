// The calls into the operating system that running a user's own host code needs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace warpwalk::os {

// Loads a shared library for good, which runs its constructors. Null on failure, with the loader's words.
void* load_library(const std::string& file, std::string& problem);
void* find_symbol(void* library, const char* name);

std::size_t page_bytes();
// Zeroed pages at exactly this address; false if it is taken or out of reach.
[[nodiscard]] bool map_pages_at(std::uint64_t address, std::size_t bytes);
void unmap_pages(std::uint64_t address, std::size_t bytes);
// Applies to every page that the range touches. Safe in a fault handler.
void set_pages_accessible(std::uint64_t address, std::size_t bytes, bool accessible);

// The handler returns true to try the access again, or false to let the fault end the process.
void on_memory_fault(bool (*handler)(std::uint64_t address));

char** environment();

// A new, private folder that goes with all that it holds. Throws InputError.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();
  [[nodiscard]] std::string file(const std::string& name) const { return path_ + "/" + name; }

 private:
  std::string path_;
};

}  // namespace warpwalk::os
