#include "core/hardware/own_chip.h"

#include <algorithm>
#include <forward_list>
#include <string>

#include "core/base/text.h"

namespace scaling {
namespace {

constexpr std::string_view kOwnSource = "Your own figure";

/// A Chip's text is only pointed to, so that searches can copy it freely. Each different text is kept once, for good.
const std::string& lasting(std::string_view text) {
  static std::forward_list<std::string> kept;
  const auto found = std::ranges::find(kept, text);
  return found != kept.end() ? *found : kept.emplace_front(text);
}

void check_chip_name(std::string_view name) {
  if (name.size() > kMostChipNameBytes) {
    refuse_field(ErrorCode::kLimit, "name", "A chip's name is past the limit of 200 bytes.");
  }
  if (std::ranges::any_of(name, [](char c) { return static_cast<unsigned char>(c) < ' '; })) {
    refuse_field(ErrorCode::kFormat, "name", "A chip's name must be one line of text.");
  }
}

void credit_base(Chip& chip) {
  const std::string credit = concat({"Taken from the ", base_name(chip), ". "});
  for (const FigureInfo& about : kFigures) {
    const std::string_view source = chip.source(about.figure);
    if (source.empty() || source == kOwnSource || source.starts_with(credit)) continue;
    chip.sources[static_cast<std::size_t>(about.figure)] = lasting(concat({credit, source})).c_str();
  }
}

}  // namespace

std::string_view base_name(const Chip& chip) { return chip_named(chip.id, Edition::kBook).name; }

bool is_own_chip(const Chip& chip) { return chip.name != base_name(chip); }

bool is_own_figure(const Chip& chip, Figure figure) {
  const char* source = chip.sources[static_cast<std::size_t>(figure)];
  return source != nullptr && source == kOwnSource;
}

void clear_figure(Chip& chip, Figure figure) {
  if (std::ranges::count(kLackableFigures, figure) == 0) {
    refuse_field(ErrorCode::kImpossible, info(figure).name,
                 "Only the price, or a rate other than bf16's, can be none.");
  }
  chip.set(figure, 1);  // for its source
  chip.values[static_cast<std::size_t>(figure)] = 0;
}

void name_chip(Chip& chip, std::string_view name) {
  name = trimmed(name).empty() ? base_name(chip) : trimmed(name);
  check_chip_name(name);
  const bool is_edited =
      std::ranges::any_of(kFigures, [&](const FigureInfo& about) { return is_own_figure(chip, about.figure); });
  const bool is_taken = std::ranges::any_of(chips(Edition::kBook), [&](const Chip& listed_chip) {
    return spelt_alike(listed_chip.name, name) && (is_edited || listed_chip.id != chip.id);
  });
  chip.name = lasting(concat({name, is_taken ? kEditedSuffix : ""}));
  if (is_own_chip(chip)) credit_base(chip);
}

std::vector<Figure> inherited_figures(const Chip& chip) {
  std::vector<Figure> figures;
  for (const Figure figure :
       {Figure::kBf16Flops, Figure::kFp32Flops, Figure::kFp8Flops, Figure::kInt8Flops, Figure::kInt4Flops,
        Figure::kFp4Flops, Figure::kHbmCapacity, Figure::kHbmBandwidth, Figure::kPrice}) {
    if (chip.has(figure) && !is_own_figure(chip, figure)) figures.push_back(figure);
  }
  return figures;
}

Edition read_edition(const JsonField& spec, Edition otherwise) {
  if (!spec.has("figures")) return otherwise;
  const JsonField stated = spec.at("figures");
  if (stated.text() != "book" && stated.text() != "maker") stated.refuse("This must be book or maker.");
  return stated.text() == "book" ? Edition::kBook : Edition::kMaker;
}

}  // namespace scaling
