#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "core/calculator/form.h"
#include "core/calculator/report.h"
#include "core/hardware/chip.h"

// The inputs that choose a chip and replace its figures.
namespace scaling::calculator {

/// The `chip` input: an id, or a definition as `read_chip` takes it. Pass the result to `adjust_chip` once the main
/// inputs have been read.
Chip choose_chip(Form& form, std::string_view label = "Chip");

/// Which figures a calculator offers to replace.
enum class Offer : std::uint8_t { kRates, kMemory, kNearMemory, kNetwork, kPrice };

/// The `figures` input, or `based_on` for a definition; then one for each figure offered, named as in the catalog. Any
/// other figure may be given too. A chip that is no longer just the catalog's is named so, and offered to be kept.
Chip adjust_chip(Form& form, const Chip& chosen, std::initializer_list<Offer> offers);

/// What the `figures` input chose, or the definition states.
Edition edition_of(const Form& form);

/// What heads a row or a sentence about a chip of the reader's own: its name, if they gave it one.
std::string own_title(const Chip& chip);

/// Faults the input called `name` when the chip has no rate for the dtype that it chose.
void require_rate(Form& form, std::string_view name, const Chip& chip, Dtype dtype);

/// Says what price the dollars rest on and how old it is, or that there is none.
void note_price(Report& report, const Chip& chip);

}  // namespace scaling::calculator
