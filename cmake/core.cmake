# The core: a static library core_<name> for each entry of core/libraries.json, and `core` for them all.
include_directories(${PROJECT_SOURCE_DIR} ${SCALING_GENERATED_DIR})

file(GLOB_RECURSE data_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} core/*.json
     worked_problems/functions/*.json)
set(data_headers)
list(REMOVE_ITEM data_files core/libraries.json)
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

function(add_core_library name)
  if(name STREQUAL "api")
    # The linker takes a source whole, and a WebAssembly module should take only the part of the API that it binds.
    unity_of_each_subfolder(sources core/${name})
  else()
    unity_of_folder(sources core/${name})
  endif()
  if(sources)
    add_library(core_${name} STATIC EXCLUDE_FROM_ALL ${sources})
    add_dependencies(core_${name} core_data)
  else()
    add_library(core_${name} INTERFACE)
  endif()
endfunction()

# Sets `result` to the list of the elements of the JSON `array`.
function(json_elements result array)
  set(elements)
  string(JSON length LENGTH "${array}")
  set(index 0)
  while(index LESS length)
    string(JSON element GET "${array}" ${index})
    list(APPEND elements "${element}")
    math(EXPR index "${index} + 1")
  endwhile()
  set(${result} "${elements}" PARENT_SCOPE)
endfunction()

# Adds the libraries, and sets SCALING_LIBRARIES to their names, in order.
function(add_core)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS core/libraries.json)
  file(READ ${PROJECT_SOURCE_DIR}/core/libraries.json table)
  json_elements(libraries "${table}")
  add_library(core INTERFACE)
  foreach(library IN LISTS libraries)
    string(JSON name GET "${library}" name)
    string(JSON uses GET "${library}" uses)
    json_elements(used "${uses}")
    list(TRANSFORM used PREPEND core_)
    add_core_library(${name})
    target_link_libraries(core_${name} INTERFACE ${used})
    target_link_libraries(core INTERFACE core_${name})
    list(APPEND names ${name})
  endforeach()
  set(SCALING_LIBRARIES ${names} PARENT_SCOPE)
endfunction()
