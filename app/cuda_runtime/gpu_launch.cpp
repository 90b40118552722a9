// A program's launches, each with its check.
#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "app/cuda_runtime/gpu.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/scene/fill.h"
#include "core/scene/layout.h"
#include "core/scene/signatures.h"

namespace warpwalk::runtime {
namespace {

// A card notices only an address that nothing is mapped at, so a small overrun raises no error.
cudaError_t error_after(const Run& run) {
  if (run.hit_unmapped_memory()) return cudaErrorIllegalAddress;
  for (const Finding& finding : run.findings()) {
    if (finding.kind == "invalid_access" || finding.kind == "stack_overflow") return cudaErrorIllegalAddress;
    if (finding.kind == "misaligned") return cudaErrorMisalignedAddress;
    if (finding.kind == "assertion") return cudaErrorAssert;
    if (finding.kind == "trap" || finding.kind == "invalid_barrier") return cudaErrorLaunchFailure;
  }
  return run.device().ending == Ending::Completed ? cudaSuccess : cudaErrorLaunchTimeout;
}

}  // namespace

// Memory has no name until a kernel's parameter gives it one, and pinned memory is reachable once it is
// passed.
LaunchArguments Gpu::expose(Launch& launch, const KernelSignature& signature) {
  constexpr std::size_t kMostNumbers = 16;
  const std::vector<ptx::Slot>& slots = launch.kernel->program.functions[0].parameters;
  const std::uint64_t threads = launch.grid.volume() * launch.block.volume();
  LaunchArguments arguments{.counts = {threads}, .threads = threads};
  std::vector<std::uint64_t> numbers{1};
  std::set<Address> named;
  for (std::size_t i = 0; i < std::min(slots.size(), signature.parameters.size()); ++i)
    for (const Leaf& leaf : Layout(*signature.parameters[i].type).leaves) {
      if (leaf.offset + size_of(leaf.scalar) > slots[i].bytes) continue;
      std::byte* bytes = &launch.parameters[slots[i].offset + leaf.offset];
      std::uint64_t value = number_at(leaf.scalar, bytes).magnitude;
      if (leaf.type->kind != DataType::Kind::Pointer) {
        if (!is_float(leaf.scalar) && numbers.size() <= kMostNumbers) numbers.push_back(value);
        continue;
      }
      if (HostBlock* block = host.find(value)) value += device_address_of(*block) - block->host.start;
      std::memcpy(bytes, &value, size_of(leaf.scalar));
      const std::string& name = signature.parameters[i].name;
      arguments.pointers.push_back({name + leaf.path, value});
      const Allocation* target = allocation_at(memory, value);
      if (target != nullptr && !name.empty() && named.insert(target->pointer).second)
        memory.rename(target->pointer, name + leaf.path, leaf.type->element);
    }
  for (const std::uint64_t rows : numbers)
    for (const std::uint64_t columns : numbers) arguments.counts.insert(rows * columns);
  return arguments;
}

std::shared_ptr<const Plan> Gpu::plan_or_refuse(const Launch& launch, const Function& called,
                                                const KernelSignature& signature) const {
  const auto refusal = [&](cudaError_t error, const std::string& cause, const std::string& fix = "") {
    return ApiError{error, cause + ". The kernel does not run", fix,
                    "The launch of " + ticked(signature.name)};
  };
  const std::uint64_t all_shared = launch.dynamic_shared_bytes + called.kernel->program.static_shared_bytes;
  if (preset->vendor == Vendor::Nvidia && all_shared > kSharedWithoutAsking &&
      launch.dynamic_shared_bytes > called.dynamic_shared_limit)
    throw refusal(cudaErrorInvalidValue,
                  "more than 48 KiB of shared memory must first be asked for with `cudaFuncSetAttribute`");
  if (launch.grid.volume() == 0 || launch.block.volume() == 0)
    throw refusal(cudaErrorInvalidConfiguration, "the grid or the block has a side of 0",
                  "Round the number of blocks up: `(n + threads - 1) / threads`.");
  if (launch.cluster.value_or(called.kernel->program.required_cluster.value_or(Dim3{})).volume() >
          kPortableClusterBlocks &&
      !called.allows_large_clusters)
    throw refusal(cudaErrorInvalidClusterSize,
                  "a cluster of more than 8 blocks must first be allowed with `cudaFuncSetAttribute`");
  try {
    return plan_launch(launch);
  } catch (const ClusterRefusal& error) {
    throw refusal(cudaErrorInvalidClusterSize, error.diagnostics().at(0).cause);
  } catch (const InputError& error) {
    std::string cause = error.diagnostics().at(0).cause;
    if (cause.ends_with('.')) cause = lower_case(cause.substr(0, 1)) + cause.substr(1, cause.size() - 2);
    if (launch_refusal(*preset, launch.grid, launch.block, {}))
      throw refusal(cudaErrorInvalidConfiguration, cause);
    if (all_shared > preset->limits.shared_bytes_per_block) throw refusal(cudaErrorInvalidValue, cause);
    // A card would run what only meets a limit of ours, so the program must not go on without it.
    if (contains(cause, "--max-") || error.diagnostics().at(0).place.line != 0) throw;
    throw refusal(cudaErrorLaunchOutOfResources, cause);
  }
}

void Gpu::check_launch(Launch launch, Function& called, SideCheck& check, CheckReport& report,
                       UsedBytes& touches) const {
  const std::optional<LoadedModule>& written = modules_[called.module].written;
  if (!called.checked) {
    // CUB and Thrust rely on the optimiser, for one to keep misaligned local arrays in registers.
    const bool is_librarys = called.symbol.starts_with("_ZN3cub") || called.symbol.starts_with("_ZN6thrust");
    called.checked = written && !is_librarys ? load_kernel(*written, called.symbol, preset, Build::Written)
                                             : called.kernel;
    // The pointers to functions that lie in memory are the first build's.
    const auto is_indirect = [](const ptx::CallSite& call) { return !call.callee; };
    if (std::ranges::any_of(called.checked->program.calls, is_indirect)) called.checked = called.kernel;
  }
  launch.kernel = called.checked;
  const std::shared_ptr<const Plan> plan = plan_launch(std::move(launch));
  Run run(plan, memory, {Mode::Values, true});
  TouchWatch watch(*plan, memory, checks_->unset());
  do {
    run.work(SideCheck::kSlice, std::array<Observer*, 1>{&watch});
  } while (!check.must_stop(run, run.device().instructions, report) && !run.ended());
  report.findings = watch.with_unset_reads(run.findings());
  report.notes = run.notes();
  touches = std::move(watch.touches);
}

LaunchResult Gpu::run_launch(const std::shared_ptr<const Plan>& plan, Function& called) {
  constexpr std::uint64_t kNotWorthAThread = 4096;  // Warp instructions.
  LaunchResult result{{plan, memory, run_options_}};
  Run& run = result.run;
  // Beside a check, this run's reads are not the source's own, but what it writes is what the program gets.
  const ByteSet nothing;
  std::optional<TouchWatch> watch;
  std::vector<Observer*> observers;
  if (checks_) observers = {&watch.emplace(*plan, memory, run_options_.check ? checks_->unset() : nothing)};
  run.work(kNotWorthAThread, observers);
  std::optional<SideCheck> check;
  if (run_options_.checks_beside)
    check.emplace(prepare_options_.limits, run.ended() ? 1 : run_options_.cores,
                  [&](SideCheck& self, CheckReport& report) {
                    check_launch(plan->launch, called, self, report, result.touches);
                  });
  while (!run.ended()) {
    run.work(kInstructionsBetweenReports, observers);
    if (check) check->keep_up(run.device().instructions);
    if (!run.ended()) voice_.running(run);
  }
  result.findings = watch ? watch->with_unset_reads(run.findings()) : run.findings();
  result.notes = run.notes();
  if (check && run.device().ending != Ending::TooLong)
    merge_check(check->finish(run.device().instructions), result.findings, result.notes);
  check.reset();
  if (watch && run_options_.check) result.touches = watch->touches;
  if (watch) result.touches.written.add(watch->touches.written);
  if (watch) result.touches.atomic.add(watch->touches.atomic);
  return result;
}

LaunchResult Gpu::run_or_recall(const std::shared_ptr<const Plan>& plan, Function& called) {
  constexpr std::uint64_t kNotWorthKeeping = 4096;  // Warp instructions.
  const ByteSet nothing, &unset = checks_ ? checks_->unset() : nothing;
  if (const LaunchResult* known = past_launches.recall(*plan, memory, unset)) return *known;
  LaunchResult result = run_launch(plan, called);
  std::erase_if(result.notes,
                [](const Finding& note) { return note.kind == "child_launches"; });  // They do run.
  if (result.run.device().instructions > kNotWorthKeeping) past_launches.keep(memory, unset, result);
  return result;
}

// `grid.sync()` reads this word: see cooperative_groups.h.
void Gpu::tell_kind_of_launch(Function& called) {
  const std::uint32_t is_plain = std::exchange(called.cooperates, false) ? 0 : 1;
  const auto tell = [&](const LoadedModule& module) {
    for (const auto& [symbol, pointer] : module.statics)
      if (contains(symbol, "__ww_grid_words"))
        std::ignore = memory.write(pointer + sizeof is_plain, std::as_bytes(std::span(&is_plain, 1)));
  };
  tell(modules_[called.module].loaded);
  if (modules_[called.module].written) tell(*modules_[called.module].written);
}

// Each is a launch in its parent's stream, and is done with its own children before the next starts.
void Gpu::launch_children(std::size_t module, std::vector<ChildLaunch> children, cudaStream_t stream) {
  constexpr unsigned kDeepest = 24;  // CUDA's limit.
  const ptx::Module& code = modules_[module].loaded.syntax;
  std::ranges::stable_partition(children, [](const ChildLaunch& child) { return !child.is_tail; });
  ++launch_depth_;
  for (ChildLaunch& child : children) try {
      if (launch_depth_ > kDeepest)
        throw ApiError{cudaErrorLaunchMaxDepthExceeded, "launches nest more than 24 deep", "",
                       "A launch from a kernel"};
      const auto text = std::ranges::find(code.functions, child.kernel, [&](const ptx::FunctionText& each) {
        return ptx::function_address(code, each);
      });
      require(text != code.functions.end() && text->is_kernel &&
                  text->parameters.size() == child.arguments.size(),
              "its kernel launches what is no kernel", cudaErrorInvalidDeviceFunction);
      functions_.try_emplace(&*text, Function{module, text->name});
      std::vector<void*> arguments;
      for (const ptx::Slot& slot : function(&*text).kernel->program.functions[0].parameters) {
        std::vector<std::byte>& bytes = child.arguments[arguments.size()];
        bytes.resize(slot.bytes);
        arguments.push_back(bytes.data());
      }
      launch(&*text, child.grid, child.block, arguments.data(), child.shared_bytes, stream);
    } catch (const ApiError& failed) {
      report_failure(failed);  // On a card only the parent's thread hears of it.
    }
  --launch_depth_;
}

void Gpu::launch(const void* stub, Dim3 grid, Dim3 block, void** arguments, std::uint64_t shared_bytes,
                 cudaStream_t stream, std::optional<Dim3> cluster) {
  if (kernel_failure_.error != cudaSuccess) return;
  Function& called = function(stub);
  tell_kind_of_launch(called);
  const Module& module = modules_[called.module];
  const std::vector<KernelSignature>& kernels = module.loaded.compiled->kernels;
  const KernelSignature& signature = choose_kernel(kernels, called.symbol, {module.source.file});
  const ptx::Program& program = called.kernel->program;
  const HostCall call{.name = signature.name, .stream = stream_number(stream)};
  Launch launch{called.kernel, grid, block, shared_bytes, std::vector<std::byte>(program.parameter_bytes)};
  launch.shared_arguments = called.shared_arguments;
  launch.seed = prepare_options_.seed;
  launch.cluster = cluster;
  launch.limits = prepare_options_.limits;
  launch.language = module.source.language;
  launch.heap_bytes = device_limits[cudaLimitMallocHeapSize];
  require(arguments != nullptr || program.functions[0].parameters.empty(), "the list of arguments is null");
  for (const ptx::Slot& slot : program.functions[0].parameters)
    std::memcpy(&launch.parameters[slot.offset], *arguments++, slot.bytes);

  const LaunchArguments given = expose(launch, signature);
  const std::shared_ptr<const Plan> plan = plan_or_refuse(launch, called, signature);
  for (const Stretch& changed : host.send_changes(memory))
    if (recorder) recorder->add_host_write(changed, memory);
  const bool overloaded = std::ranges::count(kernels, signature.name, &KernelSignature::name) > 1;
  if (recorder) recorder->add_launch(call, module.source, signature, overloaded, launch, memory);

  LaunchResult result = run_or_recall(plan, called);
  const Run& run = result.run;
  if (run.device().ending != Ending::Completed) refuse_outside_release(plan, result);
  const HostTimeline::Ticket ticket = timeline.launch(call, run.now(), share_of_gpu(*plan));
  host.fetch_changes(memory, run.device().memory);
  memory = run.device().memory;
  if (recorder) recorder->add_surfaces(memory);
  unflushed_ += *run.device().output;
  voice_.launched(run);
  for (Finding& finding : result.findings) explain(finding, given);
  report(std::move(result.findings), module.source, /*are_mistakes=*/true);
  report(std::move(result.notes), module.source, /*are_mistakes=*/false);
  const std::string name = "the kernel " + ticked(signature.name);
  if (run.device().ending == Ending::TooLong)
    throw InputError(
        sites.place_of(site_),
        fmt::format("the program is stopped here, since {} met the limit that --max-instructions raises",
                    name));
  if (checks_)
    checks_->on_launch({name, site_, ticket, std::move(result.touches)}, given.counts, given.threads);
  if (const cudaError_t error = error_after(run); error != cudaSuccess)
    kernel_failure_ = {
        error,
        fmt::format("{}{} has failed. Every later call fails in the same way", name, on_line_of(site_)),
        "Mend what the kernel's own finding says."};
  launch_children(called.module, *run.device().children, stream);
}

}  // namespace warpwalk::runtime
