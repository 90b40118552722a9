warpwalk_layer(base core_libraries)
warpwalk_layer(preset warpwalk_base)
warpwalk_layer(glossary warpwalk_preset)
warpwalk_layer(rules warpwalk_preset)

warpwalk_layer(compile warpwalk_preset)
if(NOT EMSCRIPTEN)
  add_subdirectory(compiler)
endif()
# Cached PTX is keyed by the code that made it.
file(GLOB compile_code compile/* compiler/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${compile_code})
foreach(file IN LISTS compile_code)
  file(MD5 ${file} file_digest)
  string(MD5 compile_digest "${compile_digest}${file_digest}")
endforeach()
file(CONFIGURE OUTPUT generated/compile_digest.h CONTENT
  "#define WARPWALK_COMPILE_DIGEST \"${compile_digest}\"\n#define WARPWALK_LLVM_FOLDER \"${WARPWALK_LLVM}\"\n")
target_include_directories(warpwalk_compile PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

warpwalk_layer(ptx warpwalk_compile)

warpwalk_layer(exec warpwalk_ptx warpwalk_rules)
# The interpreter's loops over lanes rely on the vectoriser.
target_compile_options(warpwalk_exec PRIVATE $<$<CONFIG:Release>:-O3> -fno-math-errno)

warpwalk_layer(timing warpwalk_exec)
warpwalk_layer(stepping warpwalk_exec)
warpwalk_layer(analysis warpwalk_timing)
warpwalk_layer(host warpwalk_analysis)
warpwalk_layer(scene warpwalk_analysis warpwalk_compile warpwalk_host)
warpwalk_layer(proposal warpwalk_scene)
warpwalk_layer(compare warpwalk_scene)
warpwalk_layer(dataflow warpwalk_scene)
warpwalk_layer(session warpwalk_stepping warpwalk_proposal warpwalk_dataflow)
warpwalk_layer(narration warpwalk_session)
warpwalk_layer(moment warpwalk_session)
warpwalk_layer(talk warpwalk_moment)

warpwalk_layer(lesson warpwalk_narration warpwalk_moment warpwalk_compare warpwalk_glossary)
warpwalk_layer(marking warpwalk_lesson)
