#include "core/compile/parcel.h"

#include <algorithm>
#include <filesystem>

#include "core/base/text.h"
#include "core/compile/source_files.h"

namespace warpwalk {
namespace {

constexpr const char* kRequestName = "request";

// These fields become parts of clang's arguments.
bool is_usual(const CompileRequest& request) {
  const Source& source = request.source;
  const auto is_word = [](std::string_view text) {
    return std::ranges::all_of(text, [](char c) { return is_word_part(c) || c == '+'; });
  };
  return source.language < Language::Ptx && request.build <= Build::Written && is_word(source.gfx) &&
         is_word(source.standard) && !contains(source.file, std::string_view("\0", 1));
}

bool may_read(const Source& source, const std::string& file) {
  const auto holds = [&](const std::string& folder) {
    return file.starts_with((std::filesystem::path(plain_path(folder)) / "").string());
  };
  return !is_stock_header(file) &&
         (!source.readable_folders || std::ranges::any_of(*source.readable_folders, holds));
}

}  // namespace

std::string plain_path(std::string_view path) {
  return (std::filesystem::path("/") / path / "").lexically_normal().parent_path();
}

std::string encode(const Parcel& parcel) {
  FileSet all = parcel.files;
  all[kRequestName] = encode(parcel.request);
  return to_pack(all);
}

Parcel decode_parcel(std::string_view bytes) {
  FileSet all = from_pack(bytes);
  Parcel parcel{decode_request(all[kRequestName])};
  const Source& source = parcel.request.source;
  if (!is_usual(parcel.request)) throw InputError({}, "the request is none that Warpwalk makes");
  // AMD's assembler would obey `.incbin`, and it reads the disk itself.
  if (!parcel.request.listed_kernel.empty())
    throw InputError({source.file}, "machine code is listed only by Warpwalk on the desktop");
  for (auto& [name, contents] : all)
    if (name.starts_with('/') && may_read(source, plain_path(name)))
      parcel.files[plain_path(name)] = std::move(contents);
  return parcel;
}

}  // namespace warpwalk
