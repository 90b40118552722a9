// Puts commands into queues. Each is done at once, unless a user event holds it back.
#pragma once

#include "app/opencl_runtime/objects.h"

namespace warpwalk::opencl {

// What every `clEnqueue` call is given.
struct Order {
  cl_command_queue queue;
  cl_command_type type;
  cl_uint wait_count;
  const cl_event* wait_list;
  cl_event* event;
  cl_bool blocks = CL_FALSE;
};

using Work = std::function<void(Gpu&, cudaStream_t)>;
// `prepare` checks the call's own arguments, and returns work that holds all that it needs.
cl_int enqueue(const Order& order, const std::function<Work(Gpu&, const Queue&)>& prepare);

void wait_for(Gpu& gpu, const Event& event);
void finish(Gpu& gpu, const Queue& queue);
void end_event(Gpu& gpu, Event& event, cl_int status);  // Also does what it held back.

// A scene cannot repeat every way in which OpenCL changes memory, so a recording gets the result.
void record_contents(Gpu& gpu, cudaStream_t stream, runtime::Stretch stretch);

// A read that does not block: the host's array is watched until the program has waited for it.
void copy_unawaited(Gpu& gpu, const runtime::CopyRequest& request);
void stop_watching(Gpu& gpu, runtime::Stretch stretch);
void stop_watching_arrived(Gpu& gpu);

}  // namespace warpwalk::opencl
