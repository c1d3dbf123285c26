#include "core/model/stack_json.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/model/model_json.h"
#include "core/model/stack_fields.h"
#include "core/units/format.h"

namespace scaling {
namespace {

template <class Part>
Part read_part(const JsonField& spec, Part part, std::vector<std::string_view> other_keys = {});

/// Collects the keys first, so that a misspelt one is named before the one that it leaves missing.
struct KeyList {
  std::vector<std::string_view> keys;

  void size(std::string_view key, double /*value*/) { keys.push_back(key); }
  void optional_size(std::string_view key, double /*value*/) { keys.push_back(key); }
  void flag(std::string_view key, bool /*value*/) { keys.push_back(key); }
  void part(std::string_view key, const auto& /*value*/) { keys.push_back(key); }
};

struct PartReader {
  const JsonField* spec;

  void size(std::string_view key, double& value) const { value = read_model_size(spec->at(key)); }
  void optional_size(std::string_view key, double& value) const {
    value = spec->has(key) ? read_model_size(spec->at(key)) : 0;
  }
  void flag(std::string_view key, bool& value) const { value = spec->boolean_or(key, false); }
  template <class Part>
  void part(std::string_view key, std::optional<Part>& value) const {
    if (spec->has(key)) value = read_part(spec->at(key), Part{});
  }
};

template <class Part>
Part read_part(const JsonField& spec, Part part, std::vector<std::string_view> other_keys) {
  KeyList allowed{std::move(other_keys)};
  list_fields(part, allowed);
  spec.allow_only(allowed.keys);
  const PartReader reader{&spec};
  list_fields(part, reader);
  return part;
}

struct PartWriter {
  Json json = Json::object();

