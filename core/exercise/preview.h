#pragma once

#include <string>
#include <string_view>

#include "core/exercise/problem.h"

namespace scaling {

/// How a box's text is being read. It never says whether the text is right.
struct Preview {
  std::string text;
  std::string mathml;
};

/// Refuses what cannot be read.
Preview preview(const Instance& instance, const Part& part, std::string_view text);

}  // namespace scaling
