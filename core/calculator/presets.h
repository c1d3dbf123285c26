#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/calculator/inputs.h"

namespace scaling::calculator {

struct Example {
  std::string label;
  Inputs inputs;
};

/// What a calculator starts with, and the examples that it offers.
struct Preset {
  std::string chip;  // ids in the catalogs
  std::string model;
  std::vector<Example> examples;
};

/// From presets.json. Empty for a kind that it does not list.
Preset preset_for(std::string_view kind);

}  // namespace scaling::calculator
