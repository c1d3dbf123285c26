#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "core/cost/layers/compressed_attention.h"
#include "core/cost/layers/dense_mlp.h"
#include "core/cost/layers/expert_mlp.h"
#include "core/cost/layers/grouped_attention.h"
#include "core/cost/layers/latent_attention.h"
#include "core/cost/layers/linear_attention.h"
#include "core/cost/layers/mamba2.h"
#include "core/cost/layers/side_paths.h"

// Layers, counted by kind. A total is a sum of count × kind, so a dense model's working reads L · 3DF.
namespace scaling {

/// A run of consecutive layers, and the vocabulary matrices that come with it: a whole model or a pipeline stage.
template <Number N>
struct Stack {
  using Counts = std::array<N, kMostKinds>;

  N layers = 0;
  Counts mixers{};  // how many there are of each of the model's kinds
  Counts mlps{};
  bool embedding = false;
  bool unembedding = false;
};

/// `count` layers like this one, with no vocabulary.
template <Number N>
Stack<N> stack_of(const Layer& layer, const N& count) {
  Stack<N> stack{.layers = count};
  if (layer.mixer) stack.mixers.at(*layer.mixer) = count;
  if (layer.mlp) stack.mlps.at(*layer.mlp) = count;
  return stack;
}

/// Layers [first, first + count). The first stage holds the embedding and the last the unembedding.
template <Number N>
Stack<double> stage_stack(const BasicModel<N>& model, double first, double count) {
  Stack<double> stack{.layers = count, .embedding = first == 0, .unembedding = first + count == value_of(model.layers)};
  for (auto index = static_cast<std::size_t>(first); index < static_cast<std::size_t>(first + count); ++index) {
    const Layer& layer = model.layer(index);
    if (layer.mixer) ++stack.mixers.at(*layer.mixer);
    if (layer.mlp) ++stack.mlps.at(*layer.mlp);
  }
  return stack;
}

namespace detail {

template <Number N, class Kind>
Stack<N>::Counts counts_with_symbols(const BasicModel<N>& model, const std::vector<Kind>& kinds,
                                     const Stack<double>::Counts& counts) {
  typename Stack<N>::Counts shown{};
  std::array<std::string_view, kMostKinds> names{};
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    const std::string_view name = visit_kind(kinds[i], [&](const auto& kind) { return count_symbol(kind, model); });
    const auto earlier = static_cast<int>(std::ranges::count(names, name));
    names.at(i) = name;
    shown.at(i) =
        counts.at(i) == value_of(model.layers) ? model.layers : symbol(numbered_symbol(name, earlier), N(counts.at(i)));
  }
  return shown;
}

template <Number N, class Kind, class Each>
auto sum_over(const std::vector<Kind>& kinds, const typename Stack<N>::Counts& counts, const Each& each) {
  decltype(visit_kind(kinds.front(), each)) sum{};
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    if (value_of(counts[i]) == 0) continue;
    const auto one = visit_kind(kinds[i], each);
    // A term of zero would only clutter the working.
    if constexpr (Number<decltype(sum)>) {
      if (value_of(one) == 0) continue;
    }
    sum = sum + counts[i] * one;
  }
  return sum;
}

}  // namespace detail

/// The model's first `layers`, with a symbol for the count of each kind.
template <Number N>
Stack<N> leading_stack(const BasicModel<N>& model, const N& layers) {
  const Stack<double> counted = stage_stack(model, 0, value_of(layers));
  if constexpr (std::same_as<N, Term>) {
    return {.layers = layers,
            .mixers = detail::counts_with_symbols(model, model.mixers, counted.mixers),
            .mlps = detail::counts_with_symbols(model, model.mlps, counted.mlps)};
  } else {
    return {.layers = layers, .mixers = counted.mixers, .mlps = counted.mlps};
  }
}

template <Number N>
Stack<N> whole_stack(const BasicModel<N>& model) {
  Stack<N> stack;
  if (mistaken<N>(Mistake::kOneLayer)) {
    stack = stack_of(model.pattern.back(), N(1));
  } else if (model.pattern.size() == 1) {
    // Here L need not be whole, as when formulas are compared at random points.
    stack = stack_of(model.pattern.front(), model.layers);
  } else {
    stack = on_first_use<SetupPart>([&] { return leading_stack(model, model.layers); });
  }
  stack.embedding = stack.unembedding = true;
  return stack;
}

/// The total over the stack's mixers of what `each` gives for one.
template <Number N, class Each>
auto sum_mixers(const BasicModel<N>& model, const Stack<N>& stack, const Each& each) {
  return detail::sum_over<N>(model.mixers, stack.mixers, each);
}

template <Number N, class Each>
auto sum_mlps(const BasicModel<N>& model, const Stack<N>& stack, const Each& each) {
  return detail::sum_over<N>(model.mlps, stack.mlps, each);
}

template <Number N, class Each>
auto sum_blocks(const BasicModel<N>& model, const Stack<N>& stack, const Each& each) {
  return sum_mixers(model, stack, each) + sum_mlps(model, stack, each);
}

/// The layers of two blocks that would have as many blocks as `stack` has.
template <Number N>
N two_block_layers(const BasicModel<N>& model, const Stack<N>& stack) {
  const double pairs = value_of(sum_blocks(model, stack, [](const auto&) { return N(1); })) / 2;
  return pairs == value_of(stack.layers) ? stack.layers : symbol("L_pairs", N(pairs));
}

/// The layers that route tokens to experts.
template <Number N>
N expert_layers(const BasicModel<N>& model, const Stack<N>& stack) {
  return sum_mlps(model, stack, [](const auto& kind) { return N(value_of(routed_copies(kind)) > 0 ? 1 : 0); });
}

}  // namespace scaling
