#include "core/exercise/preview.h"

#include "core/base/first_use.h"
#include "core/base/text.h"
#include "core/exercise/formula.h"
#include "core/exercise/layout.h"
#include "core/exercise/quantity.h"
#include "core/sheet/written_math.h"
#include "core/units/format.h"
#include "core/working/mathml.h"

namespace scaling {

Preview preview(const Instance& instance, const Part& part, std::string_view text) {
  std::string read_as(trimmed(text));
  std::string mathml = "<math>";
  if (part.kind == PartKind::kFormula) {
    on_first_use([&] { append_written(mathml, read_formula_answer(instance, part, text)); });
  } else if (part.kind == PartKind::kQuantity) {
    const Recording recording;
    const Term value = read_answer(instance, part, text).value;
    if (value.node != 0) {
      append_expression(mathml, recording, value.node, Show::kSymbols);
      mathml += "</math><math><mo form='infix'>=</mo>";  // two elements, so that a narrow page can wrap them
    }
    const Printed printed = print(value.value, value.dimension, kFullDigits, part.unit);
    append_quantity(mathml, printed);
    read_as = joined(printed);
  } else {
    if (part.kind == PartKind::kDesign) {
      read_as = on_first_use([&] { return layout_text(read_layout(instance, part, text), "; "); });
    }
    mathml += "<mtext>";
    append_escaped(mathml, read_as);
    mathml += "</mtext>";
  }
  return {read_as, mathml + "</math>"};
}

}  // namespace scaling
