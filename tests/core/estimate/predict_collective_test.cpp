#include "core/estimate/predict_collective.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/cost/slice_shapes.h"

namespace scaling {
namespace {

using ::testing::HasSubstr;

Json run_of(const char* op, const char* chip, double chips, double bytes, const std::string& more = "") {
  Json run = parse_json("{" + more + "}");
  run["op"] = op;
  run["chip"] = chip;
  run["chips"] = chips;
  run["bytes"] = bytes;
  return run;
}

CollectivePrediction<double> collective_predicted(const JsonField& run) { return predict(read_collective_run(run)); }

std::string refusal(const JsonField& run) {
  try {
    predict_collective(run);
  } catch (const InputError& error) {
    return error.field + " | " + error.message;
  }
  return "accepted";
}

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

// nccl-tests, as published by ai-dynamo/aiconfigurator. The H100 runs in tests/data are held out, so not here.
TEST(PredictCollective, IsNearMeasurementsInANode) {
  expect_near({{run_of("all_gather", "a100-80gb", 8, 268435456), 1216.8},
               {run_of("reduce_scatter", "h200", 2, 536870912), 1090},
               {run_of("all_reduce", "b200", 8, 536870912), 1370}},
              0.2);
}

// The book's Pop Quiz 2 in chapter 3, and points read from the plots in chapter 12's Appendix B.
TEST(PredictCollective, IsNearMeasurementsOnTpus) {
  expect_near({{run_of("all_gather", "tpu-v5e", 4, 33554432, R"("slice": [8, 4])"), 680},
               {run_of("all_gather", "tpu-v5e", 4, 131072, R"("slice": [8, 4])"), 8},
               {run_of("all_gather", "tpu-v5e", 16, 524288, R"("slice": [8, 16])"), 19.3},
               {run_of("all_gather", "tpu-v5e", 16, 1073741824, R"("slice": [8, 16])"), 11930},
               {run_of("all_reduce", "tpu-v5p", 4, 8589934592, R"("slice": [4, 4, 4])"), 79170}},
              0.1);
}

// nccl-tests over two racks, from the README of oracle-quickstart/oci-hpc-oke.
TEST(PredictCollective, IsNearMeasurementsAcrossRacks) {
  expect_near({{run_of("all_reduce", "gb200", 128, 8, R"("nodes": 32)"), 183.82},
               {run_of("all_reduce", "gb200", 128, 67108864, R"("nodes": 32)"), 654.11},
               {run_of("all_reduce", "gb200", 128, 17179869184, R"("nodes": 32)"), 50409.2}},
              0.25);
}

TEST(PredictCollective, TheBoundIsTheBooksRoofline) {
  EXPECT_DOUBLE_EQ(collective_predicted(run_of("all_gather", "h100-sxm", 8, 1e9)).bound_s, 7.0 / (8 * 450));
  EXPECT_DOUBLE_EQ(collective_predicted(run_of("all_reduce", "h100-sxm", 8, 1e9)).bound_s, 1.0 / 450);
  EXPECT_DOUBLE_EQ(collective_predicted(run_of("all_reduce", "h100-sxm", 8, 1e9, R"("sharp": false)")).bound_s,
                   14.0 / (8 * 450));
  EXPECT_DOUBLE_EQ(collective_predicted(run_of("all_reduce", "a100-80gb", 8, 1e9)).bound_s, 14.0 / (8 * 300));
  EXPECT_DOUBLE_EQ(collective_predicted(run_of("all_gather", "h100-sxm", 4, 1e9, R"("inner_chips": 8)")).bound_s,
                   3.0 / (4 * 50));
  EXPECT_DOUBLE_EQ(collective_predicted(run_of("all_gather", "tpu-v4", 64, 8)).bound_s, 6e-6);
}

TEST(PredictCollective, EstimatesRiseWithSizeAndNeverBeatTheBound) {
  for (const Chip& chip : chips(Edition::kMaker)) {
    for (const double count : {2, 3, 8, 12, 64, 256}) {
      for (const std::string_view name : kCollectiveNames) {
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

TEST(PredictCollective, SaysWhatItCosted) {
  const auto network = [](const JsonField& run) { return JsonField(predict_collective(run)).at("network").text(); };
  EXPECT_EQ(network(run_of("all_gather", "tpu-v5e", 128, 1)), "TPU v5e 8x16 with 1 wrapped axis");
  EXPECT_EQ(network(run_of("all_gather", "tpu-v5e", 16, 1, R"("slice": [8, 16])")), "TPU v5e 16 with 1 wrapped axis");
  EXPECT_EQ(network(run_of("all_gather", "h200", 8, 1, R"("nodes": 4, "dtype": null)")),
            "8 × H200 in 4 NVLink domains");
  EXPECT_EQ(network(run_of("all_gather", "gb200", 8, 1, R"("nodes": 2)")), "8 × GB200 NVL72 in 1 NVLink domain");
}

TEST(PredictCollective, TakesNamesAsNcclSpellsThem) {
  const auto time = [](const char* op, const std::string& more = "") {
    return collective_predicted(run_of(op, "h200", 8, 1e6, more)).estimate_s;
  };
  EXPECT_EQ(time("AllReduce", R"("dtype": "float")"), time("all_reduce"));
  EXPECT_EQ(time("alltoall", R"("dtype": "int32")"), time("all_to_all"));
}

TEST(PredictCollective, NamesTheFieldAtFault) {
  EXPECT_THAT(refusal(run_of("broadcast", "h200", 8, 1)), HasSubstr("op | "));
  EXPECT_THAT(refusal(run_of("all_gather", "h200", 0, 1)), HasSubstr("chips | "));
  EXPECT_THAT(refusal(run_of("all_gather", "h200", 8, -1)), HasSubstr("bytes | "));
  EXPECT_THAT(refusal(run_of("all_gather", "h200", 8, 1, R"("dtype": "fp7")")), HasSubstr("dtype | "));
  EXPECT_THAT(refusal(run_of("all_gather", "h200", 8, 1, R"("node": 1)")), HasSubstr("nodes?"));
  EXPECT_THAT(refusal(run_of("all_gather", "h200", 16, 1, R"("nodes": 1)")), HasSubstr("at least 2 nodes"));
  EXPECT_THAT(refusal(run_of("all_gather", "h200", 2, 1, R"("nodes": 4)")), HasSubstr("more nodes than chips"));
  EXPECT_THAT(refusal(run_of("all_gather", "h200", 8, 1, R"("slice": [8])")), HasSubstr("slice | "));
  EXPECT_THAT(refusal(run_of("all_gather", "tpu-v5e", 512, 1)), HasSubstr("256 chips"));
  EXPECT_THAT(refusal(run_of("all_gather", "tpu-v5e", 6, 1, R"("slice": [4, 4])")), HasSubstr("make up 6"));
  EXPECT_THAT(refusal(run_of("all_gather", "tpu-v5e", 4, 1, R"("slice": [4, 0])")), HasSubstr("slice | "));
  EXPECT_THAT(refusal(run_of("all_reduce", "tpu-v5e", 4, 1, R"("sharp": true)")), HasSubstr("sharp | "));
}

}  // namespace
}  // namespace scaling
