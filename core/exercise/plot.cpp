#include "core/exercise/plot.h"

#include <cmath>

#include "core/base/text.h"
#include "core/exercise/prose.h"
#include "core/units/format.h"

namespace scaling {
namespace {

bool is_logarithmic(const Json& axis) {
  const std::string scale = axis.text_or("scale", "linear");
  if (scale != "log" && scale != "linear") axis.at("scale").refuse("Use linear or log.");
  return scale == "log";
}

Json present_axis(const Json& axis) {
  return Json::object({{"label", axis.at("label").text()},
                       {"unit", axis.text_or("unit")},
                       {"scale", is_logarithmic(axis) ? "log" : "linear"}});
}

std::vector<Term> sample_points(const Json& axis, const Term& from, const Term& to) {
  constexpr int kIntervals = 80;
  const bool logarithmic = is_logarithmic(axis);
  if (from >= to || (logarithmic && from.value <= 0)) {
    axis.refuse("An axis runs upwards, and a log axis starts above zero.", ErrorCode::kImpossible);
  }
  const bool counted = from.dimension == kCount && from.value >= 1 && from.value == std::floor(from.value);
  std::vector<Term> points;
  for (int i = 0; i <= kIntervals; ++i) {
    const double share = static_cast<double>(i) / kIntervals;
    double x =
        logarithmic ? from.value * std::pow(to.value / from.value, share) : std::lerp(from.value, to.value, share);
    if (counted) x = std::rint(x);
    if (points.empty() || x > points.back().value) points.emplace_back(x, from.dimension);
  }
  return points;
}

}  // namespace

Json plot(const Instance& instance, const Part& part) {
  if (part.kind != PartKind::kPlot) refuse(ErrorCode::kFormat, concat({"The part ", part.id, " is not a plot."}));
  const WorkBudget budget;
  const Json& x_axis = part.json->at("x");
  const Json& y_axis = part.json->at("y");
  Sheet sheet(instance);
  const std::vector<Term> xs = sample_points(x_axis, sheet.number(part.from), sheet.number(part.to));
  Json view = Json::object({{"x", present_axis(x_axis)}, {"y", present_axis(y_axis)}});
  Json& all_series = view.set("series", Json::array());
  for (const Entry& series : part.rows) {
    Json& curve = all_series.push(Json::object({{"label", plain_prose(series.json->at("label"), sheet)}}));
    Json& points = curve.set("points", Json::array());
    for (const Term& x : xs) {
      try {
        const double y = Sheet(instance, {{x_axis.at("name").text(), x}}).number(series.code).value;
        points.push(Json::object({{"x", x.value},
                                  {"y", y},
                                  {"x_text", format(x.value, x_axis.text_or("unit"))},
                                  {"y_text", format(y, y_axis.text_or("unit"))}}));
      } catch (const InputError& error) {
        if (error.code != ErrorCode::kImpossible) throw;
      }
    }
  }
  return view;
}

}  // namespace scaling
