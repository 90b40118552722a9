#include "core/scene/step_runner.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "core/base/cancel.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/scene/argument_matching.h"

namespace warpwalk {
namespace {

using StepKind = HostStep::Kind;

HostCall::Kind call_kind_of(const HostStep& step) {
  using enum HostCall::Kind;
  switch (step.kind) {
    case StepKind::Allocate:
      return Allocate;
    case StepKind::CopyIn:
      return CopyIn;
    case StepKind::Set:
      return Set;
    case StepKind::Launch:
      return Launch;
    case StepKind::CopyOut:
      return CopyOut;
    case StepKind::Record:
      return Record;
    case StepKind::Read:
      return Read;
    case StepKind::Free:
      return Free;
    case StepKind::Wait:
      break;
  }
  if (step.names.empty()) return step.stream ? WaitStream : WaitAll;
  return step.stream ? StreamWaitsEvent : WaitEvent;
}

HostCall call_for(const HostStep& step) {
  return {.kind = call_kind_of(step),
          .stream = step.stream.value_or(0),
          .line = step.place.line,
          .label = step.label};
}

void copy_between(const DeviceMemory& from, DeviceMemory& to, Address at, std::uint64_t bytes) {
  std::vector<std::byte> stretch;
  for (std::uint64_t done = 0; done < bytes; done += stretch.size()) {
    stretch.resize(std::min(DeviceMemory::kPageBytes, bytes - done));
    std::ignore = from.read(at + done, stretch) && to.write(at + done, stretch);
  }
}

bool differs(const Buffer& buffer, const DeviceMemory& before, const DeviceMemory& after) {
  const std::size_t index = before.origin_of(buffer.pointer) - before.allocations().data();
  for (std::uint64_t offset = 0; offset < buffer.bytes(); offset += DeviceMemory::kPageBytes) {
    const std::byte *old = before.bytes_at(index, offset), *now = after.bytes_at(index, offset);
    if (old != now && std::memcmp(old, now, std::min(DeviceMemory::kPageBytes, buffer.bytes() - offset)) != 0)
      return true;
  }
  return false;
}

}  // namespace

StepRunner::StepRunner(const Scene& scene, const Preset& preset, const PrepareOptions& prepare_options,
                       RunOptions run_options)
    : scene_(scene),
      unified_(preset.host.unified_memory),
      options_(run_options),
      workspace_(scene, preset, prepare_options),
      timeline_(preset) {
  if (run_options.check) checks_.emplace(scene.file, timeline_, findings_, notes_);
  add_shared_buffers();
  move_contents_to_host();
  for (const HostStep& step : scene_.steps)
    if (step.kind == StepKind::Allocate) set_allocated(step, false);
}

const Parameter* StepRunner::first_use_of(const std::string& buffer) const {
  for (const HostStep& step : scene_.steps) {
    if (step.kind != StepKind::Launch) continue;
    const KernelSignature& signature = workspace_.signature_for(step.call);
    const std::vector<const Argument*> arguments = match_arguments(step.call, signature);
    for (std::size_t i = 0; i < arguments.size(); ++i)
      if (arguments[i] != nullptr && arguments[i]->kind == Argument::Kind::Reference &&
          same_word(arguments[i]->target, buffer))
        return &signature.parameters[i];
  }
  return nullptr;
}

void StepRunner::add_shared_buffers() {
  for (const Argument& argument : scene_.buffers) {
    if (argument.kind != Argument::Kind::Buffer && argument.kind != Argument::Kind::Texture)
      refuse(argument, "must be a buffer, such as `{count: 256}`, or a texture");
    if (find_buffer(workspace_.buffers, argument.name) != nullptr)
      refuse(argument, "is already the name of a variable in the source");
    if (argument.offset != 0) refuse(argument, "can have an `offset` only where a launch names it");
    if (argument.row_pointers)
      refuse(argument,
             "cannot have `row_pointers` among `buffers`; a `set` step with `points_to` stores a pointer");
    const Parameter* parameter = first_use_of(argument.name);
    if (argument.kind == Argument::Kind::Texture)
      workspace_.buffer_maker().add_texture(argument);
    else
      workspace_.buffer_maker().add_buffer(argument, parameter);
    workspace_.buffers.back().read_only = false;
    status_[argument.name].pinned = argument.pinned;
  }
}

// The contents start on the host, and the GPU's copies as zeros, unless the two share their memory.
void StepRunner::move_contents_to_host() {
  host_ = workspace_.memory;
  for (const Argument& argument : scene_.buffers) {
    const Buffer& buffer = *find_buffer(workspace_.buffers, argument.name);
    if (unified_ || argument.fill.is_default()) continue;
    workspace_.buffer_maker().fill({}, buffer, 0, buffer.count, argument.place);
    status_[buffer.name].needs_copy_in = differs(buffer, host_, workspace_.memory);
  }
}

void StepRunner::set_allocated(const HostStep& step, bool exists) {
  for (const std::string& name : step.names)
    status_[choose_buffer(workspace_.buffers, name, step.place).name].exists = exists;
}

const Buffer& StepRunner::existing(const std::string& name, const Place& place) {
  const Buffer& buffer = choose_buffer(workspace_.buffers, name, place);
  if (host_.origin_of(buffer.pointer) == nullptr)
    throw InputError(
        place, ticked(name) + " belongs to one launch; list it under `buffers` to use it in other steps");
  if (!status_[buffer.name].exists)
    throw InputError(place, ticked(name) + " is used before its `allocate` step, or after its `free`");
  return buffer;
}

void StepRunner::report(const char* kind, std::vector<int> lines, std::string message, std::string fix) {
  std::erase(lines, 0);
  fold_findings(findings_, {{kind, scene_.file, std::move(lines), std::move(message), std::move(fix)}});
}

void StepRunner::store_pointer(const HostStep& step, const Buffer& buffer) {
  const Address pointer =
      choose_buffer(workspace_.buffers, step.points_to->target, step.place).pointer + step.points_to->offset;
  if (step.offset > buffer.bytes() ||
      !workspace_.memory.write(buffer.pointer + step.offset, std::as_bytes(std::span(&pointer, 1))))
    throw InputError(step.place, "a pointer at this `offset` lies past the end of " + ticked(buffer.name));
  if (checks_) checks_->unset.bytes.remove(buffer.pointer + step.offset, sizeof pointer);
}

void StepRunner::fill_part(const HostStep& step, const Buffer& buffer, std::uint64_t bytes) {
  const Buffer view = step.type ? buffer.as(*step.type) : buffer;
  if (bytes % view.element->bytes != 0)
    throw InputError(step.place, fmt::format("a `fill` must cover whole elements of {}, which have {} each",
                                             ticked(view.name), format_bytes(view.element->bytes)));
  workspace_.buffer_maker().fill(step.fill.value_or(Fill{}), view, step.offset, bytes / view.element->bytes,
                                 step.place);
}

HostTimeline::Ticket StepRunner::enqueue(const HostCall& call, Address start) {
  const HostTimeline::Ticket ticket = timeline_.copy(call);
  if (checks_) checks_->on_transfer(call, start, ticket, workspace_.memory);
  return ticket;
}

void StepRunner::transfer(const HostStep& step, const Buffer& buffer, HostCall call) {
  if (step.offset >= buffer.bytes() || step.bytes > buffer.bytes() - step.offset)
    throw InputError(step.place,
                     fmt::format("`offset` and `bytes` reach past the end of {}, which has {} bytes",
                                 ticked(buffer.name), with_commas(buffer.bytes())));
  BufferStatus& status = status_[buffer.name];
  call.bytes = step.bytes != 0 ? step.bytes : buffer.bytes() - step.offset;
  call.pinned = status.pinned;
  call.blocks = !step.stream && step.kind != StepKind::Set;
  if (step.kind == StepKind::CopyOut) {
    copy_between(workspace_.memory, host_, buffer.pointer + step.offset, call.bytes);
    status.needs_copy_out = false;
    status.pending.push_back(enqueue(call, buffer.pointer + step.offset));
    status.pending_line = step.place.line;
    return;
  }
  if (step.fill || step.kind == StepKind::Set)
    fill_part(step, buffer, call.bytes);
  else
    copy_between(host_, workspace_.memory, buffer.pointer + step.offset, call.bytes);
  status.needs_copy_in = false;
  if (!step.by_host)
    enqueue(call, buffer.pointer + step.offset);
  else if (checks_)
    checks_->unset.bytes.remove(buffer.pointer + step.offset, call.bytes);
}

void StepRunner::read(const HostStep& step, const Buffer& buffer) {
  BufferStatus& status = status_[buffer.name];
  std::erase_if(status.pending,
                [&](HostTimeline::Ticket ticket) { return timeline_.has_waited_for(ticket); });
  if (status.needs_copy_out)
    report(
        "missing_copy", {step.place.line, status.pending_line},
        fmt::format("The host reads {}, but what the kernel wrote there is still only in the GPU's memory.",
                    ticked(buffer.name)),
        "Add a `copy_out` step before the read.");
  else if (!status.pending.empty())
    report(
        "early_read", {step.place.line, status.pending_line},
        fmt::format("The host reads {} without waiting for the last call that uses it. That call returned at "
                    "once, so the result may not be there yet.",
                    ticked(buffer.name)),
        "Add a `wait` step before the read.");
}

void StepRunner::wait(const HostStep& step, HostCall call) {
  if (!step.names.empty()) {
    call.name = step.names[0];
    if (!timeline_.time_of(call.name))
      throw InputError(step.place, "no earlier step records the event " + ticked(call.name));
  }
  timeline_.wait(std::move(call));
}

void StepRunner::check_inputs(const HostStep& step, const Argument& argument) {
  for (const Argument& member : argument.members) check_inputs(step, member);
  if (argument.kind != Argument::Kind::Reference) return;
  const Buffer& target = choose_buffer(workspace_.buffers, argument.target, argument.place);
  if (!status_.contains(target.name) || !status_[existing(target.name, argument.place).name].needs_copy_in)
    return;
  report("missing_copy", {step.place.line},
         fmt::format("The kernel is given {}, whose contents are still only in the host's memory.",
                     ticked(target.name)),
         "Add a `copy_in` step before the launch.");
}

void StepRunner::start_launch(const HostStep& step) {
  if (repeats_done_ == 0) plan_ = workspace_.plan(step.call);
  for (const Argument& argument : step.call.args) check_inputs(step, argument);
  if (launches_.size() == scene_.shown_launch) shown_ = workspace_.prepared(step.call, plan_);
  running_.emplace(plan_, workspace_.memory, options_);
  if (checks_) watch_.emplace(*plan_, workspace_.memory, checks_->unset.bytes);
}

void StepRunner::end_launch() {
  const HostStep& step = scene_.steps[step_];
  const DeviceMemory& after = running_->device().memory;
  HostCall call = call_for(step);
  call.name = plan_->launch.kernel->name;
  for (const Buffer& buffer : workspace_.buffers) {
    if (!status_.contains(buffer.name) || !differs(buffer, workspace_.memory, after)) continue;
    call.changed.push_back(buffer.name);
    if (unified_) copy_between(after, host_, buffer.pointer, buffer.bytes());
  }
  const HostTimeline::Ticket ticket = timeline_.launch(call, running_->now(), share_of_gpu(*plan_));
  for (const std::string& name : call.changed) {
    status_[name].needs_copy_out = !unified_;
    status_[name].pending.push_back(ticket);
    status_[name].pending_line = step.place.line;
  }
  workspace_.memory = after;
  output_ += *running_->device().output;
  instructions_ += running_->device().instructions;
  fold_findings(findings_, watch_ ? watch_->with_unset_reads(running_->findings()) : running_->findings());
  if (watch_) checks_->on_launch(call, plan_->launch, std::move(watch_->touches), ticket, after);
  fold_findings(notes_, running_->notes());
  launches_.push_back(summary_of(*running_));
  if (shown_ && !shown_run_) shown_run_ = std::move(running_);
  running_.reset();
}

void StepRunner::perform(const HostStep& step) {
  HostCall call = call_for(step);
  if (step.kind == StepKind::Wait) return wait(step, call);
  if (step.kind == StepKind::Record) {
    call.name = step.names.front();
    return timeline_.record(call);
  }
  if (step.kind == StepKind::Allocate) set_allocated(step, true);
  for (const std::string& name : step.names) perform_on(existing(name, step.place), step, call);
}

void StepRunner::perform_on(const Buffer& buffer, const HostStep& step, HostCall call) {
  call.name = buffer.name;
  call.bytes = buffer.bytes();
  switch (step.kind) {
    case StepKind::Allocate:
      if (checks_ && !unified_ && !status_[buffer.name].needs_copy_in)
        checks_->unset.add(buffer.pointer, buffer.bytes());
      return timeline_.note(call);
    case StepKind::Read:
      read(step, buffer);
      return timeline_.note(call);
    case StepKind::Free:
      status_[buffer.name].exists = false;
      return timeline_.wait(call);
    default:
      return step.points_to ? store_pointer(step, buffer) : transfer(step, buffer, call);
  }
}

bool StepRunner::work(std::uint64_t instructions) {
  if (step_ >= scene_.steps.size()) return false;
  const HostStep& step = scene_.steps[step_];
  if (step.kind != StepKind::Launch) {
    perform(step);
  } else if (!running_) {
    start_launch(step);
    return true;
  } else if (!running_->ended()) {
    const std::vector<Observer*> observers(watch_ ? 1 : 0, watch_ ? &*watch_ : nullptr);
    running_->work(instructions, observers);
    return true;
  } else {
    end_launch();
    if (++repeats_done_ < step.repeat) return true;
  }
  repeats_done_ = 0;
  ++step_;
  return true;
}

void StepRunner::refuse_shown_launch() const {
  throw InputError({scene_.file}, fmt::format("the scene has no launch {}", scene_.shown_launch + 1));
}

Prepared StepRunner::prepare_shown() {
  while (!shown_) {
    throw_if_cancelled();
    if (!work(kInstructionsBetweenReports)) refuse_shown_launch();
  }
  return *std::move(shown_);
}

Outcome StepRunner::finish(const ProgressReport& progress) {
  // Short launches end before they have anything to report, but a million of them must be stoppable too.
  constexpr std::size_t kLaunchesBetweenReports = 256;
  while (work(kInstructionsBetweenReports))
    if (progress && running_ && !running_->ended() &&
        (running_->device().instructions > 0 || (launches_.size() + 1) % kLaunchesBetweenReports == 0))
      progress(*running_);
  if (!shown_run_) refuse_shown_launch();
  shown_->buffers = workspace_.arguments_then_variables();
  return {*std::move(shown_), *std::move(shown_run_), workspace_.memory, output_, findings_, notes_, {},
          launches_,          timeline_.calls()};
}

}  // namespace warpwalk
