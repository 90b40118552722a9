#include "app/site/site.h"

#include <zlib.h>

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/compile/shipped.h"

namespace warpwalk::site {
namespace {

namespace fs = std::filesystem;

std::string gzipped(std::string bytes) {
  constexpr int kWithGzipHeader = MAX_WBITS + 16;
  z_stream stream{};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, kWithGzipHeader, MAX_MEM_LEVEL,
                   Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  const bool is_whole = deflate(&stream, Z_FINISH) == Z_STREAM_END && stream.total_in == bytes.size();
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  if (!is_whole) throw InputError({}, "the site's files are too large to pack");
  return packed;
}

// Hidden files are an editor's or a tool's.
FileSet files_below(const fs::path& folder, const std::string& prefix) {
  FileSet files;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder, missing))
    if (const std::string name = entry.path().lexically_relative(folder);
        entry.is_regular_file() && !contains("/" + name, "/."))
      files[prefix + name] = read_file(entry.path(), ~0ULL, "");
  return files;
}

std::string data_pack(const fs::path& data_folder, FileSet data) {
  FileSet supplied;
  for (const std::string folder : {"assets", "presets", "compiled"})
    supplied.merge(files_below(data_folder / folder, folder + "/"));
  std::erase_if(supplied, [](const auto& file) { return file.first.starts_with("assets/prelude/"); });
  stand_in_for_prelude(supplied);
  for (auto& [name, bytes] : data) {
    if (name.starts_with("compiled/"))
      add_shipment({name, std::move(bytes)}, supplied);
    else
      supplied[name] = std::move(bytes);
  }
  return gzipped(to_pack(supplied));
}

// Many hosts compress only text.
FileSet page_files(const fs::path& data_folder) {
  FileSet files;
  for (auto& [name, bytes] : files_below(data_folder / "web", "")) {
    const std::string ending = ending_of(name);
    const bool is_packed = ending == ".wasm" || ending == ".ttf" || ending == ".otf";
    files[is_packed ? name + ".gz" : name] = is_packed ? gzipped(std::move(bytes)) : std::move(bytes);
  }
  return files;
}

std::string digest_of_all(const FileSet& files) {
  std::string all;
  for (const auto& [name, bytes] : files) all += name + '\0' + digest_of(bytes);
  return digest_of(all);
}

Json sizes_of(const FileSet& files) {
  Json sizes = Json::object();
  for (const auto& [name, bytes] : files) sizes.set(name, std::uint64_t{bytes.size()});
  return sizes;
}

}  // namespace

void require_page(const fs::path& data_folder) {
  if (std::error_code ignored; !fs::exists(data_folder / "web/index.html", ignored))
    throw InputError(
        {}, "the web page has not been built; in Warpwalk's source folder, run `./run web --build-only`");
}

FileSet make_site(const fs::path& data_folder, const OwnFiles& own, bool server_compiles) {
  require_page(data_folder);
  FileSet files = page_files(data_folder), compiler = files_below(data_folder / "web-compiler", "compiler/");
  files["data.pack.gz"] = data_pack(data_folder, own.data);
  Json names = Json::list();
  for (const std::string& name : own.names) names.add(name);
  const Json kind = server_compiles ? Json("server") : compiler.empty() ? Json() : Json("page");
  const std::string compiler_version = digest_of_all(compiler);
  const std::string version = digest_of(digest_of_all(files) + compiler_version + kind.text() + names.text());
  if (const auto worker = files.find("service_worker.js"); worker != files.end())
    replace_all(worker->second, "@VERSION@", version);
  const Json index = Json::object()
                         .set("format", 1)
                         .set("version", version)
                         .set("files", sizes_of(files))
                         .set("compiler", kind)
                         .set("compiler_version", compiler_version)
                         .set("compiler_files", sizes_of(compiler))
                         .set("own", names);
  files["site.json"] = index.text();
  files.merge(compiler);
  return files;
}

}  // namespace warpwalk::site
