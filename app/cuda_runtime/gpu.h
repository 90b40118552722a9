// The modelled GPU behind the runtime's API. Work is computed when it is asked for; the timeline says when it
// would have happened.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "app/cuda_runtime/graphs.h"
#include "app/cuda_runtime/host_build.h"
#include "app/cuda_runtime/host_checks.h"
#include "app/cuda_runtime/past_launches.h"
#include "app/cuda_runtime/recorder.h"
#include "assets/prelude/cuda/cuda_runtime_api.h"
#include "core/scene/outcome.h"
#include "core/scene/side_check.h"

namespace warpwalk::runtime {

// How the GPU speaks to the person who runs the program.
struct Voice {
  std::function<void(const Run&)> running, launched;
  std::function<void(const Finding&, const Source&, bool is_mistake)> found;
  std::function<void(const Diagnostic&)> warn;
  std::function<void(const InputError&)> fail;  // Does not return.
  std::function<void()> crashed;                // The process is about to end.
};

// Thrown inside an API call, which then returns the error.
struct ApiError {
  cudaError_t error;
  std::string cause;  // Follows "fails with `cudaErrorX`: ".
  std::string fix;
  std::string subject;  // In place of the function's name.
};
inline void require(bool condition, const char* cause, cudaError_t otherwise = cudaErrorInvalidValue) {
  if (!condition) throw ApiError{otherwise, cause};
}
inline void require_result(const void* place) {
  require(place != nullptr, "the pointer to its result is null; pass the variable's address, with `&`");
}
inline constexpr const char* kSizeIsInBytes =
    "A size is in bytes: multiply the count by `sizeof` the element.";

// On NVIDIA's GPUs, a block gets more shared memory only after cudaFuncSetAttribute.
inline constexpr std::uint32_t kSharedWithoutAsking = 48 << 10;

// Rows of bytes, at their own pitch on each side.
struct CopyRequest {
  Address to = 0, from = 0;
  std::uint64_t row_bytes = 0;
  cudaMemcpyKind kind = cudaMemcpyDefault;
  std::optional<cudaStream_t> stream;  // With none, the call blocks.
  std::uint64_t rows = 1, to_pitch = 0, from_pitch = 0;
};

enum class HostUse : std::uint8_t { Pinned, Managed };
enum class Waiting : std::uint8_t { No, Yes };  // For all earlier work.

// What a launch's parameters hold.
struct LaunchArguments {
  struct Pointer {
    std::string name;
    Address value = 0;
  };
  std::vector<Pointer> pointers;
  std::set<std::uint64_t> counts;  // Numbers that might be the length of an array.
  std::uint64_t threads = 0;
};

class Gpu {
 public:
  static constexpr std::array<std::size_t, 7> kFirstLimits = {1024, 1 << 20, 8 << 20, 2, 2048, 64, 0};

  struct Function {
    std::size_t module = 0;
    std::string symbol;
    std::shared_ptr<const Kernel> kernel,
        checked;                                   // Loaded on first use. The second is for the check beside.
    std::vector<SharedArgument> shared_arguments;  // OpenCL's `local` pointers, in its next launch.
    std::uint64_t dynamic_shared_limit = 0;
    bool allows_large_clusters = false;
    bool cooperates = false;  // In its next launch, which may then meet at `grid.sync()`.
  };

  // Compiles the device code, and becomes the GPU that API calls reach. Throws InputError.
  Gpu(const std::vector<ProgramFile>& files, const Preset& preset, const PrepareOptions& prepare_options,
      RunOptions run_options, Voice voice, bool records);

  // Runs `body` as one API call: alone, with its error kept for cudaGetLastError.
  static cudaError_t serve(const std::function<void(Gpu&)>& body);
  static cudaError_t serve_library(const std::function<void(Gpu&)>& body);  // Its error is not kept.
  static cudaError_t& last_error();
  static void announce_host_access(Stretch stretch,
                                   bool writes);  // That the system will make for the program.

  // Compiles a source while the program runs. The address of each signature then serves as its `stub`.
  std::shared_ptr<const Compiled> add_module(const Source& source);
  void register_function(std::size_t module, const void* stub, const std::string& symbol);
  void register_variable(std::size_t module, const void* shadow, const std::string& symbol);
  Function& function(const void* stub);
  Stretch variable(const void* shadow);
  void launch(const void* stub, Dim3 grid, Dim3 block, void** arguments, std::uint64_t shared_bytes,
              cudaStream_t stream, std::optional<Dim3> cluster = {});

  Address allocate(std::uint64_t bytes);
  void allocate_again(Address pointer);  // As a graph does at each launch.
  void count_as_set(Stretch stretch);    // Of device memory, such as the padding of rows.
  Address allocate_on_host(std::uint64_t bytes, HostUse use);
  void register_host(Stretch stretch);
  void unregister_host(Address pointer, Waiting waiting = Waiting::Yes);
  void free_on_host(Address pointer);
  // Managed memory too. With no stream, it waits for all earlier work.
  void free_on_device(Address pointer, std::optional<cudaStream_t> stream = std::nullopt);

