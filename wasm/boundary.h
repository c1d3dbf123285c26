#pragma once

#include <string>
#include <string_view>

#include "core/base/input_error.h"
#include "core/base/json.h"
#include "core/base/text.h"

// How results leave a module: as `{ "value": ... }`, or as `{ "fault": ... }` for bad input. No exception crosses.
namespace scaling {

/// The `Fault` of tutor-types.ts. A span is kept only with `text`, the text that it points into.
inline Json fault_json(const InputError& error, std::string_view text = {}) {
  Json fault = Json::object({{"code", name_of(error.code)}, {"message", error.message}});
  if (error.span && !text.empty()) {
    fault.set("span", Json::object({{"start", utf16_offset(text, error.span->start)},
                                    {"end", utf16_offset(text, error.span->end)}}));
  }
  if (!error.suggestion.empty()) fault.set("suggestion", error.suggestion);
  if (!error.field.empty()) fault.set("field", error.field);
  return fault;
}

inline std::string fault_reply(const InputError& error) {
  return concat({"{\"fault\":", fault_json(error).dump(), "}"});
}

/// Runs `work`, which returns Json.
template <class Work>
std::string reply(const Work& work) {
  try {
    return concat({"{\"value\":", work().dump(), "}"});
  } catch (const InputError& error) {
    return fault_reply(error);
  }
}

}  // namespace scaling
