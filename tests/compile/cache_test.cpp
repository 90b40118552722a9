// What a compile depends on outside its source: the cache, headers and the tools.
#include "core/compile/cache.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <map>

#include "core/base/os.h"
#include "core/base/text.h"
#include "tests/support/refusal.h"

namespace warpwalk {
namespace {

namespace fs = std::filesystem;

// Gives a test its own cache and folder, and puts the environment back afterwards.
class CompileInFolder : public testing::Test {
 protected:
  CompileInFolder() {
    fs::remove_all(folder_);
    set("XDG_CACHE_HOME", folder_);
  }
  ~CompileInFolder() override {
    for (const auto& [name, value] : saved_) setenv(name, value.c_str(), 1);
    fs::remove_all(folder_);
  }
  void set(const char* name, const std::string& value) {
    saved_.emplace(name, std::getenv(name) != nullptr ? std::getenv(name) : "");
    setenv(name, value.c_str(), 1);
  }
  void install_clang(const std::string& script) {
    os::write_atomically(folder_ / "clang-19", "#!/bin/sh\n" + script);
    fs::permissions(folder_ / "clang-19", fs::perms::owner_all);
    set("PATH", folder_.string() + ":/bin");
  }

  const fs::path folder_ =
      os::cache_folder() / "it's a test" / testing::UnitTest::GetInstance()->current_test_info()->name();
  std::map<const char*, std::string> saved_;
};

TEST_F(CompileInFolder, CountsHeadersAndSetsDamagedEntriesAside) {
  os::write_atomically(folder_ / "value.h", "\n__device__ void put(int* p) { *p = 111 + EXTRA; }");
  const Source source{folder_ / "k.cu",
                      "\xEF\xBB\xBF#include \"value.h\"\r\n__global__ void k(int* p) { put(p); }",
                      Language::Cuda,
                      {"EXTRA=1000"}};
  const CacheEntry entry(source, Build::Optimised);
  EXPECT_FALSE(entry.load());
  const Compiled first = compile(source, Build::Optimised);
  EXPECT_TRUE(contains(first.ptx, "1111"));
  EXPECT_TRUE(contains(first.ptx, ".file 2 \"" + (folder_ / "value.h").string()));
  EXPECT_EQ(first.included_files, std::vector<std::string>{folder_ / "value.h"});
  EXPECT_EQ(entry.load().value().ptx, first.ptx);
  EXPECT_NO_THROW(compile(source, Build::Optimised, {.compile_seconds = 0})) << "a hit starts no process";

  os::write_atomically(folder_ / "value.h", "__device__ void put(int* p) { *p = 222 + EXTRA; }");
  EXPECT_TRUE(contains(compile(source, Build::Optimised).ptx, "1222"));

  fs::resize_file(entry.path(), fs::file_size(entry.path()) - 9);
  EXPECT_TRUE(contains(compile(source, Build::Optimised).ptx, "1222"));
  EXPECT_TRUE(fs::exists(entry.path() + ".damaged"));
}

TEST_F(CompileInFolder, NoticesAHeaderThatNewlyShadowsAnother) {
  const Source source{folder_ / "k.cl",
                      "#define NAME \"deep/value.h\"\n#include NAME\n#if __has_include(<extra.h>)\n#define "
                      "VALUE 444\n#endif\n"
                      "kernel void k(global int* p) { *p = VALUE; }",
                      Language::OpenCl,
                      {},
                      {folder_ / "first", folder_ / "second"}};
  const std::pair<const char*, std::string> additions[] = {{"second/deep/value.h", "111"},
                                                           {"first/deep/value.h", "222"},
                                                           {"deep/value.h", "333"},
                                                           {"second/extra.h", "444"}};
  for (const auto& [header, value] : additions) {
    os::write_atomically(folder_ / header, "#define VALUE " + value);
    EXPECT_TRUE(contains(compile(source, Build::Optimised).ptx, ", " + value)) << header;
  }
  os::write_atomically(folder_ / "notes.txt", "");
  EXPECT_NO_THROW(compile(source, Build::Optimised, {.compile_seconds = 0})) << "other files change nothing";
}

TEST_F(CompileInFolder, KeepsNothingIfAHeaderIsSavedDuringTheCompile) {
  const Source source{folder_ / "k.cl", "#include \"value.h\"", Language::OpenCl};
  const std::string header = folder_ / "value.h";
  os::write_atomically(header, "");
  const CacheEntry entry(source, Build::Optimised);
  fs::last_write_time(header, fs::file_time_type::clock::now());
  entry.store({.included_files = {header}});
  EXPECT_FALSE(entry.load());
  CacheEntry(source, Build::Optimised).store({.included_files = {header}});
  EXPECT_TRUE(entry.load());
}

TEST_F(CompileInFolder, SaysWhenClangIsMissingCrashesOrHangs) {
  Limits limits;
  const auto compile_nothing = [&] { compile({"k.cu"}, Build::Optimised, limits); };
  set("PATH", folder_);
  EXPECT_TRUE(test::refuses(compile_nothing, "`clang-19` is not installed"));
  install_clang("kill -SEGV $$");
  EXPECT_TRUE(test::refuses(compile_nothing, "`clang-19` crashed"));
  install_clang("exec sleep 9");
  limits.compile_seconds = 0;
  EXPECT_TRUE(test::refuses(compile_nothing, "--max-compile-seconds"));
}

}  // namespace
}  // namespace warpwalk
