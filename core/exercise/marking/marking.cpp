#include "core/exercise/marking/marking.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/text.h"
#include "core/exercise/choice.h"
#include "core/exercise/grade.h"
#include "core/exercise/margin.h"
#include "core/exercise/marking/account.h"
#include "core/exercise/marking/figures.h"
#include "core/reader/scratchpad.h"

namespace scaling::marking {
namespace {

std::string line_name(std::size_t at) { return concat({"line ", std::to_string(at + 1)}); }

/// The slips' own sentences, with a space in front. A pair is named only when it is the one explanation.
std::string reasons_for(std::span<const Misstep* const> missteps) {
  const Misstep& first = *missteps[0];
  if (first.reasons.size() > 1) {
    if (missteps.size() > 1) return " No one slip explains it.";
    return concat({" It looks like two slips. ", first.reasons[0], " ", first.reasons[1]});
  }
  std::string text;
  std::size_t named = 0;
  for (const Misstep* misstep : missteps) {
    if (misstep->reasons.size() > 1) continue;
    text += concat({" ", misstep->reasons[0]});
    ++named;
  }
  return named > 1 ? " It looks like one of these." + text : text;
}

MarkedLine unplaced() {
  return {LineVerdict::kUnjudged, "It matches none of our steps, which does not make it wrong."};
}

/// Puts an account into words, from the first line to the last.
class Marker {
 public:
  Marker(const Part& part, const Evidence& evidence, const Account& account)
      : part_(part), evidence_(evidence), account_(account) {
    for (std::size_t at = 0; at < evidence.lines.size(); ++at) {
      inherit(at);
      marks.push_back(mark(at));
    }
  }

  std::vector<MarkedLine> marks;

 private:
  /// The first lines of each kind that a line rests on, directly or through others.
  struct Inherited {
    std::optional<std::size_t> wrong;
    std::optional<std::size_t> unplaced;
  };

  void inherit(std::size_t at) {
    Inherited& own = inherited_.emplace_back();
    const auto keep_first = [](std::optional<std::size_t>& kept, std::optional<std::size_t> other) {
      if (other && (!kept || *other < *kept)) kept = other;
    };
    for (const std::size_t earlier : lines_used(evidence_.lines[at].arithmetic)) {
      if (marks[earlier].verdict == LineVerdict::kWrong) keep_first(own.wrong, earlier);
      keep_first(own.wrong, inherited_[earlier].wrong);
      // A value that is known to be right answers for all that went into it.
      if (account_.findings[earlier].standing >= Standing::kOnTheWay) continue;
      keep_first(own.unplaced, earlier);
      keep_first(own.unplaced, inherited_[earlier].unplaced);
    }
  }

  [[nodiscard]] MarkedLine mark(std::size_t at) const {
    const WrittenLine& line = evidence_.lines[at];
    if (!line.value) return line.fault.empty() ? MarkedLine{} : MarkedLine{LineVerdict::kUnreadable, line.fault};
    if (!line.is_number()) return {LineVerdict::kUnjudged, "Only numbers are judged."};
    const Finding& finding = account_.findings[at];
    if (!line.differs_from.empty()) {
      return {LineVerdict::kWrong,
              concat({"The two sides differ: what comes before ", in_quotes(line.differs_from), " does not equal it.",
                      finding.missteps.empty() ? "" : reasons_for(finding.missteps)})};
    }
    if (!finding.missteps.empty()) return {LineVerdict::kWrong, about_slip(at)};
    if (finding.standing >= Standing::kOnTheWay || evidence_.restates_a_given(at)) return mark_sound(at);
    if (!line.fault.empty() && !finding.vouched) return {LineVerdict::kUnreadable, line.fault};
    if (evidence_.is_ending(at)) return mark_ending(at);
    if (!finding.vouched) return unplaced();
    if (inherited_[at].wrong) return follows(at);
    return {LineVerdict::kUnjudged, "It is not one of our steps, but it fits what you do with it."};
  }

  [[nodiscard]] std::string about_slip(std::size_t at) const {
    const Inherited& rests_on = inherited_[at];
    const double typed = evidence_.lines[at].number().value;
    std::string text;
    if (rests_on.wrong) {
      text = concat({"This has a slip of its own, besides that of ", line_name(*rests_on.wrong), "."});
    } else if (evidence_.is_ending(at) && account_.findings[at].standing == Standing::kAnswer) {
      text = "This is not the answer.";
    } else if (evidence_.exact_standing(at, typed) >= Standing::kOnTheWay && evidence_.is_used(at)) {
      text = "This is not the value that your later lines need.";
    }
    text = trimmed(concat({text, reasons_for(account_.findings[at].missteps)}));
    if (!rests_on.unplaced || rests_on.unplaced == rests_on.wrong) return text;
    return concat({text, " If the slip is not here, look at ", line_name(*rests_on.unplaced), "."});
  }

  [[nodiscard]] MarkedLine follows(std::size_t at) const {
    return {LineVerdict::kFollows,
            concat({"The method is sound, but it carries on the slip in ", line_name(*inherited_[at].wrong), "."})};
  }

