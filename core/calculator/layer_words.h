#pragma once

#include <string>

#include "core/model/model.h"

// Layer kinds as a reader is told of them.
namespace scaling::calculator {

/// "Windowed attention, sharing a cache"
std::string kind_name(const MixerKind<double>& mixer);
std::string kind_name(const MlpKind<double>& mlp);

/// "32 heads of 128, 8 KV heads, a window of 4,096"
std::string kind_sizes(const MixerKind<double>& mixer);
std::string kind_sizes(const MlpKind<double>& mlp);

}  // namespace scaling::calculator
