#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/json_field.h"
#include "core/base/limits.h"

// Checks on the names and the lists in a file of problems or functions.
namespace scaling {

/// Letters, digits and the characters in `others`.
std::string read_word(const JsonField& field, std::string_view others);

[[noreturn]] void refuse_repeat(const JsonField& name);

/// Refuses more than `most` items.
std::vector<JsonField> bounded(std::vector<JsonField> items, std::size_t most = limits::kListedInProblem);

}  // namespace scaling
