// The CUDA runtime's functions for streams, events and waiting.
#include "app/cuda_runtime/gpu.h"

using namespace warpwalk;
using namespace warpwalk::runtime;

namespace {

using CallKind = HostCall::Kind;

std::uint32_t event_number(const Gpu& gpu, cudaEvent_t event) {
  const auto number = static_cast<std::uint32_t>(address_of(event));
  require(number == address_of(event) && gpu.events.contains(number),
          "the event was never created, or has been destroyed", cudaErrorInvalidResourceHandle);
  return number;
}

std::string event_name(const Gpu& gpu, cudaEvent_t event) {
  return "event" + std::to_string(event_number(gpu, event));
}

void wait_for_event(Gpu& gpu, CallKind kind, cudaEvent_t event, cudaStream_t stream) {
  const HostCall call{kind, event_name(gpu, event), gpu.stream_number(stream)};
  if (gpu.timeline.time_of(call.name)) gpu.wait(call);
}

void refuse_during_capture(bool is_capturing) {
  require(!is_capturing,
          "captured work does not run until its graph is launched, so the host cannot wait for it",
          cudaErrorStreamCaptureUnsupported);
}

}  // namespace

StreamWork warpwalk::runtime::work_of_host_function(cudaHostFn_t function, void* data) {
  require(function != nullptr, "the function is null");
  return [=](Gpu& gpu, cudaStream_t stream) {
    gpu.wait({CallKind::WaitStream, "", gpu.stream_number(stream)});
    function(data);
  };
}

cudaError_t cudaDeviceSynchronize() {
  return Gpu::serve([](Gpu& gpu) {
    refuse_during_capture(gpu.graphs.is_capturing());
    gpu.wait({CallKind::WaitAll});
  });
}
cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return Gpu::serve([&](Gpu& gpu) {
    require_result(stream);
    gpu.streams.insert(++gpu.last_stream);
    if ((flags & cudaStreamNonBlocking) != 0) gpu.timeline.detach(gpu.last_stream);
    *stream = reinterpret_cast<cudaStream_t>(Address{gpu.last_stream});
  });
}
cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  return cudaStreamCreateWithFlags(stream, cudaStreamDefault);
}
cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int) {
  return cudaStreamCreateWithFlags(stream, flags);
}
cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return Gpu::serve([&](Gpu& gpu) {
    require(gpu.streams.erase(gpu.stream_number(stream)) != 0, "the default stream cannot be destroyed",
            cudaErrorInvalidResourceHandle);
  });
}
cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaStreamAttrID, const cudaStreamAttrValue*) {
  return Gpu::serve([&](Gpu& gpu) { std::ignore = gpu.stream_number(stream); });
}
cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return Gpu::serve([&](Gpu& gpu) {
    refuse_during_capture(gpu.graphs.is_capturing(gpu.stream_number(stream)));
    gpu.wait({CallKind::WaitStream, "", gpu.stream_number(stream)});
  });
}
cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return Gpu::serve([&](Gpu& gpu) {
    require(gpu.timeline.poll(gpu.timeline.end_of(gpu.stream_number(stream))), "", cudaErrorNotReady);
    gpu.wait({CallKind::WaitStream, "", gpu.stream_number(stream)});
  });
}
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned) {
  return Gpu::serve([&](Gpu& gpu) {
    if (!gpu.graphs.capture_wait(gpu.stream_number(stream), event_number(gpu, event)))
      wait_for_event(gpu, CallKind::StreamWaitsEvent, event, stream);
  });
}

// The host's thread stands in for the driver's, so these wait for the stream.
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* data) {
  if (cudaStreamCaptureStatus capture{};
      cudaStreamIsCapturing(stream, &capture) == cudaSuccess && capture == cudaStreamCaptureStatusActive)
    return Gpu::serve(
        [&](Gpu& gpu) { gpu.submit(stream, cudaGraphNodeTypeHost, work_of_host_function(function, data)); });
  const cudaError_t status = cudaStreamSynchronize(stream);
  if (status == cudaSuccess) function(data);
  return status;
}
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback, void* data, unsigned) {
  callback(stream, cudaStreamSynchronize(stream), data);
  return cudaSuccess;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return Gpu::serve([&](Gpu& gpu) {
    require_result(event);
    gpu.events[++gpu.last_event] = (flags & cudaEventDisableTiming) == 0;
    *event = reinterpret_cast<cudaEvent_t>(Address{gpu.last_event});
  });
}
cudaError_t cudaEventCreate(cudaEvent_t* event) { return cudaEventCreateWithFlags(event, cudaEventDefault); }
cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return Gpu::serve([&](Gpu& gpu) { gpu.events.erase(event_number(gpu, event)); });
}
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return Gpu::serve([&](Gpu& gpu) {
    if (!gpu.graphs.capture_record(gpu.stream_number(stream), event_number(gpu, event)))
      gpu.record_event({CallKind::Record, event_name(gpu, event), gpu.stream_number(stream)});
  });
}
cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return Gpu::serve([&](Gpu& gpu) { wait_for_event(gpu, CallKind::WaitEvent, event, nullptr); });
}
cudaError_t cudaEventQuery(cudaEvent_t event) {
  return Gpu::serve([&](Gpu& gpu) {
    require(gpu.timeline.poll(gpu.timeline.time_of(event_name(gpu, event)).value_or(0)), "",
            cudaErrorNotReady);
    wait_for_event(gpu, CallKind::WaitEvent, event, nullptr);
  });
}
cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t stop) {
  return Gpu::serve([&](Gpu& gpu) {
    require_result(milliseconds);
    const auto timed = [&](cudaEvent_t event) {
      require(gpu.events[event_number(gpu, event)],
              "one of its events was created with `cudaEventDisableTiming`", cudaErrorInvalidResourceHandle);
      require(gpu.timeline.time_of(event_name(gpu, event)).has_value(),
              "one of its events was never recorded", cudaErrorInvalidResourceHandle);
      return event_name(gpu, event);
    };
    const std::string first = timed(start), second = timed(stop);
    const double end = gpu.time_of_event(second);
    *milliseconds = static_cast<float>((end - gpu.time_of_event(first)) / 1000);
  });
}
