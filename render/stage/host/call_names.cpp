#include "render/stage/host/call_names.h"

#include <fmt/core.h>

#include "core/base/phrases.h"

namespace warpwalk {

std::string_view api_name(const HostCall& call, Vocabulary vocabulary, const Preset& preset) {
  using Names = std::array<std::string_view, 4>;  // In the order of Vocabulary.
  // In the order of HostCall::Kind.
  static constexpr std::array<Names, 13> kNames{{
      {"cudaMalloc", "hipMalloc", "newBuffer", "clCreateBuffer"},
      {"cudaFree", "hipFree", "release", "clReleaseMemObject"},
      {"cudaMemcpy", "hipMemcpy", "copyFromBuffer", "clEnqueueWriteBuffer"},
      {"cudaMemcpy", "hipMemcpy", "copyFromBuffer", "clEnqueueReadBuffer"},
      {"cudaMemcpy", "hipMemcpy", "copyFromBuffer", "clEnqueueCopyBuffer"},
      {"cudaMemset", "hipMemset", "fillBuffer", "clEnqueueFillBuffer"},
      {"<<<...>>>", "<<<...>>>", "commit", "clEnqueueNDRangeKernel"},
      {"cudaEventRecord", "hipEventRecord", "encodeSignalEvent", "clEnqueueMarkerWithWaitList"},
      {"cudaDeviceSynchronize", "hipDeviceSynchronize", "waitUntilCompleted", "clFinish"},
      {"cudaStreamSynchronize", "hipStreamSynchronize", "waitUntilCompleted", "clFinish"},
      {"cudaEventSynchronize", "hipEventSynchronize", "waitUntilSignaledValue", "clWaitForEvents"},
      {"cudaStreamWaitEvent", "hipStreamWaitEvent", "encodeWaitForEvent", "clEnqueueBarrierWithWaitList"},
      {},
  }};
  if (vocabulary == Vocabulary::AmdRdna) vocabulary = Vocabulary::Amd;
  const auto column = static_cast<std::size_t>(vocabulary);
  // With nothing to copy, all that is left of a copy is its wait.
  if (call.is_copy() && preset.host.unified_memory)
    return call.returned > call.called ? kNames[static_cast<std::size_t>(HostCall::Kind::WaitStream)][column]
                                       : "";
  const bool asynchronous = call.is_copy() && (!call.blocks || call.stream != 0);
  if (asynchronous && vocabulary <= Vocabulary::Amd)
    return vocabulary == Vocabulary::Nvidia ? "cudaMemcpyAsync" : "hipMemcpyAsync";
  return kNames[static_cast<std::size_t>(call.kind)][column];
}

std::string call_phrase(const HostCall& call, const Preset& preset) {
  using enum HostCall::Kind;
  const std::string name = ticked(call.name), copies = call.blocks ? "copies " : "asks to copy ";
  if (call.is_copy() && preset.host.unified_memory)
    return (call.returned > call.called ? "waits for " : "need not copy ") + name;
  switch (call.kind) {
    case Allocate:
      return "allocates " + name;
    case Free:
      return "frees " + name;
    case CopyIn:
      return copies + name + " to the GPU";
    case CopyOut:
      return copies + name + " back";
    case CopyOnDevice:
    case Set:
      return "has the GPU fill " + name;
    case Launch:
      return "launches " + name;
    case Record:
      return "records the event " + name;
    case WaitAll:
      return "waits for the GPU";
    case WaitStream:
      return fmt::format("waits for stream {}", call.stream);
    case WaitEvent:
      return "waits for the event " + name;
    case StreamWaitsEvent:
      return fmt::format("has stream {} wait for {}", call.stream, name);
    case Read:
      break;
  }
  return "reads " + name;
}

}  // namespace warpwalk
