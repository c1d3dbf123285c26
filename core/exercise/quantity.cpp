#include "core/exercise/quantity.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/base/text.h"
#include "core/reader/words/vocabulary.h"
#include "core/units/format.h"

namespace scaling {
namespace {

/// How near a reader's number must be to count as the figure that the book prints.
constexpr double kPrintedShare = 0.015;

struct Target {
  double value;
  std::string_view when;  // empty for the answer itself
};

std::vector<Target> targets_of(const Instance& instance, const Part& part) {
  Sheet sheet(instance);
  std::vector<Target> targets = {{quantity_answer(sheet, part).value, {}}};
  for (const Variation& alternative : part.alternatives) {
    if (const std::optional<Value> answer = possible_answer(instance, part, alternative, sheet)) {
      targets.push_back({answer->number().value, alternative.message});
    }
  }
  return targets;
}

const Target* nearest_right(const Part& part, double value, const std::vector<Target>& targets) {
  const Target* best = nullptr;
  for (const Target& target : targets) {
    if (!is_right(part, value, target.value)) continue;
    // An alternative is named only when the reader's number is plainly that one rather than the answer.
    constexpr double kPlainly = 0.02;
    if (best == nullptr ||
        std::abs(value - target.value) + kPlainly * std::abs(value) < std::abs(value - best->value)) {
      best = &target;
    }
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
                             [&](double factor) { return nearest_right(part, value * factor, targets) != nullptr; });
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
std::string doubt_about_count(const Part& part, std::string_view text, const Reading& reading, double answer) {
  if (part.exact && !reading.bare && std::ranges::any_of(std::array{1, 2, 3}, [&](int power) {
        return within(reading.value.value * std::pow(1.024, power), answer, 0);
      })) {
    return "This count must be exact, and k, M and G are powers of 1,000. Write it in full, or with Ki, Mi or Gi.";
  }
  const std::vector<std::string> words = split(lower_case(trimmed(text)), ' ');
  if (text.contains('%') && vocabulary().comparatives.contains(words.back())) {
    return "A change in percent could be the change, or the ratio that it leads to. Give one plain number.";
  }
  // "P = 3G" relates two symbols.
  if (text.find_first_of("=<>") != std::string_view::npos && !reading.bare && is_upper(trimmed(text).back()) &&
      lacks_unit(part, answer, {{reading.value.value, {}}})) {
    return "The last letter is read as a power of 1,000. If it is a symbol, give the number alone.";
  }
  for (const std::string_view group : {"node", "host", "pod", "rack"}) {
    if (words.size() != 2 || !words[1].starts_with(group) || lower_case(part.asks.text).contains(group)) continue;
    return concat({"This counts ", group, "s, which is not what the question asks for."});
  }
  return {};
}

std::vector<Slip> matching_slips(const Instance& instance, const Part& part, double value, double answer) {
  std::vector<Slip> matches;
  const SlipsOfPart slips(instance, part);
  for (const Variation* slip : slips.all()) {
    const std::optional<Value> slipped = possible_answer(instance, part, *slip);
    if (!slipped || is_right(part, slipped->number().value, answer)) continue;
    // A slip that leaves a fraction of an exact count will have been rounded by the reader.
    const double wrong = slipped->number().value;
    if (within(value, wrong, part.exact && floor(wrong) == ceil(wrong) ? 0 : kMatchShare)) add_slip(matches, *slip);
  }
  return matches;
}

/// What the book prints, when the reader typed that figure.
const BookAnswer* printed_figure(const Instance& instance, const Part& part, double value, double answer) {
  if (!part.book || !instance.is_usual()) return nullptr;
  const double printed = part.book->number;
  const bool typed = within(value, printed, part.exact ? 0 : kPrintedShare);
  return typed && std::abs(value - printed) < std::abs(value - answer) ? &*part.book : nullptr;
}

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
  return read_quantity(text, dimension_of(part.unit), givens);
}

bool is_right(const Part& part, double value, double target) {
  return within(value, target, part.exact ? 0 : kRightShare);
}

Grade grade_quantity(const Instance& instance, const Part& part, std::string_view text) {
  const std::vector<Target> targets = targets_of(instance, part);
  Reading reading;
  try {
    reading = read_answer(instance, part, text);
  } catch (InputError& error) {
    return unreadable(std::move(error));
  }
  const double value = reading.value.value;
  const double answer = targets[0].value;
  const auto unrounded = [&](double number) { return format(number, part.unit, kFullDigits); };

  const BookAnswer* printed = printed_figure(instance, part, value, answer);
  if (printed != nullptr && printed->erratum) {
    return {part.exact ? Verdict::kWrong : Verdict::kClose,
            concat({part.exact ? "Wrong" : "Close", ": that is the figure the book prints, but it is an erratum. ",
                    *printed->erratum})};
  }
  const Target* target = nearest_right(part, value, targets);
  if (target == targets.data() || (target == nullptr && printed != nullptr)) {
    if (part.exact && target != nullptr) return {Verdict::kRight, "Right."};
    return {Verdict::kRight, concat({target != nullptr ? "Right" : "Right, as the book has it", ". Unrounded, it is ",
                                     unrounded(answer), "."})};
  }

  Grade result;
  result.slips = matching_slips(instance, part, value, answer);
  if (target != nullptr) {
    result.verdict = Verdict::kRight;
    result.message =
        concat({"Right, ", target->when, ": ", unrounded(target->value), ". Otherwise it is ", unrounded(answer), ".",
                result.slips.empty() ? "" : " A slip gives the same number.", name_slips(result.slips)});
    return result;
  }
  if (dimension_of(part.unit) == kCount) {
    const std::string doubt = doubt_about_count(part, text, reading, answer);
    if (!doubt.empty()) return ask_about(text, doubt);
  }
  // A count is bare by nature, so there a slip is the likelier cause.
  const bool explained = dimension_of(part.unit) == kCount && !result.slips.empty();
  if (reading.bare && !explained && lacks_unit(part, value, targets)) return ask_for_unit(part, text, value);

  const bool close = !part.exact && std::ranges::any_of(targets, [&](const Target& near) {
    return within(value, near.value, kCloseShare);
  });
  result.verdict = close ? Verdict::kClose : Verdict::kWrong;
  result.message =
      concat({close ? "Close, but too " : "Wrong: too ", value > answer ? "high." : "low.", name_slips(result.slips)});
  return result;
}

}  // namespace scaling
