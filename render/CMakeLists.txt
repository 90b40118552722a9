find_package(PkgConfig REQUIRED)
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

warpwalk_layer(canvas warpwalk_base PkgConfig::fonts)
warpwalk_layer(charts warpwalk_canvas warpwalk_compare)
warpwalk_layer(ui warpwalk_canvas)
target_link_libraries(warpwalk_ui PRIVATE imgui::imgui)
warpwalk_layer(editor warpwalk_ui warpwalk_compile)
warpwalk_layer(stage warpwalk_canvas warpwalk_narration warpwalk_glossary)

warpwalk_layer(gl warpwalk_canvas warpwalk_glad PkgConfig::egl ${CMAKE_DL_LIBS})
target_link_libraries(warpwalk_gl PRIVATE imgui::imgui)
