#include "core/api/tools/collective_run.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "tests/support/collective_runs.h"

namespace scaling {
namespace {

using ::testing::HasSubstr;

std::string field_and_message(const JsonField& run) {
  try {
    predict_collective(run);
  } catch (const InputError& error) {
    return error.field + " | " + error.message;
  }
  return "accepted";
}

TEST(CollectiveRunJson, SaysWhatItCosted) {
  const auto network = [](const JsonField& run) { return JsonField(predict_collective(run)).at("network").text(); };
  EXPECT_EQ(network(collective_spec("all_gather", "tpu-v5e", 128, 1)), "TPU v5e 8x16 with 1 wrapped axis");
  EXPECT_EQ(network(collective_spec("all_gather", "tpu-v5e", 16, 1, R"("slice": [8, 16])")),
            "TPU v5e 16 with 1 wrapped axis");
  EXPECT_EQ(network(collective_spec("all_gather", "h200", 8, 1, R"("nodes": 4, "dtype": null)")),
            "8 × H200 in 4 NVLink domains");
  EXPECT_EQ(network(collective_spec("all_gather", "gb200", 8, 1, R"("nodes": 2)")), "8 × GB200 in 1 NVLink domain");
}

TEST(CollectiveRunJson, TakesNamesAsNcclSpellsThem) {
  const auto time = [](const char* op, const std::string& more = "") {
    return collective_predicted(collective_spec(op, "h200", 8, 1e6, more)).estimate_s;
  };
  EXPECT_EQ(time("AllReduce", R"("dtype": "float")"), time("all_reduce"));
  EXPECT_EQ(time("alltoall", R"("dtype": "int32")"), time("all_to_all"));
}

TEST(CollectiveRunJson, NamesTheFieldAtFault) {
  EXPECT_THAT(field_and_message(collective_spec("broadcast", "h200", 8, 1)), HasSubstr("op | "));
  EXPECT_THAT(field_and_message(collective_spec("all_gather", "h200", 0, 1)), HasSubstr("chips | "));
  EXPECT_THAT(field_and_message(collective_spec("all_gather", "h200", 8, -1)), HasSubstr("bytes | "));
  EXPECT_THAT(field_and_message(collective_spec("all_gather", "h200", 8, 1, R"("dtype": "fp7")")),
              HasSubstr("dtype | "));
  EXPECT_THAT(field_and_message(collective_spec("all_gather", "h200", 8, 1, R"("node": 1)")), HasSubstr("nodes?"));
  EXPECT_THAT(field_and_message(collective_spec("all_gather", "h200", 16, 1, R"("nodes": 1)")),
              HasSubstr("at least 2 nodes"));
  EXPECT_THAT(field_and_message(collective_spec("all_gather", "h200", 2, 1, R"("nodes": 4)")),
              HasSubstr("more nodes than chips"));
  EXPECT_THAT(field_and_message(collective_spec("all_gather", "h200", 8, 1, R"("slice": [8])")), HasSubstr("slice | "));
  EXPECT_THAT(field_and_message(collective_spec("all_gather", "tpu-v5e", 512, 1)), HasSubstr("256 chips"));
  EXPECT_THAT(field_and_message(collective_spec("all_gather", "tpu-v5e", 6, 1, R"("slice": [4, 4])")),
              HasSubstr("make up 6"));
  EXPECT_THAT(field_and_message(collective_spec("all_gather", "tpu-v5e", 4, 1, R"("slice": [4, 0])")),
              HasSubstr("slice | "));
  EXPECT_THAT(field_and_message(collective_spec("all_reduce", "tpu-v5e", 4, 1, R"("sharp": true)")),
              HasSubstr("sharp | "));
}

}  // namespace
}  // namespace scaling
