#include "core/base/os_sandbox.h"

#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "core/base/error.h"

namespace warpwalk::os {

std::FILE* keep_only_output() {
  closefrom(STDERR_FILENO + 1);
  std::FILE* output = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "w");
  const int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nothing, stream);
  return output;
}

void confine_to_reading() {
  constexpr const char* kHarmless[] = {"read",
                                       "readv",
                                       "pread64",
                                       "write",
                                       "writev",
                                       "lseek",
                                       "close",
                                       "fstat",
                                       "newfstatat",
                                       "statx",
                                       "getcwd",
                                       "readlink",
                                       "getdents64",
                                       "readlinkat",
                                       "brk",
                                       "mmap",
                                       "mremap",
                                       "munmap",
                                       "mprotect",
                                       "madvise",
                                       "msync",
                                       "futex",
                                       "rseq",
                                       "set_robust_list",
                                       "sched_yield",
                                       "sched_getaffinity",
                                       "rt_sigaction",
                                       "rt_sigprocmask",
                                       "rt_sigreturn",
                                       "clock_gettime",
                                       "clock_nanosleep",
                                       "gettimeofday",
                                       "time",
                                       "times",
                                       "getrusage",
                                       "getrandom",
                                       "getpid",
                                       "gettid",
                                       "exit",
                                       "exit_group"};
  constexpr scmp_datum_t kChangesFile = O_ACCMODE | O_CREAT | O_TRUNC;
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EPERM));
  const auto allow_if = [&](const char* call, scmp_arg_cmp condition) {
    seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(call), 1, &condition);
  };
  for (const char* call : kHarmless)
    seccomp_rule_add(filter, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(call), 0);
  allow_if("openat", {2, SCMP_CMP_MASKED_EQ, kChangesFile, O_RDONLY});
  allow_if("clone", {0, SCMP_CMP_MASKED_EQ, CLONE_THREAD, CLONE_THREAD});
  allow_if("tgkill", {0, SCMP_CMP_EQ, static_cast<scmp_datum_t>(getpid()), 0});
  // A filter cannot see this one's flags. Told that it is missing, the C library uses `clone`.
  seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), seccomp_syscall_resolve_name("clone3"), 0);
  const int error = seccomp_load(filter);
  seccomp_release(filter);
  if (error != 0)
    throw InputError({}, std::string("this system cannot confine the program: ") + std::strerror(-error));
}

}  // namespace warpwalk::os
