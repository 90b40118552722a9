// The file system as a compilation sees it: confined as its source says, with a record of all that it asks.
#pragma once

#include <llvm/Support/VirtualFileSystem.h>

#include <map>

#include "core/compile/parcel.h"
#include "core/compile/source_files.h"

namespace warpwalk::compiler {

class WatchedFiles : public llvm::vfs::ProxyFileSystem {
 public:
  explicit WatchedFiles(const Source& source);
  explicit WatchedFiles(const Parcel& parcel);

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override;
  bool exists(const llvm::Twine& path) override { return static_cast<bool>(status(path)); }

  // Fills in the files that were seen and included, and whether they ask which card this is.
  void report(CompileAnswer& answer) const;

 private:
  WatchedFiles(const Source& source, llvm::IntrusiveRefCntPtr<FileSystem> below, bool is_parcel);

  FileSeen::State state_at(const std::string& path);
  FileSeen& look_at(const llvm::Twine& path);

  const Source& source_;
  bool is_parcel_;
  SourceFiles files_;
  std::map<std::string, FileSeen> seen_;
  std::vector<std::string> included_;
  bool asks_for_card_ = false;
};

}  // namespace warpwalk::compiler
