#include "core/scene/step_runner.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "core/base/cancel.h"
#include "core/base/phrases.h"
#include "core/base/text.h"

namespace warpwalk {
namespace {

using StepKind = HostStep::Kind;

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
  add_shared_buffers();
}

const Parameter* StepRunner::first_use_of(const std::string& buffer) const {
  for (const HostStep& step : scene_.steps) {
    if (step.kind != StepKind::Launch) continue;
    const KernelSignature& signature = workspace_.signature_for(step.call);
    const std::vector<const Argument*> arguments = Binder::match(step.call, signature);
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
      throw InputError(argument.place,
                       ticked(argument.name) + " must be a buffer, such as `{count: 256}`, or a texture");
    if (find_buffer(workspace_.buffers, argument.name) != nullptr)
      throw InputError(argument.place,
                       ticked(argument.name) + " is already the name of a variable in the source");
    workspace_.binder().add_buffer(argument, first_use_of(argument.name));
    workspace_.buffers.back().read_only = false;
    custody_[argument.name].pinned = argument.pinned;
  }
  host_ = workspace_.memory;
  for (const Argument& argument : scene_.buffers) {
    const Buffer& buffer = *find_buffer(workspace_.buffers, argument.name);
    if (unified_ || (argument.fill.kind == Fill::Kind::Pattern && argument.fill.pattern.empty())) continue;
    workspace_.binder().fill({}, buffer, 0, buffer.count, argument.place);
    custody_[buffer.name].needs_copy_in = differs(buffer, host_, workspace_.memory);
  }
  for (const HostStep& step : scene_.steps)
    for (const std::string& name : step.kind == StepKind::Allocate ? step.names : std::vector<std::string>{})
      custody_[choose_buffer(workspace_.buffers, name, step.place).name].exists = false;
}

const Buffer& StepRunner::existing(const std::string& name, const Place& place) {
  const Buffer& buffer = choose_buffer(workspace_.buffers, name, place);
  if (host_.origin_of(buffer.pointer) == nullptr)
    throw InputError(
        place, ticked(name) + " belongs to one launch; list it under `buffers` to use it in other steps");
  if (!custody_[buffer.name].exists)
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
}

void StepRunner::transfer(const HostStep& step, Buffer buffer, HostCall call) {
  if (step.points_to) return store_pointer(step, buffer);
  if (step.offset >= buffer.bytes() || step.bytes > buffer.bytes() - step.offset)
    throw InputError(step.place,
                     fmt::format("`offset` and `bytes` reach past the end of {}, which has {} bytes",
                                 ticked(buffer.name), with_commas(buffer.bytes())));
  Custody& custody = custody_[buffer.name];
  call.bytes = step.bytes != 0 ? step.bytes : buffer.bytes() - step.offset;
  call.pinned = custody.pinned;
  if (step.fill || step.kind == StepKind::Set) {
    if (step.type) {
      buffer.count = buffer.bytes() / size_of(*step.type);
      buffer.element = scalar_type(*step.type);
    }
    if (call.bytes % buffer.element->bytes != 0)
      throw InputError(step.place, fmt::format("a `fill` must cover whole elements of {}, which have {} each",
                                               ticked(buffer.name), format_bytes(buffer.element->bytes)));
    workspace_.binder().fill(step.fill.value_or(Fill{}), buffer, step.offset,
                             call.bytes / buffer.element->bytes, step.place);
  } else if (step.kind == StepKind::CopyOut) {
    copy_between(workspace_.memory, host_, buffer.pointer + step.offset, call.bytes);
  } else {
    copy_between(host_, workspace_.memory, buffer.pointer + step.offset, call.bytes);
  }
  call.kind = step.kind == StepKind::Set      ? HostCall::Kind::Set
              : step.kind == StepKind::CopyIn ? HostCall::Kind::CopyIn
                                              : HostCall::Kind::CopyOut;
  call.blocks = !step.stream && step.kind != StepKind::Set;
  const HostTimeline::Ticket ticket = timeline_.copy(std::move(call));
  if (step.kind != StepKind::CopyOut) {
    custody.needs_copy_in = false;
    return;
  }
  custody.needs_copy_out = false;
  custody.pending.push_back(ticket);
  custody.pending_line = step.place.line;
}

void StepRunner::read(const HostStep& step, const Buffer& buffer) {
  Custody& custody = custody_[buffer.name];
  std::erase_if(custody.pending,
                [&](HostTimeline::Ticket ticket) { return timeline_.has_waited_for(ticket); });
  if (custody.needs_copy_out)
    report(
        "missing_copy", {step.place.line, custody.pending_line},
        fmt::format("The host reads {}, but what the kernel wrote there is still only in the GPU's memory.",
                    ticked(buffer.name)),
        "Add a `copy_out` step before the read.");
  else if (!custody.pending.empty())
    report(
        "early_read", {step.place.line, custody.pending_line},
        fmt::format("The host reads {} without waiting for the last call that uses it. That call returned at "
                    "once, so the result may not be there yet.",
                    ticked(buffer.name)),
        "Add a `wait` step before the read.");
}

void StepRunner::wait(const HostStep& step, HostCall call) {
  if (step.names.empty()) {
    call.kind = step.stream ? HostCall::Kind::WaitStream : HostCall::Kind::WaitAll;
  } else {
    call.kind = step.stream ? HostCall::Kind::StreamWaitsEvent : HostCall::Kind::WaitEvent;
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
  if (!custody_.contains(target.name) || !custody_[existing(target.name, argument.place).name].needs_copy_in)
    return;
  report("missing_copy", {step.place.line},
         fmt::format("The kernel is given {}, whose contents are still only in the host's memory.",
                     ticked(target.name)),
         "Add a `copy_in` step before the launch.");
}

void StepRunner::start_launch(const HostStep& step) {
  if (turn_ == 0) plan_ = workspace_.plan(step.call);
  for (const Argument& argument : step.call.args) check_inputs(step, argument);
  if (launches_.size() == scene_.shown_launch) shown_ = workspace_.prepared(step.call, plan_);
  running_.emplace(plan_, workspace_.memory, options_);
}

void StepRunner::end_launch(const HostStep& step) {
  const DeviceMemory& after = running_->device().memory;
  HostCall call{
      .name = plan_->launch.kernel->name, .stream = step.stream.value_or(0), .line = step.place.line};
  for (const Buffer& buffer : workspace_.buffers) {
    if (!custody_.contains(buffer.name) || !differs(buffer, workspace_.memory, after)) continue;
    call.changed.push_back(buffer.name);
    if (unified_) copy_between(after, host_, buffer.pointer, buffer.bytes());
  }
  const HostTimeline::Ticket ticket = timeline_.launch(call, running_->now(), share_of_gpu(*plan_));
  for (const std::string& name : call.changed) {
    custody_[name].needs_copy_out = !unified_;
    custody_[name].pending.push_back(ticket);
    custody_[name].pending_line = step.place.line;
  }
  workspace_.memory = after;
  output_ += *running_->device().output;
  fold_findings(findings_, running_->findings());
  fold_findings(notes_, running_->notes());
  launches_.push_back(summary_of(*running_));
  if (shown_ && !shown_run_) shown_run_ = std::move(running_);
  running_.reset();
}

void StepRunner::perform(const HostStep& step) {
  HostCall call{.stream = step.stream.value_or(0), .line = step.place.line};
  if (step.kind == StepKind::Wait) return wait(step, call);
  for (const std::string& name : step.names) {
    call.name = name;
    if (step.kind == StepKind::Record) {
      call.kind = HostCall::Kind::Record;
      return timeline_.record(call);
    }
    if (step.kind == StepKind::Allocate)
      custody_[choose_buffer(workspace_.buffers, name, step.place).name].exists = true;
    const Buffer& buffer = existing(name, step.place);
    call.name = buffer.name;
    call.bytes = buffer.bytes();
    if (step.kind == StepKind::Free) {
      custody_[buffer.name].exists = false;
      call.kind = HostCall::Kind::Free;
      timeline_.wait(call);
    } else if (step.kind == StepKind::Allocate || step.kind == StepKind::Read) {
      if (step.kind == StepKind::Read) read(step, buffer);
      call.kind = step.kind == StepKind::Read ? HostCall::Kind::Read : HostCall::Kind::Allocate;
      timeline_.note(call);
    } else {
      transfer(step, buffer, call);
    }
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
  } else {
    running_->work(instructions);
    if (!running_->ended()) return true;
    end_launch(step);
    if (++turn_ < step.repeat) return true;
  }
  turn_ = 0;
  ++step_;
  return true;
}

Prepared StepRunner::prepare_shown() {
  while (!shown_) {
    throw_if_cancelled();
    if (!work(kInstructionsBetweenReports))
      throw InputError({scene_.file}, fmt::format("the scene has no launch {}", scene_.shown_launch + 1));
  }
  return *std::move(shown_);
}

Outcome StepRunner::finish(const ProgressReport& progress) {
  while (work(kInstructionsBetweenReports))
    if (progress && running_ && running_->device().instructions > 0) progress(*running_);
  if (!shown_run_)
    throw InputError({scene_.file}, fmt::format("the scene has no launch {}", scene_.shown_launch + 1));
  shown_->buffers = workspace_.arguments_then_variables();
  return {*std::move(shown_), *std::move(shown_run_), workspace_.memory, output_, findings_, notes_, {},
          launches_,          timeline_.calls()};
}

}  // namespace warpwalk
