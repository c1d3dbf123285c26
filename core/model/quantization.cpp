#include "core/model/quantization.h"

#include <algorithm>
#include <vector>

#include "core/base/json.h"
#include "core/base/named.h"
#include "core/base/text.h"
#include "core/units/format.h"

namespace scaling {
namespace {

constexpr auto kTensorGroupKeys = std::to_array<Named<TensorGroup>>({
    {TensorGroup::kExperts, "experts"},
    {TensorGroup::kMlps, "mlps"},
    {TensorGroup::kMixers, "mixers"},
    {TensorGroup::kUnembedding, "unembedding"},
    {TensorGroup::kEmbedding, "embedding"},
});

constexpr auto kTensorGroupWords = std::to_array<Named<TensorGroup>>({
    {TensorGroup::kExperts, "the routed experts"},
    {TensorGroup::kMlps, "the MLPs that every token uses"},
    {TensorGroup::kMixers, "attention"},
    {TensorGroup::kUnembedding, "the unembedding"},
    {TensorGroup::kEmbedding, "the embedding"},
});

const WeightFormat* read_weight_format(const JsonField& field) {
  if (const WeightFormat* format = find_weight_format(field.text())) return format;
  std::vector<std::string> names;
  for (const WeightFormat& format : kWeightFormats) names.emplace_back(format.name);
  field.refuse(concat({in_quotes(field.text()), " is not a narrow format. Use ", listed(names, "or"), "."}),
               ErrorCode::kUnknownName);
}

GroupStorage read_group_storage(const JsonField& spec) {
  spec.allow_only({"format", "bits", "wide_share"});
  const WeightFormat* format = read_weight_format(spec.at("format"));
  const GroupStorage storage{.format = format,
                             .bits = spec.number_or("bits", format->usual_bits()),
                             .wide_share = spec.number_or("wide_share", 0)};
  if (storage.bits < 1 || storage.bits > kWideBits) {
    spec.at("bits").refuse("A narrow weight takes from 1 to 16 bits, with its scales.", ErrorCode::kImpossible);
  }
  if (storage.wide_share < 0 || storage.wide_share > 1) {
    spec.at("wide_share").refuse("A share is from 0 to 1.", ErrorCode::kImpossible);
  }
  return storage.wide_share < 1 ? storage : GroupStorage{};
}

std::string storage_text(const GroupStorage& storage) {
  const std::string bits = format(storage.bits);
  if (bits == format(storage.format->width)) return std::string(storage.format->name);
  return concat({storage.format->name, " (", bits, " bits a weight, with scales)"});
}

std::string narrow_part_text(TensorGroup group, const GroupStorage& storage) {
  const double percent = 100 * (1 - storage.wide_share);
  const std::string share = format(percent, kCount, 2);
  const std::string_view words = name_in(kTensorGroupWords, group);
  if (storage.wide_share == 0) return std::string(words);
  return share == "100" ? concat({"nearly all of ", words}) : concat({share, "% of ", words});
}

}  // namespace

const WeightFormat* find_weight_format(std::string_view name) {
  const auto found = std::ranges::find(kWeightFormats, name, &WeightFormat::name);
  return found == kWeightFormats.end() ? nullptr : &*found;
}

const WeightFormat* Quantization::main_format() const {
  for (const TensorGroup group : kTensorGroups) {
    if (groups[group].format != nullptr) return groups[group].format;
  }
  return nullptr;
}

Quantization read_quantization(const JsonField& spec) {
  spec.allow_only({"experts", "mlps", "mixers", "unembedding", "embedding", "activations"});
  Quantization quantization;
  for (const auto& [group, key] : kTensorGroupKeys) {
    if (const std::optional<JsonField> storage = spec.find(key))
      quantization.groups[group] = read_group_storage(*storage);
  }
  if (const std::optional<JsonField> activations = spec.find("activations")) {
    quantization.activations = find_dtype(activations->text());
    if (!quantization.activations)
      activations->refuse("This must be a dtype, such as fp8, int8 or fp4.", ErrorCode::kUnknownName);
  }
  return quantization;
}

Json to_json(const Quantization& quantization) {
  Json json = Json::object();
  for (const auto& [group, key] : kTensorGroupKeys) {
    const GroupStorage& storage = quantization.groups[group];
    if (storage.format == nullptr) continue;
    json[key] = Json::object({{"format", storage.format->name}, {"bits", storage.bits}});
    if (storage.wide_share > 0) json[key]["wide_share"] = storage.wide_share;
  }
  if (quantization.activations) json["activations"] = name_of(*quantization.activations);
  return json;
}

std::string what_is_narrow(const Quantization& quantization) {
  struct Clause {
    std::string storage;
    std::vector<std::string> parts;
  };
  std::vector<Clause> clauses;
  for (const TensorGroup group : kTensorGroups) {
    const GroupStorage& storage = quantization.groups[group];
    if (storage.format == nullptr) continue;
    const std::string text = storage_text(storage);
    if (clauses.empty() || clauses.back().storage != text) clauses.push_back({text, {}});
    clauses.back().parts.push_back(narrow_part_text(group, storage));
  }
  std::string sentence;
  for (const Clause& clause : clauses) sentence += concat({listed(clause.parts, "and"), " in ", clause.storage, ", "});
  return concat({sentence, clauses.empty() ? "all" : "and the rest", " in 16 bits"});
}

}  // namespace scaling
