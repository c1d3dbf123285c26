#include "core/exercise/marking/arithmetic.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/exercise/marking/figures.h"
#include "core/working/number.h"

namespace scaling::marking {
namespace {

bool is_literal(const Node& node, double value) {
  return node.operation == Operation::kLiteral && node.result.value == value;
}

/// 10^9, 2^30 and 1.2 × 10^12 are each one figure.
bool spells_one_figure(const Recording& recording, const Node& node) {
  const Node& left = recording.node(node.left);
  const Node& right = recording.node(node.right);
  if (node.operation == Operation::kMultiply) {
    return left.operation == Operation::kLiteral && right.operation == Operation::kPower &&
           is_literal(recording.node(right.left), 10) && spells_one_figure(recording, right);
  }
  const Node& exponent = right.operation == Operation::kNegate ? recording.node(right.left) : right;
  return node.operation == Operation::kPower && (is_literal(left, 10) || is_literal(left, 2)) &&
         exponent.operation == Operation::kLiteral;
}

/// The node that this one merely names, or gives a base unit to.
std::optional<NodeId> stands_for(const Recording& recording, const Node& node) {
  const bool gives_unit = node.operation == Operation::kMultiply && is_literal(recording.node(node.right), 1);
  return gives_unit || node.operation == Operation::kStep ? std::optional(node.left) : std::nullopt;
}

bool has_operands(const Recording& recording, const Node& node) {
  return node.operation == Operation::kStep || (!is_leaf(node.operation) && !spells_one_figure(recording, node));
}

/// In the order in which they were worked out, which puts operands first.
std::set<NodeId> nodes_behind(const Recording& recording, NodeId result) {
  std::set<NodeId> found;
  for (std::vector<NodeId> waiting = {result}; !waiting.empty();) {
    const NodeId id = waiting.back();
    waiting.pop_back();
    const Node& node = recording.node(id);
    if (!found.insert(id).second || !has_operands(recording, node)) continue;
    waiting.push_back(node.left);
    if (!is_unary(node.operation) && !stands_for(recording, node)) waiting.push_back(node.right);
  }
  return found;
}

double operate(const Piece& piece, double left, double right) {
  switch (piece.operation) {
    case Operation::kAdd:
      return left + right;
    case Operation::kSubtract:
      return left - right;
    case Operation::kMultiply:
      return left * right;
    case Operation::kDivide:
      return left / right;
    case Operation::kPower:
      return pow(left, right);
    case Operation::kMax:
      return max(left, right);
    case Operation::kMin:
      return min(left, right);
    case Operation::kNegate:
      return -left;
    case Operation::kSqrt:
      return sqrt(left);
    case Operation::kLog2:
      return log2(left);
    case Operation::kCeil:
      return ceil(left);
    case Operation::kFloor:
      return floor(left);
    default:
      return piece.value;
  }
}

}  // namespace

Arithmetic arithmetic_of(Recording& recording, const Term& result, const LinesByNode& lines) {
  Arithmetic pieces;
  std::map<NodeId, std::size_t> places;
  for (const NodeId id : nodes_behind(recording, recording.id_of(result))) {
    const Node& node = recording.node(id);
    if (const std::optional<NodeId> other = stands_for(recording, node)) {
      places[id] = places[*other];
      pieces[places[id]].dimension = node.result.dimension;
      continue;
    }
    Piece piece{.value = node.result.value, .dimension = node.result.dimension};
    if (has_operands(recording, node)) {
      piece.operation = node.operation;
      piece.left = places[node.left];
      piece.right = is_unary(node.operation) ? piece.left : places[node.right];
    } else if (is_named(node.operation)) {
      piece.operation = Operation::kSymbol;
      if (const auto line = lines.find(id); line != lines.end()) piece.line = line->second;
    }
    places[id] = pieces.size();
    pieces.push_back(piece);
  }
  return pieces;
}

std::vector<double> replay(const Arithmetic& arithmetic, std::span<const double> results,
                           const Replacement& replacement) {
  std::vector<double> values(arithmetic.size());
  for (std::size_t i = 0; i < arithmetic.size(); ++i) {
    const Piece& piece = arithmetic[i];
    if (std::ranges::binary_search(replacement.pieces, i)) {
      values[i] = replacement.value;
    } else {
      values[i] = piece.line ? results[*piece.line] : operate(piece, values[piece.left], values[piece.right]);
    }
  }
  return values;
}

std::vector<std::size_t> lines_used(const Arithmetic& arithmetic) {
  std::vector<std::size_t> lines;
  for (const Piece& piece : arithmetic) {
    if (piece.line) lines.push_back(*piece.line);
  }
  return lines;
}

std::vector<std::size_t> lines_that_count(const Arithmetic& arithmetic, std::span<const std::size_t> sound) {
  std::vector<std::size_t> lines;
  std::vector<char> counts(arithmetic.size());
  for (std::size_t i = arithmetic.size(); i-- > 0;) {
    const Piece& piece = arithmetic[i];
    if (counts[i] == 0 && i + 1 < arithmetic.size()) continue;
    if (piece.line) lines.push_back(*piece.line);
    if (is_leaf(piece.operation)) continue;

    for (const std::size_t operand : {piece.left, piece.right}) {
      const bool wins = arithmetic[operand].value == piece.value;
      if (!is_choice(piece) || wins || std::ranges::count(sound, operand) > 0) counts[operand] = 1;
    }
  }
  return lines;
}

bool only_combines(const Arithmetic& arithmetic) {
  return std::ranges::all_of(arithmetic, [](const Piece& piece) { return piece.line || !is_leaf(piece.operation); });
}

bool has_change_of_unit(const Arithmetic& arithmetic) {
  return arithmetic.size() > 1 && std::ranges::any_of(arithmetic, [](const Piece& piece) {
           return piece.operation == Operation::kLiteral && piece.dimension == kCount && changes_unit(piece.value);
         });
}

}  // namespace scaling::marking
