#include "core/calculator/chip_fields.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/cost/roofline.h"
#include "core/hardware/own_chip.h"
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

/// A GPU has the speed of its own link, and of no other.
bool suits(const OfferedFigure& known, const Chip& chip) {
  if (known.figure == chip.link_figure()) return true;
  if (known.figure == Figure::kNvlinkBandwidth || known.figure == Figure::kPeerBandwidth) return false;
  return known.hardware != (chip.is_tpu ? Hardware::kGpu : Hardware::kTpu);
}

bool is_offered(const OfferedFigure& known, const Chip& chip, std::initializer_list<Offer> offers) {
  if (known.figure == chip.link_figure() && std::ranges::count(offers, Offer::kNetwork) > 0) return true;
  return std::ranges::count(offers, known.offer) > 0 && suits(known, chip);
}

std::vector<Option> catalog_options() {
  std::vector<Option> options;
  for (const Chip& chip : chips(Edition::kMaker)) {
    options.push_back({std::string(chip.id), std::string(chip.name), chip.is_tpu ? "TPUs" : "GPUs"});
  }
  return options;
}

/// A definition in the `chip` input.
struct DefinedChip {
  Chip chip;
  Edition edition = Edition::kMaker;
};

DefinedChip read_defined_chip(std::string_view text) {
  const JsonField spec = JsonField::parse(text);
  return {read_chip(spec, Edition::kMaker), read_edition(spec, Edition::kMaker)};
}

