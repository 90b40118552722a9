warpwalk_layer(state warpwalk_stage warpwalk_editor warpwalk_lesson warpwalk_talk)
warpwalk_layer(panels warpwalk_state)
warpwalk_layer(compare_screen warpwalk_panels warpwalk_charts)
warpwalk_layer(glossary_screen warpwalk_panels)
warpwalk_layer(course warpwalk_glossary_screen warpwalk_charts)
warpwalk_layer(lecture warpwalk_compare_screen)
warpwalk_layer(main_window warpwalk_course warpwalk_lecture)
warpwalk_layer(export warpwalk_main_window warpwalk_gl)
foreach(layer state panels compare_screen glossary_screen course lecture main_window export)
  # Layout code takes long to optimise, and is quick without.
  target_compile_options(warpwalk_${layer} PRIVATE $<$<CONFIG:Release>:-Og>)
endforeach()
if(EMSCRIPTEN)
  add_subdirectory(web)
  return()
endif()
find_package(glfw3 REQUIRED)
warpwalk_layer(platform warpwalk_export glfw)
target_compile_options(warpwalk_platform PRIVATE $<$<CONFIG:Release>:-Og>)

pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib libcrypto)  # Its newer headers call that.
warpwalk_layer(site warpwalk_lesson warpwalk_talk PkgConfig::httplib)
target_compile_options(warpwalk_site PRIVATE $<$<CONFIG:Release>:-O0>)  # Its time is spent in zlib and in the compiler.
if(NOT WARPWALK_PROGRAM)
  return()
endif()

warpwalk_layer(cuda_runtime warpwalk_scene)
target_compile_options(warpwalk_cuda_runtime PRIVATE -fno-optimize-sibling-calls)  # A call that fails is named from the stack.

find_package(OpenCLHeaders REQUIRED)
warpwalk_layer(opencl_runtime warpwalk_cuda_runtime OpenCL::Headers)
target_compile_options(warpwalk_opencl_runtime PRIVATE -Og)  # It only checks arguments, and keeps its calls on the stack.

warpwalk_layer(cli warpwalk_marking warpwalk_site warpwalk_cuda_runtime warpwalk_platform)
set_source_files_properties(cli/command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS WARPWALK_VERSION="${PROJECT_VERSION}"
  COMPILE_OPTIONS -O0)  # CLI11 takes long to optimise, and parses a dozen words.

add_executable(warpwalk main.cpp)
target_link_libraries(warpwalk PRIVATE warpwalk_cli)
# `exec` loads the user's program into this one, where it finds the CUDA runtime. Nothing of ours calls most of that.
set_target_properties(warpwalk PROPERTIES LINK_LIBRARY_OVERRIDE_warpwalk_cuda_runtime WHOLE_ARCHIVE)
target_link_options(warpwalk PRIVATE "LINKER:--export-dynamic-symbol=cu*,--export-dynamic-symbol=__cuda*,--export-dynamic-symbol=__wrap_*")
target_link_options(warpwalk PRIVATE "LINKER:--export-dynamic-symbol=hip*,--export-dynamic-symbol=nvtx*")
add_custom_command(TARGET warpwalk POST_BUILD VERBATIM COMMAND warpwalk --man > ${PROJECT_BINARY_DIR}/warpwalk.1)
target_link_libraries(warpwalk PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,warpwalk_opencl_runtime>")
target_link_options(warpwalk PRIVATE "LINKER:--export-dynamic-symbol=cl[A-Z]*")

# The lessons' and the examples' PTX is made now, so that they open at once and play without LLVM.
if(TARGET warpwalk-compiler)
  add_dependencies(warpwalk warpwalk-compiler)
  add_executable(ship_ptx ship_ptx.cpp)
  target_link_libraries(ship_ptx PRIVATE warpwalk_lesson)
  file(GLOB_RECURSE assets CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/assets/*)
  add_custom_command(OUTPUT shipped_ptx.stamp DEPENDS ship_ptx warpwalk-compiler ${assets}
    COMMENT "Compiling the lessons' kernels"
    COMMAND ship_ptx COMMAND ${CMAKE_COMMAND} -E touch shipped_ptx.stamp)
  add_custom_target(shipped_ptx ALL DEPENDS shipped_ptx.stamp)
else()
  add_custom_target(shipped_ptx)
endif()
