# Script mode: writes the JSON file INPUT, minified, to the header OUTPUT. `gpu_nodes.json` becomes `kGpuNodesJson`.
file(READ ${INPUT} json)
string(REGEX REPLACE "[ \t\r\n]*(\"([^\"\\\\]|\\\\.)*\"|[^\" \t\r\n]+)" "\\1" json "${json}")
string(STRIP "${json}" json)
if(INPUT MATCHES "/worked_problems/functions/[^/]+$")
  # A shared function's source and example are for its reviewers and its tests, which read the file itself.
  string(REGEX REPLACE ",\"(source|example)\":\"([^\"\\\\]|\\\\.)*\"" "" json "${json}")
endif()

cmake_path(GET INPUT STEM stem)
string(REGEX MATCHALL "[a-zA-Z0-9]+" words ${stem})
set(name k)
foreach(word IN LISTS words)
  string(SUBSTRING ${word} 0 1 initial)
  string(SUBSTRING ${word} 1 -1 rest)
  string(TOUPPER ${initial} initial)
  string(APPEND name ${initial}${rest})
endforeach()

file(WRITE ${OUTPUT} "#pragma once
#include <string_view>
namespace scaling {
inline constexpr std::string_view ${name}Json = R\"json(${json})json\";
}
")
