#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "core/calculator/form.h"
#include "core/calculator/report.h"
#include "core/cost/collectives.h"
#include "core/hardware/chip_notes.h"
#include "core/notation/named_axes.h"

// What several calculators ask and say about links.
namespace scaling::calculator {

/// "AllGather".
std::string_view title_of(Collective collective);

/// The inputs `X`, `Y` and `Z`. A TPU with two ICI axes shows `Z` only if it was given. Their labels give the reader's
/// own `names` too.
std::array<double, kMaxAxes> choose_mesh(Form& form, const Chip& chip, std::array<double, kMaxAxes> initial,
                                         std::span<const NamedAxis> names = {});

/// The `wraparound` input. Empty when axes wrap as the chip's generation has it.
std::optional<bool> choose_wraparound(Form& form);

/// Notes a slice that is larger than the chip's pod, or of a shape that it cannot have.
void warn_of_odd_slice(Report& report, const Slice<double>& slice);

/// Lists the figures of the links that this many chips use, where a cost function reads them without recording.
void credit_links(const Chip& chip, double chips);

/// Says whose calibration an estimate on this many chips borrows, and what to beware of in their links.
void note_chip(Report& report, const Chip& chip, Estimated subject, double chips);

/// Lists the efficiencies and latencies behind an estimate of a collective.
void credit_network_constants(Report& report, const Chip& chip);

}  // namespace scaling::calculator
