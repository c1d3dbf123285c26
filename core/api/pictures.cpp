#include "core/api/pictures.h"

#include "core/api/json_writing.h"

namespace scaling {
namespace {

Json plot_axis_json(const PlotAxis& axis) {
  return json_object({{"label", axis.label}, {"unit", axis.unit}, {"scale", axis.logarithmic ? "log" : "linear"}});
}

Json plot_point_json(const PlotPoint& point) {
  return json_object({{"x", point.x}, {"y", point.y}, {"x_text", point.x_text}, {"y_text", point.y_text}});
}

Json curve_json(const Curve& curve) {
  return json_object({{"label", curve.label}, {"points", json_list(curve.points, plot_point_json)}});
}

}  // namespace

Json plot_json(const Plot& plot) {
  return json_object(
      {{"x", plot_axis_json(plot.x)}, {"y", plot_axis_json(plot.y)}, {"series", json_list(plot.series, curve_json)}});
}

Json figure_json(const ShownFigure& figure) {
  Json json = json_object({{"symbol_mathml", figure.symbol_mathml},
                           {"name", figure.name},
                           {"means", figure.means},
                           {"text", figure.text},
                           {"source", figure.source}});
  if (!figure.book_text.empty()) json["book_text"] = figure.book_text;
  return json;
}

Json working_line_json(const WorkingLine& line) {
  return json_object({{"means", line.means}, {"mathml", line.mathml}});
}

}  // namespace scaling
