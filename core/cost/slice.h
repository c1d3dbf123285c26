#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>

#include "core/hardware/chip.h"

// TPU slices and their ICI links: the book's chapter 2, "TPU Networking". Defined for double and for Term.
namespace scaling {

inline constexpr std::size_t kMaxAxes = 3;

template <Number N>
struct Axis {
  N length = 1;
  bool wraps = false;
};

/// Whether a gather is charged only for the (n - 1) / n of the array that a chip lacks. The book usually drops that
/// factor on a TPU ring, and keeps it everywhere else.
enum class RingFactor : std::uint8_t { kUsual, kKept, kDropped };

/// A grid of TPUs, or the part of one that a collective runs over. Axes that it does not have are of length 1.
template <Number N>
struct Slice {
  Chip chip;
  std::array<Axis<N>, kMaxAxes> axes{};
  RingFactor ring_factor = RingFactor::kUsual;

  /// The slice seen along some of its axes, which wrap as they did. Bit i of `mask` keeps axis i.
  [[nodiscard]] Slice along(unsigned mask) const {
    Slice part = *this;
    for (std::size_t i = 0; i < kMaxAxes; ++i) {
      if ((mask >> i & 1U) == 0) part.axes[i] = {};
    }
    return part;
  }

  [[nodiscard]] Slice with_wraparound(bool wraps) const {
    Slice changed = *this;
    for (Axis<N>& axis : changed.axes) axis.wraps = wraps && value_of(axis.length) > 1;
    return changed;
  }
};

/// Axes wrap as the chip's generation has it. A shape that nobody rents is allowed, since a reader may want to cost
/// one; a GPU, a fractional or absurd length and a third axis on a two-axis chip are refused.
template <Number N>
Slice<N> make_slice(const Chip& chip, std::span<const N> lengths);

template <Number N>
Slice<N> make_slice(const Chip& chip, std::initializer_list<N> lengths) {
  return make_slice<N>(chip, std::span<const N>(lengths.begin(), lengths.size()));
}

/// The slice along the axes that have these lengths, or all of it when there are none. Axes of one length wrap alike,
/// so a length is enough to name one.
template <Number N>
Slice<N> along_lengths(const Slice<N>& slice, std::span<const N> lengths);

/// "4x4x8".
template <Number N>
std::string shape_text(const Slice<N>& slice);

template <Number N>
N chips_in(const Slice<N>& slice);

/// Whether the axis is costed as a ring. Only a reader's slip makes this differ from `axis.wraps`.
template <Number N>
bool is_ring(const Axis<N>& axis);

/// The links of a corner chip: two on an axis that wraps, one on any other.
template <Number N>
N ici_links(const Slice<N>& slice);

/// What a corner chip can send over all its links at once. It sets the pace of a gather.
template <Number N>
N ici_bandwidth(const Slice<N>& slice);

/// The hops between the two chips that are furthest apart.
template <Number N>
N longest_path(const Slice<N>& slice);

/// The fewest hops from chip (0, 0, 0) to the chip at `position`. Refuses a position outside the slice.
template <Number N>
N hops_to(const Slice<N>& slice, std::span<const N> position);

}  // namespace scaling
