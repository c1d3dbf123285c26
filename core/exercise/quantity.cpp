#include "core/exercise/quantity.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/text.h"
#include "core/exercise/diagnosis.h"
#include "core/exercise/subject.h"
#include "core/units/format.h"

namespace scaling {
namespace {

/// Numbers this near differ by no more than rounding along the way.
constexpr double kSameShare = 0.005;

struct Target {
  double value;
  const Variation* alternative = nullptr;  // null for the answer itself

  [[nodiscard]] bool is_ruled_out() const { return alternative != nullptr && alternative->ruled_out; }
};

/// The answer, and then the alternatives.
std::vector<Target> targets_of(const Instance& instance, const Part& part) {
  Sheet sheet(instance);
  std::vector<Target> targets = {{quantity_answer(sheet, part).value}};
  for (const Variation& alternative : part.alternatives) {
    if (const std::optional<Value> answer = possible_answer(instance, part, alternative, sheet)) {
      targets.push_back({answer->number().value, &alternative});
    }
  }
  return targets;
}

/// Of the targets that `value` passes for, the nearest that the statement allows, or else one that it rules out.
const Target* target_met(const Part& part, double value, const std::vector<Target>& targets) {
  const Target* best = nullptr;
  for (const Target& target : targets) {
    if (!is_right(part, value, target.value)) continue;
    // An alternative is named only when the reader's number is plainly that one rather than the answer.
    constexpr double kPlainly = 0.02;
    const bool nearer =
        best == nullptr || std::abs(value - target.value) + kPlainly * std::abs(value) < std::abs(value - best->value);
    const bool alike = best == nullptr || best->is_ruled_out() == target.is_ruled_out();
    if (alike ? nearer : best->is_ruled_out()) best = &target;
  }
  return best;
}

/// What a reader who writes a bare number may have had in mind.
std::vector<double> usual_factors(const Part& part, double answer) {
  const Dimension dimension = dimension_of(part.unit);
  if (dimension == kSeconds) return {1e-9, 1e-6, 1e-3, 60, 3'600, 86'400, 31'557'600};
  if (dimension == kCount && (part.unit == "%" || answer <= 1)) return {0.01};
  if (dimension == kCount) return {1e6, 1e9, 1e12};
  if (dimension == kIntensity) return {};
  if (dimension.bytes == 0) return {1e3, 1e6, 1e9, 1e12, 1e15, 1e18};
  return {1e3, 1e6, 1e9, 1e12, 1e15, 0x1p10, 0x1p20, 0x1p30, 0x1p40, 0x1p50};
}

bool lacks_unit(const Part& part, double value, const std::vector<Target>& targets) {
  return std::ranges::any_of(usual_factors(part, targets[0].value),
                             [&](double factor) { return target_met(part, value * factor, targets) != nullptr; });
}

Grade ask_about(std::string_view text, const std::string& question) {
  return unreadable({ErrorCode::kAmbiguous, question, Span{0, static_cast<std::uint32_t>(text.size())}, {}, {}});
}

Grade ask_for_unit(const Part& part, std::string_view text, double value) {
  const std::string_view remedy = dimension_of(part.unit) != kCount ? "Add the unit that you mean."
                                                                    : "If you mean a percentage or millions, say so.";
  return ask_about(text, concat({"With no unit, this reads as ", format(value, part.unit), ". ", remedy}));
}

/// Why a count that is not right may yet have been meant rightly, or "".
std::string doubt_about_count(const Part& part, const Reading& reading, double answer) {
  if (part.exact && !reading.bare && std::ranges::any_of(std::array{1, 2, 3}, [&](int power) {
        return within(reading.value.value * std::pow(1.024, power), answer, 0);
      })) {
    return "This count must be exact, and k, M and G are powers of 1,000. Write it in full, or with Ki, Mi or Gi.";
  }
  if (reading.may_end_in_symbol && !reading.bare && lacks_unit(part, answer, {{reading.value.value}})) {
    return "The last letter is read as a power of 1,000. If it is a symbol, give the number alone.";
  }
  return {};
}

/// The whole count that a bound comes to: "more than 8" is 9, and "under 7.1" is 7.
Reading within_bound(Reading reading) {
  double& count = reading.value.value;
  const double step = reading.bound.is_strict && is_whole_number(count) ? 1 : 0;
  if (reading.bound.side == Subject::Bound::kAbove) count = std::ceil(count) + step;
  if (reading.bound.side == Subject::Bound::kBelow) count = std::floor(count) - step;
  return reading;
}

/// Whether `typed` is `exact` rounded to the digits that were typed, as 0.02 ms is 23.3 µs.
bool is_rounding_of(const Part& part, const Reading& typed, double exact) {
  const double value = typed.value.value;
  double place = typed.digits.last_is_worth;
  if (place == 0 || value == 0 || exact <= 0) return false;
  // The zeros of 100 may only hold places, but not in an exact count, and not for 60.
  while (typed.digits.whole && !part.exact && 10 * place <= exact && is_whole_number(value / (10 * place))) place *= 10;
  // Nobody rounds a half up to 1.
  return within(value, exact, place / 2 / exact) && !within(value, 2 * exact, 0);
}

/// Grades a number that has been read.
class QuantityGrader {
 public:
  QuantityGrader(const Instance& instance, const Part& part, const std::vector<Target>& targets, const Reading& reading)
      : instance_(instance), part_(part), targets_(targets), reading_(reading) {}

