// OpenCL's functions for queues, events and waiting.
#include <cmath>

#include "app/opencl_runtime/commands.h"

using namespace warpwalk;
using namespace warpwalk::opencl;

namespace {

cl_int enqueue_nothing(const Order& order) {
  return enqueue(order, [](Gpu&, const Queue&) { return [](Gpu&, cudaStream_t) {}; });
}

cl_ulong nanoseconds(double microseconds) { return std::llround(1000 * microseconds); }

}  // namespace

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int* status) {
  return create(status, [&](Gpu& gpu) {
    const auto queue = make_in<Queue>(get<Context>(context));
    need_device(device);
    need(properties <= (CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE),
         "its properties are not those of an OpenCL 1.2 queue");
    queue->properties = properties;
    queue->number = ++gpu.last_stream;
    gpu.streams.insert(queue->number);
    gpu.timeline.detach(queue->number);
    return hand_over(queue);
  });
}
// Of OpenCL 2.0, but today's headers steer every program to it.
cl_command_queue clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                    const cl_queue_properties* list, cl_int* status) {
  cl_command_queue_properties properties = 0;
  for (; list != nullptr && list[0] != 0; list += 2)
    properties |= list[0] == CL_QUEUE_PROPERTIES ? list[1] : CL_QUEUE_ON_DEVICE;
  return clCreateCommandQueue(context, device, properties, status);
}
cl_int clRetainCommandQueue(cl_command_queue queue) { return retain<Queue>(queue); }
cl_int clReleaseCommandQueue(cl_command_queue queue) { return release<Queue>(queue); }
cl_int clGetCommandQueueInfo(cl_command_queue handle, cl_command_queue_info name, size_t room, void* into,
                             size_t* size) {
  return answer({name, room, into, size}, [&](Gpu&) -> std::vector<Fact> {
    const auto queue = get<Queue>(handle);
    return {{CL_QUEUE_CONTEXT, queue->context->handle},
            {CL_QUEUE_DEVICE, the_device()},
            {CL_QUEUE_REFERENCE_COUNT, queue->references},
            {CL_QUEUE_PROPERTIES, queue->properties}};
  });
}

cl_int clFlush(cl_command_queue queue) {
  return serve([&](Gpu&) { get<Queue>(queue); });
}
cl_int clFinish(cl_command_queue queue) {
  return serve([&](Gpu& gpu) { finish(gpu, *get<Queue>(queue)); });
}
cl_int clWaitForEvents(cl_uint count, const cl_event* events) {
  return serve([&](Gpu& gpu) {
    need(count > 0 && events != nullptr, "it is given no event");
    for (cl_event event : std::span(events, count)) wait_for(gpu, *get<Event>(event));
  });
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint count, const cl_event* list,
                                   cl_event* event) {
  return enqueue_nothing({queue, CL_COMMAND_MARKER, count, list, event});
}
cl_int clEnqueueBarrierWithWaitList(cl_command_queue queue, cl_uint count, const cl_event* list,
                                    cl_event* event) {
  return enqueue_nothing({queue, CL_COMMAND_BARRIER, count, list, event});
}
cl_int clEnqueueMarker(cl_command_queue queue, cl_event* event) {
  return clEnqueueMarkerWithWaitList(queue, 0, nullptr, event);
}
cl_int clEnqueueBarrier(cl_command_queue queue) {
  return clEnqueueBarrierWithWaitList(queue, 0, nullptr, nullptr);
}
cl_int clEnqueueWaitForEvents(cl_command_queue queue, cl_uint count, const cl_event* list) {
  return clEnqueueBarrierWithWaitList(queue, count, list, nullptr);
}
// With one device, there is nowhere to go.
cl_int clEnqueueMigrateMemObjects(cl_command_queue queue, cl_uint, const cl_mem*, cl_mem_migration_flags,
                                  cl_uint count, const cl_event* list, cl_event* event) {
  return enqueue_nothing({queue, CL_COMMAND_MIGRATE_MEM_OBJECTS, count, list, event});
}

cl_event clCreateUserEvent(cl_context context, cl_int* status) {
  return create(status, [&](Gpu&) { return hand_over(make_in<Event>(get<Context>(context))); });
}
cl_int clSetUserEventStatus(cl_event handle, cl_int status) {
  return serve([&](Gpu& gpu) {
    const auto event = get<Event>(handle);
    need(!event->queue, "its event is not from `clCreateUserEvent`", CL_INVALID_EVENT);
    need(status <= CL_COMPLETE, "the status must be `CL_COMPLETE` or negative");
    need(event->status > CL_COMPLETE, "the event has been set before", CL_INVALID_OPERATION);
    end_event(gpu, *event, status);
  });
}
// The host's thread stands in for the driver's, so this waits for the event.
cl_int clSetEventCallback(cl_event handle, cl_int stage, void(CL_CALLBACK* notify)(cl_event, cl_int, void*),
                          void* data) {
  return serve([&](Gpu& gpu) {
    const auto event = get<Event>(handle);
    need(notify != nullptr && stage >= CL_COMPLETE && stage <= CL_SUBMITTED,
         "the function is null, or the status is not one that a command passes through");
    ++event->references;
    event->self = event;
    event->callbacks.emplace_back([=](cl_int status) {
      notify(handle, status < 0 ? status : stage, data);
      clReleaseEvent(handle);
    });
    if (event->status <= CL_COMPLETE) end_event(gpu, *event, event->status);
  });
}
cl_int clRetainEvent(cl_event event) { return retain<Event>(event); }
cl_int clReleaseEvent(cl_event event) { return release<Event>(event); }
cl_int clGetEventInfo(cl_event handle, cl_event_info name, size_t room, void* into, size_t* size) {
  return answer({name, room, into, size}, [&](Gpu& gpu) -> std::vector<Fact> {
    const auto event = get<Event>(handle);
    // To learn that it is complete is to have waited for it.
    if (name == CL_EVENT_COMMAND_EXECUTION_STATUS && event->status == CL_COMPLETE) wait_for(gpu, *event);
    return {{CL_EVENT_COMMAND_QUEUE, event->queue ? event->queue->handle : nullptr},
            {CL_EVENT_CONTEXT, event->context->handle},
            {CL_EVENT_COMMAND_TYPE, event->type},
            {CL_EVENT_COMMAND_EXECUTION_STATUS, event->status},
            {CL_EVENT_REFERENCE_COUNT, event->references}};
  });
}
cl_int clGetEventProfilingInfo(cl_event handle, cl_profiling_info name, size_t room, void* into,
                               size_t* size) {
  return answer({name, room, into, size}, [&](Gpu& gpu) -> std::vector<Fact> {
    const auto event = get<Event>(handle);
    need(event->queue && (event->queue->properties & CL_QUEUE_PROFILING_ENABLE) != 0,
         "its queue was not created with `CL_QUEUE_PROFILING_ENABLE`", CL_PROFILING_INFO_NOT_AVAILABLE);
    if (event->status != CL_COMPLETE || !gpu.timeline.has_waited_for(event->name))
      throw Failure{CL_PROFILING_INFO_NOT_AVAILABLE, "the host has not waited for the event",
                    "Call `clWaitForEvents` or `clFinish` first."};
    return {{CL_PROFILING_COMMAND_QUEUED, nanoseconds(event->queued)},
            {CL_PROFILING_COMMAND_SUBMIT, nanoseconds(event->queued)},
            {CL_PROFILING_COMMAND_START, nanoseconds(event->start)},
            {CL_PROFILING_COMMAND_END, nanoseconds(event->end)}};
  });
}
