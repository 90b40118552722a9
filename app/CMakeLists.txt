warpwalk_layer(cli cli warpwalk_scene warpwalk_glossary warpwalk_charts warpwalk_gl)
set_source_files_properties(cli/command_line.cpp PROPERTIES
  COMPILE_DEFINITIONS WARPWALK_VERSION="${PROJECT_VERSION}"
  COMPILE_OPTIONS -O0)  # CLI11 takes long to optimise, and parses a dozen words.

add_executable(warpwalk main.cpp)
target_link_libraries(warpwalk PRIVATE warpwalk_cli)
