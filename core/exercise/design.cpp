#include "core/exercise/design.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/exercise/layout.h"
#include "core/sheet/prose.h"
#include "core/units/format.h"

namespace scaling {
namespace {

class LayoutSheet : public Sheet {
 public:
  LayoutSheet(const Instance& instance, const Part& part, const Overrides& layout) : Sheet(instance, layout) {
    add_steps(part.design.steps);
  }
};

class LayoutSearch {
 public:
  LayoutSearch(const Instance& instance, const Part& part) : instance_(instance), part_(part) { visit(); }

  std::optional<BestLayout> best;

 private:
  /// Tries each candidate for the next field, given those before it.
  void visit() {
    try {
      LayoutSheet sheet(instance_, part_, layout_);
      if (layout_.size() == part_.design.fields.size()) return consider(sheet);
      const DesignField& field = part_.design.fields[layout_.size()];
      const Value candidates = sheet.run(field.candidates);
      for (const Value& item :
           candidates.is<List>() ? std::span(candidates.as<List>().items) : std::span(&candidates, 1)) {
        layout_.emplace_back(field.name, item);
        visit();
        layout_.pop_back();
      }
    } catch (const InputError& error) {
      if (error.code != ErrorCode::kImpossible) throw;
    }
  }

  void consider(Sheet& sheet) {
    if (!std::ranges::all_of(part_.design.constraints, [&](const Constraint& rule) { return sheet.holds(rule.holds); }))
      return;
    const double objective = sheet.number(part_.design.objective).value;
    if (!best || compare(objective, best->objective) == (part_.design.maximizes ? 1 : -1)) best = {layout_, objective};
  }

  const WorkBudget budget_;
  const Instance& instance_;
  const Part& part_;
  Overrides layout_;
};

/// The messages of the constraints that the layout breaks, each with a space in front.
std::string broken_constraints(const Part& part, Sheet& sheet) {
  std::string broken;
  try {
    for (const Constraint& rule : part.design.constraints) {
      if (!sheet.holds(rule.holds)) broken += concat({" ", plain_prose(rule.message, sheet)});
    }
  } catch (const InputError&) {
    // Once one rule is broken, the later ones may make no sense.
    if (broken.empty()) throw;
  }
  return broken;
}

}  // namespace

std::optional<BestLayout> best_layout(const Instance& instance, const Part& part) {
  const Unrecorded quiet;
  return LayoutSearch(instance, part).best;
}

std::vector<ReportRow> layout_report(const Instance& instance, const Part& part, const Overrides& layout) {
  const Unrecorded quiet;
  LayoutSheet sheet(instance, part, layout);
  std::vector<ReportRow> report;
  for (const ReportedValue& row : part.design.report) {
    try {
      const Value value = sheet.run(row.value);
      std::string text = value.text();
      if (value.is<bool>()) text = value.as<bool>() ? "yes" : "no";
      if (row.unit) text = format(value.number().value, *row.unit);
      report.push_back({row.label, std::move(text)});
    } catch (const InputError& error) {
      if (!is_down_to_numbers(error)) throw;
    }
  }
  return report;
}

Grade grade_design(const Instance& instance, const Part& part, std::string_view text) {
  const std::optional<BestLayout> best = best_layout(instance, part);
  Overrides layout;
  try {
    layout = read_layout(instance, part, text);
  } catch (InputError& error) {
    return unreadable(std::move(error));
  }

  Grade result;
  double objective = 0;
  bool good_enough = false;
  try {
    LayoutSheet sheet(instance, part, layout);
    const std::string broken = broken_constraints(part, sheet);
    result.report = layout_report(instance, part, layout);
    if (!broken.empty()) {
      result.message = concat({"Wrong: this layout does not work.", broken});
      return result;
    }
    objective = sheet.number(part.design.objective).value;
    good_enough = part.design.good_enough && sheet.holds(*part.design.good_enough);
  } catch (const InputError& error) {
    result.message = concat({"Wrong: this layout does not work. ", error.message});
    return result;
  }

  const double shortfall = !best ? 0 : (objective - best->objective) * (part.design.maximizes ? -1 : 1);
  const double share = shortfall <= 0 ? 0 : shortfall / std::fmax(std::abs(best->objective), 1e-30);
  const bool near = share <= part.design.tolerance;
  const bool far = share >= 1 && !part.design.maximizes && best && best->objective > 0;
  const std::string gap = far ? concat({format(1 + share, kCount, 2), " times as costly as the best"})
                              : concat({format(share, "%", 2), " off the best"});
  result.verdict = near || good_enough ? Verdict::kRight : Verdict::kClose;
  if (share < 1e-9) {
    result.message = "Right. This layout works, and we know of none better.";
  } else {
    result.message = concat(
        {near || good_enough ? "Right. This layout is sound, " : "Close. This layout works, but it is ", gap, "."});
  }
  return result;
}

}  // namespace scaling
