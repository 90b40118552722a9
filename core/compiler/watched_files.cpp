#include "core/compiler/watched_files.h"

#include <algorithm>
#include <filesystem>

#include "core/compiler/parcel_files.h"

namespace warpwalk::compiler {
namespace {

// The bytes that were digested are the ones that clang gets, whatever happens to the file meanwhile.
class ReadFile : public llvm::vfs::File {
 public:
  ReadFile(const llvm::vfs::Status& status, std::string bytes)
      : status_(llvm::vfs::Status::copyWithNewSize(status, bytes.size())), bytes_(std::move(bytes)) {}

  llvm::ErrorOr<llvm::vfs::Status> status() override { return status_; }
  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>> getBuffer(const llvm::Twine& name, std::int64_t, bool,
                                                               bool) override {
    return llvm::MemoryBuffer::getMemBufferCopy(bytes_, name);
  }
  std::error_code close() override { return {}; }

 private:
  llvm::vfs::Status status_;
  std::string bytes_;
};

}  // namespace

WatchedFiles::WatchedFiles(const Source& source)
    : WatchedFiles(source, llvm::vfs::getRealFileSystem(), false) {}
WatchedFiles::WatchedFiles(const Parcel& parcel)
    : WatchedFiles(parcel.request.source, files_in(parcel), true) {}

WatchedFiles::WatchedFiles(const Source& source, llvm::IntrusiveRefCntPtr<FileSystem> below, bool is_parcel)
    : ProxyFileSystem(std::move(below)),
      source_(source),
      is_parcel_(is_parcel),
      files_(files_of(source)),
      asks_for_card_(names_the_card(source.text) || std::ranges::any_of(source.defines, names_the_card)) {}

FileSeen::State WatchedFiles::state_at(const std::string& path) {
  if (!is_parcel_) return state_of(path, source_);
  const llvm::ErrorOr<llvm::vfs::Status> found = ProxyFileSystem::status(path);
  if (!found) return FileSeen::State::Absent;
  return found->isDirectory() ? FileSeen::State::Folder : FileSeen::State::Present;
}

FileSeen& WatchedFiles::look_at(const llvm::Twine& path) {
  const std::string whole = std::filesystem::absolute(path.str().empty() ? "." : path.str());
  const auto [entry, is_new] = seen_.try_emplace(whole);
  if (is_new) entry->second = {whole, state_at(whole)};
  return entry->second;
}

llvm::ErrorOr<llvm::vfs::Status> WatchedFiles::status(const llvm::Twine& path) {
  if (look_at(path).state == FileSeen::State::Absent) return std::errc::no_such_file_or_directory;
  return ProxyFileSystem::status(path);
}

llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> WatchedFiles::openFileForRead(const llvm::Twine& path) {
  const llvm::ErrorOr<llvm::vfs::Status> found = status(path);
  if (!found) return found.getError();
  if (found->isDirectory()) return std::errc::is_a_directory;
  FileSeen& file = look_at(path);
  const auto bytes = getUnderlyingFS().getBufferForFile(file.path, -1, false, true);
  if (!bytes) return bytes.getError();
  const std::string_view text = (*bytes)->getBuffer();
  if (file.state != FileSeen::State::Read) {
    file = {file.path, FileSeen::State::Read, digest_of(text)};
    if (files_.is_users(file.path)) included_.push_back(files_.resolve(path.str()));
    if (files_.is_users(file.path) || is_kernel_library(file.path))
      asks_for_card_ = asks_for_card_ || names_the_card(text);
  }
  return std::make_unique<ReadFile>(*found, std::string(text));
}

void WatchedFiles::report(CompileAnswer& answer) const {
  const std::string main = std::filesystem::absolute(files_.main);
  // The source's text came with the request, so its file does not matter.
  for (const auto& [path, file] : seen_) {
    if (is_parcel_ && is_stock_header(path + "/"))
      continue;  // Its sender has none, and need not know where ours lie.
    if (path != main || file.state == FileSeen::State::Read) answer.files.push_back(file);
  }
  answer.compiled.included_files = included_;
  answer.asks_for_card = asks_for_card_;
}

}  // namespace warpwalk::compiler
