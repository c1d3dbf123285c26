#pragma once

#include <array>
#include <string_view>
#include <utility>

#include "core/cost/roofline.h"

// The places that a chip's operands can come from, as the calculators name them.
namespace scaling::calculator {

inline constexpr std::array kLevels = {Level::kHbm, Level::kVmem, Level::kPcie, Level::kIci, Level::kDcn};

constexpr std::string_view level_label(const Chip& chip, Level level) {
  switch (level) {
    case Level::kHbm:
      return "HBM";
    case Level::kVmem:
      return "VMEM";
    case Level::kPcie:
      return "PCIe";
    case Level::kIci:
      return chip.fabric == Fabric::kPcie ? "PCIe between GPUs" : chip.link;
    case Level::kDcn:
      if (chip.on_torus()) return "DCN";
      return chip.fabric == Fabric::kSwitched ? "InfiniBand" : "Ethernet";
  }
  std::unreachable();
}

/// Whether the chip has the figures that `bandwidth` needs for this level.
inline bool has_level(const Chip& chip, Level level) {
  switch (level) {
    case Level::kVmem:
      return chip.has(Figure::kVmemSpeedup);
    case Level::kPcie:
      return chip.has(Figure::kPcieBandwidth);
    case Level::kIci:
      return chip.has(chip.link_figure());
    case Level::kDcn:
      return chip.on_torus() ? chip.has(Figure::kDcnBandwidth)
                             : chip.has(Figure::kNodeBandwidth) && chip.has(Figure::kGpusPerNode);
    default:
      return true;
  }
}

}  // namespace scaling::calculator
