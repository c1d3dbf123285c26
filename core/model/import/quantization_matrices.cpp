#include "core/model/import/quantization_matrices.h"

#include <optional>
#include <utility>
#include <variant>

namespace scaling {
namespace {

StoredBlock stored_attention(std::vector<StoredMatrix> matrices, const std::optional<Indexer<double>>& indexer,
                             double query_input, double d) {
  if (indexer && !indexer->shared) {
    matrices.push_back({"index_q", query_input, indexer->heads * indexer->head_dim});
    matrices.push_back({"index_k", d, indexer->head_dim});
    matrices.push_back({"index_weights", d, indexer->weighs_heads ? indexer->heads : 0, true});
  }
  return {"attention", TensorGroup::kMixers, std::move(matrices)};
}

StoredBlock stored_mixer(const GroupedAttention<double>& kind, double d) {
  const double value = kind.v_head_dim.value_or(kind.head_dim);
  const double kv_heads = kind.shares_cache ? 0 : kind.kv_heads;
  return stored_attention({{"q", d, kind.heads * (kind.head_dim + (kind.output_gate ? value : 0))},
                           {"k", d, kv_heads * kind.head_dim},
                           {"v", d, kind.keys_as_values ? 0 : kv_heads * value},
                           {"o", kind.heads * value, d}},
                          kind.indexer, d, d);
}

StoredBlock stored_mixer(const LatentAttention<double>& kind, double d) {
  const Latents<double>& sizes = kind.latents;
  const bool two_steps = sizes.q_lora_rank > 0;
  const double query_input = two_steps ? sizes.q_lora_rank : d;
  const double values = kind.heads * sizes.v_head_dim;
  return stored_attention(
      {{"q_down", d, sizes.q_lora_rank},
       {two_steps ? "q_up" : "q", query_input, kind.heads * (sizes.qk_nope_head_dim + sizes.qk_rope_head_dim)},
       {"kv_down", d, sizes.kv_lora_rank + sizes.qk_rope_head_dim},
       {"kv_up", sizes.kv_lora_rank, kind.heads * sizes.qk_nope_head_dim + values},
       {"output_gate", d, kind.output_gate ? values : 0},
       {"o", values, d}},
      kind.indexer, query_input, d);
}

StoredBlock stored_mixer(const CompressedAttention<double>& kind, double d) {
  const double entries = kind.ratio > 0 ? kind.head_dim + (kind.indexer ? kind.indexer->head_dim : 0) : 0;
  const double ranks = kind.o_groups * kind.o_lora_rank;
  StoredBlock block = stored_attention({{"q_down", d, kind.q_lora_rank},
                                        {"q_up", kind.q_lora_rank, kind.heads * kind.head_dim},
                                        {"kv_down", d, kind.head_dim},
                                        {"compressor", d, (kind.overlaps ? 4 : 2) * entries, true},
                                        {"o_down", kind.heads * kind.head_dim / kind.o_groups, ranks},
                                        {"o_up", ranks, d}},
                                       kind.indexer, kind.q_lora_rank, d);
  // Its indexer's keys come from the compressor.
  std::erase_if(block.matrices, [](const StoredMatrix& matrix) { return matrix.name == "index_k"; });
  return block;
}

StoredBlock stored_mixer(const LinearAttention<double>& kind, double d) {
  const double keys = kind.key_heads * kind.key_dim;
  const double values = kind.heads * kind.value_dim;
  if (!kind.channel_decay) {
    return {"linear_attention",
            TensorGroup::kMixers,
            {{"delta_qkv", d, 2 * keys + values},
             {"delta_gate", d, values},
             {"delta_write_rate", d, kind.heads},
             {"delta_decay", d, kind.heads},
             {"out", values, d}}};
  }
  return {"attention",
          TensorGroup::kMixers,
          {{"q", d, keys},
           {"k", d, keys},
           {"v", d, values},
           {"decay_down", d, kind.key_dim},
           {"decay_up", kind.key_dim, kind.heads * kind.key_dim},
           {"gate_down", d, kind.value_dim},
           {"gate_up", kind.value_dim, values},
           {"write_rate", d, kind.heads},
           {"o", values, d}}};
}

StoredBlock stored_mixer(const Mamba2<double>& kind, double d) {
  const double inner = kind.heads * kind.head_dim;
  return {"mamba",
          TensorGroup::kMixers,
          {{"in", d, 2 * (inner + kind.groups * kind.state_size) + kind.heads}, {"out", inner, d}}};
}

std::vector<StoredMatrix> stored_mlp(double d, double d_ff, bool gated) {
  return {{"gate", d, gated ? d_ff : 0}, {"up", d, d_ff}, {"down", d_ff, d}};
}

void add_stored_mlps(const MlpKind<double>& mlp, double d, std::vector<StoredBlock>& blocks) {
  if (const auto* dense = std::get_if<DenseMlp<double>>(&mlp)) {
    blocks.push_back({"mlp", TensorGroup::kMlps, stored_mlp(d, dense->d_ff, dense->gated)});
    return;
  }
  const auto& kind = std::get<ExpertMlp<double>>(mlp);
  blocks.push_back({"experts", TensorGroup::kExperts,
                    stored_mlp(kind.latent > 0 ? kind.latent : d, kind.expert_d_ff, kind.gated), kind.routing.experts});
  blocks.push_back({"shared_experts", TensorGroup::kMlps, stored_mlp(d, kind.shared_d_ff, kind.gated)});
  blocks.push_back(
      {"mlp", TensorGroup::kMlps, {{"latent_down", d, kind.latent, true}, {"latent_up", kind.latent, d, true}}});
}

}  // namespace

std::vector<StoredBlock> stored_blocks(const Model& model, const Layer& layer) {
  std::vector<StoredBlock> blocks;
  if (layer.mixer) {
    blocks.push_back(
        visit_kind(model.mixers.at(*layer.mixer), [&](const auto& kind) { return stored_mixer(kind, model.d_model); }));
  }
  if (layer.mlp) add_stored_mlps(model.mlps.at(*layer.mlp), model.d_model, blocks);
  for (StoredBlock& block : blocks) {
    std::erase_if(block.matrices, [](const StoredMatrix& matrix) { return matrix.inputs * matrix.outputs == 0; });
  }
  return blocks;
}

}  // namespace scaling
