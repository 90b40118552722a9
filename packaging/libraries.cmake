# The desktop's libraries, as the system has them. web/libraries.cmake makes the same targets for the page.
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
find_package(ZLIB REQUIRED)
find_package(FastFloat REQUIRED)
# md4c's own CMake package fails unless its HTML renderer is installed too.
pkg_check_modules(md4c REQUIRED IMPORTED_TARGET md4c)
add_library(core_libraries INTERFACE)
target_link_libraries(core_libraries INTERFACE fmt::fmt yaml-cpp nlohmann_json::nlohmann_json PNG::PNG ZLIB::ZLIB
  FastFloat::fast_float Threads::Threads PkgConfig::seccomp PkgConfig::turbojpeg PkgConfig::xxhash PkgConfig::md4c
  ${CSV_LIBRARY})
if(WARPWALK_CORE_ONLY)
  return()
endif()

find_package(utf8cpp REQUIRED)
pkg_check_modules(fonts REQUIRED IMPORTED_TARGET freetype2 fontconfig libpng cairo stb)
pkg_check_modules(egl REQUIRED IMPORTED_TARGET egl)

# Debian describes Dear ImGui to pkg-config, and conda-forge to CMake.
find_package(imgui CONFIG QUIET)
if(NOT imgui_FOUND)
  pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
  add_library(imgui::imgui ALIAS PkgConfig::imgui)
endif()

set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
find_program(GLAD_PYTHON python3 HINTS /usr/bin REQUIRED)
add_custom_command(OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h VERBATIM
  COMMAND ${GLAD_PYTHON} -m glad --quiet --api gl:core=3.3 --extensions= --reproducible --out-path ${glad} c)
add_library(warpwalk_glad STATIC ${glad}/src/gl.c)
target_include_directories(warpwalk_glad SYSTEM PUBLIC ${glad}/include)

add_library(canvas_libraries INTERFACE)
target_link_libraries(canvas_libraries INTERFACE PkgConfig::fonts)
add_library(gl_libraries INTERFACE)
target_link_libraries(gl_libraries INTERFACE warpwalk_glad PkgConfig::egl ${CMAKE_DL_LIBS})
