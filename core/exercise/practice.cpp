#include "core/exercise/practice.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <compare>

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/exercise/design.h"
#include "core/exercise/quantity.h"
#include "core/language/builtins/functions.h"

namespace scaling {
namespace {

/// Refuses a variant that breaks the premise, or at which a part has no answer.
void require_sound(const Instance& variant) {
  const Problem& problem = variant.problem();
  Sheet sheet(variant);
  for (const Code& premise : problem.premise) {
    if (!sheet.holds(premise)) premise.place.refuse("This does not hold.", ErrorCode::kImpossible);
  }
  for (const Part& part : problem.parts) {
    if (part.kind == PartKind::kQuantity || part.kind == PartKind::kChoice) sheet.run(part.answer);
  }
}

/// `last_fault` is why the last draw was thrown out, unless every draw gave the usual numbers.
[[noreturn]] void refuse_practice(const Problem& problem, const std::optional<InputError>& last_fault) {
  const std::string message = concat({"No other numbers for ", problem.id(), " were found that keep its premise."});
  if (!last_fault) refuse(ErrorCode::kImpossible, message);
  refuse_field(ErrorCode::kImpossible, last_fault->field, concat({message, " ", last_fault->message}));
}

bool has_layouts(const Instance& variant) {
  return std::ranges::all_of(variant.problem().parts, [&](const Part& part) {
    return part.kind != PartKind::kDesign || best_layout(variant, part).has_value();
  });
}

/// How well a variant tells a slip from the answer, best first.
enum class SlipsShow : std::uint8_t { kAll, kSomeMakeNoDifference, kSomePassForRight };

/// How far a variant is from what is wanted. Of two, the lesser is the better.
struct Shortfall {
  bool on_wrong_side = false;
  SlipsShow slips = SlipsShow::kAll;
  int usual_answers = 0;  // asked numbers that are near the book's

  auto operator<=>(const Shortfall&) const = default;
};

/// What one seed's variant should be like, so that the book's answers cannot be learnt in place of its methods.
class Aim {
 public:
  Aim(const Instance& usual, Random& random) {
    Sheet sheet(usual);
    std::vector<const Part*> choices;
    for (const Part& part : usual.problem().parts) {
      if (part.asked && part.kind == PartKind::kChoice) choices.push_back(&part);
      if (part.kind == PartKind::kQuantity) add_quantity(usual, part, sheet.number(part.answer).value);
    }
    allows_idle_slips_ = random.next() < kIdleSlipShare;
    if (choices.empty()) return;
    // Choices often hang together, so one leads.
    choice_ = choices[random.below(choices.size())];
    usual_option_ = sheet.run(choice_->answer).text();
    wants_other_option_ = random.next() < kOtherSideShare;
  }

  /// But for the slips, which take far longer to try.
  [[nodiscard]] Shortfall least_shortfall(const Instance& variant) const {
    Sheet sheet(variant);
    Shortfall shortfall;
    for (const UsualQuantity& usual : quantities_) {
      const bool near = within(usual.answer, sheet.number(usual.part->answer).value, kCloseShare);
      if (near && usual.part->asked) ++shortfall.usual_answers;
    }
    if (choice_ == nullptr) return shortfall;
    shortfall.on_wrong_side = (sheet.run(choice_->answer).text() != usual_option_) != wants_other_option_;
    return shortfall;
  }

  [[nodiscard]] SlipsShow slips_show(const Instance& variant) const {
    SlipsShow shown = SlipsShow::kAll;
    for (const UsualQuantity& usual : quantities_) {
      const double answer = Sheet(variant).number(usual.part->answer).value;
      for (const Variation* slip : usual.telling_slips) {
        const std::optional<Value> slipped = possible_answer(variant, *usual.part, *slip);
        if (!slipped || !is_right(*usual.part, slipped->number().value, answer)) continue;
        if (!within(slipped->number().value, answer, 0)) return SlipsShow::kSomePassForRight;
        if (!allows_idle_slips_) shown = SlipsShow::kSomeMakeNoDifference;
      }
    }
    return shown;
  }

