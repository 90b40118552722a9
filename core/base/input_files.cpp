#include "core/base/input_files.h"

#include <filesystem>
#include <mutex>
#include <set>

#include "core/base/error.h"
#include "core/base/os.h"
#include "core/base/watch.h"

namespace warpwalk {
namespace {

struct InputFiles {
  std::mutex mutex;
  std::set<std::filesystem::path> paths;
};

// Never destroyed, since `exec` writes its recording while the process exits.
InputFiles& input_files() {
  static auto* const files = new InputFiles;
  return *files;
}

// Empty for a pipe or a device, where writing destroys nothing.
std::filesystem::path real_path_of(const std::string& file) {
  std::error_code missing;
  return std::filesystem::is_regular_file(file, missing) ? std::filesystem::canonical(file, missing) : "";
}

}  // namespace

void note_input_file(const std::string& file) {
  Watch<FileRead>::announce({file});
  const std::lock_guard lock(input_files().mutex);
  if (std::filesystem::path path = real_path_of(file); !path.empty())
    input_files().paths.insert(std::move(path));
}

void refuse_input_file(const std::string& file) {
  const std::lock_guard lock(input_files().mutex);
  if (input_files().paths.contains(real_path_of(file)))
    throw InputError({file},
                     "this file is one of the inputs, so it is not written over; choose another name");
}

void write_output_file(const std::string& file, std::string_view bytes) {
  refuse_input_file(file);
  os::write_atomically(file, bytes);
}

}  // namespace warpwalk
