#include "core/hardware/chip_figure.h"

namespace scaling {

std::optional<Figure> find_figure(std::string_view name) {
  for (std::size_t i = 0; i < kFigures.size(); ++i) {
    if (name == kFigures[i].name) return static_cast<Figure>(i);
  }
  return std::nullopt;
}

std::vector<std::string> figure_names() {
  std::vector<std::string> names;
  names.reserve(kFigures.size());
  for (const FigureInfo& figure : kFigures) names.emplace_back(figure.name);
  return names;
}

}  // namespace scaling
