#include "core/base/os.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <cstring>

#include "core/base/cancel.h"
#include "core/base/error.h"

namespace warpwalk::os {
namespace {

namespace fs = std::filesystem;

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(); }
  void reset(int number = -1) {
    if (number_ >= 0) close(number_);
    number_ = number;
  }
  [[nodiscard]] int get() const { return number_; }

 private:
  int number_;
};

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

fs::path xdg_folder(const char* variable, const char* below_home) {
  if (const char* set = std::getenv(variable); set != nullptr && *set == '/')
    return fs::path(set) / "warpwalk";
  const char* home = std::getenv("HOME");
  return (home != nullptr && *home != 0 ? fs::path(home) : fs::temp_directory_path()) / below_home /
         "warpwalk";
}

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

bool write_all(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(written);
  }
  return true;
}

}  // namespace

fs::path own_program() { return fs::read_symlink("/proc/self/exe"); }

fs::path data_folder() {
  const fs::path beside = own_program().parent_path();
  const fs::path in_build = beside / "share/warpwalk";
  return fs::exists(in_build) ? in_build : beside.parent_path() / "share/warpwalk";
}

fs::path cache_folder() { return xdg_folder("XDG_CACHE_HOME", ".cache"); }
fs::path config_folder() { return xdg_folder("XDG_CONFIG_HOME", ".config"); }
fs::path state_folder() { return xdg_folder("XDG_STATE_HOME", ".local/state"); }

void write_atomically(const fs::path& file, std::string_view bytes) {
  static std::atomic<unsigned> serial = 0;
  std::error_code ignored;  // Opening the draft reports whatever goes wrong here.
  const fs::path target = fs::is_symlink(file, ignored) ? fs::weakly_canonical(file, ignored) : file;
  if (target.has_parent_path()) fs::create_directories(target.parent_path(), ignored);
  const fs::file_status existing = fs::status(target, ignored);
  const auto refuse = [&](int error) {
    return InputError({file.string()}, std::string("cannot write: ") + std::strerror(error));
  };
  if (fs::is_other(existing)) {  // Renaming over a device or a pipe would destroy it.
    const Descriptor out(open(target.c_str(), O_WRONLY | O_CLOEXEC));
    if (out.get() < 0 || !write_all(out.get(), bytes)) throw refuse(errno);
    return;
  }
  const std::string draft = target.string() + "." + std::to_string(getpid()) + "." + std::to_string(serial++);
  const Descriptor out(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (out.get() < 0) throw refuse(errno);
  if (fs::exists(existing)) fs::permissions(draft, existing.permissions(), ignored);
  if (!write_all(out.get(), bytes) || rename(draft.c_str(), target.c_str()) != 0) {
    const int error = errno;
    unlink(draft.c_str());
    throw refuse(error);
  }
}

std::optional<fs::path> find_program(std::string_view name) {
  const char* path = std::getenv("PATH");
  for (std::string_view rest = path != nullptr ? path : ""; !rest.empty();) {
    const std::string_view folder = rest.substr(0, rest.find(':'));
    rest.remove_prefix(std::min(rest.size(), folder.size() + 1));
    const fs::path candidate = fs::path(folder) / name;
    if (!folder.empty() && access(candidate.c_str(), X_OK) == 0) return candidate;
  }
  return std::nullopt;
}

unsigned terminal_columns(std::FILE* stream) {
  winsize size{};
  if (ioctl(fileno(stream), TIOCGWINSZ, &size) != 0) return 0;
  return size.ws_col > 0 ? size.ws_col : 80;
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
