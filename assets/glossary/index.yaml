# The glossary's files, and the sources of each vendor's names. The definitions, the CPU likenesses and most
# pairings are editorial.
format: 1
sections: [hardware, execution, memory, synchronisation, algorithms, indices, host_calls]
sources:
  cuda: "CUDA Toolkit 13.0 headers and the CUDA Programming Guide, https://docs.nvidia.com/cuda/"
  nvidia-hardware: "Modal's GPU glossary, https://github.com/modal-labs/gpu-glossary"
  amd: "HIP's headers and its table of terms, https://github.com/ROCm/HIP"
  opencl: "The OpenCL specifications, https://github.com/KhronosGroup/OpenCL-Docs"
  metal: "Metal's names as SPIRV-Cross and MLX use them, https://github.com/KhronosGroup/SPIRV-Cross"
  metal-host: "Apple's metal-cpp headers, https://github.com/bkaradzic/metal-cpp"
  apple-hardware: "Metal benchmarks, https://github.com/philipturner/metal-benchmarks"
  vulkan: "The Vulkan headers and GLSL, https://github.com/KhronosGroup/Vulkan-Headers"
  webgpu: "The WebGPU and WGSL specifications, https://github.com/gpuweb/gpuweb"
  editorial: "Common usage; not checked against a vendor's document"
