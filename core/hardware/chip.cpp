#include "core/hardware/chip.h"

#include <algorithm>
#include <memory>
#include <vector>

#include "core/base/text.h"
#include "core/hardware/chips.json.h"
#include "core/hardware/own_chip.h"
#include "core/working/recording.h"

namespace scaling {
namespace {

Figure figure_of(const JsonField& member) {
  const std::optional<Figure> figure = find_figure(member.key());
  if (figure) return *figure;
  member.refuse(concat({"A chip has no such figure.", did_you_mean(member.key(), figure_names())}),
                ErrorCode::kUnknownName);
}

[[noreturn]] void refuse_lack(const JsonField& entry, std::string_view what) {
  entry.refuse(concat({"The chip ", in_quotes(entry.at("id").text()), " must name its ", what, "."}),
               ErrorCode::kMissing);
}

bool is_tpu(const JsonField& kind) {
  if (kind.text() != "tpu" && kind.text() != "gpu") kind.refuse("This must be tpu or gpu.");
  return kind.text() == "tpu";
}

Fabric read_fabric(const JsonField& entry) {
  const std::optional<Fabric> fabric = find_named(kFabricNames, entry.text_or("fabric"));
  if (!fabric) refuse_lack(entry, concat({"fabric, which is ", listed(names_in(kFabricNames), "or")}));
  return *fabric;
}

std::string_view read_link(const JsonField& entry, Fabric fabric) {
  if (fabric == Fabric::kMesh) return entry.at("link").text();
  if (fabric == Fabric::kPcie) return "PCIe";
  return fabric == Fabric::kTorus ? "ICI" : "NVLink";
}

CalibrationNames read_calibration_names(const JsonField& entry) {
  const auto name_for = [&](std::string_view subject) -> std::string_view {
    const std::optional<JsonField> names = entry.find("calibration");
    if (!names || !names->has(subject)) refuse_lack(entry, concat({subject, " calibration"}));
    return names->at(subject).text();
  };
  return {.network = name_for("network"), .training = name_for("training"), .serving = name_for("serving")};
}

class Catalog {
 public:
  explicit Catalog(std::string_view text) : file_(JsonField::parse(text)) {
    for (const JsonField& entry : file_.at("chips").items()) {
      entry.allow_only({"id", "name", "kind", "in_book", "fabric", "link", "calibration", "figures", "maker"});
      Chip chip{.id = entry.at("id").text(),
                .name = entry.at("name").text(),
                .is_tpu = is_tpu(entry.at("kind")),
                .in_book = !entry.has("in_book") || entry.at("in_book").boolean(),
                .fabric = read_fabric(entry),
                .link = read_link(entry, read_fabric(entry)),
                .calibration = read_calibration_names(entry)};
      add_figures(chip, entry.at("figures"));
      book_.push_back(chip);
      if (const std::optional<JsonField> maker = entry.find("maker")) add_figures(chip, *maker);
      maker_.push_back(chip);
    }
  }

  [[nodiscard]] std::span<const Chip> chips(Edition edition) const {
    return edition == Edition::kBook ? book_ : maker_;
  }
  /// The id that messages show as an example.
  [[nodiscard]] std::string_view example() const { return file_.at("example").text(); }

 private:
  void add_figures(Chip& chip, const JsonField& by_source) const {
    constexpr double kHour = 3600;
    for (const JsonField& group : by_source.members()) {
      for (const JsonField& member : group.members()) {
        const Figure figure = figure_of(member);
        // A null takes back a figure that the book gives and the maker does not.
        chip.values[static_cast<std::size_t>(figure)] = 0;
        if (member.is_null()) continue;
        chip.set(figure, member.number() / (figure == Figure::kPrice ? kHour : 1));
        chip.sources[static_cast<std::size_t>(figure)] = file_.at("sources").at(group.key()).text().c_str();
      }
    }
  }

