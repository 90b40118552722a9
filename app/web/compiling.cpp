#include "app/web/compiling.h"

#include <map>

#include "app/web/side_loops.h"
#include "core/base/os.h"
#include "core/base/side_loop.h"
#include "core/base/text.h"
#include "core/compile/compiler_process.h"
#include "core/compile/source_files.h"

namespace warpwalk {
namespace {

namespace fs = std::filesystem;

// Work that was postponed asks again, and must find its answer here even where that is a refusal.
struct Asked {
  std::optional<double> answered_at;
  std::string answer, refusal;
  bool is_missing = false;  // This site has no compiler.
};
std::map<std::string, Asked> all_asked;

// Only files whose names the source mentions, directly or through one another, leave the page.
std::map<std::string, std::string> files_for(const Source& source) {
  std::vector<std::string> folders = absolute_include_folders(source);
  folders.push_back(files_of(source).folder);
  std::vector<fs::path> near;
  std::error_code ignored;
  for (const std::string& folder : folders)
    for (fs::recursive_directory_iterator entry(folder, ignored), end; entry != end;
         entry.increment(ignored)) {
      if (entry->path().filename().string().starts_with('.')) entry.disable_recursion_pending();
      if (state_of(entry->path(), source) == FileSeen::State::Present) near.push_back(entry->path());
    }
  std::map<std::string, std::string> files;
  for (std::vector<std::string> unread{source.text}; !unread.empty(); unread.erase(unread.begin())) {
    const std::string text = unread.front();
    for (const std::string_view line : lines_of(text))
      for (const fs::path& file : near)
        if (contains(line, "#") && contains(line, file.filename().string()) && file != source.file &&
            !files.contains(file))
          unread.push_back(files[file] = contents_of(file));
  }
  return files;
}

void forget_old_answers() {
  // A server that was away is soon worth asking again.
  constexpr double kAnswerSeconds = 60, kRefusalSeconds = 3;
  std::erase_if(all_asked, [now = web::seconds_now()](const auto& entry) {
    const Asked& asked = entry.second;
    return asked.answered_at && !asked.is_missing &&
           now - *asked.answered_at > (asked.refusal.empty() ? kAnswerSeconds : kRefusalSeconds);
  });
}

std::string parcel_for(const std::string& id) { return "/tmp/compile/" + id; }

}  // namespace

fs::path compiler_program() { return "/warpwalk-compiler"; }

CompileAnswer ask_compiler(const CompileRequest& request, const Limits& /*limits*/) {
  forget_old_answers();
  const std::string bytes = encode(request);
  std::string key = bytes;
  std::vector<std::string> files;
  for (const auto& [file, contents] : files_for(request.source))
    key += files.emplace_back(file) + digest_of(contents);
  const auto [entry, is_new] = all_asked.try_emplace(digest_of(key));
  const auto& [id, asked] = *entry;
  if (is_new) {
    os::write_atomically(parcel_for(id), bytes);
    web::tell("compile", {{"id", id}, {"parcel", parcel_for(id)}, {"files", files}});
  }
  if (!asked.answered_at) throw NotYet{};
  if (asked.is_missing) throw CompilerMissing({files_of(request.source).main}, asked.refusal);
  if (!asked.refusal.empty()) throw InputError({files_of(request.source).main}, asked.refusal);
  CompileAnswer answer = decode_answer(asked.answer);
  if (!answer.errors.empty()) throw InputError(std::move(answer.errors));
  return answer;
}

void web::take_compiled(const Message& message) {
  const std::string id = message.at("id");
  all_asked[id] = {seconds_now(), contents_of(parcel_for(id)), message.value("refusal", ""),
                   message.value("missing", false)};
  fs::remove(parcel_for(id));
  poke_all_loops();
}

}  // namespace warpwalk
