find_package(PkgConfig REQUIRED)
pkg_check_modules(fonts REQUIRED IMPORTED_TARGET freetype2 fontconfig libpng)
pkg_check_modules(pixels REQUIRED IMPORTED_TARGET imgui egl)

set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
find_program(GLAD_PYTHON python3 HINTS /usr/bin REQUIRED)
add_custom_command(OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h VERBATIM
  COMMAND ${GLAD_PYTHON} -m glad --quiet --api gl:core=3.3 --extensions= --reproducible --out-path ${glad} c)
add_library(warpwalk_glad STATIC ${glad}/src/gl.c)
target_include_directories(warpwalk_glad SYSTEM PUBLIC ${glad}/include)

warpwalk_layer(canvas canvas warpwalk_base PkgConfig::fonts)

warpwalk_layer(charts charts warpwalk_canvas warpwalk_compare)

warpwalk_layer(ui ui warpwalk_canvas)

warpwalk_layer(stage stage warpwalk_ui warpwalk_session warpwalk_glossary)

warpwalk_layer(gl gl warpwalk_canvas warpwalk_glad PkgConfig::pixels ${CMAKE_DL_LIBS})