  JsonField file_;
  std::vector<Chip> book_;
  std::vector<Chip> maker_;
};

std::unique_ptr<const Catalog>& catalog() {
  static auto current = std::make_unique<const Catalog>(built_in_chip_catalog());
  return current;
}

/// Looked up once, since grading reads figures again under every slip.
Dimension dimension_of_figure(Figure figure) {
  static const auto by_figure = [] {
    std::array<Dimension, kFigureCount> all;
    for (const FigureInfo& about : kFigures) all[static_cast<std::size_t>(about.figure)] = dimension_of(about.unit);
    return all;
  }();
  return by_figure[static_cast<std::size_t>(figure)];
}

}  // namespace

std::string_view Chip::source(Figure figure) const {
  return has(figure) ? sources[static_cast<std::size_t>(figure)] : "";
}

Figure Chip::link_figure() const {
  if (fabric == Fabric::kMesh) return Figure::kPeerBandwidth;
  if (fabric == Fabric::kPcie) return Figure::kPcieBandwidth;
  return on_torus() ? Figure::kIciBandwidth : Figure::kNvlinkBandwidth;
}

void Chip::set(Figure figure, double value) {
  constexpr double kSmallest = 1e-12;
  constexpr double kLargest = 1e24;
  const FigureInfo& about = info(figure);
  const bool counted = *about.unit == '\0' && figure != Figure::kVmemSpeedup;
  if (!(value >= kSmallest && value <= kLargest) || (counted && value != std::floor(value))) {
    refuse_field(value > kLargest ? ErrorCode::kLimit : ErrorCode::kImpossible, about.name,
                 concat({"A chip's ", about.name, " must be a ", counted ? "whole " : "",
                         "number above zero, and at most 1e24."}));
  }
  if ((figure == Figure::kNvlinkBandwidth || figure == Figure::kPeerBandwidth) && !on_torus() &&
      figure != link_figure()) {
    refuse_field(ErrorCode::kImpossible, about.name,
                 concat({"The ", name, " has ", link, ", so set its ", info(link_figure()).name, "."}));
  }
  values[static_cast<std::size_t>(figure)] = value;
  sources[static_cast<std::size_t>(figure)] = "Your own figure";
}

std::string Chip::identifier() const {
  std::string text(id);
  std::ranges::replace(text, '-', '_');
  return text;
}

void Chip::refuse_missing(Figure figure) const {
  if (is_own_figure(*this, figure)) refuse(ErrorCode::kMissing, concat({name, " has no ", info(figure).means, "."}));
  refuse(ErrorCode::kMissing,
         concat({"The catalog has no ", info(figure).name, " (", info(figure).means, ") for the ", name, "."}));
}

Term Chip::recorded(Figure figure) const {
  const Term value(get(figure), dimension_of_figure(figure));
  Recording* recording = Recording::active();
  if (recording == nullptr) return value;
  const FigureInfo& about = info(figure);
  const Term term = recording->name(
      Operation::kFigure,
      {about.symbol, concat({name, ": ", about.means}), concat({identifier(), ".", about.name}), source(figure)},
      value);
  recording->print_as(term, about.unit);
  return term;
}

std::span<const Chip> chips(Edition edition) { return catalog()->chips(edition); }

const Chip* find_chip(std::string_view id, Edition edition) {
  const auto same = [](char typed, char known) { return typed == known || (typed == '_' && known == '-'); };
  for (const Chip& chip : chips(edition)) {
    if (std::ranges::equal(id, chip.id, same)) return &chip;
  }
  return nullptr;
}

const Chip& chip_named(std::string_view id, Edition edition) {
  if (const Chip* chip = find_chip(id, edition)) return *chip;
  std::vector<std::string> ids;
  for (const Chip& chip : chips(edition)) ids.emplace_back(chip.id);
  refuse_field(ErrorCode::kUnknownName, "chip",
               concat({"There is no chip ", in_quotes(id), "; there are ", listed(ids, "and"), "."}));
}

Chip read_chip(const JsonField& spec, Edition edition) {
  if (spec.is_text()) return chip_named(spec.text(), edition);
  if (!spec.is_object()) {
    spec.refuse(concat({"A chip is an id such as \"", catalog()->example(), "\", or { base: id, ... }."}));
  }
  Chip chip = chip_named(spec.at("base").text(), read_edition(spec, edition));
  for (const JsonField& member : spec.members()) {
    if (member.key() == "base" || member.key() == "name" || member.key() == "figures") continue;
    const Figure figure = figure_of(member);
    if (member.is_text() && member.text() == kLackedFigure) {
      clear_figure(chip, figure);
    } else if (!member.is_null()) {
      chip.set(figure, member.number());
    }
  }
  name_chip(chip, spec.text_or("name"));
  return chip;
}

std::string_view built_in_chip_catalog() { return kChipsJson; }

void use_chip_catalog(std::string_view json_text) { catalog() = std::make_unique<const Catalog>(json_text); }

}  // namespace scaling
