#include "app/web/system.h"

#include <set>

#include "app/web/bridge.h"
#include "core/base/error.h"
#include "core/base/os.h"
#include "core/base/os_descriptor.h"
#include "core/base/os_lock.h"
#include "core/base/os_process.h"
#include "render/canvas/fonts.h"

namespace warpwalk {
namespace {

std::set<std::string> locked_elsewhere;

}  // namespace

void web::note_locked_files(const std::vector<std::string>& files) {
  locked_elsewhere = {files.begin(), files.end()};
}

os::FileLock os::try_lock(const std::filesystem::path& file) {
  if (locked_elsewhere.contains(file)) return nullptr;
  web::tell("lock", {{"file", file}});
  return {new Descriptor, [file](const Descriptor* none) {
            delete none;
            web::tell("unlock", {{"file", file}});
          }};
}

// page/storage.js lets the program store only while this tab has the browser's storage to itself.
os::FileLock os::wait_for_turn_at(const std::filesystem::path& /*file*/) { return nullptr; }

std::filesystem::path os::own_program() { return "/warpwalk"; }

std::optional<std::filesystem::path> os::find_program(std::string_view /*name*/) { return std::nullopt; }

os::ProcessResult os::run_process(const std::vector<std::string>& /*arguments*/, std::string_view /*input*/,
                                  double /*timeout_seconds*/,
                                  const std::function<void(std::string_view)>& /*on_errors*/) {
  throw InputError({}, "this needs Warpwalk on the desktop");
}

// Each family stands in for the letters that the other lacks.
FontFile match_font(Face face, char32_t letter) {
  constexpr std::array kFiles{"Inter-Regular.otf", "Inter-SemiBold.otf", "JetBrainsMono-Regular.ttf",
                              "JetBrainsMono-Bold.ttf"};
  const std::size_t index = (static_cast<std::size_t>(face) + (letter == U'a' ? 0 : 2)) % kFiles.size();
  return {std::string("/fonts/") + kFiles[index]};
}

}  // namespace warpwalk
