// The runtime's API for graphs, and for capturing them from streams.
#pragma once

typedef struct CUgraph_st* cudaGraph_t;
typedef struct CUgraphNode_st* cudaGraphNode_t;
typedef struct CUgraphExec_st* cudaGraphExec_t;

__WW_ENUM(cudaStreamCaptureMode, cudaStreamCaptureModeGlobal, cudaStreamCaptureModeThreadLocal, cudaStreamCaptureModeRelaxed);
__WW_ENUM(cudaStreamCaptureStatus, cudaStreamCaptureStatusNone, cudaStreamCaptureStatusActive, cudaStreamCaptureStatusInvalidated);
__WW_ENUM(cudaGraphNodeType, cudaGraphNodeTypeKernel, cudaGraphNodeTypeMemcpy, cudaGraphNodeTypeMemset, cudaGraphNodeTypeHost,
                         cudaGraphNodeTypeGraph, cudaGraphNodeTypeEmpty, cudaGraphNodeTypeMemAlloc = 10, cudaGraphNodeTypeMemFree);
__WW_ENUM(cudaGraphExecUpdateResult, cudaGraphExecUpdateSuccess, cudaGraphExecUpdateError, cudaGraphExecUpdateErrorTopologyChanged);
__WW_STRUCT(cudaGraphExecUpdateResultInfo) { cudaGraphExecUpdateResult result; cudaGraphNode_t errorNode, errorFromNode; };

__WW_STRUCT(cudaKernelNodeParams) { void* func; dim3 gridDim, blockDim; unsigned sharedMemBytes; void **kernelParams, **extra; };
__WW_STRUCT(cudaMemsetParams) { void* dst; size_t pitch; unsigned value, elementSize; size_t width, height; };
__WW_STRUCT(cudaHostNodeParams) { cudaHostFn_t fn; void* userData; };
__WW_ENUM(cudaMemAllocationType, cudaMemAllocationTypeInvalid, cudaMemAllocationTypePinned);
__WW_STRUCT(cudaMemPoolProps) { cudaMemAllocationType allocType; int handleTypes; cudaMemLocation location; };
__WW_STRUCT(cudaMemAllocNodeParams) { cudaMemPoolProps poolProps; const void* accessDescs; size_t accessDescCount, bytesize; void* dptr; };

// The node that is made, its graph, and the nodes that it follows.
#define __WW_NEW_NODE cudaGraphNode_t*, cudaGraph_t, const cudaGraphNode_t* after, size_t count

__WW_IN_CPP(extern "C" {)
cudaError_t cudaStreamBeginCapture(cudaStream_t, cudaStreamCaptureMode);
cudaError_t cudaStreamEndCapture(cudaStream_t, cudaGraph_t*);
cudaError_t cudaStreamIsCapturing(cudaStream_t, cudaStreamCaptureStatus*);

cudaError_t cudaGraphCreate(cudaGraph_t*, unsigned flags);
cudaError_t cudaGraphClone(cudaGraph_t*, cudaGraph_t original);
cudaError_t cudaGraphDestroy(cudaGraph_t);
cudaError_t cudaGraphGetNodes(cudaGraph_t, cudaGraphNode_t*, size_t* count);
cudaError_t cudaGraphNodeGetType(cudaGraphNode_t, cudaGraphNodeType*);
cudaError_t cudaGraphAddDependencies(cudaGraph_t, const cudaGraphNode_t* from, const cudaGraphNode_t* to, size_t count);
cudaError_t cudaGraphAddEmptyNode(__WW_NEW_NODE);
cudaError_t cudaGraphAddKernelNode(__WW_NEW_NODE, const cudaKernelNodeParams*);
cudaError_t cudaGraphAddMemcpyNode(__WW_NEW_NODE, const cudaMemcpy3DParms*);
cudaError_t cudaGraphAddMemcpyNode1D(__WW_NEW_NODE, void* to, const void* from, size_t bytes, cudaMemcpyKind);
cudaError_t cudaGraphAddMemsetNode(__WW_NEW_NODE, const cudaMemsetParams*);
cudaError_t cudaGraphAddHostNode(__WW_NEW_NODE, const cudaHostNodeParams*);
cudaError_t cudaGraphAddChildGraphNode(__WW_NEW_NODE, cudaGraph_t child);
cudaError_t cudaGraphAddMemAllocNode(__WW_NEW_NODE, cudaMemAllocNodeParams*);
cudaError_t cudaGraphAddMemFreeNode(__WW_NEW_NODE, void* pointer);
cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t, const cudaKernelNodeParams*);

cudaError_t cudaGraphInstantiate(cudaGraphExec_t*, cudaGraph_t, unsigned long long flags __WW_OR(0));
cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t*, cudaGraph_t, unsigned long long flags __WW_OR(0));
cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t, cudaGraphNode_t, const cudaKernelNodeParams*);
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t, cudaGraph_t, cudaGraphExecUpdateResultInfo*);
cudaError_t cudaGraphUpload(cudaGraphExec_t, cudaStream_t);
cudaError_t cudaGraphLaunch(cudaGraphExec_t, cudaStream_t);
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t);
__WW_IN_CPP(})
