#pragma once

#include <string_view>

#include "core/exercise/grade.h"

namespace scaling {

/// If `text` is right once the reader's wrong `earlier` answers are put in place of their steps, has `result` say so.
void carry_forward(const Instance& instance, const Part& part, std::string_view text,
                   std::span<const EarlierAnswer> earlier, Grade& result);

}  // namespace scaling
