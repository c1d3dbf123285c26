#include "core/exercise/marking/suspicions.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/exercise/grade.h"
#include "core/exercise/margin.h"
#include "core/exercise/marking/figures.h"
#include "core/exercise/marking/labels.h"
#include "core/exercise/marking/weights.h"

namespace scaling::marking {
namespace {

/// Beyond this a line is set against slips only as a whole.
constexpr std::size_t kMostPiecesSearched = 60;

constexpr double kCloseMatchShare = 0.01;

int weight_of_name(Intent intent) {
  if (intent == Intent::kTheStep) return weight::kNamedAsTheStep;
  return intent == Intent::kLikeTheStep ? weight::kNamedLikeTheStep : 0;
}

class Inquiry {
 public:
  Inquiry(const Evidence& evidence, std::span<const Misstep> missteps, std::size_t at, SoFar so_far)
      : evidence_(evidence),
        missteps_(missteps),
        line_(evidence.lines[at]),
        at_(at),
        so_far_(so_far),
        values_(replay(line_.arithmetic, so_far.results)),
        standing_(evidence.standing(at, values_.back())),
        is_answer_(at == evidence.last && evidence.ending == Ending::kAnswers) {
    if (evidence.restates_a_given(at) || evidence.is_equal_share_of_a_step(at)) return;
    const bool searches = line_.arithmetic.size() <= kMostPiecesSearched && !evidence.is_beside_the_point(at);
    for (const Misstep& misstep : missteps) {
      if (searches && matters(misstep) && misstep.reasons.size() == 1) look_for_figure(misstep);
    }
    for (const Misstep& misstep : missteps) {
      if (!matters(misstep)) continue;
      suspect_whole(misstep);
      if (searches && misstep.reasons.size() == 1) suspect_pieces(misstep);
    }
    for (const Sighting& sighting : sightings_) suspect_rate(sighting);
  }

  std::vector<Suspicion> found;

 private:
  /// A slip's own figure, seen in the line.
  struct Sighting {
    const Misstep* misstep;
    std::vector<std::size_t> pieces;
    bool has_unit;
  };

  /// A slip that changes a value by less than the margin is an approximation.
  [[nodiscard]] bool matters(const Misstep& misstep) const {
    constexpr double kLeastShare = 0.02;
    return !within(misstep.wrong, misstep.right, std::max(evidence_.margin, kLeastShare));
  }

  [[nodiscard]] static bool is_under(const Misstep& misstep, double value, double rounding = 0) {
    const double gap = std::abs(misstep.right / misstep.wrong - 1);
    return within(value, misstep.wrong, std::min(std::max(kSameFiguresShare, rounding), gap / 4));
  }

  [[nodiscard]] bool piece_is_under(const Misstep& misstep, std::size_t i) const {
    const Piece& piece = line_.arithmetic[i];
    const bool fits = piece.dimension == misstep.dimension || piece.dimension == kCount;
    return fits && !piece.line && is_under(misstep, values_[i]);
  }

  void look_for_figure(const Misstep& misstep) {
    if (!misstep.is_input) return;
    Sighting sighting{&misstep, {}, false};
    for (std::size_t i = 0; i < values_.size(); ++i) {
      const Piece& piece = line_.arithmetic[i];
      // In 2 * 45 GB/s, the 45 GB/s has had what it needs done to it.
      if (misstep.omits && !is_leaf(piece.operation) && within(values_[i], misstep.right, 0)) return;
      const bool typed = piece.operation == Operation::kLiteral;
      if (!(typed || (piece.operation == Operation::kSymbol && misstep.is_named))) continue;
      // A rate may be quoted a little differently, but a count is never rounded.
      const bool is_that_figure = misstep.dimension.seconds != 0 || within(piece.value, misstep.wrong, 0);
      if (!is_that_figure || !piece_is_under(misstep, i)) continue;
      sighting.pieces.push_back(i);
      sighting.has_unit = sighting.has_unit || (typed && piece.dimension != kCount);
    }
    if (!sighting.pieces.empty()) sightings_.push_back(std::move(sighting));
  }

