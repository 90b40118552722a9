// The CUDA runtime's functions for graphs. A graph's nodes run one after another, in the stream of its
// launch.
#include <algorithm>

#include "app/cuda_runtime/gpu.h"

using namespace warpwalk;
using namespace warpwalk::runtime;

namespace {

struct NewNode {
  cudaGraphNode_t* made;
  cudaGraph_t graph;
  const cudaGraphNode_t* after;
  std::size_t count;
};

std::size_t number_in(Gpu& gpu, cudaGraph_t graph, cudaGraphNode_t node) {
  require(gpu.graphs.node(node).graph == graph, "one of its nodes is of another graph");
  return node->number;
}

cudaError_t add_node(const NewNode& node, cudaGraphNodeType type,
                     const std::function<StreamWork(Gpu&)>& work) {
  return Gpu::serve([&](Gpu& gpu) {
    require_result(node.made);
    require(node.after != nullptr || node.count == 0, "its list of dependencies is null");
    std::set<std::size_t> after;
    for (cudaGraphNode_t earlier : std::span(node.after, node.count))
      after.insert(number_in(gpu, node.graph, earlier));
    *node.made = gpu.graphs.add(node.graph, type, work(gpu), std::move(after));
  });
}

template <class Parameters>
Parameters& given(Parameters* parameters) {
  require(parameters != nullptr, "its parameters are a null pointer");
  return *parameters;
}

StreamWork work_of_all(std::vector<CUgraphNode_st> nodes) {
  return [nodes = std::move(nodes)](Gpu& gpu, cudaStream_t stream) {
    for (const CUgraphNode_st& node : nodes) node.work(gpu, stream);
  };
}

StreamWork work_of_fill(const cudaMemsetParams& fill) {
  require(fill.elementSize == 1 || fill.elementSize == 2 || fill.elementSize == 4,
          "an element has 1, 2 or 4 bytes");
  return [fill](Gpu& gpu, cudaStream_t stream) {
    gpu.set(address_of(fill.dst), static_cast<int>(fill.value), fill.width * fill.elementSize, stream,
            fill.height, fill.pitch, fill.elementSize);
  };
}

}  // namespace

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode) {
  return Gpu::serve([&](Gpu& gpu) { gpu.graphs.begin_capture(gpu.stream_number(stream)); });
}
cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t* graph) {
  return answer_with(graph, [&](Gpu& gpu) { return gpu.graphs.end_capture(gpu.stream_number(stream)); });
}
cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus* status) {
  return answer_with(status, [&](Gpu& gpu) {
    return gpu.graphs.is_capturing(gpu.stream_number(stream)) ? cudaStreamCaptureStatusActive
                                                              : cudaStreamCaptureStatusNone;
  });
}

