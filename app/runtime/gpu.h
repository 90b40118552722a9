// The modelled GPU behind the runtime's API. Work is computed when it is asked for; the timeline says when it
// would have happened.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <set>

#include "app/runtime/host_build.h"
#include "app/runtime/host_memory.h"
#include "app/runtime/recorder.h"
#include "assets/prelude/cuda/cuda_runtime_api.h"
#include "core/scene/outcome.h"

namespace warpwalk::runtime {

// How the GPU speaks to the person who runs the program.
struct Voice {
  std::function<void(const Run&)> launched;
  std::function<void(const Finding&, const Source&, bool is_mistake)> found;
  std::function<void(const Diagnostic&)> warn;
  std::function<void(const InputError&)> fail;  // Does not return.
};

// Thrown inside an API call, which then returns the error.
struct ApiError {
  cudaError_t error;
};
inline void require(bool condition, cudaError_t otherwise = cudaErrorInvalidValue) {
  if (!condition) throw ApiError{otherwise};
}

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

class Gpu {
 public:
  struct Function {
    std::size_t module = 0;
    std::string symbol;
    std::shared_ptr<const Kernel> kernel;  // Loaded on first use.
    std::uint64_t dynamic_shared_limit = 0;
  };

  // Compiles the device code, and becomes the GPU that API calls reach. Throws InputError.
  Gpu(const std::vector<ProgramFile>& files, const Preset& preset, const PrepareOptions& prepare_options,
      RunOptions run_options, Voice voice, bool records);

  // Runs `body` as one API call: alone, with its error kept for cudaGetLastError.
  static cudaError_t serve(const std::function<void(Gpu&)>& body);
  static cudaError_t& last_error();

  void register_function(std::size_t module, const void* stub, const std::string& symbol);
  void register_variable(std::size_t module, const void* shadow, const std::string& symbol);
  Function& function(const void* stub);
  [[nodiscard]] Stretch variable(const void* shadow) const;
  void launch(const void* stub, Dim3 grid, Dim3 block, void** arguments, std::uint64_t shared_bytes,
              cudaStream_t stream);

  Address allocate(std::uint64_t bytes);
  Address allocate_on_host(std::uint64_t bytes, HostUse use);
  void register_host(Stretch stretch);
  void unregister_host(Address pointer);
  void free_on_host(Address pointer);
  void free_on_device(Address pointer, Waiting waiting);  // Managed memory too.

  Address device_address_of(HostBlock& block);
  void copy(const CopyRequest& request);
  void set(Address to, int value, std::uint64_t row_bytes, cudaStream_t stream, std::uint64_t rows = 1,
           std::uint64_t pitch = 0);
  [[nodiscard]] std::uint64_t free_bytes() const;

  [[nodiscard]] std::uint32_t stream_number(cudaStream_t stream) const;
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
  std::set<std::uint32_t> streams;
  std::map<std::uint32_t, bool> events;  // Whether each keeps time.
  std::uint32_t last_stream = 0, last_event = 0;
  cudaError_t sticky_error = cudaSuccess;  // From a kernel that failed; every later call returns it.

 private:
  struct Module {
    Source source;
    LoadedModule loaded;
  };

  static bool on_fault(Address at);
  void log(const HostCall& call, Stretch stretch = {});
  void host_has_waited();
  void report_early_reads();
  void report(std::vector<Finding> findings, const Source& source, bool are_mistakes);
  void release(HostBlock block, Waiting waiting);
  [[nodiscard]] std::shared_ptr<const Plan> plan_or_refuse(const Launch& launch, const Function& called,
                                                           const KernelSignature& signature) const;
  void expose(const Launch& launch, const KernelSignature& signature);
  [[nodiscard]] cudaError_t error_after(const Run& run, const std::vector<Finding>& findings) const;

  PrepareOptions prepare_options_;
  RunOptions run_options_;
  Voice voice_;
  std::recursive_mutex mutex_;
  std::vector<Module> modules_;
  std::map<const void*, Function> functions_;
  std::map<const void*, Address> variables_;
  std::set<Address> allocated_;
  std::multimap<std::uint64_t, Address> spares_;  // Freed, by size.
  std::uint64_t allocated_bytes_ = 0, spare_bytes_ = 0, allocations_named_ = 0;
  std::string unflushed_;  // From printf in kernels.
  cudaError_t unseen_error_ = cudaSuccess;
  std::vector<Finding> reported_;
};

}  // namespace warpwalk::runtime
