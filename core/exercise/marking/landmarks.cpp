#include "core/exercise/marking/landmarks.h"

#include <algorithm>
#include <array>
#include <set>

#include "core/base/text.h"
#include "core/exercise/margin.h"
#include "core/exercise/marking/figures.h"
#include "core/exercise/marking/worked_sheet.h"
#include "core/exercise/slips.h"

namespace scaling::marking {
namespace {

/// The part itself, and those whose answer is one of its steps.
std::vector<const Part*> parts_behind(const Problem& problem, const Part& part,
                                      std::span<const SheetStep* const> steps) {
  std::vector<const Part*> parts = {&part};
  for (const Part& other : problem.parts) {
    const Expression& answer = other.answer.expression;
    if (other.kind != PartKind::kQuantity || answer.kind != Expression::Kind::kName) continue;
    if (part.kind == PartKind::kQuantity && answer.text == part.answer.expression.text) continue;
    if (std::ranges::count(steps, answer.text, &SheetStep::name) > 0) parts.push_back(&other);
  }
  return parts;
}

bool holds_a_value(const Node& node) { return node.operation != Operation::kCompare && node.result.value != 0; }

bool is_input(const Node& node) { return is_leaf(node.operation) && node.operation != Operation::kStep; }

void add_landmark(std::vector<Landmark>& landmarks, const Node& node, Standing standing) {
  if (!holds_a_value(node)) return;
  const auto known = std::ranges::find_if(landmarks, [&](const Landmark& other) {
    return other.dimension == node.result.dimension && within(other.value, node.result.value, 0);
  });
  const bool is_sum = node.operation == Operation::kAdd;
  if (known == landmarks.end()) {
    landmarks.push_back({node.result.value, node.result.dimension, standing, is_input(node), !is_input(node), is_sum});
  } else if (standing > Standing::kElsewhere) {
    known->standing = std::max(known->standing, standing);
    known->is_input = known->is_input || is_input(node);
    known->is_result = known->is_result || !is_input(node);
    known->is_sum = known->is_sum || is_sum;
  }
}

void add_landmarks(std::vector<Landmark>& landmarks, const WorkedSheet& worked, Standing at_best) {
  const auto add = [&](NodeId id, Standing standing) {
    add_landmark(landmarks, worked.recording.node(id), std::min(standing, at_best));
  };
  add(worked.answer, Standing::kAnswer);
  for (const NodeId id : worked.step_nodes) add(id, Standing::kStep);
  std::vector<NodeId> waiting = worked.step_nodes;
  waiting.push_back(worked.answer);
  for (std::set<NodeId> seen = {0}; !waiting.empty();) {
    const NodeId id = waiting.back();
    waiting.pop_back();
    if (!seen.insert(id).second) continue;
    const Node& node = worked.recording.node(id);
    add(id, node.operation == Operation::kStep ? Standing::kStep : Standing::kOnTheWay);
    waiting.insert(waiting.end(), {node.left, node.right});
  }
}

/// Walks a sheet's right record and its slipped one side by side, for as long as they have the same shape.
class Alignment {
 public:
  Alignment(const WorkedSheet& right, const WorkedSheet& slipped, std::span<const SheetStep* const> steps)
      : right_(right.recording), slipped_(slipped.recording) {
    waiting_.push_back({right.answer, slipped.answer, {.is_step = true}});
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const SheetStep& step = *steps[i];
      waiting_.push_back(
          {right.step_nodes[i],
           slipped.step_nodes[i],
           {.is_step = true, .names = concat({step.name, " ", step.symbol}), .means = step.means.value_or("")}});
    }
    while (!waiting_.empty()) {
      Place place = std::move(waiting_.back());
      waiting_.pop_back();
      if (place.right != 0 && place.slipped != 0) visit(std::move(place));
    }
  }

  std::vector<Misstep> found;

 private:
  struct Place {
    NodeId right = 0;
    NodeId slipped = 0;
    Misstep misstep = {};
  };

  /// Goes from a step to its definition, and notes what it is called.
  static const Node& defined(const Recording& recording, NodeId& id, Misstep& misstep) {
    for (; recording.node(id).operation == Operation::kStep; id = recording.node(id).left) {
      const Label& label = recording.label(recording.node(id));
      misstep.is_step = true;
      misstep.names += concat({" ", label.symbol});
      misstep.means += concat({" ", label.means});
    }
    return recording.node(id);
  }

  static bool has_operand(const Recording& recording, const Node& node, const Term& value) {
    return !is_leaf(node.operation) && std::ranges::any_of(std::array{node.left, node.right}, [&](NodeId id) {
      const Term& operand = recording.node(id).result;
      return operand.dimension == value.dimension && within(operand.value, value.value, 0);
    });
  }

  /// Products of different lengths, such as L * (D * F) and D * F, have no operands that answer to each other.
  [[nodiscard]] bool operands_correspond(const Node& right, const Node& slipped) const {
    if (right.operation != slipped.operation || is_leaf(right.operation)) return false;
    if (right.operation != Operation::kMultiply) return true;
    const auto same = [&](NodeId one, NodeId other) {
      return within(right_.node(one).result.value, slipped_.node(other).result.value, 0);
    };
    return same(right.left, slipped.left) || same(right.right, slipped.right);
  }