 private:
  /// More than half, since the reader has already met the book's side.
  static constexpr double kOtherSideShare = 0.6;
  /// A slip often makes no difference across a boundary, as one of bandwidth does once the FLOPs are the limit. If
  /// every seed shunned that, none would cross it.
  static constexpr double kIdleSlipShare = 0.5;

  struct UsualQuantity {
    const Part* part;
    double answer;
    std::vector<const Variation*> telling_slips;  // those that are not right at the book's givens
  };

  void add_quantity(const Instance& usual, const Part& part, double answer) {
    UsualQuantity& quantity = quantities_.emplace_back(UsualQuantity{&part, answer});
    const SlipsOfPart slips(usual, part);
    for (const Variation* slip : slips.all()) {
      const std::optional<Value> slipped = possible_answer(usual, part, *slip);
      if (!slipped || !is_right(part, slipped->number().value, answer)) quantity.telling_slips.push_back(slip);
    }
  }

  std::vector<UsualQuantity> quantities_;
  const Part* choice_ = nullptr;
  std::string usual_option_;
  bool wants_other_option_ = false;
  bool allows_idle_slips_ = false;
};

}  // namespace

bool has_practice(const Problem& problem) {
  return std::ranges::any_of(problem.sheet.givens, [](const Given& given) { return given.practice.has_value(); });
}

WrittenGiven written_given(const Value& value) {
  if (value.is_number()) return value.number().value;
  return value.is<Chip>() ? std::string(value.as<Chip>().id) : value.text();
}

std::vector<GivenChange> draw_givens(const Instance& usual, Random& random, CandidateCheck check) {
  std::vector<GivenChange> givens;
  Overrides drawn;
  for (const Given& given : usual.definition().givens) {
    if (!given.practice) continue;
    const Value offered = Sheet(usual, drawn).run(*given.practice);
    const bool is_list = offered.is<List>();
    const std::span<const Value> choices = is_list ? offered.as<List>().items : std::span(&offered, 1);
    if (choices.empty()) given.practice->place.refuse("There is nothing to choose from.", ErrorCode::kImpossible);
    if (check != nullptr) {
      for (const Value& choice : choices) check(given, choice);
    }
    givens.push_back({given.name, written_given(choices[is_list ? random.below(choices.size()) : 0])});
    drawn.emplace_back(given.name, given_value(given, givens.back().written));
  }
  return givens;
}

Instance practice(const Problem& problem, double seed) {
  constexpr int kAttemptsToImprove = 100;
  require(std::isfinite(seed), "A seed must be a finite number.");
  const WorkBudget one_for_all_attempts;
  Instance usual(problem);
  if (!has_practice(problem)) return usual;
  Random random(std::bit_cast<std::uint64_t>(seed));
  const Aim aim(usual, random);
  std::optional<Instance> best;
  std::optional<InputError> last_fault;
  Shortfall least;
  for (int attempt = 0, last = kPracticeDraws; attempt < last && (!best || least != Shortfall()); ++attempt) {
    // Numbers that will do are worth more than a refusal for want of better ones.
    if (best && WorkBudget::is_half_spent()) break;
    std::optional<InputError> fault = why_impossible([&] {
      Instance variant(problem, draw_givens(usual, random));
      if (variant.is_usual()) return;
      require_sound(variant);
      Shortfall shortfall = aim.least_shortfall(variant);
      if (best && shortfall >= least) return;
      shortfall.slips = aim.slips_show(variant);
      if ((best && shortfall >= least) || !has_layouts(variant)) return;
      if (!best) last = attempt + kAttemptsToImprove;
      best = std::move(variant);
      least = shortfall;
    });
    if (fault) last_fault = std::move(fault);
  }
  if (!best) refuse_practice(problem, last_fault);
  return std::move(*best);
}

}  // namespace scaling