  /// Nothing unless it is right, or is a figure that the problem knows of.
  [[nodiscard]] std::optional<Grade> as_known_figure() const {
    const BookAnswer* printed = printed_figure();
    if (printed != nullptr && printed->erratum) {
      return Grade{Verdict::kClose,
                   concat({"Close: that is the figure the book prints, but it is an erratum. ", *printed->erratum})};
    }
    const Target* target = target_met(part_, value_, targets_);
    if (target != nullptr && !target->is_ruled_out()) return as_right(*target, printed != nullptr);
    if (printed != nullptr) {
      return Grade{Verdict::kRight,
                   concat({"Right, as the book has it. The figures here give ", in_full(answer_), "."})};
    }
    if (target == nullptr) return std::nullopt;
    return with_same_slips(grade_as(*target->alternative));
  }

  [[nodiscard]] Grade as_miss() const {
    const bool near = !part_.exact && within(value_, answer_, kCloseShare);
    if (is_rounding_of(part_, reading_, answer_)) return as_rounded();
    const Diagnosis found = diagnose(instance_, part_, miss());
    return {near ? Verdict::kClose : Verdict::kWrong,
            concat({near ? "Close, but " : "Wrong: ", fault(), found.sentences()}), found.slips};
  }

 private:
  [[nodiscard]] std::string in_full(double number) const { return format(number, part_.unit, kFullDigits); }

  /// What the book prints, when the reader typed that figure.
  [[nodiscard]] const BookAnswer* printed_figure() const {
    if (!part_.book || !instance_.is_usual()) return nullptr;
    const double printed = part_.book->number;
    return is_printed_figure(part_, value_) && std::abs(value_ - printed) < std::abs(value_ - answer_) ? &*part_.book
                                                                                                       : nullptr;
  }

  [[nodiscard]] Grade as_right(const Target& target, bool as_printed) const {
    Grade result{Verdict::kRight, "Right."};
    if (target.alternative != nullptr) {
      result.message = concat({"Right, ", target.alternative->message, ": ", in_full(target.value),
                               ". Otherwise it is ", in_full(answer_), "."});
    } else if (!part_.exact && part_.limit == Limit::kNone) {
      result.message += concat({" Unrounded, it is ", in_full(answer_), "."});
    } else if (!within(value_, answer_, 0)) {
      result.message += concat({" To the last one, it is ", in_full(answer_), "."});
    }
    if (as_printed || within(value_, target.value, kSameShare) || is_rounding_of(part_, reading_, target.value)) {
      return result;
    }
    result.slips = slips_nearer_than(target);
    if (!result.slips.empty()) result.message += " Yours is nearer what a small slip gives." + name_slips(result.slips);
    return result;
  }

  [[nodiscard]] Grade as_rounded() const {
    const std::vector<Slip> slips = single_slips(instance_, part_, miss()).slips;
    const std::string_view verdict =
        slips.empty() ? "Close: only the rounding is off" : "Close, if only the rounding is off";
    const std::string_view harm = cannot_work(part_, value_, answer_) ? ", but that many cannot work" : "";
    const std::string_view doubt = slips.empty() ? "" : " A slip gives the same number.";
    return {Verdict::kClose, concat({verdict, harm, ". Give more digits.", doubt, name_slips(slips)}), slips};
  }

