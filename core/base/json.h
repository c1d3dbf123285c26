#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/json_field.h"

// For code that builds JSON. Code that only reads it needs json_field.h alone, which compiles far sooner.
namespace scaling {

/// Refuses bad syntax (naming line and column), a repeated key, and a text past the limits on size or depth.
Json parse_json(std::string_view text);

/// As `Json::dump`, but never throws: a byte that is not UTF-8 becomes U+FFFD. A number that is not finite is null.
std::string json_text(const Json& json);

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

}  // namespace scaling
