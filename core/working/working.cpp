#include "core/working/working.h"

#include <algorithm>

#include "core/units/format.h"
#include "core/working/mathml.h"

namespace scaling {
namespace {

bool has_symbols(const Recording& recording, NodeId root) {
  std::vector<NodeId> pending = {root};
  while (!pending.empty()) {
    const Node& node = recording.node(pending.back());
    pending.pop_back();
    if (node.label != 0) return true;
    if (node.left != 0) pending.push_back(node.left);
    if (node.right != 0) pending.push_back(node.right);
  }
  return false;
}

void append_side(std::string& mathml, std::string_view lead, const Recording& recording, NodeId id, Show show) {
  mathml += kMathOpen;
  mathml += lead;
  append_expression(mathml, recording, id, show);
  mathml += kMathClose;
}

}  // namespace

std::vector<NodeId> lines_behind(const Recording& recording, std::span<const NodeId> results) {
  std::vector<char> needed(recording.nodes().size());
  for (const NodeId id : results) needed[id] = 1;
  std::vector<NodeId> lines;
  // Operands are recorded before their results, so one pass from the end reaches them all.
  for (auto id = static_cast<NodeId>(needed.size() - 1); id > 0; --id) {
    if (needed[id] == 0) continue;
    const Node& node = recording.node(id);
    needed[node.left] = needed[node.right] = 1;
    if (node.operation == Operation::kStep || node.operation == Operation::kCompare) lines.push_back(id);
  }
  std::ranges::reverse(lines);
  return lines;
}

WorkingLine working_line(const Recording& recording, NodeId line) {
  constexpr std::string_view kEquals = "<mo form='infix'>=</mo>";
  const Node& node = recording.node(line);
  constexpr std::size_t kUsualLength = 1'000;
  std::string mathml;
  mathml.reserve(kUsualLength);
  append_side(mathml, "", recording, line, Show::kSymbols);
  if (node.operation == Operation::kCompare) {
    if (has_symbols(recording, line))
      append_side(mathml, "<mtext>&#160;as&#160;</mtext>", recording, line, Show::kNumbers);
    return {"Comparing the two", mathml};
  }
  if (has_symbols(recording, node.left)) append_side(mathml, kEquals, recording, node.left, Show::kSymbols);
  if (!is_leaf(recording.node(node.left).operation)) {
    append_side(mathml, kEquals, recording, node.left, Show::kNumbers);
  }
  append_side(mathml, kEquals, recording, line, Show::kNumbers);
  return {recording.label(node).means, std::move(mathml)};
}

std::vector<WorkingLine> working(const Recording& recording, std::span<const NodeId> results) {
  std::vector<WorkingLine> lines;
  for (const NodeId id : lines_behind(recording, results)) lines.push_back(working_line(recording, id));
  return lines;
}

std::vector<UsedFigure> figures_used(const Recording& recording) {
  std::vector<UsedFigure> figures;
  for (const Node& node : recording.nodes()) {
    if (node.operation != Operation::kFigure) continue;
    const Label& label = recording.label(node);
    if (std::ranges::any_of(figures, [&](const UsedFigure& seen) { return seen.label.name == label.name; })) continue;
    figures.push_back({label, joined(print(node.result.value, node.result.dimension, kFullDigits, node.unit))});
  }
  return figures;
}

}  // namespace scaling