  [[nodiscard]] MarkedLine mark_sound(std::size_t at) const {
    const double typed = evidence_.lines[at].number().value;
    const Standing standing = account_.findings[at].standing;
    if (inherited_[at].wrong && !within(typed, account_.results[at], kExactShare)) return follows(at);
    if (standing == Standing::kAnswer && at == evidence_.last) {
      if (!evidence_.passes_as_typed(typed)) {
        return {LineVerdict::kUnjudged, "It is near the answer, which is a whole number that can work."};
      }
      return {LineVerdict::kRight, part_.kind == PartKind::kFormula ? "It agrees with the answer at these numbers."
                                                                    : "It agrees with the answer."};
    }
    // A small count is nearly always among our values, whatever it stands for.
    constexpr double kSmallCount = 100;
    const WrittenLine& line = evidence_.lines[at];
    const bool is_small_count = line.loose && line.arithmetic.size() == 1 && typed >= 1 && typed < kSmallCount;
    if (evidence_.restates_a_given(at)) return {LineVerdict::kRight, "It is as the question gives it."};
    if (is_small_count) return {LineVerdict::kUnjudged, "This figure is taken as you give it."};
    const bool stops_short = at == evidence_.last && evidence_.answer;
    return {LineVerdict::kRight, stops_short ? "It is a value on the way, but not yet the answer."
                                             : "It agrees with a value on the way to the answer."};
  }

  /// For a last line that is neither right nor under any slip.
  [[nodiscard]] MarkedLine mark_ending(std::size_t at) const {
    const double value = account_.results[at];
    const double answer = evidence_.answer->value;
    if (evidence_.answers_in_another_unit(at, value)) {
      if (inherited_[at].wrong) return follows(at);
      return {LineVerdict::kUnjudged, "It may be the answer in another unit. Write the unit that you mean."};
    }
    if (!evidence_.is_in_range(value)) return unplaced();
    const std::string_view way = value > answer ? "too high" : "too low";
    const Inherited& rests_on = inherited_[at];
    const std::string even = rests_on.wrong ? concat({", even with ", line_name(*rests_on.wrong), " mended"}) : "";
    if (rests_on.unplaced) {
      return {LineVerdict::kUnjudged,
              concat({"As the answer it would be ", way, even, ". The cause may be here or as far back as ",
                      line_name(*rests_on.unplaced), "."})};
    }
    const bool is_close = evidence_.margin > 0 && (within(value, answer, kCloseShare) || retypes(value, answer));
    if (evidence_.ending == Ending::kMayAnswer || is_close || account_.findings[at].standing == Standing::kElsewhere) {
      return {LineVerdict::kUnjudged,
              concat({"As the answer it would be ", is_close ? "close, but " : "", way, even, "."})};
    }
    return {LineVerdict::kWrong, concat({"As the answer, it is ", way, even, "."})};
  }

  const Part& part_;
  const Evidence& evidence_;
  const Account& account_;
  std::vector<Inherited> inherited_;
};

/// Whether two slips in one line could account for the working better than single ones have.
bool may_hide_a_pair(const Evidence& evidence, const Account& account) {
  const std::size_t last = evidence.last;
  if (evidence.ending == Ending::kNone) return false;
  if (account.findings[last].standing != Standing::kAnswer)
    return account.findings[last].standing < Standing::kOnTheWay;
  const auto has_slip = [](const Finding& finding) { return !finding.missteps.empty(); };
  if (std::ranges::count_if(account.findings, has_slip) > 1) return true;
  return has_slip(account.findings[last]) && has_unplaced_input(evidence, account, last);
}

}  // namespace

MarkedWorking mark_working(const Instance& instance, const Part& part, std::string_view text) {
  if (!has_one_answer(part.kind) && part.kind != PartKind::kDesign) {
    refuse_field(ErrorCode::kFormat, "part", "This part is not graded, so it has no working to check.");
  }
  const Evidence evidence(instance, part, read_lines(instance, part, text));
  std::vector<Misstep> missteps = missteps_of(instance, part, SlipsAtOnce::kOne);
  Account account = likeliest_account(evidence, missteps);
  if (may_hide_a_pair(evidence, account)) {
    missteps = missteps_of(instance, part, SlipsAtOnce::kTwo);
    account = likeliest_account(evidence, missteps);
  }

  MarkedWorking marked{.lines = Marker(part, evidence, account).marks};
  const std::vector<std::string_view> written = scratchpad_lines(text);
  for (std::size_t at = marked.lines.size(); at-- > 0;) {
    MarkedLine& line = marked.lines[at];
    if (line.verdict == LineVerdict::kWrong) marked.first_wrong = at + 1;
    if (line.verdict == LineVerdict::kUnreadable && chosen_option(part, trimmed(written[at]))) {
      line = {LineVerdict::kUnjudged, "The choice itself is not judged here."};
    }
  }
  return marked;
}

}  // namespace scaling::marking
