#include "core/marking/submissions.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/os.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/compile/source_files.h"

namespace warpwalk {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostEntries = 2000;
constexpr std::uint64_t kLargestFile = 4 << 20, kLargestSubmission = 64 << 20;

bool is_clutter(const fs::path& path) {
  const std::string name = path.filename();
  return name.starts_with('.') || name == "__MACOSX" || name == "CMakeFiles";
}

bool is_header(const fs::path& path) { return ending_of(path) == ".cuh"; }

// All but its folders, in order. No link is followed. It stops a little past the limit.
std::vector<fs::path> entries_under(const fs::path& folder) {
  std::vector<fs::path> all;
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
  for (; !error && entry != fs::end(entry) && all.size() <= kMostEntries; entry.increment(error))
    if (is_clutter(entry->path()))
      entry.disable_recursion_pending();
    else if (std::error_code ignored; !fs::is_directory(entry->symlink_status(ignored)))
      all.push_back(entry->path());
  std::ranges::sort(all);
  return all;
}

bool is_submission(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_directory(path, ignored)) return language_of(path.string()) && !is_header(path);
  if (fs::is_symlink(path, ignored)) return true;
  const std::vector<fs::path> files = entries_under(path);
  return files.size() > kMostEntries || std::ranges::any_of(files, [](const fs::path& file) {
           return language_of(file.string()).has_value();
         });
}

// Why it is not copied; empty if it is.
std::string obstacle_to(const fs::path& file, const fs::path& submission) {
  std::error_code ignored;
  if (fs::is_symlink(file, ignored) && (file == submission || !lies_under(file, submission)))
    return "is a link that leads out of the submission. Hand in the file itself";
  if (!fs::is_regular_file(file, ignored)) return "is not a plain file";
  return fs::file_size(file, ignored) > kLargestFile ? "is larger than " + format_bytes(kLargestFile) : "";
}

// A count, since a kernel's own name may hold one, as `copy` and `threshold` do.
int backup_words_in(const std::string& file) {
  const std::string name = lower_case(file_name_of(file));
  int count = 0;
  for (const char* word : {"backup", "bak", "copy", "old", "orig"})
    for (std::size_t at = 0; (at = name.find(word, at)) != std::string::npos; ++at) ++count;
  return count;
}

// The likeliest of several sources ranks highest.
auto rank_of(const StagedSource& source, const Assignment& assignment) {
  const bool has_kernel = contains(source.code, "__global__") || contains(source.code, "kernel void");
  return std::tuple(has_kernel, trim(source.code) != trim(assignment.starting_code),
                    contains(source.code, assignment.kernel), language_of(source.name) == assignment.language,
                    !is_header(source.name), -std::ranges::count(source.name, '/'),
                    -backup_words_in(source.name), source.name);
}

}  // namespace

ClassFolder read_class_folder(const std::string& folder) {
  std::error_code error;
  if (fs::is_regular_file(folder, error) && is_submission(folder)) return {{folder}};
  std::vector<fs::path> entries(fs::directory_iterator(folder, error), {});
  if (error) throw InputError({folder}, "cannot read this folder: " + error.message());
  std::ranges::sort(entries);
  ClassFolder found;
  for (const fs::path& entry : entries) {
    if (is_clutter(entry)) continue;
    if (is_submission(entry))
      found.submissions.push_back(entry);
    else
      found.left_out.push_back({{entry},
                                fs::is_directory(entry, error) ? "left out, since it holds no kernel source"
                                : ending_of(entry) == ".zip"   ? "left out; unpack it to have it marked"
                                                               : "left out, since it is no kernel source"});
  }
  return found;
}

StagedSource stage_submission(const fs::path& submission, const Assignment& assignment,
                              const fs::path& folder) {
  const fs::path home = folder / "class" / "own";  // Deep enough for a header at "../../".
  std::error_code ignored;
  const bool is_folder = fs::is_directory(fs::symlink_status(submission, ignored));
  const std::vector<fs::path> files = is_folder ? entries_under(submission) : std::vector{submission};
  if (files.size() > kMostEntries)
    throw InputError({}, fmt::format("The submission has more than {}.", counted(kMostEntries, "file")));
  std::vector<StagedSource> sources;
  std::string trouble = "The submission holds no kernel source.";
  std::uint64_t copied = 0;
  for (const fs::path& file : files) {
    const std::string name = is_folder ? file.lexically_relative(submission) : file.filename();
    const bool is_source = language_of(name) || !is_folder;
    if (const std::string obstacle = obstacle_to(file, submission); !obstacle.empty()) {
      if (is_source) trouble = fmt::format("{} {}.", ticked(name), obstacle);
      continue;
    }
    const std::string bytes = contents_of(file);
    copied += bytes.size();
    if (copied > kLargestSubmission)
      throw InputError({},
                       fmt::format("The submission is larger than {}.", format_bytes(kLargestSubmission)));
    os::write_atomically(home / name, bytes);
    try {
      if (is_source) sources.push_back({name, home / name, read_text_file(home / name)});
    } catch (const InputError& error) {
      trouble = fmt::format("{} cannot be read: {}.", ticked(name), error.diagnostics().front().cause);
    }
  }
  if (sources.empty()) throw InputError({}, trouble);
  StagedSource chosen = *std::ranges::max_element(
      sources, {}, [&](const StagedSource& source) { return rank_of(source, assignment); });
  chosen.has_rivals =
      std::ranges::count_if(sources, [](const StagedSource& each) { return !is_header(each.name); }) > 1;
  for (const auto& [path, text] : assignment.headers)
    if (const fs::path target = (fs::path(chosen.file).parent_path() / path).lexically_normal();
        target.string().starts_with(folder.string() + "/"))
      os::write_atomically(target, text);
  return chosen;
}

}  // namespace warpwalk
