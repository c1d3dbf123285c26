#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

#include "core/base/input_error.h"
#include "core/base/named.h"
#include "core/cost/mistakes.h"
#include "core/hardware/chip.h"
#include "core/units/dtype.h"

// The book's chapter 1, "All About Rooflines".
namespace scaling {

template <Number N>
N element_bytes(Dtype dtype) {
  double bytes = bytes_of(dtype);
  if (bytes != 1 && mistaken<N>(Mistake::kOneByte)) bytes = 1;
  if (bytes != 2 && mistaken<N>(Mistake::kTwoBytes)) bytes = 2;
  if (bytes != 4 && mistaken<N>(Mistake::kFourBytes)) bytes = 4;
  return quantity<N>(bytes, kBytes);
}

/// fp16 runs at the bf16 rate.
constexpr Figure rate_figure(Dtype dtype) {
  switch (dtype) {
    case Dtype::kFp32:
      return Figure::kFp32Flops;
    case Dtype::kBf16:
    case Dtype::kFp16:
      return Figure::kBf16Flops;
    case Dtype::kFp8:
      return Figure::kFp8Flops;
    case Dtype::kInt8:
      return Figure::kInt8Flops;
    case Dtype::kInt4:
      return Figure::kInt4Flops;
    case Dtype::kFp4:
      return Figure::kFp4Flops;
  }
  std::unreachable();
}

template <Number N>
N flop_rate(const Chip& chip, Dtype dtype) {
  if (bytes_of(dtype) != 2 && mistaken<N>(Mistake::kBf16Rate)) dtype = Dtype::kBf16;
  if (bytes_of(dtype) != 1 && mistaken<N>(Mistake::kInt8Rate)) dtype = Dtype::kInt8;
  const N rate = chip.get<N>(rate_figure(dtype));
  return !chip.is_tpu && mistaken<N>(Mistake::kSparseRate) ? N(2) * rate : rate;
}

/// For comparing dtypes: 0 where the chip has no such rate.
inline double rate_or_zero(const Chip& chip, Dtype dtype) {
  return chip.has(rate_figure(dtype)) ? chip.get(rate_figure(dtype)) : 0;
}

/// Whether narrow operands are multiplied as they are. They are widened to bf16 where that is faster, or the only way.
inline bool multiplies_in(const Chip& chip, Dtype dtype) {
  const Figure rate = rate_figure(dtype);
  return chip.has(rate) && (bytes_of(dtype) >= 2 || chip.get(rate) >= chip.get(Figure::kBf16Flops));
}

/// Operands of different dtypes are multiplied in the wider one.
constexpr Dtype compute_dtype(Dtype a, Dtype b) { return bytes_of(a) >= bytes_of(b) ? a : b; }

template <Number N>
N multiply_add_flops() {
  return quantity<N>(mistaken<N>(Mistake::kMultiplyAddAsOne) ? 1 : 2, kFlops);
}

/// One chip's share of something that all the chips split evenly.
template <Number N>
N per_chip(const N& total, const N& chips) {
  return mistaken<N>(Mistake::kOneChip) ? total : total / chips;
}

/// The total over all chips of something that each has.
template <Number N>
N over_chips(const N& each, const N& chips) {
  return mistaken<N>(Mistake::kOneChip) ? each : chips * each;
}

/// The time for two things that run at once.
template <Number N>
N overlapped(const N& a, const N& b) {
  return mistaken<N>(Mistake::kNoOverlap) ? a + b : max(a, b);
}

/// Where a chip's operands come from.
enum class Level : std::uint8_t { kHbm, kVmem, kPcie, kIci, kDcn };

inline constexpr auto kLevelNames = std::to_array<Named<Level>>({
    {Level::kHbm, "hbm"},
    {Level::kVmem, "vmem"},
    {Level::kPcie, "pcie"},
    {Level::kIci, "ici"},
    {Level::kDcn, "dcn"},
});

constexpr std::string_view name_of(Level level) { return name_in(kLevelNames, level); }

/// Refuses a name that is not in kLevelNames.
Level level_named(std::string_view name);

/// Both directions of one ICI axis, which a ring can use.
template <Number N>
N ring_bandwidth(const Chip& chip) {
  const N link = chip.get<N>(Figure::kIciBandwidth);
  return mistaken<N>(Mistake::kOneWayLinks) ? link : named("W_ici", "Two-way bandwidth of one axis", N(2) * link);
}

/// The axes that share a load, for a reader who remembers that there is more than one.
template <Number N>
N axes_counted(const N& axes) {
  return value_of(axes) > 1 && mistaken<N>(Mistake::kOneAxis) ? N(1) : axes;
}

/// What one GPU can send to the others of a group of `members` in its node. In a mesh, it has one link to each.
template <Number N>
N egress_among(const Chip& chip, const N& members) {
  const N link = chip.get<N>(chip.link_figure());
  if (chip.fabric != Fabric::kMesh) return link;
  const double peers = max(min(value_of(members), chip.get(Figure::kGpusPerNode)) - 1, 1.0);
  return symbol("n_peers", N(peers)) * link;
}

/// The same for a group that fills the node.
template <Number N>
N egress_in_node(const Chip& chip) {
  return egress_among(chip, N(chip.has(Figure::kGpusPerNode) ? chip.get(Figure::kGpusPerNode) : 1));
}

/// On a GPU, ICI stands for the links in a node, and DCN for the GPU's share of its node's network.
template <Number N>
N bandwidth(const Chip& chip, Level level) {
  switch (level) {
    case Level::kVmem:
      return named("W_vmem", "VMEM bandwidth", chip.get<N>(Figure::kVmemSpeedup) * chip.get<N>(Figure::kHbmBandwidth));
    case Level::kPcie:
      return chip.get<N>(Figure::kPcieBandwidth);
    case Level::kIci:
      return chip.on_torus() ? ring_bandwidth<N>(chip) : egress_in_node<N>(chip);
    case Level::kDcn:
      return chip.on_torus() ? chip.get<N>(Figure::kDcnBandwidth)
                             : chip.get<N>(Figure::kNodeBandwidth) / chip.get<N>(Figure::kGpusPerNode);
    default:
      return chip.get<N>(Figure::kHbmBandwidth);
  }
}

/// The FLOP rate that work of this intensity can reach.
template <Number N>
N attainable_rate(const N& intensity, const N& rate, const N& bandwidth) {
  return min(rate, bandwidth * intensity);
}

/// in[B, D] times weights[D, F] gives out[B, F].
template <Number N>
struct Matmul {
  N batch, depth, width;
  Dtype input = Dtype::kBf16, weights = Dtype::kBf16, output = Dtype::kBf16;

