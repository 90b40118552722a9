# The page: this program, its scripts and its fonts, in the folder from which `warpwalk site` takes them.
set(WARPWALK_PAGE ${PROJECT_SOURCE_DIR}/build/share/warpwalk/web CACHE PATH "Where the page's files go")

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(warpwalk_page ${sources})
target_link_libraries(warpwalk_page PRIVATE warpwalk_export)
target_compile_options(warpwalk_page PRIVATE -Og)
set_target_properties(warpwalk_page PROPERTIES OUTPUT_NAME warpwalk)
# Higher levels than -O2 rename the imports, of which page/engine.js gives two itself.
target_link_options(warpwalk_page PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=4MB
  -sEXPORTED_FUNCTIONS=_malloc,_free -sEXPORTED_RUNTIME_METHODS=FS,GL,UTF8ToString,stringToNewUTF8,stackSave,stackRestore
  -sINCOMING_MODULE_JS_API=instantiateWasm --js-library=${CMAKE_CURRENT_SOURCE_DIR}/imports.js)

file(GLOB files CONFIGURE_DEPENDS page/*.js page/*.html page/*.css)
list(APPEND files ${PROJECT_SOURCE_DIR}/packaging/warpwalk.svg)
foreach(font Inter-Regular.otf Inter-SemiBold.otf JetBrainsMono-Regular.ttf JetBrainsMono-Bold.ttf)
  file(GLOB found /usr/share/fonts/*/*/${font})
  if(NOT found)
    message(FATAL_ERROR "${font} is missing; Debian has it in fonts-inter or fonts-jetbrains-mono.")
  endif()
  list(APPEND files ${found})
endforeach()
add_custom_target(page ALL DEPENDS warpwalk_page VERBATIM
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${WARPWALK_PAGE}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${WARPWALK_PAGE}
  COMMAND ${CMAKE_COMMAND} -E copy ${files} ${PROJECT_BINARY_DIR}/warpwalk.js ${PROJECT_BINARY_DIR}/warpwalk.wasm ${WARPWALK_PAGE})
