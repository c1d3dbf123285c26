#include "core/model/model_json.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>
#include <string>

#include "core/base/json.h"
#include "core/model/model_catalog.h"
#include "tests/support/refusal.h"

namespace scaling {
namespace {

using ::testing::HasSubstr;

/// A small dense model, with `changes` added or put in place of its own fields.
JsonField model_with(const std::string& changes) {
  Json model = parse_json(R"({"layers": 4, "d_model": 64, "d_ff": 256, "heads": 8, "vocab": 1000})");
  model.update(parse_json("{" + changes + "}"));
  return model;
}

std::string refusal_of(const JsonField& spec) {
  return refusal([&] { read_model(spec); });
}

TEST(ModelJson, NullMeansNotStated) {
  const FlatModel model = read_model(model_with(R"("kv_heads": null, "head_dim": null, "moe": null)")).flat;
  EXPECT_EQ(model.kv_heads, 8);
  EXPECT_EQ(model.head_dim, 8);
  EXPECT_TRUE(model.gated_mlp);
  EXPECT_FALSE(model.tied_embeddings);
  EXPECT_FALSE(model.moe);
}

TEST(ModelJson, ExpertsAreAsWideAsTheMlpByDefault) {
  const FlatModel model =
      read_model(model_with(R"("moe": {"experts": 8, "experts_per_token": 2, "shared_experts": 2})")).flat;
  EXPECT_EQ(model.moe->expert_d_ff, 256);
  EXPECT_EQ(model.moe->shared_d_ff, 512);
}

TEST(ModelJson, KeepsASharedExpertOfItsOwnWidth) {
  const NamedModel model =
      read_model(model_with(R"("moe": {"experts": 8, "experts_per_token": 2, "shared_d_ff": 300})"));
  EXPECT_EQ(read_model(to_json(model)).flat.moe->shared_d_ff, 300);
}

TEST(ModelJson, NamesTheFieldAtFault) {
  for (const auto& [changes, cause] : std::initializer_list<std::pair<const char*, const char*>>{
           {R"("layers": 0)", "layers: This must be a whole number, 1 or more"},
           {R"("layers": 1e6)", "layers: This cannot be more than the limit on layers"},
           {R"("d_model": -64)", "d_model: This must be a whole number"},
           {R"("d_ff": 2.5)", "d_ff: This must be a whole number"},
           {R"("vocab": 1e300)", "vocab: This is past the limit"},
           {R"("vocab": null)", "vocab: This field is missing"},
           {R"("heads": "8")", "heads: This must be a number"},
           {R"("heads": 7)", "head_dim must be given"},
           {R"("kv_heads": 3)", "kv_heads: The KV heads must divide the 8 query heads"},
           {R"("layer": 4)", "Did you mean"},
           {R"("moe": {"experts": 4, "experts_per_token": 5})", "moe.experts_per_token: This cannot be more"},
           {R"("moe": {"experts": 4, "experts_per_token": 1, "dense_layers": 4})", "moe.dense_layers"},
           {R"("mla": {"kv_lora_rank": 16})", "mla.qk_nope_head_dim: This field is missing"},
           {R"("sliding_window": {"tokens": 128, "layers": 5})", "sliding_window.layers"},
           {R"("small_params": {"qk_norm": "yes"})", "none, per_head or all_heads"},
       }) {
    EXPECT_THAT(refusal_of(model_with(changes)), HasSubstr(cause)) << changes;
  }
  EXPECT_THAT(refusal_of(JsonField(Json(70e9))), HasSubstr("a catalog id"));
}

TEST(ModelCatalog, EveryModelHasItsOwnIdAndASource) {
  std::set<std::string> ids;
  for (const NamedModel& model : models()) {
    EXPECT_TRUE(ids.insert(model.id).second) << model.id;
    EXPECT_FALSE(model.name.empty() || model.source.empty()) << model.id;
  }
}

TEST(ModelCatalog, EveryModelReadsBackFromItsJson) {
  for (const NamedModel& model : models()) {
    const std::string written = to_json(model).dump();
    EXPECT_EQ(to_json(read_model(JsonField::parse(written))).dump(), written);
  }
}

TEST(ModelCatalog, KnowsLaterReleasesOfAShapeAndSuggestsNearIds) {
  EXPECT_EQ(model_named("llama-3.1-405b").id, "llama-3-405b");
  EXPECT_THAT(refusal_of(JsonField(Json("lama-3-405b"))), HasSubstr("llama-3-405b"));
}

}  // namespace
}  // namespace scaling
