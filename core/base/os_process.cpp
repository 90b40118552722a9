#include "core/base/os_process.h"

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstring>

#include "core/base/cancel.h"
#include "core/base/error.h"
#include "core/base/os.h"
#include "core/base/os_descriptor.h"
#include "core/base/text.h"

namespace warpwalk::os {
namespace {

// A socket pair stands in for a pipe, since only a socket can be written without risking SIGPIPE.
struct Channel {
  Descriptor ours, theirs;
  Channel() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
      throw InputError({}, std::string("cannot start a program: ") + std::strerror(errno));
    ours.reset(ends[0]);
    theirs.reset(ends[1]);
  }
};

pid_t spawn(const std::vector<std::string>& arguments, std::array<Channel, 3>& streams) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int number = 0; number < 3; ++number)
    posix_spawn_file_actions_adddup2(&actions, streams[number].theirs.get(), number);
  std::vector<char*> vector;
  for (const std::string& argument : arguments) vector.push_back(const_cast<char*>(argument.c_str()));
  vector.push_back(nullptr);
  pid_t child = 0;
  const int error = posix_spawnp(&child, vector[0], &actions, nullptr, vector.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw InputError({}, "cannot start " + arguments[0] + ": " + std::strerror(error));
  for (Channel& stream : streams) stream.theirs.reset();
  return child;
}

void receive(Descriptor& from, std::string& into) {
  std::array<char, 1 << 16> chunk;
  const ssize_t got = read(from.get(), chunk.data(), chunk.size());
  if (got > 0) into.append(chunk.data(), got);
  if (got == 0 || (got < 0 && errno != EINTR)) from.reset();
}

void transmit(Descriptor& to, std::string_view& rest) {
  const ssize_t sent = send(to.get(), rest.data(), rest.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
  if (sent > 0) rest.remove_prefix(sent);
  if (rest.empty() || (sent < 0 && errno != EAGAIN && errno != EINTR)) to.reset();
}

}  // namespace

std::filesystem::path own_program() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::optional<std::filesystem::path> find_program(std::string_view name) {
  const char* path = std::getenv("PATH");
  for (const std::string_view folder : split(path != nullptr ? path : "", ':')) {
    const std::filesystem::path candidate = std::filesystem::path(folder) / name;
    if (!folder.empty() && access(candidate.c_str(), X_OK) == 0) return candidate;
  }
  return std::nullopt;
}

ProcessResult run_process(const std::vector<std::string>& arguments, std::string_view input,
                          double timeout_seconds, const std::function<void(std::string_view)>& on_errors) {
  using Clock = std::chrono::steady_clock;
  throw_if_cancelled();
  std::array<Channel, 3> streams;
  const pid_t child = spawn(arguments, streams);
  const Clock::time_point start = Clock::now();
  ProcessResult result;
  bool cancelled = false;
  while (streams[1].ours.get() >= 0 || streams[2].ours.get() >= 0) {
    const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
    if (!cancelled && is_cancelled()) {
      cancelled = true;
      kill(child, SIGTERM);
      timeout_seconds = seconds + 2;  // For it to tidy up in.
    }
    if (seconds > timeout_seconds) {
      result.timed_out = true;
      kill(child, SIGKILL);
      break;
    }
    std::array<pollfd, 3> waits = {{{streams[0].ours.get(), POLLOUT, 0},
                                    {streams[1].ours.get(), POLLIN, 0},
                                    {streams[2].ours.get(), POLLIN, 0}}};
    if (poll(waits.data(), waits.size(), 100) <= 0) continue;
    if (waits[0].revents != 0) transmit(streams[0].ours, input);
    if (waits[1].revents != 0) receive(streams[1].ours, result.output);
    if (waits[2].revents != 0) receive(streams[2].ours, result.errors);
    if (waits[2].revents != 0 && on_errors) on_errors(result.errors);
  }
  streams[0].ours.reset();
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (cancelled || is_cancelled()) throw Cancelled();
  result.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  result.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  return result;
}

}  // namespace warpwalk::os
