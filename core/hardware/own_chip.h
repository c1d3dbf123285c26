#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "core/hardware/chip.h"

// A chip of the reader's own. It has the id, the fabric and the calibration of its base, a chip in the catalog.
namespace scaling {

inline constexpr std::size_t kMostChipNameBytes = 200;
inline constexpr std::string_view kEditedSuffix = " (edited)";

/// Written for a figure that the chip lacks, though its base has it.
inline constexpr std::string_view kLackedFigure = "none";

/// The figures that a chip may lack. The base's would seldom be true of another chip.
inline constexpr auto kLackableFigures = std::to_array<Figure>(
    {Figure::kFp32Flops, Figure::kFp8Flops, Figure::kInt8Flops, Figure::kInt4Flops, Figure::kFp4Flops, Figure::kPrice});

/// The catalog's name for it, or for its base.
std::string_view base_name(const Chip& chip);
bool is_own_chip(const Chip& chip);
/// Whether the reader has set it or cleared it.
bool is_own_figure(const Chip& chip, Figure figure);

/// Refuses one that is not among kLackableFigures.
void clear_figure(Chip& chip, Figure figure);

/// Call it once the figures are set. An empty name means its base's. A name from the catalog gains "(edited)" unless
/// the chip is just that one, and each figure that is still the base's says so in its source.
void name_chip(Chip& chip, std::string_view name);

/// Of the rates, the HBM figures and the price, those that are still the base's.
std::vector<Figure> inherited_figures(const Chip& chip);

/// A chip's `figures`: "book" or "maker".
Edition read_edition(const JsonField& spec, Edition otherwise);

}  // namespace scaling
