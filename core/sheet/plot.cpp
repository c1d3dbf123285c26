#include "core/sheet/plot.h"

#include <cmath>

#include "core/sheet/prose.h"

namespace scaling {
namespace {

std::vector<Term> sample_points(const PlotDefinition& definition, Sheet& sheet) {
  constexpr int kIntervals = 80;
  const Term from = sheet.number(definition.from);
  const Term to = sheet.number(definition.to);
  const bool logarithmic = definition.x.logarithmic;
  if (from >= to || (logarithmic && from.value <= 0)) {
    definition.x_place.refuse("An axis runs upwards, and a log axis starts above zero.", ErrorCode::kImpossible);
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

Plot draw_plot(const GivenValues& givens, const PlotDefinition& definition) {
  const WorkBudget budget;
  Sheet sheet(givens);
  const std::vector<Term> xs = sample_points(definition, sheet);
  Plot plot{definition.x, definition.y};
  for (const CurveDefinition& series : definition.series) {
    Curve curve{plain_prose(series.label, sheet)};
    for (const Term& x : xs) {
      try {
        curve.points.push_back(plot.point(x.value, Sheet(givens, {{definition.x_name, x}}).number(series.value).value));
      } catch (const InputError& error) {
        if (error.code != ErrorCode::kImpossible) throw;
      }
    }
    plot.series.push_back(std::move(curve));
  }
  return plot;
}

}  // namespace scaling
