#include "core/exercise/marking/evidence.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/exercise/grade.h"
#include "core/exercise/margin.h"
#include "core/exercise/marking/figures.h"
#include "core/exercise/marking/labels.h"

namespace scaling::marking {
namespace {

/// A sheet has few steps but many values between them, so those must be met more nearly to mean anything.
constexpr double kStepShare = 0.05;

}  // namespace

Evidence::Evidence(const Instance& instance, const Part& part, std::vector<WrittenLine> written)
    : lines(std::move(written)),
      margin(part.kind == PartKind::kFormula ? kMatchShare : margin_of(part)),
      instance_(instance),
      part_(part),
      landmarks_(landmarks_of(instance, part)),
      used_(lines.size()),
      leads_to_last_(lines.size()) {
  const auto first_answer = std::ranges::find(landmarks_, Standing::kAnswer, &Landmark::standing);
  if (first_answer != landmarks_.end()) answer = *first_answer;
  if (answer && part.kind == PartKind::kQuantity && part.book && !part.book->erratum && instance.is_usual()) {
    landmarks_.push_back({.value = part.book->number,
                          .dimension = answer->dimension,
                          .standing = Standing::kAnswer,
                          .is_printed = true});
  }
  const auto note_uses = [&](const WrittenLine& line) {
    for (const std::size_t earlier : lines_used(line.arithmetic)) used_[earlier] = 1;
  };
  std::ranges::for_each(lines, note_uses);
  for (std::size_t at = 0; at < lines.size(); ++at) {
    if (!lines[at].is_number()) continue;
    lines[at].loose = lines[at].loose || part.kind == PartKind::kFormula;
    link_retyped_figures(at);
    last = at;
  }
  std::ranges::for_each(lines, note_uses);
  ending = find_ending();
  leads_to_last_[last] = 1;
  for (std::size_t at = last; at > 0; --at) {
    if (leads_to_last_[at] == 0) continue;
    for (const std::size_t earlier : lines_used(lines[at].arithmetic)) leads_to_last_[earlier] = 1;
  }
}

void Evidence::link_retyped_figures(std::size_t at) {
  for (Piece& piece : lines[at].arithmetic) {
    const auto is_this_input = [&](const Landmark& known) {
      return known.is_input && within(piece.value, known.value, 0);
    };
    if (piece.operation != Operation::kLiteral || std::ranges::any_of(landmarks_, is_this_input)) continue;
    for (std::size_t earlier = at; earlier-- > 0 && !piece.line;) {
      if (is_retyped_in(piece, earlier)) piece.line = earlier;
    }
  }
}

bool Evidence::is_retyped_in(const Piece& piece, std::size_t earlier) const {
  // Small counts turn up for many reasons.
  constexpr double kSmallCount = 100;
  if (!lines[earlier].is_number()) return false;
  const bool bare = piece.dimension == kCount;
  if (bare && piece.value < kSmallCount && piece.value == std::floor(piece.value) && is_used(earlier)) return false;
  return (bare || fits(earlier, piece.dimension)) && retypes(piece.value, lines[earlier].number().value);
}

Ending Evidence::find_ending() const {
  const WrittenLine& line = lines[last];
  if (!answer || !line.is_number() || !fits(last, answer->dimension)) return Ending::kNone;
  // A working that goes on in a line that cannot be read has not ended here.
  const auto is_unread = [](const WrittenLine& later) { return later.names && !later.value; };
  if (std::ranges::any_of(std::span(lines).subspan(last + 1), is_unread)) return Ending::kNone;
  const bool chooses = is_choice(line.arithmetic.back());
  const bool answers = calls_itself_the_answer(line.label, part_) || (chooses && only_combines(line.arithmetic));
  if (answers) return Ending::kAnswers;
  const double value = line.number().value;
  return is_in_range(value) || has_change_of_unit(line.arithmetic) ? Ending::kMayAnswer : Ending::kNone;
}

bool Evidence::is_in_range(double value) const {
  constexpr double kFurthest = 100;
  const bool has_its_unit = !lines[last].loose && !has_change_of_unit(lines[last].arithmetic);
  return has_its_unit || (value > answer->value / kFurthest && value < answer->value * kFurthest);
}

bool Evidence::fits(std::size_t at, Dimension dimension) const {
  const Dimension own = lines[at].number().dimension;
  // A batch size is often left as the FLOPs per byte that it was worked out from.
  return lines[at].loose || own == dimension || (dimension == kCount && own.seconds == 0 && own.flops != 0);
}

double Evidence::rounding(std::size_t at) const {
  constexpr double kMostRounding = 0.08;
  const Arithmetic& arithmetic = lines[at].arithmetic;
  const bool is_figure = arithmetic.size() == 1 && arithmetic[0].operation == Operation::kLiteral;
  return is_figure ? std::min(rounding_share(arithmetic[0].value), kMostRounding) : 0;
}

Standing Evidence::standing(std::size_t at, double value) const {
  Standing best = Standing::kUnknown;
  const double rounded_by = rounding(at);
  for (const Landmark& known : landmarks_) {
    if (known.is_printed && !is_printed_figure(part_, value)) continue;
    double share = std::max(rounded_by, known.standing == Standing::kStep ? kStepShare : kSameFiguresShare);
    if (known.standing == Standing::kAnswer) share = at == last ? margin : std::max(rounded_by, kStepShare);
    if (known.standing > best && within(value, known.value, share) && could_be(at, known)) best = known.standing;
  }
  return best;
}

Standing Evidence::exact_standing(std::size_t at, double value) const {
  Standing best = Standing::kUnknown;
  for (const Landmark& known : landmarks_) {
    const bool comparable = (known.is_result || lines[at].arithmetic.size() == 1) && could_be(at, known);
    if (comparable && within(value, known.value, kExactShare)) best = std::max(best, known.standing);
  }
  return best;
}

// A sum that comes to one of our products does so by chance.
bool Evidence::could_be(std::size_t at, const Landmark& known) const {
  const bool is_sum = lines[at].arithmetic.back().operation == Operation::kAdd;
  return fits(at, known.dimension) && (known.standing >= Standing::kStep || known.is_sum || !is_sum);
}

bool Evidence::needs_an_alternative(double value) const {
  return std::ranges::none_of(landmarks_, [&](const Landmark& known) {
    return known.standing == Standing::kAnswer && !known.is_alternative && within(value, known.value, margin);
  });
}

bool Evidence::passes_as_typed(double value) const {
  return part_.limit == Limit::kNone || std::ranges::any_of(landmarks_, [&](const Landmark& known) {
           return known.standing == Standing::kAnswer && is_right(part_, value, known.value);
         });
}

bool Evidence::ends_right() const {
  return ending != Ending::kNone && standing(last, lines[last].number().value) == Standing::kAnswer;
}

bool Evidence::answers_in_another_unit(std::size_t at, double value) const {
  // A unit is chosen to make the figure a handy size.
  const bool handy = value >= 0.01 && value < 1e5;
  if (!handy || !(lines[at].loose || has_change_of_unit(lines[at].arithmetic))) return false;
  return std::ranges::any_of(landmarks_, [&](const Landmark& known) {
    return known.standing == Standing::kAnswer && is_unit_size(known.value / value, known.dimension);
  });
}

bool Evidence::restates_a_given(std::size_t at) const {
  const Given* given = find_by_name(instance_.definition().givens, lines[at].label);
  return given != nullptr && instance_.value(*given).is_number() &&
         within(lines[at].number().value, instance_.value(*given).number().value, 0);
}

bool Evidence::is_equal_share_of_a_step(std::size_t at) const {
  const double value = lines[at].number().value;
  return std::ranges::any_of(lines, [&](const WrittenLine& sum) {
    if (!sum.is_number() || sum.arithmetic.back().operation != Operation::kAdd) return false;
    const std::vector<std::size_t> used = lines_used(sum.arithmetic);
    const auto equals = std::ranges::count_if(used, [&](std::size_t other) {
      return lines[other].is_number() && within(lines[other].number().value, value, 0);
    });
    const bool is_wrong_answer = &sum == &lines[last] && !ends_right() && std::cmp_equal(equals, used.size());
    return equals > 1 && !is_wrong_answer && std::ranges::count(used, at) > 0 &&
           standing(at, static_cast<double>(equals) * value) >= Standing::kStep;
  });
}

bool Evidence::is_written_elsewhere(std::size_t at, double value) const {
  const auto has_it = [&](const Piece& piece) { return within(piece.value, value, kSameFiguresShare); };
  return std::ranges::any_of(lines, [&](const WrittenLine& line) {
    return &line != &lines[at] && std::ranges::any_of(line.arithmetic, has_it);
  });
}

}  // namespace scaling::marking