  [[nodiscard]] Dtype compute() const { return compute_dtype(input, weights); }
  [[nodiscard]] N flops() const { return multiply_add_flops<N>() * batch * depth * width; }
  [[nodiscard]] N weight_bytes() const { return element_bytes<N>(weights) * depth * width; }
  [[nodiscard]] N bytes_read() const { return element_bytes<N>(input) * batch * depth + weight_bytes(); }
  [[nodiscard]] N bytes_written() const { return element_bytes<N>(output) * batch * width; }
  [[nodiscard]] N bytes() const { return bytes_read() + bytes_written(); }
};

/// The batch above which a matmul is compute-bound, in the limit where only the weights' bytes count.
template <Number N>
N critical_batch(const N& rate, const N& bandwidth, Dtype weights) {
  return element_bytes<N>(weights) * rate / (multiply_add_flops<N>() * bandwidth);
}

/// The same with every byte counted. Refuses a matmul so narrow that no batch makes it compute-bound.
template <Number N>
N exact_critical_batch(Matmul<N> matmul, const N& rate, const N& bandwidth) {
  matmul.batch = 1;
  const N row_bytes = element_bytes<N>(matmul.input) * matmul.depth + matmul.bytes_written();
  const N gain = named("T_gain", "What each row adds to the arithmetic, less what it adds to the traffic",
                       matmul.flops() / rate - row_bytes / bandwidth);
  require(value_of(gain) > 0,
          "No batch makes this matmul compute-bound: each row takes longer to move than to multiply.");
  return named("T_weights", "Time to load the weights", matmul.weight_bytes() / bandwidth) / gain;
}

}  // namespace scaling
