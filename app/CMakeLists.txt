warpwalk_layer(runtime runtime warpwalk_scene)

warpwalk_layer(cli cli warpwalk_runtime warpwalk_glossary warpwalk_charts warpwalk_gl)
set_source_files_properties(cli/command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS WARPWALK_VERSION="${PROJECT_VERSION}"
  COMPILE_OPTIONS -O0)  # CLI11 takes long to optimise, and parses a dozen words.

add_executable(warpwalk main.cpp)
target_link_libraries(warpwalk PRIVATE warpwalk_cli)
# `exec` loads the user's program into this one, where it finds the CUDA runtime. Nothing of ours calls most of
# that, so one function of each of its files is asked for by name.
target_link_options(warpwalk PRIVATE "LINKER:--export-dynamic-symbol=cuda*,--export-dynamic-symbol=__cuda*"
  "LINKER:--undefined=cudaMalloc,--undefined=cudaLaunchKernel,--undefined=cudaGetLastError")
