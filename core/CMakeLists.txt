find_package(fmt REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(seccomp REQUIRED IMPORTED_TARGET libseccomp)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)
find_library(CSV_LIBRARY csv REQUIRED)

warpwalk_layer(base fmt::fmt yaml-cpp nlohmann_json::nlohmann_json PNG::PNG Threads::Threads PkgConfig::seccomp)
target_link_libraries(warpwalk_base PRIVATE PkgConfig::turbojpeg ${CSV_LIBRARY})
warpwalk_layer(preset warpwalk_base)
warpwalk_layer(glossary warpwalk_preset)
warpwalk_layer(rules warpwalk_preset)

warpwalk_layer(compile warpwalk_preset)
target_link_libraries(warpwalk_compile PRIVATE PkgConfig::xxhash)
add_subdirectory(compiler)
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

# md4c's own CMake package fails unless its HTML renderer is installed too.
pkg_check_modules(md4c REQUIRED IMPORTED_TARGET md4c)
warpwalk_layer(lesson warpwalk_narration warpwalk_moment warpwalk_compare warpwalk_glossary PkgConfig::md4c)
warpwalk_layer(marking warpwalk_lesson)
