#include "core/cost/transformer.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "core/base/first_use.h"
#include "core/base/text.h"
#include "core/cost/arrays.h"
#include "core/language/builtins/builtin.h"
#include "core/language/builtins/model_value.h"
#include "core/units/format.h"

namespace scaling {
namespace {

using A = const Arguments&;
using Transformer = BasicFlatModel<Term>;

constexpr auto kSizes = std::to_array<std::pair<char, Term Transformer::*>>({
    {'L', &Transformer::layers},
    {'D', &Transformer::d_model},
    {'F', &Transformer::d_ff},
    {'N', &Transformer::heads},
    {'K', &Transformer::kv_heads},
    {'H', &Transformer::head_dim},
    {'V', &Transformer::vocab},
});

const Transformer& sizes_in(A a) { return a.as<Transformer>(0); }
BasicModel<Term> model_in(A a) { return layered(sizes_in(a)); }

ParamCounts<Term> counts_for(A a) {
  const BasicModel<Term> model = model_in(a);
  return param_counts(model, whole_stack(model));
}

Value with_experts(A a) {
  require(a[2] <= a[1], "A token cannot use more experts than there are: k must be at most E.");
  Transformer model = sizes_in(a);
  model.moe = {.experts = a[1], .experts_per_token = a[2], .expert_d_ff = model.d_ff, .router = false};
  return model;
}

Value flops_for(A a, Pass pass) {
  const Term params = a.value(0).is_number() ? a[0] : active_params(model_in(a));
  require(params.dimension == kCount && params.value > 0, "FLOPs are counted from a model or a number of parameters.");
  return param_flops(params, a.number_or(1, 1), pass);
}

Term cache_for(A a, const BasicModel<Term>& model, std::size_t dtype_at) {
  return a.size() > dtype_at + 1 ? kv_bytes(model, a[dtype_at + 1], a.dtype(dtype_at))
                                 : kv_bytes_per_token(model, a.dtype(dtype_at));
}

std::vector<Term> looked_up(const std::vector<std::string>& words, Scope& scope) {
  std::vector<Term> sizes;
  for (const std::string& word : words) {
    Term size;
    if (word != "*") {
      size = std::ranges::all_of(word, is_digit) ? std::strtod(word.c_str(), nullptr) : look_up(word, scope).number();
      require(size.dimension == kCount && size.value >= 1 && floor(size.value) == ceil(size.value),
              "Each size in a shape must be a whole number above zero.");
    }
    sizes.push_back(size);
  }
  return sizes;
}

Value hlo_shape(A a) {
  const BasicTiledShape<std::string> written = parse_tiled_shape(a.text(0));
  TiledShape shape{.type = written.type,
                   .sizes = looked_up(written.sizes, a.scope()),
                   .element_bits = written.element_bits,
                   .alignment = written.alignment};
  for (const auto& tile : written.tiles) shape.tiles.push_back(looked_up(tile, a.scope()));
  const Term bytes = named("M_logical", "Size without padding", logical_bytes(shape));
  const Term padded = named("M_padded", "Size in whole tiles", padded_bytes(shape));
  return Record{{{"bytes", bytes}, {"padded_bytes", padded}, {"expansion", padded / bytes}}};
}

const BuiltinTable kTransformerFunctions = {
    {"transformer",
     {counted("L"), counted("D"), counted("F"), counted("N"), counted("K"), counted("H"), counted("V")},
     "A model with a gated MLP, separate embeddings and no norms.",
     [](A a) -> Value {
       return Transformer{.layers = a[0],
                          .d_model = a[1],
                          .d_ff = a[2],
                          .heads = a[3],
                          .kv_heads = a[4],
                          .head_dim = a[5],
                          .vocab = a[6]};
     },
     ValueTraits<Transformer>::kDescription},
    {"tied",
     {anything("model")},
     "The model with one matrix for both embeddings.",
     [](A a) -> Value {
       Transformer model = sizes_in(a);
       model.tied_embeddings = true;
       return model;
     }},
    {"ungated",
     {anything("model")},
     "The model with two MLP matrices.",
     [](A a) -> Value {
       Transformer model = sizes_in(a);
       model.gated_mlp = false;
       return model;
     }},
    {"with_norms",
     {anything("model")},
     "The model with two norms in each layer.",
     [](A a) -> Value {
       Transformer model = sizes_in(a);
       model.small.norms_per_layer = 2;
       return model;
     }},
    {"with_experts",
     {anything("model"), counted("E"), counted("k")},
     "The model with E copies of each MLP, of which a token uses k.",
     with_experts},
    {"params", {anything("model")}, "All parameters.", [](A a) -> Value { return total_params(model_in(a)); }},
    {"active_params",
     {anything("model")},
     "The parameters that a token uses.",
     [](A a) -> Value { return active_params(model_in(a)); }},
    {"mlp_params",
     {anything("model")},
     "The parameters of all MLPs and experts.",
     [](A a) -> Value {
       const ParamCounts<Term> counts = counts_for(a);
       return counts.mlp + counts.experts;
     }},
    {"attention_params",
     {anything("model")},
     "The parameters of all Q, K, V and O projections.",
     [](A a) -> Value { return counts_for(a).attention; }},
    {"vocab_params",
     {anything("model")},
     "The parameters of the embeddings.",
     [](A a) -> Value { return counts_for(a).vocab; }},
    {"forward_flops",
     {anything("model"), counted("tokens").optional()},
     "2 FLOPs for each active parameter and token; takes a count too.",
     [](A a) -> Value { return flops_for(a, Pass::kForward); }},
    {"training_flops",
     {anything("model"), counted("tokens").optional()},
     "6 FLOPs for each active parameter and token; takes a count too.",
     [](A a) -> Value { return flops_for(a, Pass::kTraining); }},
    {"attention_flops",
     {counted("B"), counted("T"), counted("S"), counted("N"), counted("H")},
     "Forward FLOPs of one layer's scores and weighted sums, with no causal saving.",
     [](A a) -> Value {
       return pair_flops(GroupedAttention<Term>{.heads = a[3], .head_dim = a[4]}, a[0] * a[1] * a[2], Pass::kForward);
     }},
    {"attention_bytes",
     {counted("B"), counted("T"), counted("S"), counted("N"), counted("K"), counted("H"), anything("dtype").optional()},
     "What one layer's fused attention moves: Q, K, V and the output.",
     [](A a) -> Value {
       const GroupedAttention<Term> kind{.heads = a[3], .kv_heads = a[4], .head_dim = a[5]};
       return a[0] * attention_bytes(kind, a[1], a[2], a.dtype(6));
     }},
    {"kv_bytes",
     {anything("model"), anything("dtype").optional(), counted("tokens").optional()},
     "A model's KV cache, by default for one token.",
     [](A a) -> Value { return cache_for(a, model_in(a), 1); }},
    {"kv_cache",
     {counted("L"), counted("K"), counted("H"), anything("dtype").optional(), counted("tokens").optional()},
     "The same from three sizes.",
     [](A a) -> Value {
       return cache_for(a, layered(Transformer{.layers = a[0], .heads = a[1], .kv_heads = a[1], .head_dim = a[2]}), 3);
     }},
    {"checkpoint_bytes",
     {counted("L"), counted("tokens"), counted("D"), counted("per_layer"), anything("dtype").optional()},
     "Saved activations, at per_layer arrays of [tokens, D] in each layer.",
     [](A a) -> Value {
       return checkpoint_bytes(layered(Transformer{.layers = a[0], .d_model = a[2]}), a[1], a[3], a.dtype(4));
     }},
    {"mlp_checkpoint_bytes",
     {counted("L"), counted("tokens"), counted("D"), counted("F"), anything("dtype").optional()},
     "Saved activations when each layer keeps the outputs of its three MLP matmuls.",
     [](A a) -> Value {
       const BasicModel<Term> model = layered(Transformer{.layers = a[0], .d_model = a[2], .d_ff = a[3]});
       return activation_bytes(model, whole_stack(model), a[1], Remat::kMlp, a.dtype(4));
     }},
    {"hlo_shape",
     {anything("text")},
     "A shape such as \"f32[3,5]{1,0:T(2,2)}\", with .bytes, .padded_bytes and .expansion.",
     [](A a) { return on_first_use([&] { return hlo_shape(a); }); }},
};

}  // namespace

Value ValueTraits<Transformer>::member(const Transformer& model, std::string_view name) {
  for (const auto& [letter, size] : kSizes) {
    if (name == std::string_view(&letter, 1)) return model.*size;
  }
  refuse(ErrorCode::kUnknownName,
         concat({"A transformer has no ", in_quotes(name), "; it has L, D, F, N, K, H and V."}));
}

std::string ValueTraits<Transformer>::text(const Transformer& model) {
  return concat({"a transformer with L = ", format(model.layers.value), " and D = ", format(model.d_model.value)});
}

std::span<const Builtin> transformer_functions() { return kTransformerFunctions; }

}  // namespace scaling
