#include "core/estimate/predict_collective.h"

#include <gtest/gtest.h>

#include <cmath>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/cost/slice_shapes.h"
#include "tests/support/collective_runs.h"

namespace scaling {
namespace {

struct Measured {
  Json run;
  double micros;
};

void expect_near(const std::vector<Measured>& rows, double tolerance) {
  for (const Measured& row : rows) {
    const CollectivePrediction<double> prediction = collective_predicted(row.run);
    EXPECT_LT(prediction.bound_s * 1e6, row.micros) << row.run.dump();
    EXPECT_NEAR(prediction.estimate_s * 1e6, row.micros, tolerance * row.micros) << row.run.dump();
  }
}

// nccl-tests, from the sweeps of ai-dynamo/aiconfigurator that were fitted on. The H100 runs in tests/data are from
// another sweep, which is held out.
TEST(PredictCollective, IsNearMeasurementsInANode) {
  expect_near({{collective_spec("all_reduce", "h100-sxm", 8, 1024), 15.67},
               {collective_spec("all_reduce", "h100-sxm", 8, 16777216), 122.08},
               {collective_spec("all_reduce", "h100-sxm", 8, 536870912), 2112.02},
               {collective_spec("all_gather", "h100-sxm", 8, 1048576), 16.92},
               {collective_spec("all_to_all", "h100-sxm", 8, 2147483648), 763.52},
               {collective_spec("all_gather", "a100-80gb", 8, 268435456), 1216.8},
               {collective_spec("reduce_scatter", "h200", 2, 536870912), 1090},
               {collective_spec("all_reduce", "b200", 8, 536870912), 1370}},
              0.2);
}

// The book's Pop Quiz 2 in chapter 3, and points read from the plots in chapter 12's Appendix B.
TEST(PredictCollective, IsNearMeasurementsOnTpus) {
  expect_near({{collective_spec("all_gather", "tpu-v5e", 4, 33554432, R"("slice": [8, 4])"), 680},
               {collective_spec("all_gather", "tpu-v5e", 4, 131072, R"("slice": [8, 4])"), 8},
               {collective_spec("all_gather", "tpu-v5e", 16, 524288, R"("slice": [8, 16])"), 19.3},
               {collective_spec("all_gather", "tpu-v5e", 16, 1073741824, R"("slice": [8, 16])"), 11930},
               {collective_spec("all_reduce", "tpu-v5p", 4, 8589934592, R"("slice": [4, 4, 4])"), 79170}},
              0.1);
}

// nccl-tests over two racks, from the README of oracle-quickstart/oci-hpc-oke.
TEST(PredictCollective, IsNearMeasurementsAcrossRacks) {
  expect_near({{collective_spec("all_reduce", "gb200", 128, 8, R"("nodes": 32)"), 183.82},
               {collective_spec("all_reduce", "gb200", 128, 67108864, R"("nodes": 32)"), 654.11},
               {collective_spec("all_reduce", "gb200", 128, 17179869184, R"("nodes": 32)"), 50409.2}},
              0.25);
}

TEST(PredictCollective, TheBoundIsTheBooksRoofline) {
  EXPECT_DOUBLE_EQ(collective_predicted(collective_spec("all_gather", "h100-sxm", 8, 1e9)).bound_s, 7.0 / (8 * 450));
  EXPECT_DOUBLE_EQ(collective_predicted(collective_spec("all_reduce", "h100-sxm", 8, 1e9)).bound_s, 1.0 / 450);
  EXPECT_DOUBLE_EQ(collective_predicted(collective_spec("all_reduce", "h100-sxm", 8, 1e9, R"("sharp": false)")).bound_s,
                   14.0 / (8 * 450));
  EXPECT_DOUBLE_EQ(collective_predicted(collective_spec("all_reduce", "a100-80gb", 8, 1e9)).bound_s, 14.0 / (8 * 300));
  EXPECT_DOUBLE_EQ(
      collective_predicted(collective_spec("all_gather", "h100-sxm", 4, 1e9, R"("inner_chips": 8)")).bound_s,
      3.0 / (4 * 50));
  EXPECT_DOUBLE_EQ(collective_predicted(collective_spec("all_gather", "tpu-v4", 64, 8)).bound_s, 6e-6);
}

TEST(PredictCollective, EstimatesRiseWithSizeAndNeverBeatTheBound) {
  for (const Chip& chip : chips(Edition::kMaker)) {
    for (const double count : {2, 3, 8, 12, 64, 256}) {
      for (const std::string& name : names_in(kCollectiveNames)) {
        CollectiveRun run{.collective = collective_named(name)};
        if (chip.on_torus()) {
          run.network = usual_slice(chip, count);
        } else {
          run.network = make_gpu_group(chip, count);
        }
        double previous = 0;
        for (int power = 0; power <= 12; power += 2) {
          run.bytes = std::pow(10, power);
          const CollectivePrediction<double> prediction = predict(run);
          EXPECT_GT(prediction.bound_s, 0);
          EXPECT_GT(prediction.estimate_s, max(prediction.bound_s, previous)) << chip.id << count << name;
          previous = prediction.estimate_s;
        }
      }
    }
  }
}

}  // namespace
}  // namespace scaling
