#pragma once

#include <string>

#include "core/base/json.h"

namespace scaling {

/// `base` with the members of `changes` added or replaced. Both are written without their braces.
inline JsonField with_fields(const std::string& base, const std::string& changes = "") {
  Json object = parse_json("{" + base + "}");
  object.update(parse_json("{" + changes + "}"));
  return object;
}

/// The field that `call` is refused for.
template <class Call>
std::string refused_field(const Call& call) {
  try {
    call();
  } catch (const InputError& error) {
    return error.message.find(error.field) != std::string::npos ? error.field : "not named in: " + error.message;
  }
  return "accepted";
}

}  // namespace scaling
