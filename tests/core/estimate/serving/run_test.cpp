#include "core/estimate/serving/run.h"

#include <gtest/gtest.h>

#include <string>

#include "core/model/model_catalog.h"
#include "tests/support/serving_runs.h"

namespace scaling {
namespace {

TEST(ServingRun, ExpertsThatCannotFitOneGroupAreDealtOut) {
  const auto ep = [](const std::string& run) { return book_run(R"("chip": "h800", "chips": 128, )" + run).layout.ep; };
  EXPECT_EQ(ep(R"("model": "deepseek-v3", "tp": 1)"), 128);
  EXPECT_EQ(ep(R"("model": "deepseek-v3", "tp": 1, "ep": 32)"), 32);
  EXPECT_EQ(ep(R"("model": "mixtral-8x22b", "tp": 1)"), 8);
  EXPECT_EQ(ep(R"("model": "mixtral-8x22b", "tp": 4)"), 1);
}

TEST(ServingRun, BoundHoldsIfAnUnstatedDtypeWasQuantisedToo) {
  EXPECT_EQ(served(R"("kv_dtype": null)").bound, served().bound);
  EXPECT_EQ(served(R"("kv_dtype": null)").estimate.total, served(R"("kv_dtype": "bf16")").estimate.total);
  const std::string prefill = R"("chip": "h200", "phase": "prefill", "weight_dtype": "int4", "matmul_dtype": )";
  EXPECT_EQ(served(prefill + "null").bound, served(prefill + R"("fp8")").bound);
}

TEST(ServingRun, FollowsTheHabitsOfItsChipsServers) {
  const auto kv_sharding = [](const char* model, const char* chip) {
    return complete_run({.model = model_named(model).shape(), .chip = chip_named(chip, Edition::kMaker)})
        .layout.kv_sharding;
  };
  EXPECT_EQ(kv_sharding("llama-3-70b", "tpu-v5e"), KvSharding::kBatch);
  EXPECT_EQ(kv_sharding("llama-3-70b", "h200"), KvSharding::kHeads);
  EXPECT_EQ(kv_sharding("deepseek-v3", "tpu-v5e"), KvSharding::kHeads);
}

}  // namespace
}  // namespace scaling
