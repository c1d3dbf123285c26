#pragma once

#include "core/model/model.h"

// What a model may have beside its blocks: per-layer embeddings, and several residual streams with what mixes them.
namespace scaling {

/// Parameters apart by whether a token is multiplied by them.
template <Number N>
struct SideParams {
  N matrices = 0;
  N small = 0;
};

/// How many vectors of D pass from one layer to the next.
template <Number N>
double stream_count(const BasicModel<N>& model) {
  return model.streams ? value_of(model.streams->count) : 1;
}

/// The tables of all the layers.
template <Number N>
N table_params(const LayerEmbeddings<N>& tables, const BasicModel<N>& model) {
  return model.layers * tables.vocab * tables.width;
}

/// In `layers` layers, and after the model's last if they include it. A layer's input is its row of the table and a
/// projection of the token's embedding. The layer gates it, and projects it back to D.
template <Number N>
SideParams<N> side_params(const LayerEmbeddings<N>& tables, const N& d_model, const N& layers, bool is_last) {
  return {.matrices = layers * (3 * d_model * tables.width),
          .small = layers * d_model + (is_last ? tables.width : N(0))};
}

template <Number N>
SideParams<N> side_params(const ResidualStreams<N>& streams, const N& d_model, const N& layers, bool is_last) {
  const N& n = streams.count;
  SideParams<N> each;
  SideParams<N> ends;
  if (streams.altup) {
    // A router and its two small matrices. At each end of the model, all streams but one are projected.
    each = {.matrices = n * (d_model + n + n * n), .small = 2 * d_model};
    ends = {.matrices = 2 * (n - 1) * d_model * d_model};
  } else {
    // Each of two blocks has weights to read the streams, to write them and to mix them. At the end they are summed.
    const N weights = (2 + n) * n;
    each = {.matrices = 2 * weights * n * d_model, .small = 2 * (weights + 3)};
    ends = {.matrices = n * n * d_model, .small = n + 1};
  }
  if (value_of(streams.laurel_rank) > 0) {
    each = {.matrices = each.matrices + 2 * d_model * streams.laurel_rank, .small = each.small + d_model};
  }
  if (!is_last) ends = {};
  return {.matrices = layers * each.matrices + ends.matrices, .small = layers * each.small + ends.small};
}

}  // namespace scaling
