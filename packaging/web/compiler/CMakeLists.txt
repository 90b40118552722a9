# warpwalk-compiler for WebAssembly. ../build.sh sets this project up, and builds it.
cmake_minimum_required(VERSION 3.25)
set(CMAKE_CXX_FLAGS_MINSIZEREL "-Os -DNDEBUG" CACHE STRING "")
set(CMAKE_BUILD_TYPE MinSizeRel CACHE STRING "")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)  # Linking each of LLVM's hundred checks would take minutes.
project(warpwalk_web_compiler LANGUAGES C CXX)
add_compile_options(-w -sSUPPORT_LONGJMP=wasm)
include(llvm.cmake)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)
set(generated ${PROJECT_BINARY_DIR}/generated)
# Only the cache uses the digest. The folder is where pack_headers.py puts clang's own headers.
file(CONFIGURE OUTPUT ${generated}/compile_digest.h CONTENT
  "#define WARPWALK_COMPILE_DIGEST \"\"\n#define WARPWALK_LLVM_FOLDER \"/usr/lib/llvm-19\"\n")
# These libraries need only their headers, but the rest of that folder is not for WebAssembly.
foreach(library fmt nlohmann xxhash.h)
  file(CREATE_LINK /usr/include/${library} ${generated}/${library} SYMBOLIC)
endforeach()

# The linker drops whatever of these the program never calls, together with what that would need.
file(GLOB shared_sources CONFIGURE_DEPENDS ${root}/core/compile/*.cpp)
foreach(name data_type encoding error file_pack phrases suggest text text_file)
  list(APPEND shared_sources ${root}/core/base/${name}.cpp)
endforeach()
add_library(shared STATIC ${shared_sources} data_folder.cpp)
target_compile_features(shared PUBLIC cxx_std_20)
target_compile_definitions(shared PUBLIC FMT_HEADER_ONLY XXH_INLINE_ALL)
target_compile_options(shared PUBLIC -fwasm-exceptions)
target_include_directories(shared PUBLIC ${root} ${generated})

file(GLOB sources CONFIGURE_DEPENDS ${root}/core/compiler/*.cpp)
add_executable(compiler ${sources})
set_target_properties(shared compiler PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(compiler PRIVATE -fno-rtti)  # As LLVM is.
target_include_directories(compiler PRIVATE ${LLVM_SOURCE}/llvm/include ${LLVM_SOURCE}/clang/include
  ${PROJECT_BINARY_DIR}/llvm/include ${PROJECT_BINARY_DIR}/llvm/tools/clang/include)
add_dependencies(compiler ${llvm_libraries})
list(TRANSFORM llvm_libraries REPLACE ".+" "$<TARGET_FILE:\\0>")
target_link_libraries(compiler PRIVATE shared ${llvm_libraries})
# A higher level would run binaryen over all of LLVM.
target_link_options(compiler PRIVATE -O1 -Wl,--strip-all -Wl,--compress-relocations -Wno-version-check -fwasm-exceptions -sASSERTIONS=0
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker -sINVOKE_RUN=0 -sEXPORTED_RUNTIME_METHODS=FS,callMain
  -sSTACK_SIZE=8MB -Wl,--stack-first -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=128MB)
