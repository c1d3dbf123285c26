#include "core/cost/matmul_plan.h"

#include <gtest/gtest.h>

namespace scaling {
namespace {

std::string steps_of(const char* product, Strategy strategy = {}) {
  std::string text;
  for (const PlanStep& step : plan_matmul(parse_einsum(product), strategy)) {
    if (step.kind != PlanStep::Kind::kCollective) continue;
    text += std::string(name_of(step.collective)) + " " + to_text(step.result()) + ";";
  }
  return text;
}

TEST(MatmulPlan, FollowsTheBooksFourCases) {
  const std::initializer_list<std::array<const char*, 2>> cases = {
      {"A[I_X, J] * B[J, K_Y] -> C[I_X, K_Y]", ""},
      {"A[I, J_X] * B[J, K] -> C[I, K]", "all-gather A[I, J];"},
      {"A[I, J_X] * B[J_X, K] -> C[I, K]", "all-reduce C[I, K];"},
      {"A[I, J_X] * B[J_X, K] -> C[I, K_X]", "reduce-scatter C[I, K_X];"},
      {"A[I, J_X] * B[J_X, K] -> C[I, K] {U_X}", ""},
      {"A[I_X, J] * B[J, K_X] -> C[I_X, K]", "all-gather B[J, K];"},
      {"A[I_X, J] * B[J, K_X] -> C[I, K_X]", "all-gather A[I, J];"},
      {"A[I_X, J] * B[J_X, K_Y] -> C[I_X, K_Y]", "all-gather B[J, K_Y];"},
      {"A[I_X, J] * B[J, K] -> C[I, K_X]", "all-to-all C[I, K_X];"},
      {"A[I_X, J] * B[J, K_Y] -> C[I, K]", "all-gather C[I, K];"},
      {"A[I, J] * B[J, K] -> C[I_X, K]", ""},
      {"A[I_X, J] * B[J, K] -> C[I_XY, K]", ""},
      {"A[I_XY, J] * B[J, K] -> C[I_YX, K]", "all-to-all C[I_YX, K];"},
      {"A[I_XY, J] * B[J, K] -> C[I_Y, K]", "all-to-all C[I_YX, K];all-gather C[I_Y, K];"},
      {"A[I_Y, J_X] * B[J_X, K] -> C[I_XY, K]", "reduce-scatter C[I_YX, K];all-to-all C[I_XY, K];"},
      {"A[I, J_XY] * B[J_XY, K] -> C[I, K_YX]", "reduce-scatter C[I, K_YX];"},
      {R"($A[I, J_X] \cdot_J B[J_X, K] \rightarrow C[I, K] \{U_X\}$)", ""},
      {"A[G_X, I, J] * B[G, J, K] -> C[G_X, I, K]", ""},
  };
  for (const auto& [product, steps] : cases) EXPECT_EQ(steps_of(product), steps) << product;
  EXPECT_EQ(steps_of("A[I, J_X] * B[J, K] -> C[I, K]", {.reduce_instead = true}), "all-reduce C[I, K];");
}

// Whatever the layouts, the local multiply must be a valid one, and the plan must end in the layout asked for.
TEST(MatmulPlan, EveryPlanOnTwoAxesIsValid) {
  const auto layouts = [](const std::string& first, const std::string& second) {
    std::vector<ShardedArray> all;
    for (const auto& [a, b] : std::initializer_list<std::array<const char*, 2>>{{"", ""},
                                                                                {"X", ""},
                                                                                {"Y", ""},
                                                                                {"", "X"},
                                                                                {"", "Y"},
                                                                                {"X", "Y"},
                                                                                {"Y", "X"},
                                                                                {"XY", ""},
                                                                                {"YX", ""},
                                                                                {"", "XY"}}) {
      all.push_back({"A", {{first, a}, {second, b}}, ""});
    }
    return all;
  };
  const auto check = [](const Einsum& einsum, Strategy strategy) {
    SCOPED_TRACE(to_text(einsum.left) + to_text(einsum.right) + to_text(einsum.out));
    const std::vector<PlanStep> plan = plan_matmul(einsum, strategy);
    const Einsum& local = std::ranges::find(plan, PlanStep::Kind::kMultiply, &PlanStep::kind)->after;
    EXPECT_EQ(local.left.dimensions[1].axes, local.right.dimensions[0].axes);
    EXPECT_EQ(local.left.dimensions[0].axes.find_first_of(local.right.dimensions[1].axes), std::string::npos);
    EXPECT_EQ(to_text(plan.back().after.out), to_text(einsum.out));
    // Each collective on the output changes it, and a gather takes only innermost axes, so blocks stay whole.
    for (const PlanStep& step : plan) {
      if (step.kind != PlanStep::Kind::kCollective || step.operand != PlanStep::Operand::kOut) continue;
      EXPECT_NE(to_text(step.before), to_text(step.result()));
      for (std::size_t i = 0; i < 2 && step.collective == Collective::kAllGather; ++i) {
        EXPECT_TRUE(step.before.dimensions[i].axes.starts_with(step.result().dimensions[i].axes));
      }
    }
  };
  for (const ShardedArray& left : layouts("I", "J")) {
    for (const ShardedArray& right : layouts("J", "K")) {
      for (const ShardedArray& out : layouts("I", "K")) {
        check({left, right, out}, {});
        check({left, right, out}, {.reduce_instead = true, .gather_other = true});
      }
    }
  }
}

}  // namespace
}  // namespace scaling
