#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "core/model/flat_model.h"

// The `stack` of the public `model` object: what a model has that a flat list of sizes cannot say. Its kinds take the
// flat model's sizes unless they state their own, so that a reader who edits N or F changes every layer that has it.
namespace scaling {

/// The flat model's attention, grouped or latent, and how some layers differ from it. A size of 0 is the flat model's.
struct StatedAttention {
  double heads = 0;
  double kv_heads = 0;
  double head_dim = 0;
  double v_head_dim = 0;     // 0 for as long as a key
  double window_tokens = 0;  // 0 for none
  bool chunked = false;
  std::optional<Indexer<double>> indexer;
  bool output_gate = false;
  bool keys_as_values = false;
  bool shares_cache = false;
  bool sinks = false;
};

struct StatedDenseMlp {
  double d_ff = 0;  // 0 for the flat model's
};

/// The flat model's `moe`.
struct StatedExperts {};

/// Compressed attention takes its `heads` and `head_dim` from the flat model, whatever it holds here.
using StatedMixer = std::variant<StatedAttention, CompressedAttention<double>, LinearAttention<double>, Mamba2<double>>;
using StatedMlp = std::variant<StatedDenseMlp, StatedExperts>;

/// For each layer, the place of its kind in a list of kinds, or none if it lacks that block. It is repeated until there
/// are as many entries as layers.
using KindPattern = std::vector<std::optional<std::uint8_t>>;

struct StatedStack {
  std::vector<StatedMixer> mixers;
  KindPattern mixer_pattern;  // empty to leave the mixers to the flat model, and its `sliding_window`
  std::vector<StatedMlp> mlps;
  KindPattern mlp_pattern;  // empty to leave the MLPs to the flat model, and its `dense_layers`
  std::optional<LayerEmbeddings<double>> layer_embeddings;
  std::optional<ResidualStreams<double>> streams;
};

/// With the sizes that it takes from `flat`.
MixerKind<double> completed(const StatedMixer& stated, const FlatModel& flat);
MlpKind<double> completed(const StatedMlp& stated, const FlatModel& flat);

/// It has no kind that no layer uses.
Model layered(const FlatModel& flat, const StatedStack& stack);

/// The shortest pattern that, repeated, begins with `every_layer`, and is seen at least twice; or else all of it.
KindPattern shortest_repeat(const KindPattern& every_layer);

}  // namespace scaling
