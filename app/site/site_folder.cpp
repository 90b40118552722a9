#include "app/site/site_folder.h"

#include <set>

#include "core/base/os.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/compile/source_files.h"

namespace warpwalk::site {
namespace {

namespace fs = std::filesystem;

// A heading, then a digest and a name for each file that was written.
constexpr const char* kLedgerName = ".warpwalk-site";
constexpr std::string_view kLedgerHeading = "format 1";

std::string ledger_line(const std::string& name, std::string_view bytes) {
  return digest_of(bytes) + " " + name;
}

bool is_plain_file(const fs::path& file) {
  std::error_code ignored;
  return fs::is_regular_file(fs::symlink_status(file, ignored));
}

void refuse_unless_free(const fs::path& file) {
  if (std::error_code ignored; fs::exists(fs::symlink_status(file, ignored)))
    throw InputError(
        {file},
        "this is in the way, and is not as `warpwalk site` left it; move it, or choose another folder");
}

}  // namespace

void write_site(const FileSet& files, const fs::path& folder) {
  std::error_code ignored;
  if (!fs::is_directory(folder, ignored)) refuse_unless_free(folder);
  const std::string old_ledger = contents_of(folder / kLedgerName);
  if (!is_plain_file(folder / kLedgerName) || before(old_ledger, "\n") != kLedgerHeading)
    refuse_unless_free(folder / kLedgerName);
  std::set<std::string> ours;
  std::string kept;
  for (const std::string_view line : lines_of(old_ledger)) {
    const std::string name(after(line, " "));
    if (is_plain_file(folder / name) && lies_under(folder / name, folder) &&
        line == ledger_line(name, contents_of(folder / name)) && ours.insert(name).second)
      kept += std::string(line) + '\n';
  }
  std::string ledger = std::string(kLedgerHeading) + '\n';
  for (const auto& [name, bytes] : files) {
    if (!ours.contains(name) && (!is_plain_file(folder / name) || contents_of(folder / name) != bytes))
      refuse_unless_free(folder / name);
    for (fs::path above = fs::path(name).parent_path(); !above.empty(); above = above.parent_path())
      if (!fs::is_directory(fs::symlink_status(folder / above, ignored))) refuse_unless_free(folder / above);
    ledger += ledger_line(name, bytes) + '\n';
  }

  os::write_atomically(folder / kLedgerName, ledger + kept);  // It holds for a run that is cut short, too.
  for (const auto& [name, bytes] : files) os::write_atomically(folder / name, bytes);
  for (const std::string& name : ours)
    if (!files.contains(name)) fs::remove(folder / name, ignored);
  os::write_atomically(folder / kLedgerName, ledger);
}

}  // namespace warpwalk::site
