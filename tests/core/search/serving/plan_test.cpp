#include "core/search/serving/plan.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

#include "core/api/tools/serving_plan.h"
#include "core/estimate/serving/traffic.h"
#include "tests/support/serving_runs.h"

namespace scaling {
namespace {

using ::testing::HasSubstr;

ServingPlan plan_of(const JsonField& request) {
  ServingSearch search(read_serving_request(request));
  search.finish();
  return search.plan();
}

ServingPlan book_plan(const std::string& changes = "") { return plan_of(with_fields(kBookRequest, changes)); }

/// The best throughput of a layout, from trying every batch until memory runs out; 0 when none will do.
double best_by_trying(const ServingRequest& request, const ServingLayout& layout) {
  const Server<double> server(request.model, request.chip, layout);
  double best = 0;
  for (int batch = 1; server.memory(decode_batch<double>(batch, request.context_tokens)).total <=
                      request.chip.get(Figure::kHbmCapacity);
       ++batch) {
    const double step = server.step(decode_batch<double>(batch, request.context_tokens)).total;
    if (step <= request.max_step) best = max(best, batch / step / layout.chips);
  }
  return best;
}

/// For a model of 8 heads, 2 KV heads and at most 4 experts, on a chip that multiplies in bf16 and int8.
std::vector<double> brute_force(const ServingRequest& request) {
  using enum Dtype;
  const std::vector<std::pair<Dtype, Dtype>> pairs = {
      {kBf16, kBf16}, {kInt8, kBf16}, {kInt8, kInt8}, {kInt4, kBf16}, {kInt4, kInt8}};
  std::vector<ServingLayout> splits;
  for (const double tp : {1, 2, 4, 8}) {
    for (const double ep : has_experts(request.model) ? std::vector{1.0, 2.0, 4.0} : std::vector{1.0}) {
      for (const WeightSharding sharding : {WeightSharding::kOneD, WeightSharding::kTwoD}) {
        if (!can_shard(request.model, request.chip, tp, sharding)) continue;
        ServingLayout layout{.chips = tp * ep, .tp = tp, .ep = ep, .sharding = sharding};
        splits.push_back(layout);
        layout.kv_sharding = KvSharding::kBatch;
        if (tp > 2) splits.push_back(layout);
      }
    }
  }
  std::vector<double> rates;
  for (ServingLayout layout : splits) {
    for (const auto& [weights, matmul] : pairs) {
      for (const Dtype kv : {kBf16, kInt8, kInt4}) {
        layout.dtypes = {weights, kv, matmul};
        if (const double rate = best_by_trying(request, layout); rate > 0) rates.push_back(rate);
      }
    }
  }
  std::ranges::sort(rates, std::greater());
  return rates;
}

TEST(PlanServing, AgreesWithBruteForce) {
  const std::string shape = R"("model": {"layers": 8, "d_model": 2048, "d_ff": 8192, "heads": 8, "kv_heads": 2,
      "head_dim": 256, "vocab": 32000)";
  const std::string experts = R"(, "moe": {"experts": 4, "experts_per_token": 1, "expert_d_ff": 8192})";
  for (const std::string& model : {shape + "}", shape + experts + "}"}) {
    for (const std::string base : {"tpu-v4", "a100-80gb"}) {
      for (const std::string limit : {"0.0013", "0.002", "1"}) {
        const JsonField spec = with_fields(model + R"(, "context_tokens": 8192, "limit": 1000, "max_step_s": )" + limit,
                                           R"("chip": {"hbm_capacity": 1e9, "base": ")" + base + R"("})");
        const std::vector<double> expected = brute_force(read_serving_request(spec));
        std::vector<double> found;
        for (const ServingOption& option : plan_of(spec).layouts) found.push_back(option.tokens_per_s_per_chip);
        EXPECT_THAT(found, ::testing::Pointwise(::testing::DoubleEq(), expected)) << spec.json().dump();
        EXPECT_TRUE(limit == "0.0013" || expected.size() > 20) << spec.json().dump();
      }
    }
  }
}

TEST(PlanServing, PicksTheEightByEightForTheBooksQuestion) {
  const ServingOption best = book_plan().layouts.at(0);
  EXPECT_EQ(best.layout.tp, 64);
  EXPECT_EQ(best.layout.kv_sharding, KvSharding::kBatch);
}

TEST(PlanServing, DerivedFiguresFollowFromTheTimes) {
  const ServingOption best =
      book_plan(R"("max_step_s": 0.05, "prompt_tokens": 4096, "output_tokens": 256)").layouts.at(0);
  const double dollars_a_second = best.layout.chips * 1.2 / 3600;
  EXPECT_NEAR(best.dollars_per_million_tokens.value_or(0), dollars_a_second * best.step.total / best.batch * 1e6, 1e-9);
  EXPECT_NEAR(best.dollars_per_million_prompt_tokens.value_or(0), dollars_a_second * best.first_token / 4096 * 1e6,
              1e-9);
  EXPECT_NEAR(best.prefill_to_decode, best.batch * best.first_token / (best.step.total * 256), 1e-9);
  EXPECT_LT(best.first_token_bound, best.first_token);
}

TEST(PlanServing, FrontierRisesAndPassesThroughTheBestLayout) {
  const ServingPlan plan = book_plan();
  ASSERT_GT(plan.frontier.size(), 5U);
  for (std::size_t i = 1; i < plan.frontier.size(); ++i) {
    EXPECT_GT(plan.frontier[i].step, plan.frontier[i - 1].step);
    EXPECT_GT(plan.frontier[i].tokens_per_s_per_chip, plan.frontier[i - 1].tokens_per_s_per_chip);
  }
  EXPECT_GT(plan.frontier.back().step, 0.015);
  EXPECT_THAT(plan.frontier, ::testing::Contains(::testing::Field(&FrontierPoint::step, plan.layouts[0].step.total)));
}

TEST(PlanServing, KeepsToWhatIsPinned) {
  const ServingPlan plan =
      book_plan(R"("max_step_s": 1, "batch": 5, "max_chips": 64, "sharding": "2d", "kv_dtype": null)");
  EXPECT_EQ(plan.by_dtypes.size(), 3U);
  ASSERT_FALSE(plan.layouts.empty());
  for (const ServingOption& option : plan.layouts) {
    EXPECT_EQ(option.batch, 5);
    EXPECT_LE(option.layout.chips, 64);
    EXPECT_EQ(option.layout.sharding, WeightSharding::kTwoD);
  }
}

TEST(PlanServing, SaysWhatIsShort) {
  const auto short_of = [](const char* changes) {
    const ServingPlan plan = book_plan(changes);
    EXPECT_TRUE(plan.layouts.empty());
    return plan.shortfall.value_or(ServingShortfall{});
  };
  const ServingShortfall memory = short_of(R"("max_chips": 16)");
  EXPECT_EQ(memory.what, "memory");
  EXPECT_NEAR(memory.needed, (405.85e9 + 2.11e9) / 16, 0.01e9);
  EXPECT_THAT(memory.message, HasSubstr("8.3 GB more than the 17.2 GB allowed"));

  const ServingShortfall step = short_of(R"("max_step_s": 0.001)");
  EXPECT_EQ(step.what, "step_time");
  EXPECT_FALSE(book_plan(R"("max_step_s": )" + Json(step.needed).dump()).layouts.empty());
  EXPECT_TRUE(book_plan(R"("max_step_s": )" + Json(step.needed * 0.999).dump()).layouts.empty());

  EXPECT_EQ(short_of(R"("max_first_token_s": 0.1)").what, "first_token");
  EXPECT_THAT(short_of(R"("tp": 3)").message, HasSubstr("tp must divide the 128 heads"));
  EXPECT_THAT(short_of(R"("ep": 2)").message, HasSubstr("no experts"));
  EXPECT_THAT(short_of(R"("chips": 64, "max_chips": 32)").message, HasSubstr("the most allowed is 32"));
  EXPECT_THAT(short_of(R"("chips": 64, "tp": 32)").message, HasSubstr("must equal tp × ep"));
  EXPECT_THAT(short_of(R"("chip": "h200", "sharding": "2d")").message, HasSubstr("2d needs"));
  EXPECT_THAT(short_of(R"("model": "palm-540b")").message, HasSubstr("only so far: tp must divide the 48 heads"));
}

TEST(PlanServing, RunsInSlicesWithRisingProgress) {
  ServingSearch search(read_serving_request(
      with_fields(R"("model": "deepseek-v3", "chip": "h200", "context_tokens": 4096, "max_step_s": 0.05)")));
  std::vector<double> shares = {0};
  while (shares.back() < 1) shares.push_back(search.advance());
  EXPECT_GT(shares.size(), 10U);
  EXPECT_EQ(std::ranges::adjacent_find(shares, std::greater_equal()), shares.end());
}

}  // namespace
}  // namespace scaling
