#include "core/calculator/report.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/text.h"
#include "core/units/format.h"
#include "core/working/mathml.h"
#include "core/working/working.h"

namespace scaling::calculator {
namespace {

Json result_json(const Result& result, Json value, std::string_view unit, std::string_view text) {
  Json json = Json::object({{"id", result.id},
                            {"label", result.label},
                            {"value", std::move(value)},
                            {"unit", unit},
                            {"text", text},
                            {"note", result.note}});
  if (result.basis != Basis::kExact) json.set("basis", result.basis == Basis::kBound ? "bound" : "estimate");
  return json;
}

Json array_of(const std::vector<std::string>& texts) {
  Json array = Json::array();
  for (const std::string& text : texts) array.push(text);
  return array;
}

Json axis_json(const PlotAxis& axis) {
  return Json::object({{"label", axis.label}, {"unit", axis.unit}, {"scale", axis.logarithmic ? "log" : "linear"}});
}

bool fits(const PlotAxis& axis, double value) { return std::isfinite(value) && (value > 0 || !axis.logarithmic); }

/// The figure that a name such as "tpu_v5e.ici_bandwidth" stands for, if `chip` has it otherwise than the book.
std::optional<Figure> differing_figure(const Chip& chip, std::string_view name) {
  const std::optional<Figure> figure = find_figure(name.substr(name.find('.') + 1));
  const Chip& in_book = chip_named(chip.id, Edition::kBook);
  return figure && in_book.has(*figure) && in_book.get(*figure) != chip.get(*figure) ? figure : std::nullopt;
}

}  // namespace

void Table::add_row(const std::vector<std::string>& cells, Json inputs, bool chosen) {
  Json& row = rows_.push(Json::object({{"cells", array_of(cells)}, {"chosen", chosen}}));
  if (!inputs.is(Json::Kind::kNull)) row.set("inputs", std::move(inputs));
}

void Report::add_result(const Result& result, const Term& value) {
  explain(value);
  const std::string text = result.unit == "%" ? percent(value.value) : spoken(value.value, value.dimension);
  results_.push(result_json(result, value.value, base_unit(value.dimension), text));
}

void Report::add_words(const Result& result, std::string_view text) {
  results_.push(result_json(result, {}, "", text));
}

void Report::add_table(const Heading& heading, Table table) {
  Json& section = add_section(heading, "table");
  section.set("columns", array_of(table.columns_));
  section.set("rows", std::move(table.rows_));
}

void Report::add_plot(const Heading& heading, const PlotAxis& x, const PlotAxis& y, std::span<const Series> series) {
  Json drawn = Json::array();
  for (const Series& one : series) {
    Json points = Json::array();
    for (const auto& [across, up] : one.points) {
      if (!fits(x, across) || !fits(y, up)) continue;
      points.push(
          Json::object({{"x", across}, {"y", up}, {"x_text", format(across, x.unit)}, {"y_text", format(up, y.unit)}}));
    }
    if (!points.items().empty()) drawn.push(Json::object({{"label", one.label}})).set("points", std::move(points));
  }
  if (drawn.items().empty()) return;
  add_section(heading, "plot")
      .set("plot", Json::object({{"x", axis_json(x)}, {"y", axis_json(y)}}))
      .set("series", std::move(drawn));
}

void Report::add_bars(const Heading& heading, std::span<const Bar> bars, Dimension dimension, double whole) {
  Json& drawn = add_section(heading, "bars").set("bars", Json::array());
  for (const Bar& bar : bars) {
    if (!(bar.value > 0)) continue;
    drawn.push(Json::object({{"label", bar.label},
                             {"value", bar.value},
                             {"text", spoken(bar.value, dimension)},
                             {"share", std::min(bar.value / whole, 1.0)},
                             {"share_text", percent(bar.value / whole)}}));
  }
}

void Report::add_code(const Heading& heading, std::string_view code) { add_section(heading, "code").set("code", code); }

Json& Report::add_section(const Heading& heading, std::string_view type) {
  return sections_.push(Json::object({{"type", type},
                                      {"id", heading.id},
                                      {"title", heading.title},
                                      {"caption", heading.caption},
                                      {"folded", heading.folded}}));
}

void Report::add_working(const Recording& recording, const Chip* chip) {
  // Cost functions work some steps out afresh each time that they need them; a reader wants each once.
  std::vector<std::string> seen;
  for (WorkingLine& line : working(recording, explained_)) {
    if (std::ranges::find(seen, line.mathml) != seen.end()) continue;
    working_.push(Json::object({{"means", line.means}, {"mathml", line.mathml}}));
    seen.push_back(std::move(line.mathml));
  }
  explained_.clear();
  std::vector<std::string> differences;
  for (const UsedFigure& used : figures_used(recording)) {
    Json& figure = figures_.push(Json::object({{"symbol_mathml", symbol_mathml(used.label.symbol)},
                                               {"name", used.label.name},
                                               {"means", used.label.means},
                                               {"text", used.text},
                                               {"source", used.label.source}}));
    const std::optional<Figure> differing = chip == nullptr ? std::nullopt : differing_figure(*chip, used.label.name);
    if (!differing) continue;
    const FigureInfo& about = info(*differing);
    const double in_book = chip_named(chip->id, Edition::kBook).get(*differing);
    figure.set("book_text", format(in_book, about.unit, kFullDigits));
    const std::string_view means = about.means;
    differences.push_back(concat({means.substr(0, means.find(',')), " ", format(chip->get(*differing), about.unit),
                                  " (book: ", format(in_book, about.unit), ")"}));
  }
  if (!differences.empty())
    add_note(concat({"These figures differ from the book's: ", listed(differences, "and"), "."}));
}

void Report::add_figure(std::string_view symbol, std::string_view means, std::string_view text,
                        std::string_view source) {
  figures_.push(Json::object({{"symbol_mathml", symbol.empty() ? "" : symbol_mathml(symbol)},
                              {"name", ""},
                              {"means", means},
                              {"text", text},
                              {"source", source}}));
}

void Report::add_to(Json& calculation) const {
  calculation.set("summary", summary_);
  calculation.set("results", results_);
  calculation.set("notes", notes_);
  calculation.set("sections", sections_);
  calculation.set("working", working_);
  calculation.set("figures", figures_);
}

std::string spoken(double value, Dimension dimension) {
  if (dimension == kDollars) {
    const std::string amount = spoken(value);
    const bool lacks_a_cent = value < 1e3 && amount.size() > 1 && amount[amount.size() - 2] == '.';
    return concat({"$", amount, lacks_a_cent ? "0" : ""});
  }
  constexpr auto kSuffixes = std::to_array<std::pair<double, std::string_view>>({{1e12, "T"}, {1e9, "B"}, {1e6, "M"}});
  if (dimension == kCount && value < 1e15) {
    for (const auto& [size, suffix] : kSuffixes) {
      if (value >= size * 0.9995) return concat({format(value / size), suffix});
    }
  }
  return format(value, dimension);
}

std::string percent(double share) {
  constexpr double kLeastShown = 1e-4;
  return share > 0 && share < kLeastShown ? "<0.01%" : format(share, "%", share < 0.1 ? 2 : kUsualDigits);
}

std::string in_full(double count) {
  if (count >= 1e15) return format(count);
  return grouped(std::to_string(std::llround(count)));
}

std::string counted(double count, std::string_view noun) {
  return concat({spoken(count), " ", noun, count == 1 ? "" : "s"});
}

std::vector<double> log_spaced(double from, double to, int count) {
  std::vector<double> values;
  values.reserve(static_cast<std::size_t>(count));
  for (int i = 0; i < count; ++i) values.push_back(from * std::pow(to / from, static_cast<double>(i) / (count - 1)));
  return values;
}

}  // namespace scaling::calculator
