#pragma once

#include <string_view>
#include <vector>

#include "core/base/json_field.h"
#include "core/exercise/grade.h"
#include "core/exercise/solution.h"

// A problem's answers, and the grades of a reader's.
namespace scaling {

/// Each line of working stands once under `lines`, and a part lists the places of its own. wasm/tutor.ts unpacks them.
Json solution_json(const Instance& instance, const Solution& solution);

/// `text` is what was graded.
Json grade_json(const Grade& grade, std::string_view text);

/// From the JSON text of an object of answers by part. An empty text, or null, has none.
std::vector<EarlierAnswer> read_earlier_answers(std::string_view request);

/// Likewise, from a list of parts' ids.
std::vector<std::string> read_revealed_parts(std::string_view request);

}  // namespace scaling
