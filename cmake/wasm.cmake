# One ES module for each wasm/<name>_binding.cpp, with any other wasm/<name>_*.cpp.
# A release is optimised for size, but for the libraries below. Any other build is optimised for compile time.
set(CMAKE_CXX_FLAGS_RELEASE "-Oz -flto -DNDEBUG")
set(CMAKE_EXE_LINKER_FLAGS_RELEASE "")
add_compile_options(-fwasm-exceptions)
add_link_options(
  -fwasm-exceptions -lembind -Wno-version-check --no-entry
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=instantiateWasm
  -sASSERTIONS=0 -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -sINITIAL_HEAP=4MB
  # No eval, so that a page's Content-Security-Policy need not allow it.
  -sDYNAMIC_EXECUTION=0)

add_core()

if(CMAKE_BUILD_TYPE STREQUAL "Release")
  add_link_options(-Os -sEMBIND_AOT)
  # The planners' inner loops, which the tutor does not link.
  set_property(TARGET core_estimate core_search APPEND PROPERTY COMPILE_OPTIONS -O2)
endif()

file(GLOB bindings CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/wasm wasm/*_binding.cpp)
foreach(binding IN LISTS bindings)
  string(REPLACE _binding.cpp "" name ${binding})
  file(GLOB sources CONFIGURE_DEPENDS wasm/${name}_*.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} core)
  set_target_properties(${name} PROPERTIES SUFFIX .mjs)
endforeach()