  [[nodiscard]] std::vector<Slip> slips_nearer_than(const Target& target) const {
    Miss nearer = miss();
    nearer.follows = [&](const AnswerAt& slipped) {
      const double other = slipped({})->number().value;
      // A slip that changes next to nothing is nearer only by chance.
      return !within(other, target.value, kSameShare) && within(value_, other, kMatchShare) &&
             std::abs(value_ - other) < std::abs(value_ - target.value);
    };
    return single_slips(instance_, part_, nearer).slips;
  }

  [[nodiscard]] Grade with_same_slips(Grade result) const {
    result.slips = single_slips(instance_, part_, miss()).slips;
    if (!result.slips.empty()) result.message += " A slip gives the same number." + name_slips(result.slips);
    return result;
  }

  [[nodiscard]] Miss miss() const {
    const auto follows = [this](const AnswerAt& slipped) {
      const double wrong = slipped({})->number().value;
      // A slip that leaves a fraction of an exact count will have been rounded by the reader.
      const double share = part_.exact && is_whole_number(wrong) ? 0 : kMatchShare;
      return within(value_, wrong, share) && std::abs(value_ - wrong) < std::abs(value_ - answer_) &&
             !within(wrong, answer_, margin_of(part_) / 2);
    };
    return {.typed = value_, .answer = answer_, .follows = follows};
  }

  [[nodiscard]] std::string_view fault() const {
    if (cannot_work(part_, value_, answer_)) {
      return part_.limit == Limit::kMost ? "too high: that many do not fit." : "too low: that many are not enough.";
    }
    if (part_.limit != Limit::kNone && within(value_, answer_, margin_of(part_))) return "it must be a whole number.";
    if (part_.precise && within(value_, answer_, kRightShare)) {
      return value_ > answer_ ? "too high: this part wants it to within 2%."
                              : "too low: this part wants it to within 2%.";
    }
    return value_ > answer_ ? "too high." : "too low.";
  }

  const Instance& instance_;
  const Part& part_;
  const std::vector<Target>& targets_;
  const Reading& reading_;
  double value_ = reading_.value.value;
  double answer_ = targets_[0].value;
};

}  // namespace

Term quantity_answer(Sheet& sheet, const Part& part) {
  const Term answer = sheet.number(part.answer);
  const Dimension expected = dimension_of(part.unit);
  if (answer.dimension != expected) {
    part.answer.place.refuse(
        concat({"This is ", describe(answer.dimension), ", but the part's unit asks for ", describe(expected), "."}),
        ErrorCode::kDimension);
  }
  return answer;
}

Reading read_answer(const Instance& instance, const Part& part, std::string_view text) {
  Sheet givens(instance, {}, Sheet::Sight::kGivensOnly);
  return read_quantity(text, dimension_of(part.unit), givens, subject_of(instance, part));
}

Grade grade_quantity(const Instance& instance, const Part& part, std::string_view text) {
  const std::vector<Target> targets = targets_of(instance, part);
  Reading reading;
  try {
    reading = read_answer(instance, part, text);
  } catch (InputError& error) {
    return unreadable(std::move(error));
  }
  const QuantityGrader grader(instance, part, targets, reading);
  const Reading meant = part.exact || part.limit != Limit::kNone ? within_bound(reading) : reading;
  if (std::optional<Grade> known = QuantityGrader(instance, part, targets, meant).as_known_figure()) {
    return std::move(*known);
  }
  if (meant.value.value != reading.value.value && grader.as_known_figure()) {
    return ask_about(text, "This bound leaves its own figure out. Give the whole number that you mean.");
  }
  if (dimension_of(part.unit) == kCount) {
    const std::string doubt = doubt_about_count(part, reading, targets[0].value);
    if (!doubt.empty()) return ask_about(text, doubt);
  }
  Grade result = grader.as_miss();
  // A count is bare by nature, so there a slip is the likelier cause.
  const bool explained = dimension_of(part.unit) == kCount && !result.slips.empty();
  const double value = reading.value.value;
  if (reading.bare && !explained && lacks_unit(part, value, targets)) return ask_for_unit(part, text, value);
  return result;
}

}  // namespace scaling
