#pragma once

#include <string>
#include <string_view>

#include "core/base/json_field.h"

namespace scaling {

/// The text with each long `quantization_config` emptied. A quantised checkpoint may list every tensor there, which
/// runs to megabytes and says nothing of the model's shape.
std::string shorten_config(std::string_view text);

/// Parses a config.json as people come by one: with a byte-order mark, as UTF-16 that was read as UTF-8, inside a
/// code fence or after a printed class name, with comments or trailing commas, or with Python's bare Infinity and NaN.
JsonField parse_config(std::string_view text);

}  // namespace scaling
