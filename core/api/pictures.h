#pragma once

#include "core/base/json_field.h"
#include "core/sheet/picture.h"
#include "core/working/working.h"

// What the tutor's replies and the calculators' have in common.
namespace scaling {

Json plot_json(const Plot& plot);
Json figure_json(const ShownFigure& figure);
Json working_line_json(const WorkingLine& line);

}  // namespace scaling
