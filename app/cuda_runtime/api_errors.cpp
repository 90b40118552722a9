// The CUDA runtime's functions for errors.
#include <algorithm>
#include <utility>

#include "app/cuda_runtime/gpu.h"

using namespace warpwalk;
using namespace warpwalk::runtime;

namespace {

struct ErrorWords {
  cudaError_t error;
  const char *name, *text;
};
#define WARPWALK_WORDS(name, code, text) {name, #name, text},
constexpr ErrorWords kErrorWords[] = {__WW_CUDA_ERRORS(WARPWALK_WORDS)};
#undef WARPWALK_WORDS
// HIP's, where they are not CUDA's with another prefix.
constexpr ErrorWords kHipsOwnWords[] = {
    {cudaErrorMemoryAllocation, "hipErrorOutOfMemory", "out of memory"},
    {cudaErrorInitializationError, "hipErrorNotInitialized", "initialization error"},
    {cudaErrorInvalidResourceHandle, "hipErrorInvalidHandle", "invalid resource handle"},
    {cudaErrorNoDevice, "hipErrorNoDevice", "no ROCm-capable device is detected"}};

const ErrorWords* words_among(std::span<const ErrorWords> all, cudaError_t error) {
  const auto found = std::ranges::find(all, error, &ErrorWords::error);
  return found != all.end() ? &*found : nullptr;
}

constexpr const char* kUnknownError = "unrecognized error code";

// Any call brings a failed kernel's error to this thread.
void catch_up() {
  Gpu::serve([](Gpu&) {});
}

}  // namespace

cudaError_t cudaPeekAtLastError() {
  catch_up();
  return Gpu::last_error();
}
cudaError_t cudaGetLastError() {
  catch_up();
  return std::exchange(Gpu::last_error(), cudaSuccess);
}

const char* cudaGetErrorName(cudaError_t error) {
  const ErrorWords* words = words_among(kErrorWords, error);
  return words != nullptr ? words->name : kUnknownError;
}
const char* cudaGetErrorString(cudaError_t error) {
  const ErrorWords* words = words_among(kErrorWords, error);
  return words != nullptr ? words->text : kUnknownError;
}

extern "C" const char* hipGetErrorName(cudaError_t error) {
  static const auto& kNames = *[] {  // Never destroyed, since the program's destructors may ask.
    auto* names = new std::map<cudaError_t, std::string>;
    for (const ErrorWords& words : kErrorWords)
      (*names)[words.error] = std::string(words.name).replace(0, 4, "hip");
    for (const ErrorWords& words : kHipsOwnWords) (*names)[words.error] = words.name;
    return names;
  }();
  return kNames.at(kNames.contains(error) ? error : cudaErrorUnknown).c_str();
}
extern "C" const char* hipGetErrorString(cudaError_t error) {
  const ErrorWords* words = words_among(kHipsOwnWords, error);
  return words != nullptr ? words->text : cudaGetErrorString(error);
}
