// Graphs of work, and their capture from streams. Every function throws ApiError for a wrong handle.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <vector>

#include "assets/prelude/cuda/cuda_runtime_api.h"
#include "core/base/types.h"

namespace warpwalk::runtime {

class Gpu;
using StreamWork = std::function<void(Gpu&, cudaStream_t)>;

}  // namespace warpwalk::runtime

struct CUgraphNode_st {
  cudaGraph_t graph = nullptr;
  std::size_t number = 0;
  cudaGraphNodeType type = cudaGraphNodeTypeEmpty;
  warpwalk::runtime::StreamWork work;
  std::set<std::size_t> after;  // The numbers of the nodes that it follows.
};

struct CUgraph_st {
  std::deque<CUgraphNode_st> nodes;
};

// A graph's nodes as they were, each after those that it follows.
struct CUgraphExec_st {
  std::vector<CUgraphNode_st> nodes;
};

namespace warpwalk::runtime {

class Graphs {
 public:
  cudaGraph_t create(const CUgraph_st& like = {});
  CUgraph_st& graph(cudaGraph_t handle);
  CUgraphNode_st& node(cudaGraphNode_t handle);
  cudaGraphNode_t add(cudaGraph_t handle, cudaGraphNodeType type, StreamWork work,
                      std::set<std::size_t> after);
  void destroy(cudaGraph_t handle);
  std::vector<CUgraphNode_st> in_order(cudaGraph_t handle);
  cudaGraphExec_t instantiate(cudaGraph_t handle);
  CUgraphExec_st& runnable(cudaGraphExec_t handle);
  void destroy(cudaGraphExec_t handle);

  void begin_capture(std::uint32_t stream);
  cudaGraph_t end_capture(std::uint32_t stream);
  [[nodiscard]] bool is_capturing(std::uint32_t stream) const { return streams_.contains(stream); }
  [[nodiscard]] bool is_capturing() const { return !streams_.empty(); }
  void capture(std::uint32_t stream, cudaGraphNodeType type, StreamWork work);
  // These two return whether the call is a part of a capture.
  bool capture_record(std::uint32_t stream, std::uint32_t event);
  bool capture_wait(std::uint32_t stream, std::uint32_t event);

  std::set<Address> allocations;  // That nodes make. Their addresses are never handed out again.

 private:
  struct Capture {
    cudaGraph_t graph = nullptr;
    std::uint32_t origin = 0;    // The stream that began it.
    std::set<std::size_t> last;  // The nodes that the next one follows.
  };

  std::map<cudaGraph_t, std::unique_ptr<CUgraph_st>> graphs_;
  std::map<cudaGraphExec_t, std::unique_ptr<CUgraphExec_st>> runnables_;
  std::set<cudaGraphNode_t> nodes_;
  std::map<std::uint32_t, Capture> streams_, events_;
};

// The work of nodes that are made by hand. Each is defined beside the calls that do the same in a stream.
StreamWork work_of_kernel(Gpu& gpu, const cudaKernelNodeParams& launch);
StreamWork work_of_copy(const cudaMemcpy3DParms& copy);
StreamWork work_of_host_function(cudaHostFn_t function, void* data);
StreamWork work_of_allocation(Gpu& gpu, std::size_t bytes, void*& pointer);
StreamWork work_of_free(void* pointer);

}  // namespace warpwalk::runtime