  void size(std::string_view key, double value) { json[key] = value; }
  void optional_size(std::string_view key, double value) {
    if (value > 0) json[key] = value;
  }
  void flag(std::string_view key, bool value) {
    if (value) json[key] = true;
  }
  void part(std::string_view key, auto& value) {
    if (!value) return;
    PartWriter inner;
    list_fields(*value, inner);
    json[key] = std::move(inner.json);
  }
};

void require_in(const JsonField& spec, bool holds, std::string_view message) {
  if (!holds) spec.refuse(message, ErrorCode::kImpossible);
}

void require_divides(const JsonField& spec, std::string_view what, double count, double heads) {
  require_in(spec, std::fmod(heads, count) == 0,
             concat({"The ", format_plain(count), " ", what, " must divide the ", format_plain(heads), " heads."}));
}

void check_kind(const JsonField& spec, const StatedAttention& kind, const FlatModel& flat) {
  require_in(spec, !kind.indexer || kind.window_tokens == 0, "A layer has a window or an indexer, but not both.");
  const bool shapes_keys = kind.kv_heads + kind.head_dim + kind.v_head_dim > 0 || kind.keys_as_values;
  require_in(spec, !flat.mla || !(shapes_keys || kind.shares_cache),
             "With a KV latent, no kind of layer has a shape or a cache of its own for keys.");
  require_divides(spec, "KV heads", kind.kv_heads > 0 ? kind.kv_heads : flat.kv_heads,
                  kind.heads > 0 ? kind.heads : flat.heads);
}

void check_kind(const JsonField& spec, const CompressedAttention<double>& kind, const FlatModel& flat) {
  require_in(spec, !flat.mla && flat.kv_heads == 1, "Compressed attention has one KV head, and no KV latent.");
  require_in(spec, kind.ratio > 0 || !kind.indexer, "An indexer needs a ratio.");
  require_divides(spec, "groups", kind.o_groups, flat.heads);
}

void check_kind(const JsonField& spec, const LinearAttention<double>& kind, const FlatModel& /*flat*/) {
  require_divides(spec, "key heads", kind.key_heads, kind.heads);
}

void check_kind(const JsonField& spec, const Mamba2<double>& kind, const FlatModel& /*flat*/) {
  require_divides(spec, "groups", kind.groups, kind.heads);
}

void check_kind(const JsonField& /*spec*/, const StatedDenseMlp& /*kind*/, const FlatModel& /*flat*/) {}

void check_kind(const JsonField& spec, const StatedExperts& /*kind*/, const FlatModel& flat) {
  require_in(spec, flat.moe.has_value(), "Some layers are of experts, but the model has none.");
}

template <class Stated>
void add_kind(const JsonField& spec, const FlatModel& flat, std::vector<Stated>& kinds) {
  const std::size_t before = kinds.size();
  std::string names;
  for_each_kind(kinds, [&](std::string_view name, const auto& blank) {
    names += concat({names.empty() ? "" : ", ", name});
    if (name != spec.at("kind").text()) return;
    const auto kind = read_part(spec, blank, {"kind"});
    check_kind(spec, kind, flat);
    kinds.push_back(kind);
  });
  if (kinds.size() == before) spec.at("kind").refuse(concat({"This must be one of ", names, "."}));
}

template <class Stated>
KindPattern read_kinds(const JsonField& spec, std::string_view list_key, std::string_view pattern_key,
                       const FlatModel& flat, std::vector<Stated>& kinds) {
  if (!spec.has(list_key) && !spec.has(pattern_key)) return {};
  for (const JsonField& kind : spec.at(list_key).items()) add_kind(kind, flat, kinds);
  if (kinds.size() > kMostKinds) {
    spec.at(list_key).refuse(concat({"This is past the limit on kinds, ", format_plain(kMostKinds), "."}),
                             ErrorCode::kLimit);
  }
  KindPattern pattern;
  for (const JsonField& entry : spec.at(pattern_key).items()) {
    std::optional<std::uint8_t>& place = pattern.emplace_back();
    if (entry.is_null()) continue;
    require_in(entry, read_model_size(entry, 0) < static_cast<double>(kinds.size()),
               concat({"This must be a place in ", list_key, ", counted from 0, or null."}));
    place = static_cast<std::uint8_t>(entry.number());
  }
  require_in(spec.at(pattern_key), !pattern.empty(), "This needs an entry.");
  return pattern;
}

/// What a layer borrows, an earlier one must have made.
void check_order(const JsonField& spec, const Model& model) {
  bool cached = false;
  bool indexed = false;
  for (const Layer& layer : model.pattern) {
    require_in(spec, layer.mixer || layer.mlp, "Every layer needs a mixer or an MLP.");
    if (!layer.mixer) continue;
    visit_kind(model.mixers[*layer.mixer], [&](const auto& kind) {
      if constexpr (requires { kind.shares_cache; }) {
        require_in(spec, cached || !kind.shares_cache, "A layer shares a cache, but none before it has one.");
        cached = true;
      }
      if constexpr (requires { kind.indexer; }) {
        if (!kind.indexer) return;
        require_in(spec, indexed || !kind.indexer->shared, "A layer shares an indexer, but none before it has one.");
        indexed = true;
      }
    });
  }
  require_in(spec, !model.mixers.empty(), "Some layer needs a mixer.");
}

template <class Stated>
Json kinds_json(std::vector<Stated>& kinds) {
  Json list = Json::array();
  for (Stated& stated : kinds) {
    for_each_kind(kinds, [&]<class Kind>(std::string_view name, const Kind& /*blank*/) {
      Kind* kind = std::get_if<Kind>(&stated);
      if (kind == nullptr) return;
      PartWriter writer;
      writer.json["kind"] = name;
      list_fields(*kind, writer);
      list.push_back(std::move(writer.json));
    });
  }
  return list;
}

Json pattern_json(const KindPattern& pattern) {
  Json list = Json::array();
  for (const std::optional<std::uint8_t>& place : pattern) list.push_back(place ? Json(*place) : Json());
  return list;
}

}  // namespace

StatedStack read_stack(const JsonField& spec, const FlatModel& flat) {
  spec.allow_only({"mixers", "mixer_pattern", "mlps", "mlp_pattern", "layer_embeddings", "streams"});
  StatedStack stack;
  stack.mixer_pattern = read_kinds(spec, "mixers", "mixer_pattern", flat, stack.mixers);
  stack.mlp_pattern = read_kinds(spec, "mlps", "mlp_pattern", flat, stack.mlps);
  const PartReader reader{&spec};
  reader.part("layer_embeddings", stack.layer_embeddings);
  reader.part("streams", stack.streams);
  require_in(spec, stack.mixer_pattern.empty() || !flat.sliding_window,
             "The mixers say which layers have a window, so leave sliding_window out.");
  const Model model = layered(flat, stack);
  if (flat.moe && !stack.mlp_pattern.empty()) {
    require_in(spec, flat.moe->dense_layers == 0, "The mlps say which layers are dense, so leave dense_layers out.");
    require_in(spec, has_experts(model), "The model has experts, but no layer is of that kind.");
  }
  check_order(spec, model);
  return stack;
}

Json to_json(StatedStack stack) {
  PartWriter writer;
  if (!stack.mixer_pattern.empty()) {
    writer.json["mixers"] = kinds_json(stack.mixers);
    writer.json["mixer_pattern"] = pattern_json(stack.mixer_pattern);
  }
  if (!stack.mlp_pattern.empty()) {
    writer.json["mlps"] = kinds_json(stack.mlps);
    writer.json["mlp_pattern"] = pattern_json(stack.mlp_pattern);
  }
  writer.part("layer_embeddings", stack.layer_embeddings);
  writer.part("streams", stack.streams);
  return std::move(writer.json);
}

}  // namespace scaling
