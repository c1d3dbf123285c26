#pragma once

#include <vector>

#include "core/model/stated_stack.h"

// The fields of each part of a `stack`, listed once for reading, writing and editing. A `Fields` has:
//   size(key, value)            a whole number from 1, which must be stated
//   optional_size(key, value)   the same, or 0 where it is not stated
//   flag(key, value)            false where it is not stated
//   part(key, optional value)   an object that has fields of its own
namespace scaling {

template <class Fields>
void list_fields(Indexer<double>& indexer, Fields& fields) {
  fields.size("heads", indexer.heads);
  fields.size("head_dim", indexer.head_dim);
  fields.size("top_k", indexer.top_k);
  fields.flag("weighs_heads", indexer.weighs_heads);
  fields.flag("shared", indexer.shared);
}

template <class Fields>
void list_fields(StatedAttention& kind, Fields& fields) {
  fields.optional_size("heads", kind.heads);
  fields.optional_size("kv_heads", kind.kv_heads);
  fields.optional_size("head_dim", kind.head_dim);
  fields.optional_size("v_head_dim", kind.v_head_dim);
  fields.optional_size("window_tokens", kind.window_tokens);
  fields.flag("chunked", kind.chunked);
  fields.part("indexer", kind.indexer);
  fields.flag("output_gate", kind.output_gate);
  fields.flag("keys_as_values", kind.keys_as_values);
  fields.flag("shares_cache", kind.shares_cache);
  fields.flag("sinks", kind.sinks);
}

template <class Fields>
void list_fields(CompressedAttention<double>& kind, Fields& fields) {
  fields.size("q_lora_rank", kind.q_lora_rank);
  fields.size("o_groups", kind.o_groups);
  fields.size("o_lora_rank", kind.o_lora_rank);
  fields.size("window_tokens", kind.window_tokens);
  fields.optional_size("ratio", kind.ratio);
  fields.flag("overlaps", kind.overlaps);
  fields.part("indexer", kind.indexer);
}

template <class Fields>
void list_fields(LinearAttention<double>& kind, Fields& fields) {
  fields.size("heads", kind.heads);
  fields.size("key_heads", kind.key_heads);
  fields.size("key_dim", kind.key_dim);
  fields.size("value_dim", kind.value_dim);
  fields.size("conv_kernel", kind.conv_kernel);
  fields.flag("channel_decay", kind.channel_decay);
}

template <class Fields>
void list_fields(Mamba2<double>& kind, Fields& fields) {
  fields.size("heads", kind.heads);
  fields.size("head_dim", kind.head_dim);
  fields.size("state_size", kind.state_size);
  fields.size("groups", kind.groups);
  fields.size("conv_kernel", kind.conv_kernel);
  fields.flag("conv_bias", kind.conv_bias);
  fields.flag("projection_bias", kind.projection_bias);
}

template <class Fields>
void list_fields(StatedDenseMlp& kind, Fields& fields) {
  fields.optional_size("d_ff", kind.d_ff);
}

template <class Fields>
void list_fields(StatedExperts& /*kind*/, Fields& /*fields*/) {}

template <class Fields>
void list_fields(LayerEmbeddings<double>& tables, Fields& fields) {
  fields.size("vocab", tables.vocab);
  fields.size("width", tables.width);
}

template <class Fields>
void list_fields(ResidualStreams<double>& streams, Fields& fields) {
  fields.size("count", streams.count);
  fields.flag("altup", streams.altup);
  fields.optional_size("laurel_rank", streams.laurel_rank);
}

/// Calls `each` with the name of every kind that the list can hold, and a blank one of that kind.
template <class Each>
void for_each_kind(const std::vector<StatedMixer>& /*list*/, const Each& each) {
  each("attention", StatedAttention{});
  each("compressed_attention", CompressedAttention<double>{});
  each("linear_attention", LinearAttention<double>{});
  each("mamba2", Mamba2<double>{});
}

template <class Each>
void for_each_kind(const std::vector<StatedMlp>& /*list*/, const Each& each) {
  each("dense", StatedDenseMlp{});
  each("experts", StatedExperts{});
}

}  // namespace scaling
