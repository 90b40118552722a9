#include "app/cuda_runtime/graphs.h"

#include <algorithm>

#include "app/cuda_runtime/gpu.h"

namespace warpwalk::runtime {

cudaGraph_t Graphs::create(const CUgraph_st& like) {
  auto made = std::make_unique<CUgraph_st>();
  cudaGraph_t handle = made.get();
  graphs_[handle] = std::move(made);
  for (const CUgraphNode_st& original : like.nodes) add(handle, original.type, original.work, original.after);
  return handle;
}

CUgraph_st& Graphs::graph(cudaGraph_t handle) {
  require(graphs_.contains(handle), "the graph was never created, or has been destroyed");
  return *handle;
}

CUgraphNode_st& Graphs::node(cudaGraphNode_t handle) {
  require(nodes_.contains(handle), "the node was never added, or its graph has been destroyed");
  return *handle;
}

cudaGraphNode_t Graphs::add(cudaGraph_t handle, cudaGraphNodeType type, StreamWork work,
                            std::set<std::size_t> after) {
  std::deque<CUgraphNode_st>& nodes = graph(handle).nodes;
  nodes.push_back({handle, nodes.size(), type, std::move(work), std::move(after)});
  return *nodes_.insert(&nodes.back()).first;
}

void Graphs::destroy(cudaGraph_t handle) {
  for (CUgraphNode_st& each : graph(handle).nodes) nodes_.erase(&each);
  graphs_.erase(handle);
}

std::vector<CUgraphNode_st> Graphs::in_order(cudaGraph_t handle) {
  const std::deque<CUgraphNode_st>& nodes = graph(handle).nodes;
  std::vector<CUgraphNode_st> ordered;
  std::vector<bool> placed(nodes.size());
  while (ordered.size() < nodes.size()) {
    const std::size_t before = ordered.size();
    for (const CUgraphNode_st& each : nodes)
      if (!placed[each.number] &&
          std::ranges::all_of(each.after, [&](std::size_t earlier) { return bool{placed[earlier]}; })) {
        placed[each.number] = true;
        ordered.push_back(each);
      }
    require(ordered.size() > before, "the graph's dependencies go round in a circle");
  }
  return ordered;
}

cudaGraphExec_t Graphs::instantiate(cudaGraph_t handle) {
  auto made = std::make_unique<CUgraphExec_st>(CUgraphExec_st{in_order(handle)});
  cudaGraphExec_t result = made.get();
  runnables_[result] = std::move(made);
  return result;
}

CUgraphExec_st& Graphs::runnable(cudaGraphExec_t handle) {
  require(runnables_.contains(handle), "the graph was never instantiated, or has been destroyed");
  return *handle;
}

void Graphs::destroy(cudaGraphExec_t handle) { runnables_.erase(&runnable(handle)); }

void Graphs::begin_capture(std::uint32_t stream) {
  require(stream != 0, "the default stream cannot be captured; create a stream",
          cudaErrorStreamCaptureUnsupported);
  require(!is_capturing(stream), "the stream is being captured already", cudaErrorIllegalState);
  streams_[stream] = {create(), stream};
}

cudaGraph_t Graphs::end_capture(std::uint32_t stream) {
  require(is_capturing(stream), "the stream is not being captured", cudaErrorIllegalState);
  Capture ended = streams_[stream];
  require(ended.origin == stream, "the capture began in another stream", cudaErrorStreamCaptureUnmatched);
  for (auto* captures : {&streams_, &events_})
    std::erase_if(*captures, [&](const auto& entry) { return entry.second.graph == ended.graph; });
  for (std::size_t left = ended.graph->nodes.size(); left > 0; --left) {
    const CUgraphNode_st& each = ended.graph->nodes[left - 1];
    require(ended.last.contains(each.number),
            "another stream has joined the capture, and this one has not waited for it",
            cudaErrorStreamCaptureUnjoined);
    ended.last.insert(each.after.begin(), each.after.end());
  }
  return ended.graph;
}

void Graphs::capture(std::uint32_t stream, cudaGraphNodeType type, StreamWork work) {
  Capture& open = streams_.at(stream);
  open.last = {add(open.graph, type, std::move(work), open.last)->number};
}

bool Graphs::capture_record(std::uint32_t stream, std::uint32_t event) {
  events_.erase(event);
  if (is_capturing(stream)) events_[event] = streams_[stream];
  return is_capturing(stream);
}

bool Graphs::capture_wait(std::uint32_t stream, std::uint32_t event) {
  if (!events_.contains(event)) return false;
  const Capture& recorded = events_[event];
  Capture& own = streams_.try_emplace(stream, recorded).first->second;
  require(own.graph == recorded.graph, "it would join two captures", cudaErrorStreamCaptureUnsupported);
  own.last.insert(recorded.last.begin(), recorded.last.end());
  return true;
}

}  // namespace warpwalk::runtime
