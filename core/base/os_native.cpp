#include "core/base/os_native.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <span>

#include "core/base/error.h"

namespace warpwalk::os {
namespace {

AfterFault (*fault_handler)(std::uint64_t) = nullptr;
void (*step_handler)() = nullptr;
thread_local std::uint64_t faulting_instruction = 0;

// Returns the instruction that was interrupted. Only x86 lets a process step itself.
std::uint64_t set_stepping([[maybe_unused]] void* context, [[maybe_unused]] bool steps) {
#ifdef __x86_64__
  constexpr greg_t kTrapFlag = 0x100;
  greg_t* registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
  registers[REG_EFL] = steps ? registers[REG_EFL] | kTrapFlag : registers[REG_EFL] & ~kTrapFlag;
  return registers[REG_RIP];
#else
  return 0;
#endif
}

void end_by(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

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

void set_page_access(std::uint64_t address, std::size_t bytes, PageAccess access) {
  constexpr std::array kProtections = {PROT_NONE, PROT_READ, PROT_READ | PROT_WRITE};
  const std::uint64_t before = address % page_bytes();
  mprotect(as_pointer(address - before), before + bytes, kProtections[static_cast<int>(access)]);
}

bool is_mapped(std::uint64_t address) {
  return msync(as_pointer(address - address % page_bytes()), 1, MS_ASYNC) == 0;
}

// glibc keeps a block's size in the word before it. `malloc_usable_size` would crash on any other address.
bool is_heap_block_of(std::uint64_t address, std::uint64_t bytes) {
  constexpr std::uint64_t kFlags = 7, kHasOwnPages = 2, kMostSpare = 48;
  std::uint64_t size = 0;
  if (address % 16 != 0 || !is_mapped(address - sizeof size)) return false;
  iovec to{&size, sizeof size}, from{as_pointer(address - sizeof size), sizeof size};
  return process_vm_readv(getpid(), &to, 1, &from, 1, 0) > 0 &&
         (size & ~kFlags) - bytes <= ((size & kHasOwnPages) != 0 ? page_bytes() : 0) + kMostSpare;
}

void on_memory_fault(AfterFault (*handler)(std::uint64_t), void (*after_step)()) {
  fault_handler = handler;
  step_handler = after_step;
  struct sigaction action{};
  action.sa_flags = SA_SIGINFO;
  action.sa_sigaction = [](int signal, siginfo_t* info, void* context) {
    const int error = errno;
    faulting_instruction = set_stepping(context, false);
    const AfterFault next =
        info->si_code > 0 ? fault_handler(reinterpret_cast<std::uint64_t>(info->si_addr)) : AfterFault::Crash;
    if (next == AfterFault::Crash) return end_by(signal);
    set_stepping(context, next == AfterFault::Step);
    errno = error;
  };
  sigaction(SIGSEGV, &action, nullptr);
  action.sa_sigaction = [](int signal, siginfo_t* info, void* context) {
    if (info->si_code != TRAP_TRACE) return end_by(signal);
    set_stepping(context, false);
    step_handler();
  };
  sigaction(SIGTRAP, &action, nullptr);
}

std::vector<std::uint64_t> call_stack() {
  std::array<void*, 20> frames{};
  std::vector<std::uint64_t> stack;
  for (void* frame : std::span(frames).first(backtrace(frames.data(), frames.size()))) {
    // A call's own instruction lies just before the address that it returns to.
    const auto address = reinterpret_cast<std::uint64_t>(frame);
    stack.push_back(address == faulting_instruction ? address : address - 1);
  }
  return stack;
}

CodeAddress describe_code(std::uint64_t address) {
  Dl_info info{};
  if (dladdr(as_pointer(address), &info) == 0) return {};
  return {info.dli_fname, info.dli_sname != nullptr ? info.dli_sname : "",
          address - reinterpret_cast<std::uint64_t>(info.dli_fbase)};
}

std::string file_in_memory(std::string_view bytes) {
  const int file = memfd_create("warpwalk", MFD_CLOEXEC);
  if (file < 0 || write(file, bytes.data(), bytes.size()) != std::ssize(bytes))
    throw InputError({}, std::string("cannot keep the program in memory: ") + std::strerror(errno));
  return std::filesystem::canonical("/proc/self") / "fd" / std::to_string(file);
}

long read_descriptor(int file, void* bytes, std::size_t count) { return read(file, bytes, count); }
long write_descriptor(int file, const void* bytes, std::size_t count) { return write(file, bytes, count); }

char** environment() { return environ; }

}  // namespace warpwalk::os
