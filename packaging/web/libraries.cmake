# The page's libraries, built from the sources that toolchain.sh has fetched.
set(from ${PROJECT_BINARY_DIR}/sources)
add_compile_options(-fwasm-exceptions -msimd128 -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
add_link_options(-fwasm-exceptions -Wno-version-check)
target_compile_options(warpwalk_options INTERFACE -fexperimental-library)  # For std::jthread.

# What only the desktop can do. app/web has its own of what the page needs from these.
set(desktop_sources
  core/base/os_apart.cpp core/base/os_lock.cpp core/base/os_native.cpp core/base/os_process.cpp core/base/os_sandbox.cpp core/base/os_socket.cpp
  core/base/side_loop.cpp core/compile/compiler_process.cpp render/canvas/installed_fonts.cpp render/canvas/pdf.cpp
  render/gl/offscreen.cpp app/export/export_job.cpp)
list(TRANSFORM desktop_sources PREPEND ${PROJECT_SOURCE_DIR}/)

# Libraries that are only headers come from the system, through a folder that shows nothing else of it.
set(headers ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
foreach(name nlohmann fast_float utf8cpp stb xxhash.h)
  file(CREATE_LINK /usr/include/${name} ${headers}/${name} SYMBOLIC)
endforeach()

# web_library(NAME FOLDER [SOURCES PATTERN...] [INCLUDE FOLDER...] [DEFINE MACRO...])
function(web_library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 given "" "" "SOURCES;INCLUDE;DEFINE")
  list(TRANSFORM given_SOURCES PREPEND ${from}/${folder}/)
  list(TRANSFORM given_INCLUDE PREPEND ${from}/${folder}/)
  file(GLOB sources ${given_SOURCES})
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} SYSTEM PUBLIC ${from}/${folder} ${given_INCLUDE} ${headers})
  target_compile_definitions(${name} PRIVATE ${given_DEFINE})
  target_compile_options(${name} PRIVATE -w -Os)
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
endfunction()

web_library(fmt fmtlib SOURCES src/format.cc INCLUDE include)
web_library(yaml yaml-cpp SOURCES src/*.cpp INCLUDE include)
set_target_properties(yaml PROPERTIES UNITY_BUILD ON)
web_library(zlib zlib SOURCES adler32.c *compr*.c crc32.c deflate.c inf*.c trees.c zutil.c)
configure_file(${from}/libpng1.6/scripts/pnglibconf.h.prebuilt ${headers}/pnglibconf.h COPYONLY)
web_library(png libpng1.6 SOURCES png.c png[egmprsw]*.c pngtrans.c)
target_link_libraries(png PUBLIC zlib)
web_library(md4c md4c SOURCES src/md4c.c INCLUDE src DEFINE MD4C_USE_UTF8)
web_library(csv libcsv SOURCES libcsv.c)
set(WITH_SIMD OFF CACHE BOOL "")
set(ENABLE_SHARED OFF CACHE BOOL "")
block()
  set(CMAKE_UNITY_BUILD OFF)
  set(CMAKE_C_FLAGS "-w")
  set(CMAKE_POLICY_DEFAULT_CMP0048 NEW)
  add_subdirectory(${from}/libjpeg-turbo libjpeg-turbo EXCLUDE_FROM_ALL)
endblock()
add_library(core_libraries INTERFACE)
target_link_libraries(core_libraries INTERFACE fmt yaml png md4c csv turbojpeg-static)
target_include_directories(core_libraries SYSTEM INTERFACE ${from}/libjpeg-turbo)
target_compile_definitions(core_libraries INTERFACE XXH_INLINE_ALL)

# FreeType with only what the four fonts need: OpenType outlines of both kinds, and light hinting.
file(CONFIGURE OUTPUT ${headers}/freetype_modules.h CONTENT [[
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, pshinter_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
]])
web_library(freetype freetype INCLUDE include
  SOURCES src/base/ftbase.c src/base/ftbitmap.c src/base/ftdebug.c src/base/ftinit.c src/base/ftmm.c src/base/ftsystem.c
    src/autofit/autofit.c src/truetype/truetype.c src/cff/cff.c src/psaux/psaux.c src/psnames/psnames.c
    src/pshinter/pshinter.c src/sfnt/sfnt.c src/smooth/smooth.c src/gzip/ftgzip.c
  DEFINE FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB "FT_CONFIG_MODULES_H=<freetype_modules.h>")
target_link_libraries(freetype PUBLIC zlib)
file(CONFIGURE OUTPUT ${from}/stb/stb_image.c CONTENT "#include <stb/stb_image.h>\n")
web_library(stb stb SOURCES stb_image.c DEFINE STB_IMAGE_IMPLEMENTATION STBI_ONLY_PNG STBI_ONLY_JPEG STBI_NO_STDIO)
add_library(canvas_libraries INTERFACE)
target_link_libraries(canvas_libraries INTERFACE freetype stb)

web_library(imgui imgui INCLUDE misc/cpp DEFINE IMGUI_IMPL_OPENGL_ES3
  SOURCES imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp misc/cpp/*.cpp backends/imgui_impl_opengl3.cpp)
add_library(imgui::imgui ALIAS imgui)
add_library(gl_libraries INTERFACE)
