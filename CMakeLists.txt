# The native core and its tests or, under emcmake, the WebAssembly modules. See docs/development.md.
cmake_minimum_required(VERSION 3.25)
project(scaling_companion LANGUAGES CXX)

option(SCALING_TESTS "Build the GoogleTest suites in tests/core" ON)
option(SCALING_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SCALING_FUZZ "Build the libFuzzer targets in tests/fuzz (needs Clang)" OFF)
option(SCALING_FUZZ_COMPARISONS "Let the fuzzers see what is compared, which finds more in a long run" ON)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

include(cmake/ccache.cmake)
include(cmake/dependencies.cmake)
include(cmake/unity.cmake)
include(cmake/core.cmake)

if(EMSCRIPTEN)
  include(cmake/wasm.cmake)
else()
  enable_testing()
  include(cmake/native.cmake)
endif()
