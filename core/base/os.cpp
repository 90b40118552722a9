#include "core/base/os.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <cstring>

#include "core/base/error.h"
#include "core/base/os_descriptor.h"
#include "core/base/os_native.h"

namespace warpwalk::os {
namespace {

namespace fs = std::filesystem;

fs::path xdg_folder(const char* variable, const char* below_home) {
  if (const char* set = std::getenv(variable); set != nullptr && *set == '/')
    return fs::path(set) / "warpwalk";
  const char* home = std::getenv("HOME");
  return (home != nullptr && *home != 0 ? fs::path(home) : fs::temp_directory_path()) / below_home /
         "warpwalk";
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

TemporaryFolder::TemporaryFolder() : path_(std::filesystem::temp_directory_path() / "warpwalk-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr)
    throw InputError({path_}, std::string("cannot make a temporary folder: ") + std::strerror(errno));
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

unsigned terminal_columns(std::FILE* stream) {
  winsize size{};
  if (ioctl(fileno(stream), TIOCGWINSZ, &size) != 0) return 0;
  return size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace warpwalk::os
