#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/json_field.h"
#include "core/units/dtype.h"

// Which of a checkpoint's tensors are narrow. See docs/quantization.md.
namespace scaling {

/// Of a weight that is not narrow. Routers, norms and biases never are.
inline constexpr double kWideBits = 16;
inline constexpr double kBitsInAByte = 8;

struct WeightFormat {
  std::string_view name;
  Dtype dtype = Dtype::kBf16;  // the narrowest that holds its numbers
  double width = kWideBits;    // bits, without scales
  double block = 0;            // weights that share an 8-bit scale, where the format itself fixes that

  [[nodiscard]] constexpr double usual_bits() const { return block > 0 ? width + kBitsInAByte / block : width; }
  friend bool operator==(const WeightFormat&, const WeightFormat&) = default;
};

/// The blocks are those of the OCP Microscaling Formats specification 1.0, and of NVIDIA's NVFP4.
inline constexpr auto kWeightFormats = std::to_array<WeightFormat>({
    {"fp8", Dtype::kFp8, 8},
    {"mxfp8", Dtype::kFp8, 8, 32},
    {"int8", Dtype::kInt8, 8},
    {"int6", Dtype::kInt8, 6},
    {"int5", Dtype::kInt8, 5},
    {"fp4", Dtype::kFp4, 4},
    {"mxfp4", Dtype::kFp4, 4, 32},
    {"nvfp4", Dtype::kFp4, 4, 16},
    {"nf4", Dtype::kInt4, 4},
    {"int4", Dtype::kInt4, 4},
    {"int3", Dtype::kInt4, 3},
    {"int2", Dtype::kInt4, 2},
});

/// A row of kWeightFormats, or null.
const WeightFormat* find_weight_format(std::string_view name);

enum class TensorGroup : std::uint8_t {
  kExperts,  // routed
  kMlps,     // dense MLPs and shared experts
  kMixers,
  kUnembedding,
  kEmbedding,  // which is the unembedding too, where they are tied
};

/// In the order of how much of a model they usually are.
inline constexpr std::array kTensorGroups = {TensorGroup::kExperts, TensorGroup::kMlps, TensorGroup::kMixers,
                                             TensorGroup::kUnembedding, TensorGroup::kEmbedding};

template <class T>
struct ByTensorGroup {
  std::array<T, kTensorGroups.size()> each = {};

  T& operator[](TensorGroup group) { return each.at(static_cast<std::size_t>(group)); }
  const T& operator[](TensorGroup group) const { return each.at(static_cast<std::size_t>(group)); }
  friend bool operator==(const ByTensorGroup&, const ByTensorGroup&) = default;
};

struct GroupStorage {
  const WeightFormat* format = nullptr;  // null when the whole group is wide
  double bits = kWideBits;               // for each narrow weight, with its share of the scales and zero points
  double wide_share = 0;                 // of the group's weights

  [[nodiscard]] double mean_bytes() const { return (wide_share * kWideBits + (1 - wide_share) * bits) / kBitsInAByte; }
  friend bool operator==(const GroupStorage&, const GroupStorage&) = default;
};

struct Quantization {
  ByTensorGroup<GroupStorage> groups;
  std::optional<Dtype> activations;  // none where the weights are widened to be multiplied

  /// That of the first group that is narrow, by which a checkpoint is known. Null when none is.
  [[nodiscard]] const WeightFormat* main_format() const;
  [[nodiscard]] bool empty() const { return main_format() == nullptr; }
  friend bool operator==(const Quantization&, const Quantization&) = default;
};

/// The `quantization` of the public `model` object.
Quantization read_quantization(const JsonField& spec);
Json to_json(const Quantization& quantization);

/// "the routed experts in mxfp4 (4.25 bits a weight, with scales), and the rest in 16 bits"
std::string what_is_narrow(const Quantization& quantization);

}  // namespace scaling
