#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/exercise/grade.h"

// Parts whose answer is one of a few options.
namespace scaling {

std::vector<std::string> option_ids(const Part& part);

/// The id of the option that `text` names, by its id or its label.
std::optional<std::string> chosen_option(const Part& part, std::string_view text);

bool gives_option(const std::optional<Value>& answer, std::string_view option);

Grade grade_choice(const Instance& instance, const Part& part, std::string_view text);

}  // namespace scaling