  Address device_address_of(HostBlock& block);
  void copy(const CopyRequest& request);
  void set(Address to, int value, std::uint64_t row_bytes, std::optional<cudaStream_t> stream,
           std::uint64_t rows = 1, std::uint64_t pitch = 0, unsigned value_bytes = 1);
  [[nodiscard]] std::uint64_t free_bytes() const;
  std::string what_is(Address pointer);  // For a message: "a null pointer", "host memory".

  // For work that a library has done natively. It takes no time.
  void note_native_work(const std::string& name, cudaStream_t stream, UsedBytes touches);
  // Does the work now, unless the stream is being captured into a graph.
  void submit(cudaStream_t stream, cudaGraphNodeType type, StreamWork work);

  [[nodiscard]] std::uint32_t stream_number(cudaStream_t stream);
  [[nodiscard]] std::string label() const;  // From the ranges.
  void record_event(const HostCall& call);
  void wait(const HostCall& call);
  double time_of_event(const std::string& event);
  void reset();
  void finish();  // When the program ends.

  const std::shared_ptr<const Preset> preset;
  DeviceMemory memory;
  HostMemory host;
  HostTimeline timeline;
  std::optional<Recorder> recorder;
  CallSites sites;
  std::array<std::size_t, 7> device_limits = kFirstLimits;  // By cudaLimit.
  std::set<std::uint32_t> streams;
  std::map<std::uint32_t, bool> events;  // Whether each keeps time.
  bool per_thread_streams = false;       // Whether the null stream is each host thread's own.
  Graphs graphs;
  PastLaunches past_launches;
  std::map<std::uint64_t, std::string> ranges;  // NVTX's that are open, in order.
  std::uint32_t last_stream = 0, last_event = 0;
  std::function<void(Finding&)> reword;    // Puts the host's findings into another API's words.
  cudaError_t sticky_error = cudaSuccess;  // From a kernel that failed; every later call returns it.

 private:
  struct Module {
    Source source;
    LoadedModule loaded;
    std::optional<LoadedModule> written;  // For the check beside. Its variables are those of `loaded`.
    std::size_t home = 0;                 // The module that holds its code: itself, unless files are linked.
  };
  struct Freed {
    Site site = 0;
    bool by_reset = false;
  };

  void load(Module& module);
  void load_all(const std::vector<ProgramFile>& files);
  void restore_variables();
  void log(const HostCall& call, Stretch stretch = {});
  void host_has_waited();
  void release(HostBlock block, Waiting waiting);
  [[nodiscard]] HostChecks* live_checks();  // Null if there are none, or once a kernel has failed.

  // gpu_mistakes.cpp
  static os::AfterFault on_fault(Address at);
  std::optional<Finding> cause_of_crash(Address at);
  void report(std::vector<Finding> findings, const Source& source, bool are_mistakes);
  void report_on_host(Finding finding, const std::vector<Site>& places, bool is_mistake = true);
  void report_failure(const ApiError& failed);
  std::string on_line_of(Site site);  // " on line 7", or nothing.
  [[nodiscard]] bool holds_device_pointer(Address at);
  void check_host_side(Stretch stretch);
  void explain(Finding& finding, const LaunchArguments& arguments);
  void refuse_outside_release(const std::shared_ptr<const Plan>& plan, const LaunchResult& result);

  // gpu_launch.cpp
  [[nodiscard]] std::shared_ptr<const Plan> plan_or_refuse(const Launch& launch, const Function& called,
                                                           const KernelSignature& signature) const;
  LaunchArguments expose(Launch& launch, const KernelSignature& signature);
  void tell_kind_of_launch(Function& called);
  LaunchResult run_or_recall(const std::shared_ptr<const Plan>& plan, Function& called);
  void launch_children(std::size_t module, std::vector<ChildLaunch> children, cudaStream_t stream);
  LaunchResult run_launch(const std::shared_ptr<const Plan>& plan, Function& called);
  void check_launch(Launch launch, Function& called, SideCheck& check, CheckReport& report,
                    UsedBytes& touches) const;

  static inline Gpu* instance_ = nullptr;

  PrepareOptions prepare_options_;
  RunOptions run_options_;
  Voice voice_;
  std::recursive_mutex mutex_;
  std::deque<Module> modules_;  // A recording points to their sources.
  std::map<const void*, Function> functions_;
  std::map<const void*, Address> variables_;
  std::multimap<std::uint64_t, Address> spares_;  // Freed, by size.
  std::uint64_t allocated_bytes_ = 0, allocations_named_ = 0;
  std::string unflushed_;                 // From printf in kernels.
  ApiError kernel_failure_{cudaSuccess};  // Which the host hears of at its next wait.
  Site site_ = 0;                         // Of the call that is being served.
  std::optional<HostChecks> checks_;
  DeviceMemory at_start_;  // With the variables' first values.
  std::map<Address, Site> allocated_at_;
  std::map<Address, Freed> freed_;
  unsigned launch_depth_ = 0;
  std::vector<Finding> reported_;
  std::set<std::string> failures_told_;
};

// Serves a call whose result goes through a pointer.
template <class T, class Make>
cudaError_t answer_with(T* result, Make make) {
  return Gpu::serve([&](Gpu& gpu) {
    require_result(result);
    *result = make(gpu);
  });
}

}  // namespace warpwalk::runtime
