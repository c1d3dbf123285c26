#include "core/sheet/shown_given.h"

#include <algorithm>

#include "core/working/mathml.h"

namespace scaling {
namespace {

std::vector<ShownGiven::Option> options_of(const Given& given, const WrittenGiven& written) {
  std::vector<ShownGiven::Option> options;
  const auto offer = [&](std::string_view id, std::string_view label) {
    if (given.options.empty() || std::ranges::count(given.options, id) > 0) options.push_back({id, label});
  };
  if (given.kind == Given::Kind::kChip) {
    // A chip from outside the book comes only from a reader's set-up.
    const auto* chosen = std::get_if<std::string>(&written);
    for (const Chip& chip : chips(Edition::kBook)) {
      if (chip.in_book || (chosen != nullptr && *chosen == chip.id)) offer(chip.id, chip.name);
    }
  } else if (given.kind == Given::Kind::kDtype) {
    for (const Dtype dtype : kDtypes) offer(name_of(dtype), name_of(dtype));
  }
  return options;
}

}  // namespace

std::vector<ShownGiven> show_givens(const GivenValues& values) {
  std::vector<ShownGiven> shown;
  for (const Given& given : values.definition().givens) {
    shown.push_back({.given = &given,
                     .value = values.written(given),
                     .symbol_mathml = symbol_mathml(given.symbol),
                     .text = given_text(given, values.value(given)),
                     .usual_text = given_text(given, given.usual),
                     .changed = values.is_changed(given),
                     .options = options_of(given, values.written(given))});
  }
  return shown;
}

}  // namespace scaling
