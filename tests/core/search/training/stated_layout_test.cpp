#include "core/search/training/stated_layout.h"

#include <gtest/gtest.h>

#include <string>

#include "tests/support/training_runs.h"

namespace scaling {
namespace {

TrainingLayout filled(const std::string& base, const std::string& changes = "") {
  return stated_layout(read_training_job(with_fields(base, changes)));
}

TEST(StatedLayout, FillsInWhatIsNotStated) {
  EXPECT_EQ(filled(kLlama70b, R"("tp": 8, "pp": null)").mesh, (Mesh{.dp = 64, .tp = 8}));
  EXPECT_EQ(filled(kLlama70b, R"("dp": 16, "tp": 8, "cp": 1)").mesh, (Mesh{.dp = 16, .tp = 8, .pp = 4}));
  EXPECT_EQ(filled(kLlama70b, R"("chip": "tpu-v5e")").mesh, (Mesh{.slices = 2, .dp = 512}));
  EXPECT_EQ(filled(kLlama70b).zero, Zero::kWeights);
  EXPECT_TRUE(predicted(kLlama70b).fits);
  EXPECT_FALSE(predicted(kLlama70b, R"("chips": 2)").fits);
}

TEST(StatedLayout, ExpertsMayFoldIntoTensorParallelChips) {
  EXPECT_EQ(filled(kDeepSeek, R"("tp": 4, "ep": 128)").mesh, (Mesh{.dp = 32, .tp = 4, .pp = 16, .ep = 128}));
}

}  // namespace
}  // namespace scaling
