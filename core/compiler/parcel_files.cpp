#include "core/compiler/parcel_files.h"

#include "core/compile/source_files.h"

namespace warpwalk::compiler {
namespace {

class ParcelFiles : public llvm::vfs::FileSystem {
 public:
  explicit ParcelFiles(const Parcel& parcel) {
    for (const auto& [path, bytes] : parcel.files) add(path, bytes);
    add(plain_path(files_of(parcel.request.source).main), parcel.request.source.text);
  }

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override {
    const std::string plain = plain_path(path.str());
    const llvm::ErrorOr<llvm::vfs::Status> found = holder_of(plain).status(plain);
    return found ? llvm::vfs::Status::copyWithNewName(*found, path) : found;
  }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override {
    const std::string plain = plain_path(path.str());
    return holder_of(plain).openFileForRead(plain);
  }
  llvm::vfs::directory_iterator dir_begin(const llvm::Twine& path, std::error_code& error) override {
    // The driver lists GCC's versions, to find the C++ library.
    if (const std::string plain = plain_path(path.str()); plain.starts_with("/usr/lib/gcc/"))
      return disk_->dir_begin(plain, error);
    error = std::make_error_code(std::errc::permission_denied);
    return {};
  }
  llvm::ErrorOr<std::string> getCurrentWorkingDirectory() const override { return std::string("/"); }
  std::error_code setCurrentWorkingDirectory(const llvm::Twine&) override {
    return std::make_error_code(std::errc::permission_denied);
  }

 private:
  void add(const std::string& path, const std::string& bytes) {
    given_.addFile(path, 0, llvm::MemoryBuffer::getMemBuffer(bytes, path));
  }

  // Only a plain path reaches the disk, since one through `..` would tell which folders exist.
  llvm::vfs::FileSystem& holder_of(const std::string& plain) {
    static const Source kReadsOnlyStock{.readable_folders = std::vector<std::string>{}};
    const bool is_stock =
        is_stock_header(plain + "/") && state_of(plain, kReadsOnlyStock) != FileSeen::State::Absent;
    return is_stock || plain == "/usr" || plain == "/usr/lib" ? *disk_ : given_;
  }

  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> disk_ = llvm::vfs::getRealFileSystem();
  llvm::vfs::InMemoryFileSystem given_;
};

}  // namespace

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> files_in(const Parcel& parcel) {
  return llvm::makeIntrusiveRefCnt<ParcelFiles>(parcel);
}

}  // namespace warpwalk::compiler
