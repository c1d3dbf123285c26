#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/base/named.h"
#include "core/estimate/serving/weights.h"
#include "core/units/dtype.h"
#include "core/working/number.h"

namespace scaling {

/// How tensor parallelism splits the weights (Part 7, "Distributing Inference Over Multiple Accelerators").
enum class WeightSharding : std::uint8_t {
  kOneD,      // along F and the heads, as in Megatron
  kTwoD,      // along D as well: "2D weight-stationary", for a dense model on a TPU slice
  kGathered,  // the tokens stay put and each layer's weights are gathered, as in FSDP
};

/// What becomes of the KV cache when there are more tensor-parallel chips than its heads can fill.
enum class KvSharding : std::uint8_t {
  kHeads,  // a head is copied to several chips
  kBatch,  // those chips split the batch or the sequence, for two AllToAlls a layer
};

inline constexpr auto kWeightShardingNames = std::to_array<Named<WeightSharding>>(
    {{WeightSharding::kOneD, "1d"}, {WeightSharding::kTwoD, "2d"}, {WeightSharding::kGathered, "gathered"}});
inline constexpr auto kKvShardingNames =
    std::to_array<Named<KvSharding>>({{KvSharding::kHeads, "heads"}, {KvSharding::kBatch, "batch"}});

struct ServingDtypes {
  Dtype weights = Dtype::kBf16;
  Dtype kv = Dtype::kBf16;
  Dtype matmul = Dtype::kBf16;
  WeightStorage storage = {};

  [[nodiscard]] ServedWeights served() const { return {weights, storage}; }
  /// The `weight_dtype` that asks for these weights.
  [[nodiscard]] std::string_view weights_name() const { return storage.name.empty() ? name_of(weights) : storage.name; }
  friend bool operator==(const ServingDtypes&, const ServingDtypes&) = default;
};

/// Attention and dense layers are split `tp` ways, and each such group of chips has sequences of its own. The experts
/// are dealt out `ep` ways among the chips of a replica.
struct ServingLayout {
  double chips = 1;
  double tp = 1;
  double ep = 1;
  std::optional<WeightSharding> sharding;  // none: whichever is fastest
  KvSharding kv_sharding = KvSharding::kHeads;
  ServingDtypes dtypes;

  /// The chips that hold one whole copy of the model. With fewer than tp × ep, the two degrees share the same chips.
  [[nodiscard]] double replica_chips() const { return min(chips, tp * ep); }
  [[nodiscard]] double attention_groups() const { return chips / tp; }
};

}  // namespace scaling
