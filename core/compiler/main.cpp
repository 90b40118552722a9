// warpwalk-compiler: reads one request or parcel from standard input, and writes its answer to standard
// output.
#include <llvm/Support/ErrorHandling.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/raw_ostream.h>

#include <cstdio>
#include <filesystem>

#include "core/base/os_apart.h"
#include "core/base/os_sandbox.h"
#include "core/base/text.h"
#include "core/compile/source_files.h"
#include "core/compiler/pipeline.h"

namespace warpwalk::compiler {
namespace {

std::FILE* output = stdout;

[[noreturn]] void end_with(const CompileAnswer& result) {
  const std::string bytes = encode(result);
  const bool is_written = std::fwrite(bytes.data(), 1, bytes.size(), output) == bytes.size();
  std::_Exit(is_written && std::fflush(output) == 0 ? 0 : 1);  // Taking LLVM apart would only cost time.
}

[[noreturn]] void end_for_memory() { std::_Exit(kOutOfMemoryStatus); }

// A browser confines its workers itself.
void confine([[maybe_unused]] os::Allowance allowance) {
  static_cast<void>(prelude_folder());
  std::filesystem::current_path("/");
#ifndef __EMSCRIPTEN__
  output = os::keep_only_output();
  os::limit_to(allowance);
  os::confine_to_reading();
#endif
}

[[noreturn]] void answer_parcel(std::string_view bytes, os::Allowance allowance) try {
  confine(allowance);
  std::set_new_handler(end_for_memory);
  llvm::install_bad_alloc_error_handler([](void*, const char*, bool) { end_for_memory(); });
  Parcel parcel = decode_parcel(bytes);
  llvm::install_fatal_error_handler(
      [](void* file, const char* reason, bool) {
        end_with({.errors = {{{*static_cast<std::string*>(file)},
                              "LLVM cannot compile this file: " + std::string(before(reason, "\n"))}}});
      },
      &parcel.request.source.file);
  end_with(answer(parcel));
} catch (const InputError& error) {
  end_with({.errors = error.diagnostics()});
}

}  // namespace
}  // namespace warpwalk::compiler

int main(int count, char** words) try {
  using namespace warpwalk;
  const bool is_parcel = count == 4 && words[1] == std::string_view(kParcelFlag);
  if (count > 1 && !is_parcel) {
    llvm::outs()
        << "Warpwalk starts this program to compile kernels. It is built on LLVM " LLVM_VERSION_STRING "\n";
    return 0;
  }
  const auto input = llvm::MemoryBuffer::getSTDIN();
  if (!input) return 1;
  if (is_parcel)
    compiler::answer_parcel((*input)->getBuffer(), {std::stoull(words[2]), std::stoull(words[3])});
  compiler::end_with(compiler::answer(decode_request((*input)->getBuffer())));
} catch (const std::exception& error) {
  llvm::errs() << error.what() << "\n";
  return 1;
}