  [[nodiscard]] double mended(const Misstep& misstep, std::vector<std::size_t> pieces) const {
    const double value = values_[pieces[0]] * misstep.right / misstep.wrong;
    return replay(line_.arithmetic, so_far_.results, {std::move(pieces), value}).back();
  }

  /// Each of the figures by itself, and then all of them.
  [[nodiscard]] std::vector<double> ways_to_mend(const Sighting& sighting) const {
    std::vector<double> ways;
    for (const std::size_t piece : sighting.pieces) ways.push_back(mended(*sighting.misstep, {piece}));
    if (sighting.pieces.size() > 1) ways.push_back(mended(*sighting.misstep, sighting.pieces));
    return ways;
  }

  /// The figure of the same slip whose mending makes the line what it should be.
  [[nodiscard]] const Sighting* figure_behind(const Misstep& misstep) const {
    for (const Sighting& sighting : sightings_) {
      if (sighting.misstep->reasons != misstep.reasons) continue;
      const auto is_right = [&](double value) { return within(value, misstep.right, kRightShare); };
      if (std::ranges::any_of(ways_to_mend(sighting), is_right)) return &sighting;
    }
    return nullptr;
  }

  [[nodiscard]] int weight_of_pair(const Misstep& pair) const {
    const auto is_seen = [&](const std::string& reason) {
      return std::ranges::any_of(sightings_, [&](const Sighting& seen) { return seen.misstep->reasons[0] == reason; });
    };
    return weight::kTwoSlips - static_cast<int>(std::ranges::count_if(pair.reasons, is_seen));
  }

  /// A line that nothing uses has only itself to speak for what it was meant to be.
  [[nodiscard]] bool may_be_an_aside(const Misstep& misstep, const Sighting* figure, Intent intent) const {
    if (intent != Intent::kTheStep && evidence_.is_beside_the_point(at_)) return true;
    if (evidence_.is_used(at_) || is_answer_) return false;
    const bool builds_on_others = !lines_used(line_.arithmetic).empty() || !line_.loose;
    if (evidence_.is_ending(at_) && builds_on_others && evidence_.standing(at_, misstep.right) == Standing::kAnswer) {
      return false;
    }
    if (evidence_.is_written_elsewhere(at_, misstep.right) || misstep.reasons.size() > 1) return true;
    if (intent == Intent::kTheStep) return false;

    // Sizes are mostly powers of two, so they meet by chance far more often than times do. What a last line leaves out
    // may be still to come.
    if (figure != nullptr && (figure->has_unit || values_.size() > 1))
      return figure->misstep->omits && at_ == evidence_.last;
    return misstep.dimension.seconds == 0 || at_ == evidence_.last;
  }

  /// Whether it is right as it was typed, and only mending an earlier line has made it wrong.
  [[nodiscard]] bool was_right() const {
    return standing_ < Standing::kStep && evidence_.standing(at_, line_.number().value) >= Standing::kStep;
  }

  /// In `weights + caches`, the caches have not been left out, even if they were worked out far too small.
  [[nodiscard]] bool adds_too_little(const Misstep& misstep) const {
    const Piece& sum = line_.arithmetic.back();
    if (sum.operation != Operation::kAdd || misstep.wrong > misstep.right) return false;
    const double larger = std::max(values_[sum.left], values_[sum.right]);
    return is_under(misstep, larger) && !within(values_.back(), misstep.wrong, kExactShare);
  }

