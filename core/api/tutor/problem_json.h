#pragma once

#include "core/base/json_field.h"
#include "core/exercise/presentation.h"

// A problem without its answers.
namespace scaling {

Json problem_summary_json(const Problem& problem);
Json presentation_json(const Presentation& shown);

/// The base unit of the part's answer.
std::string_view public_unit(const Part& part);

}  // namespace scaling
