cmake_minimum_required(VERSION 3.25)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "")
set(CMAKE_CXX_FLAGS_SANITIZE "-gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all" CACHE STRING "")
set(CMAKE_CXX_FLAGS_THREADS "-gline-tables-only -fsanitize=thread" CACHE STRING "")
project(warpwalk VERSION 0.1.0 LANGUAGES C CXX)

option(BUILD_TESTING "Build the tests" ON)
option(WARPWALK_CORE_ONLY "Build only core/, which needs no window system" OFF)
option(WARPWALK_PROGRAM "Build the program warpwalk, and not only its libraries" ON)
option(WARPWALK_FUZZ "Build the fuzzers; goes with the sanitize preset" OFF)
option(WARPWALK_WERROR "Treat compiler warnings as errors" ON)
set(WARPWALK_LLVM /usr/lib/llvm-19 CACHE PATH "The installation of LLVM and clang that the compiler program is built on")
set(WARPWALK_COMPILER "" CACHE FILEPATH "A compiler program from another build, to use in place of building one")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_library(warpwalk_options INTERFACE)
target_include_directories(warpwalk_options INTERFACE ${PROJECT_SOURCE_DIR})
# Contraction would change the last bit of a simulated float. GCC 12's -Wrestrict misfires inside std::string,
# GCC 14 takes any temporary argument for a dangling result, and clang 19 objects to what libstdc++ 12's own stable_sort calls.
target_compile_options(warpwalk_options INTERFACE
  -Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off
  $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict -Wno-dangling-reference> $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
  $<$<BOOL:${WARPWALK_WERROR}>:-Werror>)

if(WARPWALK_FUZZ)
  target_compile_options(warpwalk_options INTERFACE -fsanitize=fuzzer-no-link)
endif()

# warpwalk_layer(FOLDER LIBRARY...): every source below FOLDER, as the library warpwalk_FOLDER.
function(warpwalk_layer folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(REMOVE_ITEM sources ${desktop_sources} none)
  add_library(warpwalk_${folder} STATIC ${sources})
  target_link_libraries(warpwalk_${folder} PUBLIC warpwalk_options ${ARGN})
endfunction()

# The program finds its data beside itself, in the build folder as in an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/warpwalk)
foreach(folder assets presets)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/warpwalk/${folder} SYMBOLIC)
endforeach()

if(WARPWALK_COMPILER)
  cmake_path(REPLACE_FILENAME WARPWALK_COMPILER share/warpwalk/compiled OUTPUT_VARIABLE shipped)
  file(CREATE_LINK ${shipped} ${PROJECT_BINARY_DIR}/share/warpwalk/compiled SYMBOLIC)
endif()

if(EMSCRIPTEN)
  include(packaging/web/libraries.cmake)
else()
  include(packaging/libraries.cmake)
endif()
add_subdirectory(core)
if(NOT WARPWALK_CORE_ONLY)
  add_subdirectory(render)
  add_subdirectory(app)
endif()
if(TARGET warpwalk)
  add_subdirectory(packaging)
endif()
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
