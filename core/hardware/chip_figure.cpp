#include "core/hardware/chip_figure.h"

namespace scaling {

static_assert(kFigures.size() == kFigureCount &&
                  std::ranges::all_of(kFigures, [](const FigureInfo& row) { return &info(row.figure) == &row; }),
              "Every Figure needs one row in kFigures.");

std::optional<Figure> find_figure(std::string_view name) {
  for (const FigureInfo& about : kFigures) {
    if (name == about.name) return about.figure;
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
