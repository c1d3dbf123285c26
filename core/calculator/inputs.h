#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace scaling::calculator {

/// What stands in one of a calculator's boxes, as a reader would type it.
struct Input {
  Input(std::string_view input_name, std::string_view typed) : name(input_name), text(typed) {}

  std::string name;
  std::string text;
};

using Inputs = std::vector<Input>;

}  // namespace scaling::calculator