/// Empty for an id, and for a definition that `choose_chip` has faulted.
std::optional<DefinedChip> defined_chip(const Form& form) {
  const std::string_view typed = trimmed(form.typed("chip"));
  if (!is_definition(typed)) return std::nullopt;
  try {
    return read_defined_chip(typed);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void copy_figure(const Chip& from, Chip& to, Figure figure) {
  const auto index = static_cast<std::size_t>(figure);
  to.values.at(index) = from.values.at(index);
  to.sources.at(index) = from.sources.at(index);
}

/// The reader's own figures, over the base that the `based_on` input chose.
Chip rebased(const Form& form, const DefinedChip& defined) {
  const Chip* base = find_chip(trimmed(form.typed("based_on")), defined.edition);
  if (base == nullptr || base->id == defined.chip.id) return defined.chip;
  Chip chip = *base;
  for (const FigureInfo& about : kFigures) {
    const auto known = std::ranges::find(kOffered, about.figure, &OfferedFigure::figure);
    const bool applies = known == kOffered.end() || suits(*known, chip);
    if (applies && is_own_figure(defined.chip, about.figure)) copy_figure(defined.chip, chip, about.figure);
  }
  return chip;
}

void adjust_figure(Form& form, Chip& chip, const Chip& base, Figure figure, std::string_view label) {
  const FigureInfo& about = info(figure);
  const bool counted = *about.unit == '\0' && figure != Figure::kVmemSpeedup;
  const Range range{.unit = about.unit, .least = 0, .most = counted ? 1e6 : 1e24, .whole = counted};
  const std::optional<double> listed = chip.has(figure) ? std::optional(chip.get(figure)) : std::nullopt;
  const Field field{about.name, label, "", true};
  const bool is_cleared = lower_case(trimmed(form.typed(about.name))) == kLackedFigure;
  std::optional<double> typed;
  if (is_cleared) {
    form.unread_number(field, listed ? input_text(*listed, about.unit) : "");
  } else {
    typed = form.optional_number(field, range, listed);
  }
  const auto is_that_of = [&](const Chip& other) {
    return typed && other.has(figure) && input_text(*typed, about.unit) == input_text(other.get(figure), about.unit);
  };
  try {
    if (is_cleared && listed) clear_figure(chip, figure);
    if (!typed || is_that_of(chip)) return;
    chip.set(figure, *typed);
    // The catalog's own value, typed back in, keeps its source.
    if (is_that_of(base)) copy_figure(base, chip, figure);
  } catch (const InputError& error) {
    form.add_fault(about.name, error);
  }
}

void adjust_figures(Form& form, Chip& chip, std::initializer_list<Offer> offers) {
  const Chip& base = chip_named(chip.id, edition_of(form));
  for (const FigureInfo& about : kFigures) {
    const Figure figure = about.figure;
    const auto known = std::ranges::find(kOffered, figure, &OfferedFigure::figure);
    const bool offered = known != kOffered.end() && is_offered(*known, chip, offers);
    if (offered || form.is_typed(about.name)) {
      adjust_figure(form, chip, base, figure, known == kOffered.end() ? about.means : known->label);
    } else {
      form.allow({about.name});
    }
  }
}

/// Empty, for its base's, unless the reader has named it.
std::string edited_name(const Chip& unedited) {
  std::string_view name = unedited.name;
  if (name.ends_with(kEditedSuffix)) name.remove_suffix(kEditedSuffix.size());
  if (name == base_name(unedited)) return {};
  // The longest name has no room for the suffix.
  return name.size() + kEditedSuffix.size() > kMostChipNameBytes ? std::string() : concat({name, kEditedSuffix});
}

Json chip_definition(const Chip& chip, Edition edition) {
  Json json = Json::object();
  json["base"] = chip.id;
  json["name"] = chip.name;
  json["figures"] = edition == Edition::kBook ? "book" : "maker";
  for (const FigureInfo& about : kFigures) {
    if (!is_own_figure(chip, about.figure)) continue;
    json[about.name] = chip.has(about.figure) ? Json(chip.get(about.figure)) : Json(kLackedFigure);
  }
  return json;
}

std::string inheritance_note(const Chip& chip) {
  std::vector<std::string> taken;
  for (const Figure figure : inherited_figures(chip)) {
    const FigureInfo& about = info(figure);
    taken.push_back(concat({about.means, " (", format(chip.get(figure), about.unit), ")"}));
  }
  taken.insert(taken.end(), {"fabric", "calibration", "any other figure that you have not set"});
  return concat({own_title(chip), " still takes these from the ", base_name(chip), ": ", listed(taken, "and"),
                 ". Change them under Chip figures, where a rate or the price can also be “none”."});
}

void offer_chip(Form& form, const Chip& chip, bool is_edited) {
  OwnInput own{.input = "chip",
               .definition = chip_definition(chip, edition_of(form)),
               .is_edited = is_edited,
               .note = inheritance_note(chip)};
  for (const Figure figure : inherited_figures(chip)) {
    if (std::ranges::count(kLackableFigures, figure) > 0) own.clearable.emplace_back(info(figure).name);
  }
  form.offer_to_keep(std::move(own));
}

std::string lack_of(const Chip& chip, std::string_view what) {
  if (is_own_chip(chip)) return concat({own_title(chip), " has no ", what, "."});
  return concat({"The catalog has no ", what, " for the ", chip.name, "."});
}

}  // namespace

Chip choose_chip(Form& form, std::string_view label) {
  std::vector<Option> options = catalog_options();
  const Field field{"chip", label};
  const std::string_view typed = trimmed(form.typed("chip"));
  if (!is_definition(typed)) return chips(Edition::kMaker)[form.choice(field, options, form.preset().chip)];

  Chip chip = chip_named(form.preset().chip, Edition::kMaker);
  options.push_back({std::string(typed), "A chip that cannot be used", std::string(kOwnOptions)});
  try {
    const DefinedChip defined = read_defined_chip(typed);
    options.back().label = defined.chip.name;
    chip = rebased(form, defined);
  } catch (const InputError& error) {
    form.add_fault("chip", error.code, concat({"This chip cannot be used. ", error.message}));
  }
  form.choice(field, options, form.preset().chip);
  return chip;
}

Chip adjust_chip(Form& form, const Chip& chosen, std::initializer_list<Offer> offers) {
  form.allow({"figures", "based_on"});
  form.adjusting_group("Chip figures", "chip");
  const std::optional<DefinedChip> defined = defined_chip(form);
  if (defined) {
    form.choice({"based_on", "Based on", "For its fabric, calibration and other figures", true}, catalog_options(),
                defined->chip.id);
  } else {
    const std::array<Option, 2> editions = {{{"maker", "The maker's"}, {"book", "The book's"}}};
    form.choice({"figures", "Start from"}, editions, "maker");
  }
  const Chip& unedited = defined ? defined->chip : chip_named(chosen.id, edition_of(form));
  Chip chip = defined ? chosen : unedited;
  adjust_figures(form, chip, offers);

  const bool is_edited = chip.id != unedited.id || chip.values != unedited.values;
  if (is_edited) name_chip(chip, edited_name(unedited));
  if (is_own_chip(chip)) offer_chip(form, chip, is_edited);
  return chip;
}

Edition edition_of(const Form& form) {
  if (const std::optional<DefinedChip> defined = defined_chip(form)) return defined->edition;
  return trimmed(form.typed("figures")) == "book" ? Edition::kBook : Edition::kMaker;
}

std::string own_title(const Chip& chip) {
  return chip.name == concat({base_name(chip), kEditedSuffix}) ? "Your chip" : std::string(chip.name);
}

void require_rate(Form& form, std::string_view name, const Chip& chip, Dtype dtype) {
  if (chip.has(rate_figure(dtype))) return;
  form.add_fault(name, ErrorCode::kMissing,
                 concat({lack_of(chip, concat({name_of(dtype), " rate"})),
                         " Choose another dtype, or enter a rate under Chip figures."}));
}

void note_price(Report& report, const Chip& chip) {
  if (!chip.has(Figure::kPrice)) {
    report.add_note(concat({lack_of(chip, "price"), " Enter one under Chip figures to see dollars."}));
    return;
  }
  report.add_note(concat({"Dollars are at ", format(chip.get<Term>(Figure::kPrice).value, kDollarRate), " a chip (",
                          chip.source(Figure::kPrice), "). Change it under Chip figures."}));
}

}  // namespace scaling::calculator
