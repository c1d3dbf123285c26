# The core is one static library for each folder. A folder may use only those before it, which linking enforces.
set(SCALING_FOLDERS base units working hardware model notation cost estimate search language reader sheet exercise
    calculator api)
include_directories(${PROJECT_SOURCE_DIR} ${SCALING_GENERATED_DIR})

file(GLOB_RECURSE data_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} core/*.json)
set(data_headers)
foreach(data IN LISTS data_files)
  set(header ${SCALING_GENERATED_DIR}/${data}.h)
  add_custom_command(
    OUTPUT ${header}
    COMMAND ${CMAKE_COMMAND} -DINPUT=${PROJECT_SOURCE_DIR}/${data} -DOUTPUT=${header}
            -P ${PROJECT_SOURCE_DIR}/cmake/embed_json.cmake
    DEPENDS ${data} cmake/embed_json.cmake
    COMMENT "Embedding ${data}"
    VERBATIM)
  list(APPEND data_headers ${header})
endforeach()
add_custom_target(core_data DEPENDS ${data_headers})

# Adds the library `target` from core/<folder>, on top of the library `below` (which may be empty).
function(add_core_library target folder below)
  if(folder STREQUAL "api")
    # The linker takes a source whole, and a WebAssembly module should take only the part of the API that it binds.
    unity_of_each_subfolder(sources core/${folder})
  else()
    unity_of_folder(sources core/${folder})
  endif()
  if(sources)
    add_library(${target} STATIC EXCLUDE_FROM_ALL ${sources})
    add_dependencies(${target} core_data)
  else()
    add_library(${target} INTERFACE)
  endif()
  target_link_libraries(${target} INTERFACE ${below})
endfunction()

# Adds core_<folder> for every folder, and `core` for all of them.
function(add_core)
  set(below "")
  foreach(folder IN LISTS SCALING_FOLDERS)
    add_core_library(core_${folder} ${folder} "${below}")
    set(below core_${folder})
  endforeach()
  target_link_libraries(core_base INTERFACE core_units)
  add_library(core ALIAS ${below})
endfunction()
