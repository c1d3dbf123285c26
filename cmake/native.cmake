# The native core, with its tests and fuzzers.
if(SCALING_SANITIZE OR SCALING_FUZZ)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer -g1 -D_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
endif()

add_core()
add_custom_target(whole_core ALL)
list(TRANSFORM SCALING_LIBRARIES PREPEND core_ OUTPUT_VARIABLE core_targets)
add_dependencies(whole_core ${core_targets})

# Tests run in the checkout's root.
file(CONFIGURE OUTPUT ${SCALING_GENERATED_DIR}/tests/source_dir.h
     CONTENT "#pragma once\n#define SCALING_SOURCE_DIR \".\"\n")

if(SCALING_TESTS)
  find_package(GTest REQUIRED)
  add_library(test_main OBJECT tests/support/main.cpp)
  target_link_libraries(test_main PUBLIC GTest::gmock)
  target_precompile_headers(test_main PRIVATE <algorithm> <cmath> <fstream> <gmock/gmock.h> <nlohmann/json.hpp>)
  set(test_targets test_main)
  foreach(name IN LISTS SCALING_LIBRARIES)
    # A library's tests may use any library up to it, to make their inputs.
    list(APPEND so_far core_${name})
    unity_of_folder(source tests/core/${name})
    if(source)
      add_executable(${name}_test ${source})
      target_link_libraries(${name}_test test_main ${so_far})
      target_precompile_headers(${name}_test REUSE_FROM test_main)
      add_test(NAME ${name} COMMAND ${name}_test --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
      list(APPEND test_targets ${name}_test)
    endif()
  endforeach()
  # These state their runs as the package's callers do, in JSON.
  target_link_libraries(estimate_test core)
  target_link_libraries(search_test core)
  if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    # A precompiled header holds its checkout's paths, so ccache must not hand it to another.
    set_target_properties(${test_targets} PROPERTIES CXX_COMPILER_LAUNCHER "")
  endif()
endif()

if(SCALING_FUZZ)
  set(coverage -fsanitize=fuzzer-no-link)
  if(NOT SCALING_FUZZ_COMPARISONS)
    list(APPEND coverage -fno-sanitize-coverage=trace-cmp)
  endif()
  # Not on the tests, which it would only slow down.
  set_property(TARGET ${core_targets} APPEND PROPERTY COMPILE_OPTIONS ${coverage})
  file(GLOB fuzzers CONFIGURE_DEPENDS tests/fuzz/*_fuzzer.cpp)
  foreach(source IN LISTS fuzzers)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_link_libraries(${name} core)
    target_compile_options(${name} PRIVATE ${coverage})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
