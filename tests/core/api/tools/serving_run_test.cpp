#include "core/api/tools/serving_run.h"

#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include "tests/support/serving_runs.h"

namespace scaling {
namespace {

TEST(ServingRunJson, SaysWhatItAssumedAndWhetherTheRunFits) {
  const JsonField result = predict_serving(with_fields(
      kBookRun, R"("tp": null, "context_tokens": null, "prompt_tokens": 100, "output_tokens": 50, "kv_dtype": null)"));
  EXPECT_EQ(result.at("assumed").json().dump(),
            R"(["tp is taken to be 8.","kv_dtype is taken to be bf16.","The bound allows for 8-bit caches.",)"
            R"("context_tokens is taken to be 125."])");
  EXPECT_TRUE(result.at("fits").boolean());
  EXPECT_FALSE(predict_serving(with_fields(kBookRun, R"("batch": 64)")).at("fits").get<bool>());
}

TEST(ServingRunJson, ALengthThatThePhaseDoesNotUseMayBeZero) {
  EXPECT_EQ(served(R"("prompt_tokens": 0, "output_tokens": 0)").bound, served().bound);
  EXPECT_EQ(refused_field([] { book_run(R"("phase": "prefill", "prompt_tokens": 0)"); }), "prompt_tokens");
}

TEST(ServingRunJson, TakesARunAsItsSourceStatesIt) {
  const std::vector<std::pair<std::string, std::string>> alike = {
      {R"("chips": null)", ""},
      {R"("chip": {"base": "tpu-v5e", "hbm_bandwidth": null})", ""},
      {R"("phase": "End-to-End", "output_tokens": 9)", R"("phase": "end_to_end", "output_tokens": 9)"},
      {R"("batch": null)", R"("batch": 1)"},
      {R"("weight_dtype": "INT4-AWQ")", R"("weight_dtype": "int4")"},
      {R"("weight_dtype": "NVFP4_AWQ", "kv_dtype": "fp8_e4m3")", R"("weight_dtype": "nvfp4", "kv_dtype": "fp8")"},
      {R"("chip": "a100-80gb", "weight_dtype": null, "matmul_dtype": "fp8")",
       R"("chip": "a100-80gb", "weight_dtype": "fp8")"},
      {R"("context_tokens": 0, "prompt_tokens": 161.5, "output_tokens": 77)", R"("context_tokens": 200)"},
      {R"("phase": "end_to_end", "prompt_tokens": 8000)",
       R"("phase": "end_to_end", "prompt_tokens": 8000, "output_tokens": 384)"},
  };
  for (const auto& [published, plain] : alike) {
    EXPECT_EQ(served(published).estimate.total, served(plain).estimate.total) << published;
  }
}

TEST(ServingRunJson, RefusesByName) {
  const std::vector<std::pair<const char*, const char*>> cases = {
      {R"("batchsize": 1)", "batchsize"},
      {R"("chips": 0)", "chips"},
      {R"("chips": 512, "tp": 512)", "chips"},
      {R"("batch": 1.5)", "batch"},
      {R"("tp": 3)", "tp"},
      {R"("ep": 2)", "ep"},
      {R"("model": "mixtral-8x7b", "chips": 12, "tp": 2, "ep": 4)", "ep"},
      {R"("phase": "train")", "phase"},
      {R"("phase": "prefill", "context_tokens": null)", "prompt_tokens"},
      {R"("phase": "end_to_end")", "output_tokens"},
      {R"("context_tokens": -1)", "context_tokens"},
      {R"("kv_dtype": "int3")", "kv_dtype"},
      {R"("chip": "h200", "sharding": "2d")", "sharding"},
  };
  for (const auto& one : cases) {
    EXPECT_EQ(refused_field([&] { book_run(one.first); }), one.second) << one.first;
  }
}

}  // namespace
}  // namespace scaling
