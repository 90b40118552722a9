#include "core/moment/link.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>

#include "core/base/base64.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/moment/unpacked_folders.h"
#include "core/preset/load.h"

namespace warpwalk {
namespace {

constexpr std::string_view kLinkWord = "link";
constexpr int kLinkFormat = 1;
constexpr std::size_t kMostLinkLetters = 60'000;  // Safari takes 80,000 in an address.
constexpr std::uint64_t kMostLinkedBytes = 2 << 20, kMostLinkedMemory = 256 << 20;

[[noreturn]] void refuse_link(const std::string& predicate) {
  throw InputError({}, "this link " + predicate);
}

const Bytef* as_zlib_bytes(std::string_view bytes) { return reinterpret_cast<const Bytef*>(bytes.data()); }

std::string deflated(std::string_view text) {
  uLongf length = compressBound(text.size());
  std::string bytes(length, '\0');
  compress2(reinterpret_cast<Bytef*>(bytes.data()), &length, as_zlib_bytes(text), text.size(),
            Z_BEST_COMPRESSION);
  return bytes.substr(0, length);
}

std::string inflated(std::string_view bytes) {
  uLongf length = kMostLinkedBytes;
  std::string text(length, '\0');
  const int status =
      uncompress(reinterpret_cast<Bytef*>(text.data()), &length, as_zlib_bytes(bytes), bytes.size());
  if (status == Z_BUF_ERROR) refuse_link("holds more than the 2 MB that a link may");
  if (status != Z_OK) refuse_link("is damaged; ask for it again");
  return text.substr(0, length);
}

std::string moment_text_of(std::string_view fragment) {
  const std::string_view version = before(fragment, ".").substr(kLinkWord.size());
  const std::string_view rest = after(fragment, "."), length = before(rest, ".");
  if (parse_digits(version, 10) > std::uint64_t{kLinkFormat})
    refuse_link("comes from a later Warpwalk, so this one cannot read it");
  const std::optional<std::uint64_t> wanted = parse_digits(length, 10);
  if (wanted > kMostLinkLetters) refuse_link("is longer than a link may be");
  // A sentence's full stop or bracket may have come along, after the letters that count.
  std::string letters(after(rest, ".").substr(0, wanted.value_or(0)));
  if (!wanted || !contains(rest, ".") || letters.size() < *wanted)
    refuse_link("was cut short, perhaps by a mail or chat program; ask for the whole of it");
  std::ranges::replace(letters, '-', '+');
  std::ranges::replace(letters, '_', '/');
  letters.append((4 - letters.size() % 4) % 4, '=');
  return inflated(from_base64(letters).value_or(""));
}

void seal(Scene& scene) {
  const auto require_inside = [&](const std::string& path, bool is_folder) {
    const std::filesystem::path full = path_from(scene.file, path);
    if (!path.empty() && !lies_under(is_folder ? full : full.parent_path(), moments_folder()))
      refuse_link(fmt::format("names the file {}, which it does not hold", ticked(path)));
  };
  require_inside(scene.source, false);
  for (const std::string& folder : scene.include) require_inside(folder, true);
  for (const Fill* fill : fills_of(scene)) require_inside(fill->file, false);
  if (std::ranges::count(builtin_preset_ids(), lower_case(scene.preset)) == 0)
    require_inside(scene.preset, false);
  scene.readable_folder = moments_folder();
}

}  // namespace

std::optional<std::string> fragment_of(std::string_view address) {
  address = trim(address);
  const bool is_address =
      address.starts_with("http://") || address.starts_with("https://") || address.starts_with('#');
  if (!is_address || !contains(address, "#") || address.find_first_of(" \t\n") != std::string_view::npos)
    return std::nullopt;
  return std::string(after(address, "#"));
}

bool is_link(std::string_view fragment) {
  return fragment.starts_with(kLinkWord) && parse_digits(before(fragment, ".").substr(kLinkWord.size()), 10);
}

std::string link_to(const PackedMoment& moment) {
  if (!moment.list.outside.empty())
    throw InputError({}, fmt::format("a link cannot hold {}, which lies outside the scene's folder",
                                     ticked(file_name_of(moment.list.outside.front()))));
  std::string letters = moment.text.size() <= kMostLinkedBytes ? to_base64(deflated(moment.text)) : "";
  std::erase_if(letters, [](char letter) { return letter == '=' || letter == '\n'; });
  if (letters.empty() || letters.size() > kMostLinkLetters || !moment.list.too_large.empty())
    throw InputError({},
                     "this kernel and its data are too large for a link; save the moment as a file instead");
  std::ranges::replace(letters, '+', '-');
  std::ranges::replace(letters, '/', '_');
  return fmt::format("{}{}.{}.{}", kLinkWord, kLinkFormat, letters.size(), letters);
}

Moment read_link(std::string_view fragment, Limits limits) {
  limits.memory_bytes = std::min(limits.memory_bytes, kMostLinkedMemory);
  const std::string text = moment_text_of(fragment);
  std::error_code ignored;
  std::filesystem::create_directories(moments_folder(), ignored);
  Moment moment = parse_moment(text, moments_folder() / kLinkWord, limits);
  seal(moment.setup.scene);
  if (!moment.comparison) return moment;
  for (ComparedKernel& kernel : moment.comparison->kernels) {
    if (!kernel.scene) continue;
    Scene scene = *kernel.scene;
    seal(scene);
    kernel.scene = std::make_shared<const Scene>(std::move(scene));
  }
  return moment;
}

}  // namespace warpwalk
