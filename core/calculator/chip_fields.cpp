#include "core/calculator/chip_fields.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/base/text.h"
#include "core/cost/roofline.h"
#include "core/units/format.h"

namespace scaling::calculator {
namespace {

enum class Hardware : std::uint8_t { kBoth, kTpu, kGpu };

struct OfferedFigure {
  Figure figure;
  Offer offer;
  Hardware hardware;
  std::string_view label;
};

constexpr auto kOffered = std::to_array<OfferedFigure>({
    {Figure::kBf16Flops, Offer::kRates, Hardware::kBoth, "bf16 rate"},
    {Figure::kFp32Flops, Offer::kRates, Hardware::kBoth, "fp32 rate"},
    {Figure::kFp8Flops, Offer::kRates, Hardware::kBoth, "fp8 rate"},
    {Figure::kInt8Flops, Offer::kRates, Hardware::kBoth, "int8 rate"},
    {Figure::kInt4Flops, Offer::kRates, Hardware::kBoth, "int4 rate"},
    {Figure::kFp4Flops, Offer::kRates, Hardware::kBoth, "fp4 rate"},
    {Figure::kHbmCapacity, Offer::kMemory, Hardware::kBoth, "HBM size"},
    {Figure::kHbmBandwidth, Offer::kMemory, Hardware::kBoth, "HBM bandwidth"},
    {Figure::kPcieBandwidth, Offer::kNearMemory, Hardware::kBoth, "PCIe bandwidth"},
    {Figure::kVmemCapacity, Offer::kNearMemory, Hardware::kTpu, "VMEM size"},
    {Figure::kVmemSpeedup, Offer::kNearMemory, Hardware::kTpu, "VMEM over HBM speed"},
    {Figure::kIciBandwidth, Offer::kNetwork, Hardware::kTpu, "ICI link, one way"},
    {Figure::kHopLatency, Offer::kNetwork, Hardware::kTpu, "Hop latency"},
    {Figure::kDcnBandwidth, Offer::kNetwork, Hardware::kTpu, "DCN per chip"},
    {Figure::kGpusPerNode, Offer::kNetwork, Hardware::kGpu, "GPUs per node"},
    {Figure::kNvlinkBandwidth, Offer::kNetwork, Hardware::kGpu, "NVLink per GPU"},
    {Figure::kPeerBandwidth, Offer::kNetwork, Hardware::kGpu, "Link to each GPU"},
    {Figure::kNodeBandwidth, Offer::kNetwork, Hardware::kGpu, "Network per node"},
    {Figure::kPrice, Offer::kPrice, Hardware::kBoth, "Price of a chip"},
});

/// A GPU is offered the speed of its own link, and of no other.
bool is_offered(const OfferedFigure& known, const Chip& chip, std::initializer_list<Offer> offers) {
  if (known.figure == chip.link_figure() && std::ranges::count(offers, Offer::kNetwork) > 0) return true;
  if (known.figure == Figure::kNvlinkBandwidth || known.figure == Figure::kPeerBandwidth) return false;
  return std::ranges::count(offers, known.offer) > 0 &&
         known.hardware != (chip.is_tpu ? Hardware::kGpu : Hardware::kTpu);
}

void adjust_figure(Form& form, Chip& chip, Figure figure, std::string_view label) {
  const FigureInfo& about = info(figure);
  const bool counted = *about.unit == '\0' && figure != Figure::kVmemSpeedup;
  const Range range{.unit = about.unit, .least = 0, .most = counted ? 1e6 : 1e24, .whole = counted};
  const std::optional<double> listed = chip.has(figure) ? std::optional(chip.get(figure)) : std::nullopt;
  const std::optional<double> typed = form.optional_number({about.name, label, "", true}, range, listed);
  // The catalog's own value, typed back in, keeps its source.
  if (!typed || (listed && input_text(*typed, about.unit) == input_text(*listed, about.unit))) return;
  try {
    chip.set(figure, *typed);
  } catch (const InputError& error) {
    form.add_fault(about.name, error);
  }
}

}  // namespace

const Chip& choose_chip(Form& form, std::string_view label) {
  std::vector<Option> options;
  for (const Chip& chip : chips(Edition::kMaker)) {
    options.push_back({std::string(chip.id), std::string(chip.name), chip.is_tpu ? "TPUs" : "GPUs"});
  }
  return chips(Edition::kMaker)[form.choice({"chip", label}, options, form.preset().chip)];
}

Chip adjust_chip(Form& form, const Chip& chosen, std::initializer_list<Offer> offers) {
  form.adjusting_group("Chip figures", "chip");
  const std::array<Option, 2> editions = {{{"maker", "The maker's"}, {"book", "The book's"}}};
  form.choice({"figures", "Start from"}, editions, "maker");
  Chip chip = chip_named(chosen.id, edition_of(form));

  for (const FigureInfo& about : kFigures) {
    const Figure figure = about.figure;
    const auto known = std::ranges::find(kOffered, figure, &OfferedFigure::figure);
    const bool offered = known != kOffered.end() && is_offered(*known, chip, offers);
    if (offered || form.is_typed(about.name)) {
      adjust_figure(form, chip, figure, known == kOffered.end() ? about.means : known->label);
    } else {
      form.allow({about.name});
    }
  }
  return chip;
}

Edition edition_of(const Form& form) {
  return trimmed(form.typed("figures")) == "book" ? Edition::kBook : Edition::kMaker;
}

void require_rate(Form& form, std::string_view name, const Chip& chip, Dtype dtype) {
  if (chip.has(rate_figure(dtype))) return;
  form.add_fault(name, ErrorCode::kMissing,
                 concat({"The catalog has no ", name_of(dtype), " rate for the ", chip.name,
                         ". Choose another dtype, or enter a rate under Chip figures."}));
}

void note_price(Report& report, const Chip& chip) {
  if (!chip.has(Figure::kPrice)) {
    report.add_note(
        concat({"The catalog has no price for the ", chip.name, ". Enter one under Chip figures to see dollars."}));
    return;
  }
  report.add_note(concat({"Dollars are at ", format(chip.get<Term>(Figure::kPrice).value, kDollarRate), " a chip (",
                          chip.source(Figure::kPrice), "). Change it under Chip figures."}));
}

}  // namespace scaling::calculator
