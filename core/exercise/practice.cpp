#include "core/exercise/practice.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/exercise/design.h"
#include "core/exercise/quantity.h"
#include "core/language/builtins/functions.h"

namespace scaling {
namespace {

/// Each given is drawn in turn, so that its choices may depend on those before it.
std::vector<GivenChange> draw_givens(const Instance& usual, Random& random) {
  std::vector<GivenChange> givens;
  Overrides drawn;
  for (const Given& given : usual.definition().givens) {
    if (!given.practice) continue;
    Value value = Sheet(usual, drawn).run(*given.practice);
    if (value.is<List>()) {
      const std::vector<Value> choices = value.as<List>().items;
      require(!choices.empty(), "There is nothing to choose from.");
      value = choices[random.below(choices.size())];
    }
    if (value.is_number()) {
      givens.push_back({given.name, value.number().value});
    } else {
      givens.push_back({given.name, value.is<Chip>() ? std::string(value.as<Chip>().id) : value.text()});
    }
    drawn.emplace_back(given.name, given_value(given, givens.back().written));
  }
  return givens;
}

bool passes_for_right(const Instance& instance, const Part& part, const Variation& slip, double answer) {
  const std::optional<Value> slipped = possible_answer(instance, part, slip);
  return slipped && is_right(part, slipped->number().value, answer);
}

bool slips_stay_apart(const Instance& variant, const Instance& usual, const Part& part, bool common_too) {
  const double answer = Sheet(variant).number(part.answer).value;
  const double usual_answer = Sheet(usual).number(part.answer).value;
  const SlipsOfPart slips(usual, part);
  return std::ranges::none_of(
      std::span(slips.all()).first(common_too ? slips.all().size() : slips.written()), [&](const Variation* slip) {
        return passes_for_right(variant, part, *slip, answer) && !passes_for_right(usual, part, *slip, usual_answer);
      });
}

bool is_fair(const Instance& variant, const Instance& usual, bool common_too) {
  const Problem& problem = variant.problem();
  Sheet sheet(variant);
  if (variant.is_usual() ||
      !std::ranges::all_of(problem.premise, [&](const Code& code) { return sheet.holds(code); })) {
    return false;
  }
  return std::ranges::all_of(problem.parts, [&](const Part& part) {
    if (part.kind == PartKind::kChoice) sheet.run(part.answer);
    if (part.kind == PartKind::kDesign) return best_layout(variant, part).has_value();
    return part.kind != PartKind::kQuantity || slips_stay_apart(variant, usual, part, common_too);
  });
}

/// What one seed's variant should be like, so that the book's answers cannot be learnt in place of its methods.
class Aim {
 public:
  Aim(const Instance& usual, Random& random) {
    Sheet sheet(usual);
    std::vector<const Part*> choices;
    for (const Part& part : usual.problem().parts) {
      if (!part.asked) continue;
      if (part.kind == PartKind::kChoice) choices.push_back(&part);
      if (part.kind == PartKind::kQuantity) numbers_.emplace_back(&part, sheet.number(part.answer).value);
    }
    if (choices.empty()) return;
    // Choices often hang together, so one leads.
    choice_ = choices[random.below(choices.size())];
    usual_option_ = sheet.run(choice_->answer).text();
    wants_other_option_ = random.next() < kOtherSideShare;
  }

  /// 0 for a variant that is all that is wanted. The choice counts for more than all the numbers.
  [[nodiscard]] std::size_t misses(const Instance& variant) const {
    Sheet sheet(variant);
    std::size_t count = 0;
    for (const auto& [part, usual] : numbers_) {
      if (within(usual, sheet.number(part->answer).value, kCloseShare)) ++count;
    }
    const bool on_side =
        choice_ == nullptr || (sheet.run(choice_->answer).text() != usual_option_) == wants_other_option_;
    return on_side ? count : count + numbers_.size() + 1;
  }

 private:
  /// More than half, since the reader has already met the book's side.
  static constexpr double kOtherSideShare = 0.6;

  std::vector<std::pair<const Part*, double>> numbers_;  // each with its answer at the book's givens
  const Part* choice_ = nullptr;
  std::string usual_option_;
  bool wants_other_option_ = false;
};

}  // namespace

bool has_practice(const Problem& problem) {
  return std::ranges::any_of(problem.sheet.givens, [](const Given& given) { return given.practice.has_value(); });
}

Instance practice(const Problem& problem, double seed) {
  constexpr int kStrictAttempts = 300;
  constexpr int kAttempts = 600;
  constexpr int kAttemptsToImprove = 60;
  require(std::isfinite(seed), "A seed must be a finite number.");
  Instance usual(problem);
  if (!has_practice(problem)) return usual;
  Random random(std::bit_cast<std::uint64_t>(seed));
  const Aim aim(usual, random);
  std::optional<Instance> best;
  std::size_t fewest_misses = std::numeric_limits<std::size_t>::max();
  for (int attempt = 0, last = kAttempts; attempt < last && fewest_misses > 0; ++attempt) {
    why_impossible([&] {
      Instance variant(problem, draw_givens(usual, random));
      const std::size_t misses = aim.misses(variant);
      // Common slips are tried on every part, apt or not, so a problem may be unable to keep them all apart.
      if (misses >= fewest_misses || !is_fair(variant, usual, attempt < kStrictAttempts)) return;
      if (!best) last = attempt + kAttemptsToImprove;
      best = std::move(variant);
      fewest_misses = misses;
    });
  }
  if (best) return std::move(*best);
  refuse(ErrorCode::kImpossible,
         concat({"No other numbers for ", problem.id(), " were found that keep its premise and its slips apart."}));
}

}  // namespace scaling
