#include "core/cost/slice.h"

#include <algorithm>
#include <cmath>

#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/cost/mistakes.h"
#include "core/units/format.h"

namespace scaling {
namespace {

template <Number N>
bool is_used(const Axis<N>& axis) {
  return value_of(axis.length) > 1;
}

template <Number N>
double whole_length(const Axis<N>& axis) {
  return std::rint(value_of(axis.length));
}

// Optical switches close the rings of v4, v5p and 7x, and only whole cubes are wired to them. The other generations
// wrap where an axis spans the pod.
template <Number N>
void add_wraparound(Slice<N>& slice) {
  const Chip& chip = slice.chip;
  const bool whole_cubes = chip.has(Figure::kWrapCube) && std::ranges::all_of(slice.axes, [&](const Axis<N>& axis) {
                             return std::fmod(whole_length(axis), chip.get(Figure::kWrapCube)) == 0;
                           });
  for (Axis<N>& axis : slice.axes) {
    const bool spans_pod = chip.has(Figure::kWrapLength) && whole_length(axis) == chip.get(Figure::kWrapLength);
    axis.wraps = is_used(axis) && (whole_cubes || spans_pod);
  }
}

}  // namespace

template <Number N>
Slice<N> make_slice(const Chip& chip, std::span<const N> lengths) {
  if (!chip.on_torus()) {
    refuse(ErrorCode::kImpossible, concat({"The ", chip.name, " is a GPU: it comes in nodes, not in slices."}));
  }
  require(!lengths.empty() && lengths.size() <= kMaxAxes, "A slice has one, two or three axes.");
  Slice<N> slice{.chip = chip};
  double chips = 1;
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    const double length = value_of(lengths[i]);
    require(length >= 1 && floor(length) == ceil(length), "Each axis of a slice is a whole number of chips, from 1.");
    slice.axes[i].length = lengths[i];
    chips *= length;
  }
  if (chips > limits::kChips) refuse(ErrorCode::kLimit, "The slice is past the limit of 16,777,216 chips.");
  if (chip.get(Figure::kPodZ) == 1 && std::ranges::all_of(slice.axes, is_used<N>)) {
    refuse(ErrorCode::kImpossible, concat({"A ", chip.name, " slice has two axes, not three."}));
  }
  add_wraparound(slice);
  return slice;
}

template <Number N>
Slice<N> along_lengths(const Slice<N>& slice, std::span<const N> lengths) {
  if (lengths.empty()) return slice;
  Slice<N> part = slice.along(0);
  for (const N& length : lengths) {
    const double wanted = std::rint(value_of(length));
    if (wanted == 1) continue;
    std::size_t i = 0;
    while (i < kMaxAxes && (is_used(part.axes[i]) || whole_length(slice.axes[i]) != wanted)) ++i;
    if (i == kMaxAxes) {
      refuse(ErrorCode::kImpossible, concat({"A ", shape_text(slice), " slice has no axis of ", format_plain(wanted),
                                             " to spare. Name each axis once, by its length."}));
    }
    part.axes[i] = {length, slice.axes[i].wraps};
  }
  return part;
}

template <Number N>
std::string shape_text(const Slice<N>& slice) {
  std::string text;
  for (const Axis<N>& axis : slice.axes) {
    if (is_used(axis)) text += concat({text.empty() ? "" : "x", format_plain(whole_length(axis))});
  }
  return text.empty() ? "1" : text;
}

template <Number N>
N chips_in(const Slice<N>& slice) {
  return slice.axes[0].length * slice.axes[1].length * slice.axes[2].length;
}

template <Number N>
bool is_ring(const Axis<N>& axis) {
  if (!is_used(axis)) return false;
  return axis.wraps ? !mistaken<N>(Mistake::kWraparoundIgnored) : mistaken<N>(Mistake::kWraparoundAssumed);
}

template <Number N>
N ici_links(const Slice<N>& slice) {
  double links = 0;
  for (const Axis<N>& axis : slice.axes) {
    if (!is_used(axis) || (links > 0 && mistaken<N>(Mistake::kOneAxis))) continue;
    const bool both_ways = is_ring(axis) ? !mistaken<N>(Mistake::kOneWayLinks) : mistaken<N>(Mistake::kTwoWayLinks);
    links += both_ways ? 2 : 1;
  }
  return links;
}

template <Number N>
N ici_bandwidth(const Slice<N>& slice) {
  const N links = ici_links(slice);
  const N link = slice.chip.template get<N>(Figure::kIciBandwidth);
  if (value_of(links) == 1) return link;
  return named("W_ici", "Bandwidth: two links on each axis that wraps, one on each that does not", links * link);
}

template <Number N>
N longest_path(const Slice<N>& slice) {
  N hops = 0;
  for (const Axis<N>& axis : slice.axes) {
    if (is_used(axis)) hops = hops + (is_ring(axis) ? axis.length / N(2) : axis.length - N(1));
  }
  return hops;
}

template <Number N>
N hops_to(const Slice<N>& slice, std::span<const N> position) {
  require(position.size() <= kMaxAxes, "A chip's position has at most three coordinates.");
  N hops = 0;
  for (std::size_t i = 0; i < position.size(); ++i) {
    const Axis<N>& axis = slice.axes[i];
    const N& offset = position[i];
    require(offset >= N(0) && offset < axis.length && floor(value_of(offset)) == ceil(value_of(offset)),
            "A chip's coordinates are whole numbers, from 0 to one less than the length of the axis.");
    if (value_of(hops) > 0 && mistaken<N>(Mistake::kOneAxis)) break;
    hops = hops + (is_ring(axis) ? min(offset, axis.length - offset) : offset);
  }
  return hops;
}

template Slice<double> make_slice(const Chip&, std::span<const double>);
template Slice<double> along_lengths(const Slice<double>&, std::span<const double>);
template std::string shape_text(const Slice<double>&);
template double chips_in(const Slice<double>&);
template bool is_ring(const Axis<double>&);
template double ici_links(const Slice<double>&);
template double ici_bandwidth(const Slice<double>&);
template double longest_path(const Slice<double>&);
template double hops_to(const Slice<double>&, std::span<const double>);

template Slice<Term> make_slice(const Chip&, std::span<const Term>);
template Slice<Term> along_lengths(const Slice<Term>&, std::span<const Term>);
template std::string shape_text(const Slice<Term>&);
template Term chips_in(const Slice<Term>&);
template bool is_ring(const Axis<Term>&);
template Term ici_links(const Slice<Term>&);
template Term ici_bandwidth(const Slice<Term>&);
template Term longest_path(const Slice<Term>&);
template Term hops_to(const Slice<Term>&, std::span<const Term>);

}  // namespace scaling
