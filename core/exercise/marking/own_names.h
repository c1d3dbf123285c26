#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/exercise/problem.h"

namespace scaling::marking {

/// An answer that uses names from the reader's own `lines`, as a text that needs none of them: a quantity's value, or a
/// formula with their definitions put in. Nothing for an answer that uses none. Refuses one that cannot be read.
std::optional<std::string> spelled_out(const Instance& instance, const Part& part, std::string_view text,
                                       std::string_view lines);

}  // namespace scaling::marking
