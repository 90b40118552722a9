#include "app/panels/photos.h"

#include <filesystem>

#include "core/base/text_file.h"

namespace warpwalk {

Image read_photo(const std::string& file) {
  return decode_photo(read_file(file, Limits().file_bytes, ""), {file});
}

const Image& Photos::of(const std::shared_ptr<const std::string>& bytes, int most_side) {
  const auto [entry, added] = decoded_.try_emplace({bytes, most_side});
  try {
    if (added) entry->second = decode_photo(*bytes, {}, most_side);
  } catch (const InputError&) {
    entry->second = {};
  }
  return entry->second;
}

const Image& Photos::in_file(const std::string& file) {
  std::error_code ignored;
  const auto changed = std::filesystem::last_write_time(file, ignored).time_since_epoch().count();
  const auto [entry, added] =
      read_.try_emplace(file + '\n' + std::to_string(static_cast<std::int64_t>(changed)));
  try {
    if (added) entry->second = read_photo(file);
  } catch (const InputError&) {
    entry->second = {};  // `lessons --verify` tells why.
  }
  return entry->second;
}

}  // namespace warpwalk
