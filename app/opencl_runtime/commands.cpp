#include "app/opencl_runtime/commands.h"

#include <algorithm>
#include <list>
#include <utility>

#include "core/base/os_native.h"

namespace warpwalk::opencl {
namespace {

using CallKind = HostCall::Kind;

struct Command {
  std::shared_ptr<Queue> queue;
  std::vector<std::shared_ptr<Event>> awaited;
  std::shared_ptr<Event> event;  // If the program asked for one.
  Work work;
};

struct Watched {
  runtime::Stretch stretch;
  HostTimeline::Ticket ticket;
};

// Never destroyed, like the objects that they hold.
std::list<Command>& held_commands() {
  static auto* const kAll = new std::list<Command>;
  return *kAll;
}
std::vector<Watched>& watched_arrays() {
  static auto* const kAll = new std::vector<Watched>;
  return *kAll;
}

[[noreturn]] void refuse_to_wait(Gpu& gpu) {
  throw InputError(gpu.sites.place_of(gpu.sites.here()),
                   "this call waits for a user event that has not been set. Another thread might set it, but "
                   "that is not modelled: Warpwalk serves one call at a time");
}

bool is_ready(const Command& command) {
  return std::ranges::all_of(command.awaited, [](const auto& event) { return event->status <= CL_COMPLETE; });
}

void conclude(Gpu& gpu, Event& event, cl_int status) {
  event.status = status;
  if (!event.callbacks.empty() && status == CL_COMPLETE) wait_for(gpu, event);
  for (auto& callback : std::exchange(event.callbacks, {}))
    call_back([callback = std::move(callback), status] { callback(status); });
}

void run(Gpu& gpu, const Command& command) {
  const std::uint32_t stream = command.queue->number;
  Event* event = command.event.get();
  for (const std::shared_ptr<Event>& awaited : command.awaited) {
    if (awaited->status < 0) return event != nullptr ? conclude(gpu, *event, awaited->status) : void();
    if (awaited->queue && awaited->queue != command.queue)
      gpu.wait({CallKind::StreamWaitsEvent, awaited->name, stream});
  }
  const std::size_t first = gpu.timeline.calls().size();
  command.work(gpu, command.queue->stream());
  if (event == nullptr) return;
  event->name = "event" + std::to_string(++gpu.last_event);
  gpu.record_event({CallKind::Record, event->name, stream});
  const std::span<const HostCall> calls = std::span(gpu.timeline.calls()).subspan(first);
  event->queued = calls.front().called;
  event->start = calls.front().start;
  event->end = calls[std::max<std::size_t>(calls.size(), 2) - 2].end;
  conclude(gpu, *event, CL_COMPLETE);
}

template <class Predicate>
void stop_watching_if(Gpu& gpu, Predicate is_over) {
  std::erase_if(watched_arrays(), [&](const Watched& array) {
    if (!is_over(array)) return false;
    gpu.unregister_host(array.stretch.start, runtime::Waiting::No);
    return true;
  });
}

}  // namespace

cl_int enqueue(const Order& order, const std::function<Work(Gpu&, const Queue&)>& prepare) {
  return serve([&](Gpu& gpu) {
    Command command{get<Queue>(order.queue)};
    Queue& queue = *command.queue;
    need((order.wait_count == 0) == (order.wait_list == nullptr),
         "its wait list must be null exactly when that list's length is 0", CL_INVALID_EVENT_WAIT_LIST);
    for (cl_event handle : std::span(order.wait_list, order.wait_count)) {
      need(std::dynamic_pointer_cast<Event>(object_at(handle)) != nullptr,
           "its wait list holds something that is no event, or has been released",
           CL_INVALID_EVENT_WAIT_LIST);
      command.awaited.push_back(get_beside<Event>(queue, handle));
    }
    command.work = prepare(gpu, queue);
    if (order.event != nullptr) {
      command.event = make_in<Event>(queue.context);
      command.event->queue = command.queue;
      command.event->type = order.type;
    }
    if (queue.held_back == 0 && is_ready(command)) {
      run(gpu, command);
    } else {
      ++queue.held_back;
      held_commands().push_back(command);
    }
    if (order.blocks) finish(gpu, queue);
    if (order.event != nullptr) *order.event = hand_over(command.event);
    for (const std::shared_ptr<Event>& awaited : command.awaited)
      need(!order.blocks || awaited->status >= 0, "", CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  });
}

void wait_for(Gpu& gpu, const Event& event) {
  if (event.status > CL_COMPLETE) refuse_to_wait(gpu);
  need(event.status == CL_COMPLETE, "", CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  if (event.queue) gpu.wait({CallKind::WaitEvent, event.name});
}

void finish(Gpu& gpu, const Queue& queue) {
  if (queue.held_back > 0) refuse_to_wait(gpu);
  gpu.wait({CallKind::WaitStream, "", queue.number});
}

void end_event(Gpu& gpu, Event& event, cl_int status) {
  conclude(gpu, event, status);
  // A command can wait only for earlier ones, so one pass finds all that can go.
  std::set<const Queue*> stalled;
  for (auto at = held_commands().begin(); at != held_commands().end();) {
    if (stalled.contains(at->queue.get()) || !is_ready(*at)) {
      stalled.insert(at++->queue.get());
      continue;
    }
    const Command command = std::move(*at);
    at = held_commands().erase(at);
    --command.queue->held_back;
    run(gpu, command);
  }
}

void record_contents(Gpu& gpu, cudaStream_t stream, runtime::Stretch stretch) {
  if (gpu.recorder)
    gpu.recorder->add_call({.kind = CallKind::Set, .stream = gpu.stream_number(stream)}, stretch, gpu.memory);
}

void copy_unawaited(Gpu& gpu, const runtime::CopyRequest& request) {
  const runtime::Stretch stretch{request.to, (request.rows - 1) * request.to_pitch + request.row_bytes};
  if (gpu.host.find(stretch.start) != nullptr || !os::is_mapped(stretch.start) ||
      !os::is_mapped(stretch.end() - 1))
    return gpu.copy(request);
  gpu.register_host(stretch);
  watched_arrays().push_back({stretch});
  gpu.copy(request);
  watched_arrays().back().ticket = gpu.timeline.mark(gpu.stream_number(*request.stream));
}

void stop_watching(Gpu& gpu, runtime::Stretch stretch) {
  stop_watching_if(gpu, [&](const Watched& array) { return array.stretch.within(stretch).bytes > 0; });
}

void stop_watching_arrived(Gpu& gpu) {
  stop_watching_if(gpu, [&](const Watched& array) { return gpu.timeline.has_waited_for(array.ticket); });
}

}  // namespace warpwalk::opencl
