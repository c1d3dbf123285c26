#pragma once

#include <string_view>

#include "core/exercise/problem.h"

namespace scaling {

/// Refuses a file of the wrong shape, naming the field. It works out no answer; `load_problem` does.
Problem read_problem(std::string_view json_text);

}  // namespace scaling
