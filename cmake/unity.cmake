# Sets `result` to a generated source that includes all the files in ARGN, or to nothing if there are none. Headers are
# then parsed, and templates instantiated, once for them all. CMake's UNITY_BUILD would write absolute paths, with which
# checkouts could not share ccache's hits.
function(unity_source result name)
  set(${result} "" PARENT_SCOPE)
  if(ARGN)
    list(TRANSFORM ARGN REPLACE "(.+)" "#include \"\\1\"  // NOLINT(bugprone-suspicious-include)\n" OUTPUT_VARIABLE lines)
    string(JOIN "" includes ${lines})
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/unity/${name}.cpp CONTENT "${includes}")
    set(${result} ${PROJECT_BINARY_DIR}/unity/${name}.cpp PARENT_SCOPE)
  endif()
endfunction()

# Sets `result` to one source for everything under `folder`.
function(unity_of_folder result folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${folder}/*.cpp)
  unity_source(source ${folder} ${files})
  set(${result} ${source} PARENT_SCOPE)
endfunction()

# Sets `result` to one source for each sub-folder of `folder`, and one for its own files.
function(unity_of_each_subfolder result folder)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${folder}/*.cpp)
  unity_source(sources ${folder} ${files})
  file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${folder}/*)
  foreach(entry IN LISTS entries)
    if(IS_DIRECTORY ${PROJECT_SOURCE_DIR}/${entry})
      unity_of_folder(source ${entry})
      list(APPEND sources ${source})
    endif()
  endforeach()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()
