#include "core/compile/absent_libraries.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/phrases.h"
#include "core/base/text.h"

namespace warpwalk {
namespace {

struct AbsentLibrary {
  std::string_view name;
  std::string_view headers, names;  // How they start, between spaces.
};

constexpr AbsentLibrary kAbsentLibraries[] = {
    {"cuFFT", "cufft", "cufft CUFFT_"},
    {"cuSPARSE", "cusparse", "cusparse CUSPARSE_"},
    {"cuSOLVER", "cusolver", "cusolver CUSOLVER_"},
    {"cuDNN", "cudnn", "cudnn CUDNN_"},
    {"cuBLASLt", "cublasLt", "cublasLt CUBLASLT_"},
    {"cuBLASXt", "cublasXt", "cublasXt"},
    {"NCCL", "nccl", "nccl"},
    {"NPP", "npp", "nppi npps Npp"},
    {"nvJPEG", "nvjpeg", "nvjpeg"},
    {"NVML", "nvml", "nvml"},
    {"compiler at run time", "nvrtc hip/hiprtc", "nvrtc hiprtc"},
    {"sharing with OpenGL", "cuda_gl_interop hip/hip_gl_interop", "cudaGraphics cudaGL hipGraphics"},
    {"ROCm libraries", "hipblas hipfft hiprand hipsolver hipsparse hipcub roc",
     "hipblas hipfft hiprand hipsolver hipsparse hipcub rocblas rocfft rocrand rocprim"},
    {"PyTorch", "torch/ ATen/ c10/ pybind11/", ""},
};

bool starts_with_one_of(std::string_view text, std::string_view starts) {
  return std::ranges::any_of(split(starts, ' '),
                             [&](std::string_view start) { return text.starts_with(start); });
}

std::optional<std::string_view> library_where(std::string_view AbsentLibrary::* starts,
                                              std::string_view text) {
  for (const AbsentLibrary& library : kAbsentLibraries)
    if (starts_with_one_of(text, library.*starts)) return library.name;
  return std::nullopt;
}

bool goes_on_in_capitals(std::string_view name, std::string_view start) {
  return name.starts_with(start) && name.size() > start.size() && name[start.size()] >= 'A' &&
         name[start.size()] <= 'Z';
}

}  // namespace

std::optional<std::string_view> absent_library_of_header(std::string_view header) {
  // A short start such as "roc" must not take in the user's own `rocket.h`.
  if (header.starts_with("roc") && !contains(header, "/")) return std::nullopt;
  return library_where(&AbsentLibrary::headers, header);
}

std::optional<std::string_view> absent_library_of_name(std::string_view name) {
  return library_where(&AbsentLibrary::names, name);
}

std::string refusal_of_name(std::string_view name) {
  if (const auto library = absent_library_of_name(name))
    return fmt::format(
        "{} is not supported, since Warpwalk has no {}; take out the code that uses it, or do that step in a "
        "kernel or on the host",
        ticked(name), *library);
  const bool is_vendors =
      std::ranges::any_of(std::initializer_list<std::string_view>{"cuda", "hip", "cu", "cl", "CU_", "cublas",
                                                                  "curand", "CUBLAS_", "CURAND_"},
                          [&](std::string_view start) { return goes_on_in_capitals(name, start); });
  return is_vendors
             ? ticked(name) + " is not supported by Warpwalk's runtime; docs/whole-programs.md lists what is"
             : "";
}

}  // namespace warpwalk
