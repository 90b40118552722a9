format: 1
title: Host calls
sources: [cuda, amd, opencl, metal-host, vulkan, webgpu]
concepts:
  find_devices:
    name: Find devices
    definition: >-
      The call that lists the GPUs in the machine. A program picks one before doing anything else.
    nvidia: "`cudaGetDeviceCount`"
    amd: "`hipGetDeviceCount`"
    apple: "`CopyAllDevices`, `CreateSystemDefaultDevice`"
    opencl: "`clGetPlatformIDs`, `clGetDeviceIDs`"
    vulkan: "Vulkan: `vkEnumeratePhysicalDevices`; WebGPU: `requestAdapter`"
    cpu: listing processors
    related: [gpu, read_limits]
  read_limits:
    name: Read limits
    definition: >-
      The call that reports a GPU's sizes and features, such as its largest block. Asking is safer than
      assuming.
    nvidia: "`cudaGetDeviceProperties`"
    amd: "`hipGetDeviceProperties`"
    apple: "`supportsFamily`, device properties"
    opencl: "`clGetDeviceInfo`"
    vulkan: "Vulkan: `vkGetPhysicalDeviceProperties`; WebGPU: `limits`"
    cpu: CPUID
    related: [compute_capability, ask_what_fits]
  context:
    name: Context
    definition: >-
      The program's own space on a GPU, which owns its buffers, kernels and queues. CUDA makes one for you,
      while OpenCL asks you to.
    nvidia: implicit, after `cudaSetDevice`
    amd: implicit, after `hipSetDevice`
    apple: "no equivalent: the device serves"
    opencl: "`clCreateContext`"
    vulkan: "Vulkan: `vkCreateDevice`; WebGPU: `requestDevice`"
    cpu: a process
    related: [find_devices, allocate]
  stream:
    name: Work queue
    definition: >-
      A list of copies and launches that the GPU performs in order. Work in different queues may overlap.
    nvidia: stream, `cudaStreamCreate`
    amd: stream, `hipStreamCreate`
    apple: "`newCommandQueue`"
    opencl: "`clCreateCommandQueueWithProperties`"
    vulkan: "Vulkan: `vkGetDeviceQueue`; WebGPU: `GPUQueue`"
    cpu: a task queue
    also: [command queue, queue]
    related: [event, copy_engine, wait_for_queue]
    show: {example: streams, view: host, part: host.time}
  graph:
    name: Recorded batch of work
    definition: >-
      Many copies and launches recorded together, and then submitted as one. It saves the cost of sending each
      separately.
    nvidia: graph, `cudaGraph_t`
    amd: graph, `hipGraph_t`
    apple: "`CommandBuffer`"
    opencl: "`cl_khr_command_buffer` (extension)"
    vulkan: "Vulkan: `VkCommandBuffer`; WebGPU: `GPUCommandBuffer`"
    cpu: a list of tasks
    also: [command buffer]
    related: [stream, launch]
  runtime_compile:
    name: Compile at run time
    definition: >-
      The program hands source text to the driver and gets back code for the GPU that is present. It is the
      usual way in OpenCL.
    nvidia: "`nvrtcCompileProgram`"
    amd: "`hiprtcCompileProgram`"
    apple: "`newLibrary`"
    opencl: "`clBuildProgram`"
    vulkan: "Vulkan: `vkCreateShaderModule` (from SPIR-V); WebGPU: `createShaderModule`"
    cpu: JIT compilation
    also: [JIT]
    related: [ptx, get_kernel]
  get_kernel:
    name: Get a runnable kernel
    definition: >-
      The step from compiled code to a handle for one function in it. In CUDA C++ the function's name is
      enough.
    nvidia: its name, or `cuModuleGetFunction`
    amd: its name, or `hipModuleGetFunction`
    apple: "`newComputePipelineState`"
    opencl: "`clCreateKernel`"
    vulkan: "Vulkan: `vkCreateComputePipelines`; WebGPU: `createComputePipeline`"
    cpu: looking up a symbol
    related: [kernel, runtime_compile]
  allocate:
    name: Allocate
    definition: >-
      It reserves a buffer in device memory. Its contents are not defined until something writes them, except in
      Metal, where a new buffer is zeroed.
    nvidia: "`cudaMalloc`"
    amd: "`hipMalloc`"
    apple: "`newBuffer`"
    opencl: "`clCreateBuffer`"
    vulkan: "Vulkan: `vkCreateBuffer`, `vkAllocateMemory`; WebGPU: `createBuffer`"
    cpu: malloc
    related: [free, global_memory]
  free:
    name: Free
    definition: >-
      It gives a buffer back. Pointers into it must not be used afterwards.
    nvidia: "`cudaFree`"
    amd: "`hipFree`"
    apple: "`release`"
    opencl: "`clReleaseMemObject`"
    vulkan: "Vulkan: `vkDestroyBuffer`, `vkFreeMemory`; WebGPU: `destroy`"
    cpu: free
    related: [allocate]
  copy_to_gpu:
    name: Copy to the GPU
    definition: >-
      It moves data from the host's memory into a buffer on the device. For a simple kernel this takes longer
      than the computing.
    nvidia: "`cudaMemcpy` with `cudaMemcpyHostToDevice`"
    amd: "`hipMemcpy` with `hipMemcpyHostToDevice`"
    apple: write through `contents`, or `copyFromBuffer`
    opencl: "`clEnqueueWriteBuffer`"
    vulkan: "Vulkan: `vkCmdCopyBuffer`; WebGPU: `writeBuffer`"
    cpu: memcpy
    also: [upload, H2D]
    related: [host_link, pinned_memory, copy_from_gpu]
    show: {example: streams, view: host, part: host.in}
  copy_from_gpu:
    name: Copy from the GPU
    definition: >-
      It brings results back to the host. The plain form first waits for earlier work, so a kernel's time can
      look like the copy's.
    nvidia: "`cudaMemcpy` with `cudaMemcpyDeviceToHost`"
    amd: "`hipMemcpy` with `hipMemcpyDeviceToHost`"
    apple: read through `contents` after waiting
    opencl: "`clEnqueueReadBuffer`"
    vulkan: "Vulkan: `vkCmdCopyBuffer`, `vkMapMemory`; WebGPU: `copyBufferToBuffer`, `mapAsync`"
    cpu: memcpy
    also: [download, D2H]
    related: [copy_to_gpu, wait_for_queue]
    show: {example: streams, view: host, part: host.out}
  fill:
    name: Fill
    definition: >-
      It sets a whole buffer to one value on the device, with no data crossing the link. CUDA's version sets
      bytes, not words.
    nvidia: "`cudaMemset`"
    amd: "`hipMemset`"
    apple: "`fillBuffer`"
    opencl: "`clEnqueueFillBuffer`"
    vulkan: "Vulkan: `vkCmdFillBuffer`; WebGPU: `clearBuffer` (zeros only)"
    cpu: memset
    related: [allocate]
  pass_arguments:
    name: Pass arguments
    definition: >-
      It binds buffers and numbers to a kernel's parameters. CUDA does so in the launch itself, and the others
      in calls before it.
    nvidia: in the launch
    amd: in the launch
    apple: "`setBuffer`, `setBytes`"
    opencl: "`clSetKernelArg`"
    vulkan: "Vulkan: `vkCmdBindDescriptorSets`; WebGPU: `setBindGroup`"
    cpu: passing arguments
    related: [kernel_parameters, launch]
    show: {example: opening, view: warp, step: line}
  launch:
    name: Launch
    definition: >-
      It asks the GPU to run a kernel over a grid. The call returns at once, long before the kernel has
      finished.
    nvidia: "`<<<grid, block>>>`, `cudaLaunchKernel`"
    amd: "`<<<grid, block>>>`, `hipLaunchKernelGGL`"
    apple: "`dispatchThreadgroups`, `dispatchThreads`"
    opencl: "`clEnqueueNDRangeKernel`"
    vulkan: "Vulkan: `vkCmdDispatch`; WebGPU: `dispatchWorkgroups`"
    cpu: starting a parallel loop
    also: [dispatch, enqueue]
    related: [grid, kernel, wait_for_queue]
    show: {example: opening, view: chip, part: dispatcher}
  flush:
    name: Send queued work
    definition: >-
      It pushes the commands gathered so far to the GPU. It does not wait for them.
    nvidia: implicit
    amd: implicit
    apple: "`commit`"
    opencl: "`clFlush`"
    vulkan: "Vulkan: `vkQueueSubmit`; WebGPU: `submit`"
    cpu: flushing a buffer
    related: [stream, wait_for_queue]
  wait_for_queue:
    name: Wait for one queue
    definition: >-
      The host stops until everything in one queue is done. Other queues carry on.
    nvidia: "`cudaStreamSynchronize`"
    amd: "`hipStreamSynchronize`"
    apple: "`waitUntilCompleted` on its last command buffer"
    opencl: "`clFinish`"
    vulkan: "Vulkan: `vkQueueWaitIdle`; WebGPU: `onSubmittedWorkDone` (a promise)"
    cpu: joining a thread
    related: [stream, wait_for_device, flush]
  wait_for_device:
    name: Wait for the whole device
    definition: >-
      The host stops until the GPU has finished all that it was given. Errors from earlier kernels often
      surface here.
    nvidia: "`cudaDeviceSynchronize` (once cudaThreadSynchronize)"
    amd: "`hipDeviceSynchronize`"
    apple: "`waitUntilCompleted` for every queue"
    opencl: "`clFinish` on every queue"
    vulkan: "Vulkan: `vkDeviceWaitIdle`; WebGPU: `onSubmittedWorkDone`"
    cpu: joining all threads
    related: [wait_for_queue, timing]
    show: {example: streams, view: host, part: host.cpu}
  event:
    name: Completion marker
    definition: >-
      A marker placed in a queue, which fires when the work before it is done. The host or another queue can
      wait for it.
    nvidia: "`cudaEventRecord`, `cudaEventSynchronize`"
    amd: "`hipEventRecord`, `hipEventSynchronize`"
    apple: "`SharedEvent`"
    opencl: "`cl_event`, `clWaitForEvents`"
    vulkan: "Vulkan: `VkFence`; WebGPU: a promise"
    cpu: a future
    related: [queue_dependency, timing]
  queue_dependency:
    name: One queue waits for another
    definition: >-
      One queue holds back until an event in another has fired. The host need not stop to arrange it.
    nvidia: "`cudaStreamWaitEvent`"
    amd: "`hipStreamWaitEvent`"
    apple: "`encodeSignalEvent`, `encodeWait`"
    opencl: event wait list
    vulkan: "Vulkan: `VkSemaphore`; WebGPU: no equivalent (one queue)"
    cpu: a semaphore
    related: [event, stream]
  order_kernels:
    name: Order two kernels
    definition: >-
      A kernel that reads another's results must start after that one ends. Putting both in one in-order queue
      is enough.
    nvidia: implicit in a stream
    amd: implicit in a stream
    apple: implicit by default, or `memoryBarrier`
    opencl: implicit in an in-order queue
    vulkan: "Vulkan: `vkCmdPipelineBarrier`; WebGPU: implicit"
    cpu: program order
    related: [stream, grid_barrier]
    show: {example: streams, view: host, part: host.launch}
  callback:
    name: Call back when done
    definition: >-
      A host function that runs when a queue reaches a certain point. The host is free for other work until
      then.
    nvidia: "`cudaLaunchHostFunc`"
    amd: "`hipLaunchHostFunc`"
    apple: "`addCompletedHandler`"
    opencl: "`clSetEventCallback`"
    vulkan: "Vulkan: no equivalent; WebGPU: a promise"
    cpu: a callback
    related: [event, stream]
  timing:
    name: Time GPU work
    definition: >-
      It reads the GPU's own clock before and after some work. A CPU timer around a launch measures only how
      long it took to ask.
    nvidia: "`cudaEventElapsedTime`"
    amd: "`hipEventElapsedTime`"
    apple: "`GPUStartTime`, `GPUEndTime`"
    opencl: "`clGetEventProfilingInfo`"
    vulkan: "Vulkan: `vkCmdWriteTimestamp`; WebGPU: `timestampWrites`"
    cpu: reading a clock
    related: [event, launch]
  ask_what_fits:
    name: Ask what fits
    definition: >-
      It asks the driver how many blocks of a kernel fit on a multiprocessor, or how large one may be. The
      answer depends on the kernel's registers and shared memory.
    nvidia: "`cudaOccupancyMaxActiveBlocksPerMultiprocessor`"
    amd: "`hipOccupancyMaxActiveBlocksPerMultiprocessor`"
    apple: "`maxTotalThreadsPerThreadgroup` (block size only)"
    opencl: "`clGetKernelWorkGroupInfo` (block size only)"
    vulkan: no equivalent
    cpu: no equivalent
    related: [occupancy, launch_bounds]
  check_errors:
    name: Check for errors
    definition: >-
      A refused launch prints nothing, and simply leaves the output untouched. Ask for the error after
      launching, and again after waiting.
    nvidia: "`cudaGetLastError`"
    amd: "`hipGetLastError`"
    apple: the command buffer's `error`
    opencl: returned code
    vulkan: "Vulkan: `VkResult`; WebGPU: `pushErrorScope`"
    cpu: errno
    related: [launch, wait_for_device]