  /// Whether the line would be right if one that it uses, which matches nothing, were a step of ours. That one is then
  /// the likelier to be at fault, whatever slip gives the same result.
  [[nodiscard]] bool starts_astray(const Misstep& misstep) const {
    const double ratio = misstep.right / misstep.wrong;
    if (!so_far_.has_unplaced_input || line_.arithmetic.size() > kMostPiecesSearched) return false;
    for (const std::size_t earlier : lines_used(line_.arithmetic)) {
      std::vector<double> results(so_far_.results.begin(), so_far_.results.end());
      if (evidence_.standing(earlier, results[earlier]) != Standing::kUnknown) continue;
      const auto is_disowned = [&](const Misstep& other) {
        return (&other == &misstep || is_under(other, results[earlier])) &&
               intent_of(evidence_.lines[earlier].label, other) == Intent::kSomethingElse;
      };
      if (std::ranges::any_of(missteps_, is_disowned)) continue;
      for (const double factor : {ratio, 1 / ratio}) {
        results[earlier] = so_far_.results[earlier] * factor;
        const bool mends = within(replay(line_.arithmetic, results).back(), misstep.right, kMatchShare);
        if (mends && evidence_.exact_standing(earlier, results[earlier]) >= Standing::kStep) return true;
      }
    }
    return false;
  }

  void suspect_whole(const Misstep& misstep) {
    const double value = values_.back();
    const double leeway = std::max(evidence_.rounding(at_), is_answer_ ? kMatchShare : 0);
    if (!is_under(misstep, value, leeway) || !evidence_.fits(at_, misstep.dimension)) return;
    const Sighting* figure = figure_behind(misstep);
    const bool puts_in = figure != nullptr && !figure->misstep->omits;
    const Intent intent = intent_of(line_.label, misstep);
    if ((intent == Intent::kSomethingElse && !puts_in) || may_be_an_aside(misstep, figure, intent)) return;
    if (figure == nullptr && (was_right() || adds_too_little(misstep) || starts_astray(misstep))) return;

    int weight = misstep.is_step ? weight::kWrongStep : weight::kWrongValue;
    if (figure != nullptr) weight = puts_in ? weight::kWrongFigure : weight::kBareFigure;
    if (misstep.reasons.size() > 1) {
      weight = weight_of_pair(misstep);
      // Some pair fits almost any value, so one must leave a trace, unless the line is wrong whatever the cause.
      if (weight == weight::kTwoSlips && (!is_answer_ || so_far_.has_unplaced_input)) return;
    }
    if (only_combines(line_.arithmetic) && intent != Intent::kTheStep) weight += weight::kOnlyCombines;
    // A name says what a line is meant to be, but not whether the slip is in it or in what it starts from.
    if (!is_answer_ && !so_far_.has_unplaced_input) weight += weight_of_name(intent);
    const bool is_exact = within(value, misstep.wrong, kExactShare);
    const bool by_chance = figure == nullptr && intent == Intent::kUnstated && !is_answer_;
    if (by_chance && !within(value, misstep.wrong, std::max(leeway, kCloseMatchShare))) weight += weight::kLooseMatch;
    const Standing also = is_exact ? evidence_.exact_standing(at_, value) : standing_;
    if (also >= Standing::kStep && by_chance) return;
    if (also >= Standing::kOnTheWay && !(puts_in && values_.size() > 1) && !is_answer_) {
      weight += also >= Standing::kStep ? weight::kAlsoAStep : weight::kAlsoOnTheWay;
    }
    const bool shows_figure = puts_in && figure->has_unit && intent != Intent::kSomethingElse;
    const bool is_plain = misstep.is_step && (shows_figure || (intent == Intent::kTheStep && is_exact && !line_.loose));
    add({value * misstep.right / misstep.wrong, weight, {&misstep}, true, is_exact, is_plain});
  }

  /// A slip that drops a constant leaves nothing to see. Where it shows in a later line, it belongs to the product that
  /// the later line starts from, if the right figure is missing there: B*D*F, shared out afterwards, lacks its 2.
  [[nodiscard]] bool lacks_its_factor(const Misstep& misstep) const {
    const Arithmetic& pieces = line_.arithmetic;
    if (misstep.lost_constant == 0 || pieces.size() == 1 || so_far_.has_unplaced_input) return false;
    if (std::ranges::count(values_, misstep.lost_constant) > 0) return false;
    if (misstep.dimension != kCount && !evidence_.fits(at_, misstep.dimension)) return false;
    return intent_of(line_.label, misstep) != Intent::kSomethingElse && shows_later(misstep);
  }

