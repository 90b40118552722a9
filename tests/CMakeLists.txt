find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# warpwalk_tests(FOLDER LIBRARY...): the tests in FOLDER as the program FOLDER_tests, run from the project's root.
function(warpwalk_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  add_executable(${folder}_tests ${sources})
  target_compile_options(${folder}_tests PRIVATE -O0)  # Tests take longer to optimise than to run.
  target_link_libraries(${folder}_tests PRIVATE ${ARGN} GTest::gmock GTest::gtest_main rapidcheck)
  if(TARGET warpwalk-compiler)
    add_dependencies(${folder}_tests warpwalk-compiler)
  endif()
  gtest_discover_tests(${folder}_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} DISCOVERY_MODE PRE_TEST
    PROPERTIES ENVIRONMENT "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache" ENVIRONMENT_MODIFICATION "RC_PARAMS=set:seed=1"
    TIMEOUT 300)
endfunction()

foreach(layer base preset glossary rules compile ptx host scene proposal compare dataflow narration moment talk lesson)
  warpwalk_tests(${layer} warpwalk_${layer})
endforeach()

warpwalk_tests(session warpwalk_narration)
warpwalk_tests(threads warpwalk_narration warpwalk_compare)
warpwalk_tests(architecture warpwalk_base)

# These run kernels, from source through the scene layer.
foreach(folder exec timing analysis languages)
  warpwalk_tests(${folder} warpwalk_proposal)
endforeach()

if(NOT WARPWALK_CORE_ONLY)
  warpwalk_tests(render warpwalk_stage warpwalk_editor warpwalk_charts warpwalk_gl)
  warpwalk_tests(main_window warpwalk_export)
  warpwalk_tests(site warpwalk_site)
endif()

if(TARGET warpwalk)
  find_package(X11 REQUIRED)
  add_executable(drop_file window/drop_file.cpp)
  target_link_libraries(drop_file PRIVATE X11::X11)
  add_test(NAME window WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1440x810x24 -noreset" tests/window/drive.sh $<TARGET_FILE:warpwalk>
      $<TARGET_FILE:drop_file>)
  add_test(NAME talk WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1440x810x24 -noreset" tests/window/talk.sh $<TARGET_FILE:warpwalk>)
  set_tests_properties(window talk PROPERTIES ENVIRONMENT "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache" TIMEOUT 300)

  add_test(NAME install WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMAND tests/install/prefix.sh ${CMAKE_COMMAND} ${PROJECT_BINARY_DIR})
  set_tests_properties(install PROPERTIES TIMEOUT 300)
  set_tests_properties(window talk install PROPERTIES RESOURCE_LOCK xvfb)  # Two at once may pick the same display.

  add_test(NAME manual WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND tests/manual/examples.sh $<TARGET_FILE:warpwalk>)
  set_tests_properties(manual PROPERTIES ENVIRONMENT "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache" TIMEOUT 600)

  add_test(NAME course WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMAND tests/lesson/course.sh $<TARGET_FILE:warpwalk>)
  set_tests_properties(course PROPERTIES ENVIRONMENT "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/test-cache" TIMEOUT 900)

  file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
  add_executable(bench EXCLUDE_FROM_ALL ${bench_sources})
  add_dependencies(bench warpwalk)
  target_compile_definitions(bench PRIVATE WARPWALK_PROGRAM="$<TARGET_FILE:warpwalk>")
  target_link_libraries(bench PRIVATE warpwalk_export)

  warpwalk_tests(cli warpwalk_compile)
  add_dependencies(cli_tests warpwalk)
  target_compile_definitions(cli_tests PRIVATE WARPWALK_PROGRAM="$<TARGET_FILE:warpwalk>")
endif()

if(WARPWALK_FUZZ)
  foreach(reader ptx scene array)
    add_executable(fuzz_${reader} fuzz/fuzzer.cpp)
    target_compile_definitions(fuzz_${reader} PRIVATE WARPWALK_READER=read_${reader})
    target_link_libraries(fuzz_${reader} PRIVATE warpwalk_scene -fsanitize=fuzzer)
  endforeach()
endif()
