#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/sheet/givens.h"

namespace scaling {

/// A given as a reader sees and edits it.
struct ShownGiven {
  struct Option {
    std::string_view id;
    std::string_view label;
  };

  const Given* given = nullptr;
  WrittenGiven value;
  std::string symbol_mathml;
  std::string text;
  std::string usual_text;
  bool changed = false;
  std::vector<Option> options;  // for a chip or a dtype
};

std::vector<ShownGiven> show_givens(const GivenValues& values);

}  // namespace scaling