  [[nodiscard]] double lost_constant(const Node& right, const Misstep& misstep) const {
    const double factor = misstep.right / misstep.wrong;
    const auto is_that_constant = [&](const Node& node) {
      const bool constant = node.operation == Operation::kLiteral || node.operation == Operation::kFigure;
      return constant && factor > 1 && within(node.result.value, factor, 0);
    };
    const bool multiplies = misstep.omits && right.operation == Operation::kMultiply;
    const bool lost = multiplies
                          ? is_that_constant(right_.node(right.left)) || is_that_constant(right_.node(right.right))
                          : is_that_constant(right);
    return lost ? factor : 0;
  }

  void visit(Place place) {
    Misstep& misstep = place.misstep;
    Misstep unused;
    const Node& right = defined(right_, place.right, misstep);
    const Node& slipped = defined(slipped_, place.slipped, unused);
    if (right.result.dimension != slipped.result.dimension) return;
    if (!seen_.insert({place.right, place.slipped}).second) return;
    if (operands_correspond(right, slipped)) {
      waiting_.push_back({right.left, slipped.left});
      waiting_.push_back({right.right, slipped.right});
    }
    if (!holds_a_value(right) || !holds_a_value(slipped) || within(slipped.result.value, right.result.value, 0)) return;
    misstep.wrong = slipped.result.value;
    misstep.right = right.result.value;
    misstep.dimension = right.result.dimension;
    // A rate is typed as one figure, however the sheet comes by it.
    misstep.is_input = is_input(slipped) || misstep.dimension == kBandwidth || misstep.dimension == kFlopRate;
    misstep.is_named = is_input(slipped) && slipped.operation != Operation::kLiteral;
    misstep.omits = has_operand(right_, right, slipped.result);
    misstep.lost_constant = lost_constant(right, misstep);
    found.push_back(std::move(misstep));
  }

  const Recording& right_;
  const Recording& slipped_;
  std::vector<Place> waiting_;
  std::set<std::pair<NodeId, NodeId>> seen_;
};

std::vector<Departure> slips_behind(const Problem& problem, const Part& part, std::span<const SheetStep* const> steps) {
  std::vector<Departure> slips;
  for (const Part* each : parts_behind(problem, part, steps)) {
    for (const Variation& slip : each->slips) slips.push_back({each, &slip});
    for (const Variation& alternative : each->alternatives) {
      if (alternative.ruled_out) slips.push_back({each, &alternative});
    }
  }
  for (const Variation& slip : problem.slips) slips.push_back({&part, &slip});
  return slips;
}

std::string reason_for(const Variation& slip) {
  return slip.ruled_out ? concat({"That holds ", slip.message, ". ", *slip.ruled_out}) : slip.message;
}

}  // namespace

std::vector<Landmark> landmarks_of(const Instance& instance, const Part& part) {
  const Problem& problem = instance.problem();
  const std::vector<const SheetStep*> steps = steps_behind(problem, part);
  const Standing at_best = part.kind == PartKind::kChoice ? Standing::kStep : Standing::kAnswer;
  std::vector<Landmark> landmarks;
  add_landmarks(landmarks, WorkedSheet(instance, part, steps), at_best);
  const std::size_t own = landmarks.size();
  for (const Part* each : parts_behind(problem, part, steps)) {
    for (const Variation& alternative : each->alternatives) {
      if (alternative.ruled_out) continue;
      const Departure departure{each, &alternative};
      add_landmarks(landmarks, WorkedSheet(instance, part, steps, {&departure, 1}),
                    each == &part ? at_best : Standing::kStep);
    }
  }
  for (Landmark& landmark : std::span(landmarks).subspan(own)) landmark.is_alternative = true;
  std::vector<const SheetStep*> all_steps;
  for (const SheetStep& step : problem.sheet.steps) all_steps.push_back(&step);
  add_landmarks(landmarks, WorkedSheet(instance, part, all_steps), Standing::kElsewhere);
  return landmarks;
}

std::vector<Misstep> missteps_of(const Instance& instance, const Part& part, SlipsAtOnce at_once) {
  constexpr std::size_t kMostSlipsPaired = 24;
  const std::vector<const SheetStep*> steps = steps_behind(instance.problem(), part);
  const WorkedSheet right(instance, part, steps);
  std::vector<Departure> slips = slips_behind(instance.problem(), part, steps);
  for (const Variation* slip : common_slips_among(right.consulted)) slips.push_back({&part, slip});

  std::vector<Misstep> missteps;
  const auto add = [&](std::initializer_list<Departure> made) {
    const WorkedSheet slipped(instance, part, steps, made);
    for (Misstep& misstep : Alignment(right, slipped, steps).found) {
      for (const Departure& slip : made) misstep.reasons.push_back(reason_for(*slip.variation));
      missteps.push_back(std::move(misstep));
    }
  };
  for (const Departure& slip : slips) add({slip});
  if (at_once == SlipsAtOnce::kOne) return missteps;

  const std::size_t singles = missteps.size();
  for (std::size_t i = 0; i < std::min(slips.size(), kMostSlipsPaired); ++i) {
    for (std::size_t j = 0; j < i; ++j) add({slips[j], slips[i]});
  }
  // A pair is of use only for a step that neither slip explains by itself.
  const auto adds_nothing = [&](const Misstep& pair) {
    return !pair.is_step || std::ranges::any_of(std::span(missteps).first(singles), [&](const Misstep& single) {
      return single.right == pair.right && within(single.wrong, pair.wrong, 0);
    });
  };
  const auto spare = std::ranges::remove_if(std::span(missteps).subspan(singles), adds_nothing);
  missteps.resize(missteps.size() - spare.size());
  return missteps;
}

}  // namespace scaling::marking
