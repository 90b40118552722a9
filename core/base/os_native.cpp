#include "core/base/os_native.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <filesystem>

#include "core/base/error.h"

namespace warpwalk::os {
namespace {

bool (*fault_handler)(std::uint64_t) = nullptr;

void* as_pointer(std::uint64_t address) { return reinterpret_cast<void*>(address); }

}  // namespace

void* load_library(const std::string& file, std::string& problem) {
  void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) problem = dlerror();
  return library;
}

void* find_symbol(void* library, const char* name) { return dlsym(library, name); }

std::size_t page_bytes() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

bool map_pages_at(std::uint64_t address, std::size_t bytes) {
  // Without MAP_FIXED the address is a hint, so nothing that is there already can be replaced.
  void* mapped = mmap(as_pointer(address), bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped != MAP_FAILED && mapped != as_pointer(address)) munmap(mapped, bytes);
  return mapped == as_pointer(address);
}

void unmap_pages(std::uint64_t address, std::size_t bytes) { munmap(as_pointer(address), bytes); }

void set_pages_accessible(std::uint64_t address, std::size_t bytes, bool accessible) {
  const std::uint64_t before = address % page_bytes();
  mprotect(as_pointer(address - before), before + bytes, accessible ? PROT_READ | PROT_WRITE : PROT_NONE);
}

void on_memory_fault(bool (*handler)(std::uint64_t)) {
  fault_handler = handler;
  struct sigaction action{};
  action.sa_flags = SA_SIGINFO;
  action.sa_sigaction = [](int signal, siginfo_t* info, void*) {
    if (info->si_code > 0 && fault_handler(reinterpret_cast<std::uint64_t>(info->si_addr))) return;
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  };
  sigaction(SIGSEGV, &action, nullptr);
}

char** environment() { return environ; }

TemporaryFolder::TemporaryFolder() : path_(std::filesystem::temp_directory_path() / "warpwalk-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr)
    throw InputError({path_}, std::string("cannot make a temporary folder: ") + std::strerror(errno));
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace warpwalk::os
