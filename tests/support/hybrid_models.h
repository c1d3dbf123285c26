#pragma once

#include <string_view>

#include "core/model/model_json.h"

// Published models with the later layer kinds, typed out from their makers' figures so that the costs are tested apart
// from the importer and the catalog.
namespace scaling::hybrids {

inline constexpr std::string_view kQwen3Next = R"({"layers": 48, "d_model": 2048, "vocab": 151936,
  "heads": 16, "kv_heads": 2, "head_dim": 256,
  "moe": {"experts": 512, "experts_per_token": 10, "expert_d_ff": 512, "shared_experts": 1},
  "small_params": {"norms_per_layer": 2, "final_norm": true, "qk_norm": "per_head", "shared_expert_gate": true},
  "stack": {"mixer_pattern": [0, 0, 0, 1], "mixers": [
    {"kind": "linear_attention", "heads": 32, "key_heads": 16, "key_dim": 128, "value_dim": 128, "conv_kernel": 4},
    {"kind": "attention", "output_gate": true}]}})";

inline constexpr std::string_view kKimiLinear = R"({"layers": 27, "d_model": 2304, "d_ff": 9216, "vocab": 163840,
  "heads": 32, "mla": {"kv_lora_rank": 512, "qk_nope_head_dim": 128, "qk_rope_head_dim": 64, "v_head_dim": 128},
  "moe": {"experts": 256, "experts_per_token": 8, "expert_d_ff": 1024, "shared_experts": 1, "dense_layers": 1},
  "small_params": {"norms_per_layer": 2, "final_norm": true},
  "stack": {"mixer_pattern": [0, 0, 0, 1], "mixers": [
    {"kind": "linear_attention", "heads": 32, "key_heads": 32, "key_dim": 128, "value_dim": 128, "conv_kernel": 4,
     "channel_decay": true},
    {"kind": "attention"}]}})";

/// Its 40 Mamba-2, 8 attention and 40 expert layers, in an order of our own.
inline constexpr std::string_view kNemotron3Super = R"({"layers": 88, "d_model": 4096, "vocab": 131072,
  "heads": 32, "kv_heads": 2, "head_dim": 128, "gated_mlp": false,
  "moe": {"experts": 512, "experts_per_token": 22, "expert_d_ff": 2688, "shared_d_ff": 5376, "latent": 1024},
  "small_params": {"norms_per_layer": 1, "final_norm": true},
  "stack": {"mixer_pattern": [0, null, 0, null, 0, null, 0, 1, null, 0, null], "mixers": [
    {"kind": "mamba2", "heads": 128, "head_dim": 64, "state_size": 128, "groups": 8, "conv_kernel": 4, "conv_bias": true},
    {"kind": "attention"}],
    "mlp_pattern": [null, 0, null, 0, null, 0, null, null, 0, null, 0], "mlps": [{"kind": "experts"}]}})";

inline constexpr std::string_view kDeepSeekV32 = R"({"layers": 61, "d_model": 7168, "d_ff": 18432, "vocab": 129280,
  "heads": 128,
  "mla": {"q_lora_rank": 1536, "kv_lora_rank": 512, "qk_nope_head_dim": 128, "qk_rope_head_dim": 64, "v_head_dim": 128},
  "moe": {"experts": 256, "experts_per_token": 8, "expert_d_ff": 2048, "shared_experts": 1, "dense_layers": 3},
  "small_params": {"norms_per_layer": 2, "final_norm": true},
  "stack": {"mixer_pattern": [0], "mixers": [
    {"kind": "attention", "indexer": {"heads": 64, "head_dim": 128, "top_k": 2048, "weighs_heads": true}}]}})";

inline constexpr std::string_view kDeepSeekV4Flash = R"({"layers": 43, "d_model": 4096, "vocab": 129280,
  "heads": 64, "kv_heads": 1, "head_dim": 512,
  "moe": {"experts": 256, "experts_per_token": 6, "expert_d_ff": 2048, "shared_experts": 1},
  "small_params": {"norms_per_layer": 2, "final_norm": true},
  "stack": {"streams": {"count": 4}, "mixers": [
    {"kind": "compressed_attention", "q_lora_rank": 1024, "o_groups": 8, "o_lora_rank": 1024, "window_tokens": 128},
    {"kind": "compressed_attention", "q_lora_rank": 1024, "o_groups": 8, "o_lora_rank": 1024, "window_tokens": 128,
     "ratio": 4, "overlaps": true, "indexer": {"heads": 64, "head_dim": 128, "top_k": 512, "weighs_heads": true}},
    {"kind": "compressed_attention", "q_lora_rank": 1024, "o_groups": 8, "o_lora_rank": 1024, "window_tokens": 128,
     "ratio": 128}],
    "mixer_pattern": [0, 0, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1,
                      2, 1, 2, 1, 2, 1, 2, 1, 2, 1]}})";

inline constexpr std::string_view kMiMoV2Flash = R"({"layers": 48, "d_model": 4096, "d_ff": 16384, "vocab": 152576,
  "heads": 64, "kv_heads": 4, "head_dim": 192,
  "moe": {"experts": 256, "experts_per_token": 8, "expert_d_ff": 2048, "dense_layers": 1},
  "small_params": {"norms_per_layer": 2, "final_norm": true},
  "stack": {"mixers": [
    {"kind": "attention", "v_head_dim": 128},
    {"kind": "attention", "v_head_dim": 128, "kv_heads": 8, "window_tokens": 128, "sinks": true}],
    "mixer_pattern": [0, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1, 0, 1, 1, 1,
                      1, 1, 0, 1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1, 0]}})";

inline constexpr std::string_view kGemma4Dense = R"({"layers": 60, "d_model": 5376, "d_ff": 21504, "vocab": 262144,
  "heads": 32, "kv_heads": 16, "head_dim": 256, "tied_embeddings": true,
  "small_params": {"norms_per_layer": 4, "final_norm": true, "qk_norm": "per_head"},
  "stack": {"mixer_pattern": [0, 0, 0, 0, 0, 1], "mixers": [
    {"kind": "attention", "window_tokens": 1024},
    {"kind": "attention", "kv_heads": 4, "head_dim": 512, "keys_as_values": true}]}})";

inline constexpr std::string_view kGemma3n = R"({"layers": 35, "d_model": 2048, "d_ff": 16384, "vocab": 262400,
  "heads": 8, "kv_heads": 2, "head_dim": 256, "tied_embeddings": true,
  "small_params": {"norms_per_layer": 4, "final_norm": true, "qk_norm": "per_head"},
  "stack": {"layer_embeddings": {"vocab": 262144, "width": 256},
    "streams": {"count": 4, "altup": true, "laurel_rank": 64}, "mixers": [
    {"kind": "attention", "window_tokens": 512}, {"kind": "attention"},
    {"kind": "attention", "window_tokens": 512, "shares_cache": true}, {"kind": "attention", "shares_cache": true}],
    "mixer_pattern": [0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 2, 2, 2, 2, 3, 2, 2, 2, 2, 3, 2, 2, 2,
                      2, 3]}})";

inline NamedModel described(std::string_view object) { return read_model(JsonField::parse(object)); }
inline Model shape(std::string_view object) { return described(object).shape(); }

}  // namespace scaling::hybrids
