#include "core/calculator/box_subjects.h"

#include <algorithm>
#include <string>
#include <vector>

#include "core/base/json_field.h"
#include "core/calculator/box_subjects.json.h"

namespace scaling::calculator {
namespace {

std::vector<std::string> listed_words(const JsonField& row, std::string_view key) {
  std::vector<std::string> words;
  for (const JsonField& word : row.items_of(key)) words.push_back(word.text());
  return words;
}

}  // namespace

Subject box_subject(std::string_view box) {
  static const JsonField kTable = JsonField::parse(kBoxSubjectsJson);
  for (const JsonField& row : kTable.items()) {
    const std::vector<std::string> boxes = listed_words(row, "boxes");
    if (std::ranges::find(boxes, box) == boxes.end()) continue;
    return {.bound = row.boolean_or("at_most", false) ? Subject::Bound::kBelow : Subject::Bound::kNone,
            .per = listed_words(row, "per"),
            .counts = listed_words(row, "counts"),
            .setting = row.text_or("setting")};
  }
  return {};
}

}  // namespace scaling::calculator
