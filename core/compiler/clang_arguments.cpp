#include "core/compiler/clang_arguments.h"

#include <fmt/core.h>
#include <llvm/Config/llvm-config.h>

#include "compile_digest.h"
#include "core/compile/clang_input.h"
#include "core/compile/source_files.h"

namespace warpwalk::compiler {
namespace {

// Without the path, an installed CUDA toolkit would change the output.
constexpr std::string_view kAnyLanguage =
    "--cuda-path=/nonexistent --no-default-config -Qunused-arguments -S -emit-llvm -O2 "
    "-fno-caret-diagnostics -fno-discard-value-names -Xclang -no-enable-noundef-analysis";
constexpr std::string_view kUsersCode =
    "-g -gdwarf-2 -Xclang -debug-info-kind=standalone -fdebug-compilation-dir=/ -Xclang -disable-llvm-passes "
    "-Xclang -new-struct-path-tbaa -fno-finite-loops -fno-delete-null-pointer-checks "
    "-Wuninitialized -Wno-unknown-pragmas -Wno-c23-extensions "
    "-Wno-missing-template-arg-list-after-template-kw";
constexpr std::string_view kDeviceSide =
    "--cuda-device-only --cuda-gpu-arch=sm_80 --cuda-feature=+ptx78 --cuda-noopt-device-debug "
    "-D__WW_ON_DEVICE";
constexpr std::string_view kAsOpenCl =
    "-x cl -cl-std=CL1.2 --target=nvptx64-nvidia-nvcl -march=sm_80 -Xclang -target-feature -Xclang +ptx78 "
    "-Xclang -cl-ext=+cl_khr_fp16,+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics";
constexpr std::string_view kAsLibrary =
    "-x c++ -std=c++17 --target=nvptx64-nvidia-nvcl -march=sm_80 -Xclang -target-feature -Xclang +ptx78 "
    "-nostdinc -fconvergent-functions -fno-exceptions -fno-strict-aliasing -fno-math-errno "
    "-fno-slp-vectorize -fno-vectorize -fno-unroll-loops -fsigned-char -ferror-limit=0 -w";

// The driver finds clang's own headers from the program's path, which it never runs.
ToolArguments common_arguments(const Source& source) {
  ToolArguments arguments = {WARPWALK_LLVM_FOLDER "/bin/clang",
                             fmt::format("-D__WW_WARP_WIDTH={}", source.warp_width)};
#ifdef __EMSCRIPTEN__
  // The device side takes the sizes of its types from the host's, which must be the desktop's.
  append(arguments, "--target=" LLVM_HOST_TRIPLE);
#endif
  append(arguments, kAnyLanguage);
  return arguments;
}

// One instruction set serves every preset, but guarded code must take the path that it would on the card.
void describe_card(const Source& source, ToolArguments& arguments) {
  if (source.cuda_arch != 0 && has_host_side(source.language))
    append(arguments,
           fmt::format("-U__CUDA_ARCH__ -D__CUDA_ARCH__={0} -D__CUDA_ARCH_LIST__={0} -D__WW_NVIDIA",
                       source.cuda_arch));
  if (source.gfx.size() < std::string_view("gfx600").size() || source.language == Language::Metal) return;
  // The last two characters are the minor version and the stepping.
  append(arguments, fmt::format("-D__AMDGCN__ -D__AMDGPU__ -D__{}__ -D__GFX{}__", source.gfx,
                                source.gfx.substr(3, source.gfx.size() - 5)));
  if (source.language == Language::Hip) append(arguments, "-U__CUDA_ARCH__");
}

}  // namespace

ToolArguments source_arguments(const CompileRequest& request) {
  const Source& source = request.source;
  ToolArguments arguments = common_arguments(source);
  if (source.language != Language::OpenCl) append(arguments, kCudaDialect);
  append(arguments, source.language == Language::OpenCl ? kAsOpenCl : kDeviceSide);
  append(arguments, kUsersCode);
  if (!source.standard.empty()) arguments.push_back("-std=" + source.standard);
  if (request.build == Build::Written) append(arguments, "-Xclang -disable-lifetime-markers");
  if (source.language == Language::Metal)
    append(arguments,
           "-Xclang -cl-single-precision-constant -Wno-duplicate-decl-specifier -Wno-gnu-line-marker");
  describe_card(source, arguments);
  const std::string language(name_of(source.language));
  arguments.insert(
      arguments.end(),
      {"-isystem", prelude_folder() + "/" + (source.language == Language::Hip ? "cuda" : language),
       "-include", fmt::format("{}/{}.h", prelude_folder(), language)});
  for (const std::string& define : source.defines)
    if (is_for_headers(define)) arguments.insert(arguments.end(), {"-D", define});
  arguments.push_back("--embed-dir=" +
                      files_of(source).folder);  // clang looks there only if the file exists.
  for (const std::string& folder : absolute_include_folders(source))
    arguments.insert(arguments.end(), {"-I" + folder, "--embed-dir=" + folder});
  return arguments;
}

ToolArguments library_arguments(const Source& source) {
  ToolArguments arguments = common_arguments(source);
  append(arguments, kAsLibrary);  // After -O2, which would turn the vectorisers back on.
  arguments.insert(arguments.end(), {"-isystem", prelude_folder()});
  return arguments;
}

}  // namespace warpwalk::compiler