cudaError_t cudaGraphCreate(cudaGraph_t* graph, unsigned) {
  return answer_with(graph, [](Gpu& gpu) { return gpu.graphs.create(); });
}
cudaError_t cudaGraphClone(cudaGraph_t* graph, cudaGraph_t original) {
  return answer_with(graph, [&](Gpu& gpu) { return gpu.graphs.create(gpu.graphs.graph(original)); });
}
cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return Gpu::serve([&](Gpu& gpu) { gpu.graphs.destroy(graph); });
}
cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t* nodes, size_t* count) {
  return answer_with(count, [&](Gpu& gpu) {
    auto& all = gpu.graphs.graph(graph).nodes;
    if (nodes == nullptr) return all.size();
    for (std::size_t at = 0; at < *count; ++at) nodes[at] = at < all.size() ? &all[at] : nullptr;
    return std::min(*count, all.size());
  });
}
cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType* type) {
  return answer_with(type, [&](Gpu& gpu) { return gpu.graphs.node(node).type; });
}
cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t* from,
                                     const cudaGraphNode_t* to, size_t count) {
  return Gpu::serve([&](Gpu& gpu) {
    require(count == 0 || (from != nullptr && to != nullptr), "one of its lists is null");
    for (std::size_t at = 0; at < count; ++at)
      gpu.graphs.graph(graph).nodes[number_in(gpu, graph, to[at])].after.insert(
          number_in(gpu, graph, from[at]));
  });
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                                  size_t count) {
  return add_node({node, graph, after, count}, cudaGraphNodeTypeEmpty, [](Gpu&) { return work_of_all({}); });
}
cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                                   size_t count, const cudaKernelNodeParams* launch) {
  return add_node({node, graph, after, count}, cudaGraphNodeTypeKernel,
                  [&](Gpu& gpu) { return work_of_kernel(gpu, given(launch)); });
}
cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                                   size_t count, const cudaMemcpy3DParms* copy) {
  return add_node({node, graph, after, count}, cudaGraphNodeTypeMemcpy,
                  [&](Gpu&) { return work_of_copy(given(copy)); });
}
cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                                     size_t count, void* to, const void* from, size_t bytes,
                                     cudaMemcpyKind kind) {
  return add_node({node, graph, after, count}, cudaGraphNodeTypeMemcpy, [&](Gpu&) {
    return work_of_copy({.srcPtr = {const_cast<void*>(from), bytes, bytes, 1},
                         .dstPtr = {to, bytes, bytes, 1},
                         .extent = {bytes, 1, 1},
                         .kind = kind});
  });
}
cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                                   size_t count, const cudaMemsetParams* fill) {
  return add_node({node, graph, after, count}, cudaGraphNodeTypeMemset,
                  [&](Gpu&) { return work_of_fill(given(fill)); });
}
cudaError_t cudaGraphAddHostNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                                 size_t count, const cudaHostNodeParams* call) {
  return add_node({node, graph, after, count}, cudaGraphNodeTypeHost,
                  [&](Gpu&) { return work_of_host_function(given(call).fn, given(call).userData); });
}
cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                                       size_t count, cudaGraph_t child) {
  return add_node({node, graph, after, count}, cudaGraphNodeTypeGraph,
                  [&](Gpu& gpu) { return work_of_all(gpu.graphs.in_order(child)); });
}
cudaError_t cudaGraphAddMemAllocNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                                     size_t count, cudaMemAllocNodeParams* room) {
  return add_node({node, graph, after, count}, cudaGraphNodeTypeMemAlloc,
                  [&](Gpu& gpu) { return work_of_allocation(gpu, given(room).bytesize, given(room).dptr); });
}
cudaError_t cudaGraphAddMemFreeNode(cudaGraphNode_t* node, cudaGraph_t graph, const cudaGraphNode_t* after,
                                    size_t count, void* pointer) {
  return add_node({node, graph, after, count}, cudaGraphNodeTypeMemFree,
                  [&](Gpu&) { return work_of_free(pointer); });
}
cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams* launch) {
  return Gpu::serve([&](Gpu& gpu) {
    require(gpu.graphs.node(node).type == cudaGraphNodeTypeKernel, "the node is not a kernel's");
    node->work = work_of_kernel(gpu, given(launch));
  });
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t* runnable, cudaGraph_t graph, unsigned long long) {
  return answer_with(runnable, [&](Gpu& gpu) { return gpu.graphs.instantiate(graph); });
}
cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t* runnable, cudaGraph_t graph,
                                          unsigned long long flags) {
  return cudaGraphInstantiate(runnable, graph, flags);
}
cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t runnable, cudaGraphNode_t node,
                                             const cudaKernelNodeParams* launch) {
  return Gpu::serve([&](Gpu& gpu) {
    std::vector<CUgraphNode_st>& nodes = gpu.graphs.runnable(runnable).nodes;
    const auto own = std::ranges::find(nodes, gpu.graphs.node(node).number, &CUgraphNode_st::number);
    require(own != nodes.end() && own->graph == node->graph && own->type == cudaGraphNodeTypeKernel,
            "the node is no kernel of this graph");
    own->work = work_of_kernel(gpu, given(launch));
  });
}
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t runnable, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo* result) {
  return Gpu::serve([&](Gpu& gpu) {
    require_result(result);
    std::vector<CUgraphNode_st>&own = gpu.graphs.runnable(runnable).nodes, fresh = gpu.graphs.in_order(graph);
    const auto shape = [](const CUgraphNode_st& node) { return std::tie(node.type, node.after); };
    const bool fits = std::ranges::equal(own, fresh, {}, shape, shape);
    *result = {fits ? cudaGraphExecUpdateSuccess : cudaGraphExecUpdateErrorTopologyChanged};
    require(fits, "the graph has other nodes or dependencies", cudaErrorGraphExecUpdateFailure);
    for (std::size_t at = 0; at < own.size(); ++at) own[at].work = std::move(fresh[at].work);
  });
}
cudaError_t cudaGraphUpload(cudaGraphExec_t runnable, cudaStream_t) {
  return Gpu::serve([&](Gpu& gpu) { gpu.graphs.runnable(runnable); });
}
cudaError_t cudaGraphLaunch(cudaGraphExec_t runnable, cudaStream_t stream) {
  return Gpu::serve([&](Gpu& gpu) {
    gpu.submit(stream, cudaGraphNodeTypeGraph, work_of_all(gpu.graphs.runnable(runnable).nodes));
  });
}
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t runnable) {
  return Gpu::serve([&](Gpu& gpu) { gpu.graphs.destroy(runnable); });
}
