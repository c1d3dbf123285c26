#pragma once

#include <string>
#include <vector>

#include "core/units/format.h"
#include "core/working/mathml.h"
#include "core/working/working.h"

// What sheets and calculators show beside their results. The core fills these in, and a page only draws them.
namespace scaling {

struct PlotAxis {
  std::string label;
  std::string unit = {};
  bool logarithmic = true;
};

struct PlotPoint {
  double x = 0;
  double y = 0;
  std::string x_text;
  std::string y_text;
};

struct Curve {
  std::string label;
  std::vector<PlotPoint> points = {};  // a single point is drawn as a dot
};

struct Plot {
  PlotAxis x;
  PlotAxis y;
  std::vector<Curve> series = {};

  /// The point, with its texts in the axes' units.
  [[nodiscard]] PlotPoint point(double across, double up) const {
    return {across, up, format(across, x.unit), format(up, y.unit)};
  }
};

/// A figure that a result rests on, with its source.
struct ShownFigure {
  std::string symbol_mathml;
  std::string name;  // what to type to get it; empty when it is not in the catalog
  std::string means;
  std::string text;
  std::string source;
  std::string book_text = {};  // the book's figure, where that differs
};

inline ShownFigure show_figure(const UsedFigure& used) {
  return {.symbol_mathml = symbol_mathml(used.label.symbol),
          .name = used.label.name,
          .means = used.label.means,
          .text = used.text,
          .source = used.label.source};
}

}  // namespace scaling
