#include "app/site/own_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "app/site/needs.h"
#include "core/base/cores.h"
#include "core/base/os.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/compile/shipped.h"
#include "core/compile/source_files.h"
#include "core/moment/unpacked_folders.h"
#include "core/preset/load.h"

namespace warpwalk::site {
namespace {

namespace fs = std::filesystem;

// A visitor may choose any GPU and either build.
std::vector<Shipment> shipments_of(Source source, const std::vector<Preset>& presets, const Limits& limits) {
  std::vector<Source> aimed{source};
  for (const Preset& preset : presets) {
    aim_at(preset, source);
    aimed.push_back(source);
  }
  std::vector<Shipment> all;
  std::set<std::tuple<unsigned, unsigned, std::string>> cards;
  std::set<unsigned> widths;  // At which the card does not matter.
  for (const Source& each : aimed) {
    if (widths.contains(each.warp_width) || !cards.emplace(each.warp_width, each.cuda_arch, each.gfx).second)
      continue;
    for (const Build build : {Build::Written, Build::Optimised})
      all.push_back(make_shipment(each, build, limits));
    if (!all.back().asks_for_card) widths.insert(each.warp_width);
  }
  return all;
}

// Also adds the sources' headers to the needs.
void ship_sources(Needs& needs, OwnFiles& own, const Limits& limits) {
  std::vector<Preset> presets;
  for (const std::string& id : builtin_preset_ids()) presets.push_back(load_preset(id));
  std::vector<std::vector<Shipment>> made(needs.sources.size());
  std::vector<std::exception_ptr> failures(made.size());
  spread_over_cores(made.size(), count_cores(0), [&](std::size_t index) {
    try {
      made[index] = shipments_of(needs.sources[index], presets, limits);
    } catch (...) {
      failures[index] = std::current_exception();
    }
  });
  for (std::size_t index = 0; index < made.size(); ++index) {
    if (failures[index]) std::rethrow_exception(failures[index]);
    for (const Shipment& shipment : made[index]) {
      add_shipment(shipment, own.data);
      needs.files.insert(shipment.headers.begin(), shipment.headers.end());
    }
    const std::vector<Diagnostic>& errors = made[index].front().errors;
    if (!errors.empty() && std::ranges::count(own.warnings, errors.front().place, &Diagnostic::place) == 0)
      own.warnings.push_back({errors.front().place, "visitors will see this error: " + errors.front().cause});
  }
}

// The page has the first two already, and unpacks a moment for itself.
bool is_supplied(const std::string& file) {
  return file.starts_with((os::data_folder() / "presets/").string()) ||
         file.starts_with((os::data_folder() / "assets/glossary/").string()) ||
         lies_under(file, moments_folder());
}

// A lesson may be a stranger's, and name any file.
void refuse_outsiders(const std::string& named, const Needs& needs,
                      const std::vector<std::string>& all_named) {
  for (const std::string& file : needs.files) {
    const auto is_beside = [&](const std::string& other) {
      return file == other || lies_under(file, fs::path(other).parent_path());
    };
    if (!lies_under(file, ".") && std::ranges::none_of(all_named, is_beside))
      throw InputError(
          {named}, fmt::format("this needs `{}`, which is outside its folder and the current one; to publish "
                               "it, run the command in a folder that holds both",
                               plain_path(file)));
  }
}

// The page could not follow such a path either.
void refuse_full_paths(const std::string& file, const std::string& bytes, const Needs& needs) {
  std::vector<std::string> paths(needs.files.begin(), needs.files.end());
  for (const Source& source : needs.sources)
    std::ranges::copy(absolute_include_folders(source), std::back_inserter(paths));
  for (const std::string& path : paths)
    for (std::size_t at = 0; path.size() > 1 && (at = bytes.find(path, at)) != bytes.npos; ++at)
      if (at == 0 || (!is_word_part(bytes[at - 1]) && bytes[at - 1] != '.'))
        throw InputError(
            {file, static_cast<int>(
                       std::count(bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(at), '\n')) +
                       1},
            fmt::format("a site cannot hold the full path `{}`; write it relative to this file", path));
}

}  // namespace

OwnFiles gather_own_files(const std::vector<std::string>& files, const Limits& limits) {
  std::vector<std::string> named;
  for (const std::string& file : files)
    if (const std::string whole = plain_path(fs::absolute(file).string());
        std::ranges::count(named, whole) == 0)
      named.push_back(whole);
  OwnFiles own;
  std::vector<Needs> needs;
  std::vector<std::string> roots, distinct_roots;
  for (const std::string& file : named) {
    Needs& each = needs.emplace_back(needs_of(file, limits));
    ship_sources(each, own, limits);
    std::erase_if(each.files, [&](const std::string& other) { return other != file && is_supplied(other); });
    refuse_outsiders(file, each, named);
    roots.push_back(folder_holding(fs::path(file).parent_path(), {each.files.begin(), each.files.end()}));
    if (std::ranges::count(distinct_roots, roots.back()) == 0) distinct_roots.push_back(roots.back());
  }
  // Folders are numbered, since the names of those above them are nobody else's business.
  std::set<std::string> taken;
  for (std::size_t index = 0; index < named.size(); ++index) {
    const auto number = std::ranges::find(distinct_roots, roots[index]) - distinct_roots.begin() + 1;
    const auto name_of = [&](const std::string& file) {
      return (distinct_roots.size() == 1 ? "site/" : fmt::format("site/{}/", number)) +
             fs::path(plain_path(file)).lexically_relative(roots[index]).string();
    };
    own.names.push_back(name_of(named[index]));
    for (const std::string& file : needs[index].files) {
      const std::string& bytes = own.data[name_of(file)] =
          read_file(file, limits.file_bytes, "--max-file-bytes");
      refuse_full_paths(file, bytes, needs[index]);
      taken.insert(plain_path(file));
    }
  }
  own.taken.assign(taken.begin(), taken.end());
  return own;
}

}  // namespace warpwalk::site
