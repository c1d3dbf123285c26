# One ES module for each wasm/<name>_binding.cpp, with any other wasm/<name>_*.cpp.
# A release is optimised for size, but for the planners' inner loops in `tools` and for `tutor_node`, the tutor that
# Node loads from disk. Any other build is optimised for compile time.
set(CMAKE_CXX_FLAGS_RELEASE "-Oz -flto -DNDEBUG")
set(CMAKE_EXE_LINKER_FLAGS_RELEASE "")
add_compile_options(-fwasm-exceptions)
add_link_options(
  -fwasm-exceptions -lembind -Wno-version-check --no-entry
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=instantiateWasm
  -sASSERTIONS=0 -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -sINITIAL_HEAP=4MB
  -Wl,--wrap=strtod,--wrap=snprintf
  # No eval, so that a page's Content-Security-Policy need not allow it.
  -sDYNAMIC_EXECUTION=0)

add_core()
set(tutor_core core_exercise)
set(tools_core core)

if(CMAKE_BUILD_TYPE STREQUAL "Release")
  add_link_options(-sEMBIND_AOT)
  set(below "")
  foreach(folder base units working hardware model cost estimate search language reader exercise)
    add_core_library(fast_${folder} ${folder} "${below}")
    target_compile_options(fast_${folder} PRIVATE -O3)
    set(below fast_${folder})
  endforeach()
  # The linker takes a symbol from the first archive that has it.
  set(tools_core $<TARGET_FILE:fast_search> $<TARGET_FILE:fast_estimate> $<TARGET_FILE:fast_cost> core)
  set(tools_link_options -O3)
  # Keeps the functions' names for the step at the end of this file.
  set(tutor_link_options --profiling-funcs)
endif()

file(GLOB bindings CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/wasm wasm/*_binding.cpp)
foreach(binding IN LISTS bindings)
  string(REPLACE _binding.cpp "" name ${binding})
  file(GLOB sources CONFIGURE_DEPENDS wasm/${name}_*.cpp)
  add_executable(${name} ${sources} wasm/host_decimals.cpp)
  target_link_libraries(${name} ${${name}_core})
  target_link_options(${name} PRIVATE -sMALLOC=emmalloc ${${name}_link_options})
  set_target_properties(${name} PROPERTIES SUFFIX .mjs)
endforeach()

# A second optimisation saves 0.6 kB once gzipped, and sorting by name 2 kB, since functions with like names have like
# code. The names are then dropped.
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  execute_process(COMMAND em-config BINARYEN_ROOT
                  OUTPUT_VARIABLE binaryen OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  add_custom_command(
    TARGET tutor POST_BUILD
    COMMAND ${binaryen}/bin/wasm-opt tutor.wasm -o tutor.wasm -Oz --reorder-functions-by-name --strip-debug
            --enable-exception-handling --enable-bulk-memory --enable-sign-ext --enable-nontrapping-float-to-int
            --enable-mutable-globals --enable-multivalue --enable-reference-types
    VERBATIM)

  add_dependencies(tools fast_search fast_estimate fast_cost)

  add_executable(tutor_node wasm/tutor_binding.cpp wasm/host_decimals.cpp)
  target_compile_options(tutor_node PRIVATE -O3)
  target_link_libraries(tutor_node fast_exercise)
  target_link_options(tutor_node PRIVATE -O3)
  set_target_properties(tutor_node PROPERTIES SUFFIX .mjs)
endif()
