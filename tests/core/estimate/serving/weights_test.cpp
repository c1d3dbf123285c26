#include "core/estimate/serving/weights.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "tests/support/serving_runs.h"

namespace scaling {
namespace {

// gpt-oss-120b, from its model card (Table 1) and its checkpoint's index.
constexpr double kOssBytes = 65'248'815'744;
constexpr double kOssParams = 116'829'156'672;
constexpr double kOssExpertsAToken = 36.0 * 4 * 3 * 2880 * 2880;
constexpr double kOssWideMatrices = 36.0 * 2880 * (2 * 64 * (64 + 8) + 128) + 2880.0 * 201'088;

ServingRun oss_run(const std::string& changes) {
  return read_serving_run(with_fields(R"("model": "gpt-oss-120b", "chip": "b200", "context_tokens": 1)", changes));
}

ServingPrediction<double> oss_served(const std::string& changes) { return predict_serving<double>(oss_run(changes)); }

TEST(ServedWeights, NamingTheReleasesFormatAsksForTheRelease) {
  for (const std::string dtype : {"null", R"("released")", R"("As released")", R"("MXFP4")", R"("fp4")"}) {
    const ServingRun run = oss_run(R"("weight_dtype": )" + dtype);
    EXPECT_NEAR(predict_serving<double>(run).memory.weights, kOssBytes, 1) << dtype;
    EXPECT_THAT(run.assumed, testing::Contains("The weights are as released, 65.2 GB: the routed experts in mxfp4 "
                                               "(4.25 bits a weight, with scales), and the rest in 16 bits."));
  }
}

TEST(ServedWeights, AnyOtherDtypeIsThatOfEveryWeight) {
  EXPECT_EQ(oss_served(R"("weight_dtype": "bf16")").memory.weights, 2 * kOssParams);
  EXPECT_EQ(oss_served(R"("weight_dtype": "int4")").memory.weights, kOssParams / 2);
  EXPECT_THAT(oss_run(R"("weight_dtype": "int4")").assumed,
              testing::Contains("The weights are taken to be 58.4 GB: all in int4, with no scales. As released they "
                                "are 65.2 GB."));
}

TEST(ServedWeights, AFormatWithScalesIsThatOfTheLayersMatrices) {
  const double matrices = 32.0 * 4096 * (2 * (4096 + 1024) + 3 * 14336);
  EXPECT_EQ(oss_served(R"("model": "llama-3-8b", "weight_dtype": "nvfp4")").memory.weights,
            matrices * 4.5 / 8 + 2 * (8'030'261'248 - matrices));
  EXPECT_EQ(oss_served(R"("model": "llama-3-8b", "weight_dtype": "released")").memory.weights, 2 * 8'030'261'248.0);
}

TEST(ServedWeights, TheNoteNamesOnlyWhatTheModelHas) {
  EXPECT_THAT(oss_run(R"("weight_dtype": "nvfp4")").assumed,
              testing::Contains(testing::HasSubstr(": the routed experts and attention in nvfp4 (4.5 bits")));
}

TEST(ServedWeights, TheBoundForAFormatAllowsForANarrowUnembedding) {
  EXPECT_EQ(oss_served(R"("model": "llama-3-8b", "weight_dtype": "nvfp4")").bound,
            oss_served(R"("model": "llama-3-8b", "weight_dtype": "fp4")").bound);
}

TEST(ServedWeights, AStepReadsEachGroupAtItsOwnWidth) {
  const ServingRun run = oss_run("");
  const double least = (2 * kOssWideMatrices + kOssExpertsAToken * 4.25 / 8) / run.chip.get(Figure::kHbmBandwidth);
  EXPECT_NEAR(predict_serving<double>(run).bound, least, 1e-4 * least);
  EXPECT_GT(predict_serving<double>(run).estimate.weights, least);
}

TEST(ServedWeights, ChipsShareTheCheckpoint) {
  EXPECT_NEAR(oss_served(R"("chips": 8, "tp": 8)").memory.weights, kOssBytes / 8, 1);
}

TEST(ServedWeights, ArithmeticFollowsTheCheckpointsActivations) {
  EXPECT_EQ(oss_run("").layout.dtypes.matmul, Dtype::kBf16);
  EXPECT_EQ(oss_run(R"("weight_dtype": "fp4")").layout.dtypes.matmul, Dtype::kFp4);
  EXPECT_EQ(oss_run(R"("model": "deepseek-v3")").layout.dtypes.matmul, Dtype::kFp8);
}

TEST(ServedWeights, WideWeightsAreNotMultipliedNarrow) {
  const std::string prefill = R"("phase": "prefill", "prompt_tokens": 8192, )";
  const auto math = [&](const std::string& dtypes) { return oss_served(prefill + dtypes).estimate.math; };
  const double all_narrow = math(R"("weight_dtype": "int4", "matmul_dtype": "fp4")");
  const double as_released = math(R"("matmul_dtype": "fp4")");
  EXPECT_GT(as_released, 1.1 * all_narrow);
  EXPECT_LT(as_released, math(R"("matmul_dtype": "bf16")"));
}

TEST(ServedWeights, TheWorkingAgreesWithTheSearch) {
  for (const char* changes : {R"("chips": 8, "tp": 2, "batch": 64, "matmul_dtype": "fp4")",
                              R"("model": "llama-3-8b", "chip": "tpu-v5e", "chips": 8, "sharding": "gathered",
                                 "weight_dtype": "mxfp8")"}) {
    const ServingPrediction<Term> shown = predict_serving<Term>(oss_run(changes));
    EXPECT_DOUBLE_EQ(shown.estimate.total.value, oss_served(changes).estimate.total);
    EXPECT_DOUBLE_EQ(shown.memory.total.value, oss_served(changes).memory.total);
  }
}

}  // namespace
}  // namespace scaling
