#include "core/calculator/box_subjects.h"

#include <algorithm>
#include <string>
#include <vector>

#include "core/base/json_field.h"
#include "core/calculator/box_subjects.json.h"
#include "core/sheet/sheet_file.h"

namespace scaling::calculator {

Subject box_subject(std::string_view box) {
  static const JsonField kTable = JsonField::parse(kBoxSubjectsJson);
  for (const JsonField& row : kTable.items()) {
    const std::vector<std::string> boxes = read_texts(row.items_of("boxes"));
    if (std::ranges::find(boxes, box) == boxes.end()) continue;
    return {.bound = row.boolean_or("at_most", false) ? Subject::Bound::kBelow : Subject::Bound::kNone,
            .per = read_texts(row.items_of("per")),
            .counts = read_texts(row.items_of("counts")),
            .setting = row.text_or("setting")};
  }
  return {};
}

}  // namespace scaling::calculator
