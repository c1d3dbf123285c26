#pragma once

#include <string>
#include <vector>

#include "core/sheet/givens.h"
#include "core/sheet/picture.h"

namespace scaling {

struct CurveDefinition {
  Wording label;
  Code value;
};

/// Curves of a sheet's values, as one of its names runs over a range.
struct PlotDefinition {
  PlotAxis x;
  PlotAxis y;
  std::string x_name;
  FilePlace x_place;
  Code from;
  Code to;
  std::vector<CurveDefinition> series;
};

/// A point that is impossible is left out.
Plot draw_plot(const GivenValues& givens, const PlotDefinition& definition);

}  // namespace scaling
