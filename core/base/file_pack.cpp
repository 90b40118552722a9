#include "core/base/file_pack.h"

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/text.h"

namespace warpwalk {

std::string to_pack(const FileSet& files) {
  std::string index, contents;
  for (const auto& [name, bytes] : files) try {
      index += (index.empty() ? "" : ",") + nlohmann::json::array({name, bytes.size()}).dump();
      contents += bytes;
    } catch (const nlohmann::json::exception&) {
      throw InputError({name}, "this file's name is not in UTF-8; rename it");
    }
  return "[" + index + "]\n" + contents;
}

FileSet from_pack(std::string_view bytes) {
  const auto damaged = [] { return InputError({}, "the pack of files is damaged"); };
  const nlohmann::json index = nlohmann::json::parse(before(bytes, "\n"), nullptr, false);
  if (!index.is_array()) throw damaged();
  std::string_view rest = after(bytes, "\n");
  FileSet files;
  for (const nlohmann::json& entry : index) {
    if (!entry.is_array() || entry.size() != 2 || !entry[0].is_string() || !entry[1].is_number_unsigned() ||
        entry[1].get<std::uint64_t>() > rest.size())
      throw damaged();
    const auto size = entry[1].get<std::size_t>();
    files[entry[0]] = rest.substr(0, size);
    rest.remove_prefix(size);
  }
  if (!rest.empty()) throw damaged();
  return files;
}

}  // namespace warpwalk
