# Finds one version of nlohmann_json: on the system, in the cache of scripts/setup/toolchain.js (which names the same
# version, and installs it if there is a conda tool), or else in its release archive.
set(SCALING_JSON_VERSION 3.12.0)
set(json_archive_sha256 42f6e95cad6ec532fd372391373363b62a14af6d771056dbfc86160e6dfff7aa)

set(SCALING_GENERATED_DIR ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${SCALING_GENERATED_DIR} ${PROJECT_BINARY_DIR}/third_party)

if(DEFINED ENV{SCALING_COMPANION_CACHE})
  set(tool_cache $ENV{SCALING_COMPANION_CACHE})
elseif(DEFINED ENV{XDG_CACHE_HOME})
  set(tool_cache $ENV{XDG_CACHE_HOME}/scaling-companion)
else()
  set(tool_cache $ENV{HOME}/.cache/scaling-companion)
endif()

function(is_pinned_json result folder)
  file(STRINGS ${folder}/nlohmann/json.hpp banner REGEX "version ${SCALING_JSON_VERSION}$" LIMIT_COUNT 1)
  if(NOT banner)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

macro(find_json)
  find_path(json_dir nlohmann/json.hpp
            HINTS ${tool_cache}/toolchain/include ${tool_cache}/json-${SCALING_JSON_VERSION}/include
            PATHS /usr/include /usr/local/include /opt/homebrew/include
            VALIDATOR is_pinned_json NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
endmacro()

find_json()
if(NOT json_dir)
  execute_process(COMMAND node ${PROJECT_SOURCE_DIR}/scripts/run.js json-headers)
  find_json()
endif()
if(NOT json_dir)
  include(FetchContent)
  # SOURCE_SUBDIR names a folder with no CMakeLists.txt, since only the headers are wanted.
  FetchContent_Declare(
    json SOURCE_SUBDIR include URL_HASH SHA256=${json_archive_sha256}
    URL https://github.com/nlohmann/json/releases/download/v${SCALING_JSON_VERSION}/json.tar.xz)
  FetchContent_MakeAvailable(json)
  set(json_dir ${json_SOURCE_DIR}/include)
endif()

# Only this one folder joins the include path: its neighbours may be another platform's system headers.
file(CREATE_LINK ${json_dir}/nlohmann ${PROJECT_BINARY_DIR}/third_party/nlohmann SYMBOLIC)
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/third_party)
