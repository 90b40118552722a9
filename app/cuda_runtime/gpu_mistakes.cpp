// Tells of a program's mistakes, with the line and the real cause where the host's side knows them.
#include <fmt/core.h>

#include <cstring>

#include "app/cuda_runtime/gpu.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/exec/location.h"
#include "core/exec/step.h"

namespace warpwalk::runtime {
namespace {

constexpr std::size_t kMostFailuresTold = 100;

Address word_on_host(Address at) {
  Address word = 0;
  if (at % sizeof word == 0 && os::is_mapped(at))
    std::memcpy(&word, host_bytes({at, sizeof word}).data(), sizeof word);
  return word;
}

// As in `f(&data, n)`, but not `f(&data[0], n)`.
bool passes_address_of_name(std::string_view line) {
  for (std::size_t at = 0; (at = line.find('&', at)) != line.npos;) {
    while (++at < line.size() && (is_word_part(line[at]) || line[at] == ' ')) {
    }
    if (at < line.size() && line[at] == ',') return true;
  }
  return false;
}

bool is_unchanged(const DeviceMemory& before, const DeviceMemory& after, Stretch stretch) {
  std::vector<std::byte> old(stretch.bytes), now(stretch.bytes);
  return before.read(stretch.start, old) && after.read(stretch.start, now) && old == now;
}

}  // namespace

void Gpu::report(std::vector<Finding> findings, const Source& source, bool are_mistakes) {
  const std::size_t known = reported_.size();
  fold_findings(reported_, std::move(findings));
  for (const Finding& finding : std::span(reported_).subspan(known))
    voice_.found(finding, source, are_mistakes);
}

void Gpu::report_on_host(Finding finding, const std::vector<Site>& places, bool is_mistake) {
  for (const Site site : places) {
    const Place& place = sites.place_of(site);
    if (finding.lines.empty()) finding.file = place.file;
    if (place.line != 0 && place.file == finding.file && std::ranges::count(finding.lines, place.line) == 0)
      finding.lines.push_back(place.line);
  }
  const auto module =
      std::ranges::find(modules_, finding.file, [](const Module& each) { return each.source.file; });
  const Source& source = (module != modules_.end() ? *module : modules_[0]).source;
  for (std::string* text : {&finding.message, &finding.fix})
    if (source.language == Language::Hip) replace_all(*text, "`cuda", "`hip");
  if (reword) reword(finding);
  // Two calls on one line can each be wrong in their own way.
  if (finding.kind == "failed_call" && failures_told_.insert(finding.message).second &&
      failures_told_.size() < kMostFailuresTold)
    std::erase_if(reported_, [&](const Finding& other) {
      return other.kind == finding.kind && other.lines == finding.lines;
    });
  report({std::move(finding)}, source, is_mistake);
}

void Gpu::report_failure(const ApiError& failed) {
  const std::string call = sites.call_at(site_);
  const std::string subject = !failed.subject.empty() ? failed.subject
                              : call.empty()          ? "A call"
                                                      : ticked(call);
  report_on_host(
      {"failed_call",
       "",
       {},
       fmt::format("{} fails with `{}`: {}.", subject, cudaGetErrorName(failed.error), failed.cause),
       failed.fix},
      {site_},
      // That is how a program learns whether its grid fits this card.
      /*is_mistake=*/failed.error != cudaErrorCooperativeLaunchTooLarge);
}

std::string Gpu::on_line_of(Site site) {
  const int line = sites.place_of(site).line;
  return line == 0 ? "" : fmt::format(" on line {}", line);
}

bool Gpu::holds_device_pointer(Address at) {
  const Address word = word_on_host(at);
  return allocation_at(memory, word) != nullptr || host.find(word) != nullptr;
}

std::string Gpu::what_is(Address pointer) {
  if (pointer == 0) return "a null pointer";
  const Allocation* origin = memory.origin_of(pointer);
  const bool is_near = origin != nullptr && pointer - origin->pointer <= origin->bytes;
  if (const auto freed = freed_.find(is_near ? origin->pointer : pointer); freed != freed_.end())
    return (freed->second.by_reset ? "memory that `cudaDeviceReset` freed" : "memory that was freed") +
           on_line_of(freed->second.site);
  if (const HostBlock* block = host.find(pointer))
    return fmt::format("{}{} memory", pointer == block->host.start ? "" : "an address inside ",
                       block->managed           ? "managed"
                       : block->is_registered() ? "registered host"
                                                : "pinned host");
  if (is_near)
    return pointer == origin->pointer
               ? "device memory"
               : fmt::format("an address {} into device memory", counted(pointer - origin->pointer, "byte"));
  if (variables_.contains(reinterpret_cast<const void*>(pointer)))
    return "the host's address for a `__device__` or `__constant__` variable, which only calls such as "
           "`cudaMemcpyToSymbol` and `cudaGetSymbolAddress` take";
  if (holds_device_pointer(pointer))
    return "the pointer's own address, in host memory, in place of the pointer; leave out the `&`";
  return os::is_mapped(pointer) ? "a host pointer" : "an address that belongs to no allocation";
}

// A copy takes any host memory, so `&data` for `data` raises no error. It shows where the bytes begin with a
// pointer to a block of just the copy's size, and are no array of such pointers.
void Gpu::check_host_side(Stretch stretch) {
  constexpr std::uint64_t kLongerThanMostStructs = 32;
  const auto points_to_block = [&](Address at) {
    const HostBlock* block = host.find(word_on_host(at));
    return block != nullptr ? block->host.bytes == stretch.bytes
                            : os::is_heap_block_of(word_on_host(at), stretch.bytes);
  };
  if (stretch.bytes < kLongerThanMostStructs || !points_to_block(stretch.start)) return;
  if (word_on_host(stretch.start + sizeof(Address)) != word_on_host(stretch.start) + stretch.bytes &&
      points_to_block(stretch.start + sizeof(Address)))
    return;
  const Place& place = sites.place_of(site_);
  for (const Module& module : modules_)
    if (module.source.file == place.file && passes_address_of_name(line_at(module.source.text, place.line)))
      report_on_host({"pointer_address",
                      "",
                      {},
                      "This copy is given the pointer's own address in place of the pointer, so it takes "
                      "whatever lies beside that variable for the array.",
                      "Leave out the `&`. For a `std::vector`, pass its `data()`."},
                     {site_});
}

void Gpu::explain(Finding& finding, const LaunchArguments& arguments) {
  if (finding.kind != "out_of_bounds" || finding.witnesses.empty()) return;
  constexpr std::uint64_t kFurthestIndex = 1ULL << 34, kMostSpareThreads = 1024;
  const Address at = finding.witnesses[0].pointer;
  const auto is_on_host = [&](Address pointer) {
    return allocation_at(memory, pointer) == nullptr && host.find(pointer) == nullptr &&
           os::is_mapped(pointer);
  };
  const LaunchArguments::Pointer* through = nullptr;
  for (const LaunchArguments::Pointer& each : arguments.pointers)
    if (at - each.value < kFurthestIndex && is_on_host(each.value) &&
        (through == nullptr || each.value > through->value))
      through = &each;
  if (through != nullptr || is_on_host(at)) {
    finding.kind = "host_pointer";
    finding.message =
        through != nullptr
            ? fmt::format(
                  "The kernel uses host memory, which the GPU cannot reach: its launch{} gives {} {}.",
                  on_line_of(site_), ticked(through->name), what_is(through->value))
            : "The kernel follows a pointer to host memory, which the GPU cannot reach. Copying a struct or "
              "an array of pointers does not copy what they point to.";
    finding.fix =
        "Give the kernel only pointers from `cudaMalloc` or `cudaMallocManaged`, also inside other data.";
    return;
  }
  const Allocation* origin = memory.origin_of(at);
  if (origin != nullptr && freed_.contains(origin->pointer))
    finding.message += fmt::format(" It is {}.", what_is(origin->pointer));
  if (origin == nullptr || !allocated_at_.contains(origin->pointer) || !origin->element ||
      origin->element->bytes < 2)
    return;
  const std::uint64_t bytes = origin->bytes, size = origin->element->bytes, threads = arguments.threads;
  const bool is_count = arguments.counts.contains(bytes) ||
                        (threads >= bytes && threads - bytes < std::min(kMostSpareThreads, bytes));
  const std::string allocation = fmt::format("The allocation{} asks for {} bytes",
                                             on_line_of(allocated_at_[origin->pointer]), with_commas(bytes));
  if (at - origin->pointer >= bytes * size) return;
  if (is_count || bytes % size != 0)
    finding.fix = fmt::format("{}, which looks like a count of elements. {}", allocation, kSizeIsInBytes);
  else if (bytes == sizeof(void*) && threads > bytes)
    finding.fix += " " + allocation + ", which is also the `sizeof` a pointer.";
}

// Each launch runs to its end before the host goes on, so one that waits for the host, or for later work in
// another stream, would seem to hang.
void Gpu::refuse_outside_release(const std::shared_ptr<const Plan>& plan, const LaunchResult& result) {
  const Finding unfinished = result.run.findings().back();
  const auto spinner = std::ranges::find_if(unfinished.witnesses, [&](const Witness& witness) {
    return plan->launch.kernel->steps->at[witness.pc].polls;
  });
  if (spinner == unfinished.witnesses.end()) return;
  const ByteSet nothing;
  TouchWatch watch(*plan, memory, nothing);
  Run again(plan, memory, {Mode::Values});
  again.work(kInstructionsBetweenReports, std::array<Observer*, 1>{&watch});
  for (const Allocation& allocation : memory.allocations()) {
    const bool is_hosts = std::ranges::any_of(
        host.blocks(), [&](const auto& entry) { return entry.second.device == allocation.pointer; });
    if (!is_hosts && streams.empty()) continue;
    watch.touches.polled.for_each_run(
        allocation.pointer, allocation.bytes, [&](Address at, std::uint64_t bytes) {
          if (!is_unchanged(memory, result.run.device().memory, {at, bytes}))
            return true;  // It is the kernel's own lock.
          throw InputError(
              plan->program().place_of(spinner->pc),
              fmt::format(
                  "the kernel waits here for {} to change. A GPU lets {} change it while the kernel runs, "
                  "but that is not modelled: Warpwalk runs each launch to its end before the host goes on",
                  element_at(memory, at), is_hosts ? "the host" : "work in another stream"));
        });
  }
}

std::optional<Finding> Gpu::cause_of_crash(Address at) {
  constexpr std::uint64_t kHeapHeader = 16;  // Which `free` reads.
  const Allocation* origin = memory.origin_of(at);
  if (origin == nullptr || at + kHeapHeader - origin->pointer > 2 * origin->bytes + 2 * os::page_bytes())
    return std::nullopt;
  const auto finding = [](std::string message, std::string fix) {
    return Finding{"invalid_access", "", {}, std::move(message), std::move(fix)};
  };
  if (freed_.contains(origin->pointer))
    return finding(fmt::format("The host uses {}.", what_is(origin->pointer)), "Free it after its last use.");
  if (at < origin->pointer)
    return finding("The host reaches just before memory from the runtime, as `free` and `delete` do.",
                   "Give it back with `cudaFree` or `cudaFreeHost`.");
  if (host.find(origin->pointer) == nullptr)
    return finding("The host touches memory from `cudaMalloc`, which only the GPU can reach.",
                   "Copy it with `cudaMemcpy`, or use `cudaMallocManaged`.");
  return finding(fmt::format("The host runs past the end of {} of {}.", counted(origin->bytes, "byte"),
                             what_is(origin->pointer)),
                 std::string("Check the loop's bound, and the allocation's size. ") + kSizeIsInBytes);
}

os::AfterFault Gpu::on_fault(Address at) {
  Gpu& gpu = *instance_;
  const std::lock_guard alone(gpu.mutex_);
  if (gpu.checks_ && gpu.checks_->watch.is_closed({at, 1})) return gpu.checks_->watch.on_fault(at);
  // Another thread's call has opened the page meanwhile.
  if (const HostBlock* block = gpu.host.find(at); block != nullptr && !block->is_registered())
    return os::AfterFault::Retry;
  if (const std::optional<Finding> cause = gpu.cause_of_crash(at))
    gpu.report_on_host(*cause, {gpu.sites.here()});
  gpu.voice_.crashed();
  return os::AfterFault::Crash;
}

}  // namespace warpwalk::runtime
