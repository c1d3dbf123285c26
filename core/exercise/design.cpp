#include "core/exercise/design.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/exercise/layout.h"
#include "core/exercise/layout_report.h"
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

Grade grade_valid_layout(const Design& design, Sheet& sheet, const std::optional<BestLayout>& best) {
  const double objective = sheet.number(design.objective).value;
  const double shortfall = !best ? 0 : (objective - best->objective) * (design.maximizes ? -1 : 1);
  const double share = shortfall <= 0 ? 0 : shortfall / std::fmax(std::abs(best->objective), 1e-30);
  const std::string measure = design.measures.empty() ? "" : concat({" Best means ", design.measures, "."});
  if (share < 1e-9) return {Verdict::kRight, "Right. This layout works, and we know of none better." + measure};

  const bool sound = share <= design.tolerance || (design.good_enough && sheet.holds(*design.good_enough));
  const bool far = share >= 1 && !design.maximizes && best->objective > 0;
  const std::string gap = far ? concat({format(1 + share, kCount, 2), " times as costly as the best"})
                              : concat({format(share, "%", 2), " off the best"});
  return {
      sound ? Verdict::kRight : Verdict::kClose,
      concat({sound ? "Right. This layout is sound, " : "Close. This layout works, but it is ", gap, ".", measure})};
}

/// The other parts whose answers the reader is still to find. Once the layout is right, the steps on the way are not.
std::vector<const Part*> secret_parts(const Instance& instance, const Part& part, Verdict verdict,
                                      std::span<const std::string> known_parts) {
  std::vector<const Part*> secret;
  for (const Part& other : instance.problem().parts) {
    const bool sought = &other != &part && (other.asked || verdict != Verdict::kRight);
    if (sought && std::ranges::count(known_parts, other.id) == 0) secret.push_back(&other);
  }
  return secret;
}

}  // namespace

std::optional<BestLayout> best_layout(const Instance& instance, const Part& part) {
  const Unrecorded quiet;
  return LayoutSearch(instance, part).best;
}

std::vector<ReportRow> open_report(const Instance& instance, const Part& part, const Overrides& layout) {
  const Unrecorded quiet;
  LayoutSheet sheet(instance, part, layout);
  return layout_report(instance, part, sheet);
}

Grade grade_design(const Instance& instance, const Part& part, std::string_view text,
                   std::span<const std::string> known_parts) {
  const std::optional<BestLayout> best = best_layout(instance, part);
  Overrides layout;
  try {
    layout = read_layout(instance, part, text);
  } catch (InputError& error) {
    return unreadable(std::move(error));
  }

  try {
    LayoutSheet sheet(instance, part, layout);
    const std::string broken = broken_constraints(part, sheet);
    Grade result = broken.empty() ? grade_valid_layout(part.design, sheet, best)
                                  : Grade{Verdict::kWrong, "Wrong: this layout does not work." + broken};
    result.report = layout_report(instance, part, sheet, secret_parts(instance, part, result.verdict, known_parts));
    return result;
  } catch (const InputError& error) {
    return {Verdict::kWrong, concat({"Wrong: this layout does not work. ", error.message})};
  }
}

}  // namespace scaling
