#include "core/exercise/layout_report.h"

#include <algorithm>

#include "core/units/format.h"

namespace scaling {
namespace {

/// Whether a reader who copied `shown` into the box of the `other` part would be right.
bool is_answer_to(const Instance& instance, const Part& other, const Value& shown) {
  if (other.kind != PartKind::kQuantity || !shown.is_number()) return false;
  const std::optional<Value> answer = possible_answer(instance, other, {});
  return answer && answer->number().dimension == shown.number().dimension &&
         is_right(other, shown.number().value, answer->number().value);
}

std::string row_text(const ReportedValue& row, const Value& value) {
  if (row.unit) return format(value.number().value, *row.unit);
  if (value.is<bool>()) return value.as<bool>() ? "yes" : "no";
  return value.text();
}

ReportRow report_row(const Instance& instance, const ReportedValue& row, const Value& value,
                     std::span<const Part* const> secret) {
  ReportRow shown{row.label, row_text(row, value)};
  for (const Part* other : secret) {
    if (std::ranges::count(row.gives_away, other->id) == 0 && !is_answer_to(instance, *other, value)) continue;
    shown.withheld_for.push_back(other->id);
    shown.text = "held back, since another part asks for it";
  }
  return shown;
}

}  // namespace

std::vector<ReportRow> layout_report(const Instance& instance, const Part& part, Sheet& sheet,
                                     std::span<const Part* const> secret) {
  std::vector<ReportRow> report;
  for (const ReportedValue& row : part.design.report) {
    why_impossible([&] { report.push_back(report_row(instance, row, sheet.run(row.value), secret)); });
  }
  return report;
}

}  // namespace scaling