  /// Whether a later line, as it was typed, is a step under the same slip.
  [[nodiscard]] bool shows_later(const Misstep& misstep) const {
    return std::ranges::any_of(missteps_, [&](const Misstep& shown) {
      const auto shows = [&](const WrittenLine& later) {
        return later.is_number() && is_under(shown, later.number().value);
      };
      return shown.is_step && shown.reasons == misstep.reasons &&
             std::ranges::any_of(std::span(evidence_.lines).subspan(at_ + 1), shows);
    });
  }

  /// A slip's own rate is the place to mend it, even in a line that has come to one of our values by chance.
  void suspect_rate(const Sighting& sighting) {
    const Misstep& misstep = *sighting.misstep;
    if (misstep.dimension.seconds >= 0 || values_.size() == 1 || !evidence_.is_used(at_) || !shows_later(misstep))
      return;
    if (intent_of(line_.label, misstep) == Intent::kSomethingElse) return;
    for (const double value : ways_to_mend(sighting)) {
      if (evidence_.standing(at_, value) < Standing::kOnTheWay) add({value, weight::kRateThatShows, {&misstep}});
    }
  }

  /// For a line that is none of our values, such as one layer's parameters, but has one of them in it.
  void suspect_pieces(const Misstep& misstep) {
    if (standing_ > Standing::kElsewhere || !(evidence_.is_used(at_) || evidence_.is_ending(at_))) return;
    const auto suspect = [&](double value, int weight) {
      const bool puts_in = misstep.is_input && !misstep.omits;
      if (puts_in || intent_of(line_.label, misstep) != Intent::kSomethingElse) add({value, weight, {&misstep}});
    };
    const auto sighting = std::ranges::find(sightings_, &misstep, &Sighting::misstep);
    if (sighting != sightings_.end()) {
      const int weight = misstep.omits ? weight::kBareFigure : weight::kWrongFigure;
      for (const double value : ways_to_mend(*sighting)) suspect(value, weight);
    }
    if (lacks_its_factor(misstep)) add({values_.back() * misstep.lost_constant, weight::kBareFigure, {&misstep}});
    for (std::size_t i = 0; i + 1 < values_.size(); ++i) {
      if (is_leaf(line_.arithmetic[i].operation) || !piece_is_under(misstep, i) || was_right()) continue;
      suspect(mended(misstep, {i}), weight::kWrongValue);
    }
  }

  void add(Suspicion suspicion) {
    constexpr double kSameMending = 0.01;
    const Misstep* misstep = suspicion.missteps[0];
    const auto same_slip = [&](const Misstep* other) { return other->reasons == misstep->reasons; };
    if (!std::isfinite(suspicion.mended) || within(suspicion.mended, values_.back(), 0)) return;
    const bool is_independent = within(values_.back(), line_.number().value, kMatchShare);
    if (is_independent && std::ranges::any_of(so_far_.made, same_slip)) suspicion.weight += weight::kMadeBefore;
    suspicion.weight = std::max(suspicion.weight, weight::kOnTheWay + 1);
    const auto known = std::ranges::find_if(
        found, [&](const Suspicion& other) { return within(other.mended, suspicion.mended, kSameMending); });
    if (known == found.end()) {
      found.push_back(std::move(suspicion));
    } else if (suspicion.weight < known->weight) {
      *known = std::move(suspicion);
    } else if (suspicion.weight == known->weight && std::ranges::none_of(known->missteps, same_slip)) {
      known->missteps.push_back(misstep);
    }
  }

  const Evidence& evidence_;
  std::span<const Misstep> missteps_;
  const WrittenLine& line_;
  std::size_t at_;
  SoFar so_far_;
  std::vector<double> values_;  // of each piece, with the earlier lines mended
  Standing standing_;
  bool is_answer_;
  std::vector<Sighting> sightings_;
};

}  // namespace

std::vector<Suspicion> suspicions_of(const Evidence& evidence, std::span<const Misstep> missteps, std::size_t at,
                                     SoFar so_far) {
  return Inquiry(evidence, missteps, at, so_far).found;
}

}  // namespace scaling::marking
