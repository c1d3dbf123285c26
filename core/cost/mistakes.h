#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/working/number.h"

// The slips that readers commonly make. A cost function asks `mistaken` at the point where one could be made, so the
// grader can work any sheet again under that wrong assumption and see whether it gives the reader's number.
namespace scaling {

/// Each has a row in kMistakes.
enum class Mistake : std::uint8_t {
  kOneByte,
  kTwoBytes,
  kFourBytes,
  kBf16Rate,
  kInt8Rate,
  kMultiplyAddAsOne,
  kNoOverlap,
  kOneWayLinks,
  kTwoWayLinks,
  kWraparoundAssumed,
  kWraparoundIgnored,
  kNoLatencyFloor,
  kOneAxis,
  kAllReduceAsGather,
  kOneShard,
  kSharpIgnored,
  kOneCable,
  kOneNode,
  kEgressNotShared,
  kBitsAsBytes,
  kSparseRate,
  kOneSubpartition,
  kFmaCredit,
  kForwardOnly,
  kWithBackward,
  kKvOnce,
  kQueryHeads,
  kTwoMatrixMlp,
  kOneLayer,
  kTiedEmbeddings,
  kUntiedEmbeddings,
  kAllExperts,
  kOneChip,
  kNoMfu,
  kNoKvCache,
  kNoWeights,
  kOneSequence,
  kOneMoment,
};

struct MistakeInfo {
  Mistake mistake;
  std::string_view id;
  std::string_view message;
};

/// When several explain an answer, the reader is told of them in this order.
inline constexpr auto kMistakes = std::to_array<MistakeInfo>({
    {Mistake::kOneByte, "one-byte", "You may have counted one byte per element, or elements instead of bytes."},
    {Mistake::kTwoBytes, "two-bytes", "You may have counted two bytes per element, as in bf16."},
    {Mistake::kFourBytes, "four-bytes", "You may have counted four bytes per element, as in fp32."},
    {Mistake::kBf16Rate, "bf16-rate", "You may have used the chip's bf16 rate for arithmetic in another dtype."},
    {Mistake::kInt8Rate, "int8-rate", "You may have used the chip's 8-bit rate, though the arithmetic is not 8-bit."},
    {Mistake::kMultiplyAddAsOne, "multiply-add", "You may have counted a multiply-add as one FLOP; it is two."},
    {Mistake::kNoOverlap, "no-overlap", "You may have added two times that overlap; the longer one sets the pace."},
    {Mistake::kOneWayLinks, "one-way-links",
     "You may have used one direction of each link; a ring sends both ways at once."},
    {Mistake::kTwoWayLinks, "two-way-links", "You may have used two-way bandwidth where only one direction helps."},
    {Mistake::kWraparoundAssumed, "wraparound-assumed",
     "You may have assumed wraparound links, which this slice lacks."},
    {Mistake::kWraparoundIgnored, "wraparound-ignored",
     "You may have left out the wraparound links, which this slice has."},
    {Mistake::kNoLatencyFloor, "no-latency-floor", "You may have left out the latency of each hop."},
    {Mistake::kOneAxis, "one-axis", "You may have used one axis's links where several axes share the load."},
    {Mistake::kAllReduceAsGather, "all-reduce-as-gather",
     "You may have priced an AllReduce as one AllGather; it costs two."},
    {Mistake::kOneShard, "one-shard",
     "You may have timed one chip's shard, a single step; the whole array has to pass."},
    {Mistake::kSharpIgnored, "sharp-ignored",
     "You may have paid for two passes; when the switches do the sums, one is enough."},
    {Mistake::kOneCable, "one-cable",
     "You may have used one GPU's InfiniBand cable; all of a node's cables share the work."},
    {Mistake::kOneNode, "one-node",
     "You may have used one node's egress, though each copy of the array spans several nodes."},
    {Mistake::kEgressNotShared, "egress-not-shared",
     "You may have given every shard a node's egress; the shards on one node share it."},
    {Mistake::kBitsAsBytes, "bits-as-bytes", "You may have read gigabits as gigabytes."},
    {Mistake::kSparseRate, "sparse-rate",
     "You may have used the spec sheet's FLOP rate with sparsity, which is twice the dense one."},
    {Mistake::kOneSubpartition, "one-subpartition",
     "You may have counted one subpartition in each SM; there are four."},
    {Mistake::kFmaCredit, "fma-credit",
     "You may have counted two FLOPs a cycle, as spec sheets do; only a multiply-add earns that."},
    {Mistake::kForwardOnly, "forward-only", "You may have counted 2 FLOPs a parameter; training takes 6."},
    {Mistake::kWithBackward, "with-backward", "You may have counted 6 FLOPs a parameter; a forward pass takes 2."},
    {Mistake::kKvOnce, "kv-once", "You may have counted keys and values once; the cache holds both."},
    {Mistake::kQueryHeads, "query-heads", "You may have used the number of query heads for the KV heads."},
    {Mistake::kTwoMatrixMlp, "two-matrix-mlp", "You may have counted two MLP matrices; a gated MLP has three."},
    {Mistake::kOneLayer, "one-layer", "You may have counted one layer only."},
    {Mistake::kTiedEmbeddings, "tied-embeddings",
     "You may have counted one embedding matrix; input and output each have their own."},
    {Mistake::kUntiedEmbeddings, "untied-embeddings",
     "You may have counted two embedding matrices; input and output share one."},
    {Mistake::kAllExperts, "all-experts", "You may have counted every expert; a token uses only k of them."},
    {Mistake::kOneChip, "one-chip", "You may have mixed up one chip's share with the total over all chips."},
    {Mistake::kNoMfu, "no-mfu", "You may have used the peak FLOP rate, and left out the utilisation."},
    {Mistake::kNoKvCache, "no-kv-cache", "You may have left out the KV caches."},
    {Mistake::kNoWeights, "no-weights", "You may have left out the weights."},
    {Mistake::kOneSequence, "one-sequence", "You may have counted one sequence, not the whole batch."},
    {Mistake::kOneMoment, "one-moment", "You may have counted one of Adam's moments; it keeps two."},
});

using MistakeSet = std::uint64_t;
static_assert(kMistakes.size() <= 64);

constexpr MistakeSet only(Mistake mistake) { return MistakeSet{1} << static_cast<unsigned>(mistake); }

std::optional<Mistake> find_mistake(std::string_view id);

/// While one is alive, cost functions over Term make these mistakes, and note which others they could have made.
class Assuming {
 public:
  explicit Assuming(MistakeSet made);
  ~Assuming();
  Assuming(const Assuming&) = delete;
  Assuming& operator=(const Assuming&) = delete;

  [[nodiscard]] MistakeSet consulted() const { return consulted_; }

  static bool consult(Mistake mistake);

 private:
  Assuming* outer_;
  MistakeSet made_;
  MistakeSet consulted_ = 0;
};

/// Always false over double, so the planners pay nothing for it.
template <Number N = Term>
constexpr bool mistaken(Mistake mistake) {
  if constexpr (std::same_as<N, Term>) {
    return Assuming::consult(mistake);
  } else {
    return false;
  }
}

}  // namespace scaling
