// The rules in worked_problems/functions/, against the book's figures.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <string>

#include "core/base/text.h"
#include "core/cost/mistakes.h"
#include "core/language/builtins/functions.h"
#include "core/language/builtins/reserved_names.h"
#include "core/language/syntax/parser.h"
#include "tests/support/refusal.h"

namespace scaling {
namespace {

class SharedRules : public testing::Test {
 protected:
  // Part 7's pop quiz: 30B int8 parameters, and 8,192 tokens of 100 kB.
  SharedRules() { let("quiz", "decode_server(tpu_v5e, 16, 30e9, 819.2 MB, int8)"); }

  void let(std::string_view name, std::string_view text) { scope_.set(name, run(text)); }
  Value run(std::string_view text) { return evaluate(parse_strict(text), scope_); }

  void expect_true(std::initializer_list<const char*> conditions) {
    for (const char* condition : conditions) EXPECT_TRUE(run(condition).as<bool>()) << condition;
  }

  /// Within the rounding of a figure that the book prints.
  void expect_about(const char* text, double printed) {
    EXPECT_NEAR(run(text).number().value, printed, 0.03 * printed) << text;
  }

  void expect_refusal(const char* text, const char* words) {
    EXPECT_THAT(refusal([&] { run(text); }), testing::HasSubstr(words)) << text;
  }

 private:
  Variables scope_;
};

TEST_F(SharedRules, EachExampleHolds) {
  int examples = 0;
  for (const auto& file : std::filesystem::directory_iterator("worked_problems/functions")) {
    std::ostringstream text;
    text << std::ifstream(file.path()).rdbuf();
    for (const JsonField& function : JsonField::parse(text.str()).items_of("functions")) {
      if (!function.has("example")) continue;
      expect_true({function.at("example").text().c_str()});
      ++examples;
    }
  }
  EXPECT_GT(examples, 0);
}

TEST_F(SharedRules, EachNameIsUsedOnceAndNoReservedOneIsLost) {
  std::set<std::string_view> names;
  for (const FunctionGroup& group : function_groups()) {
    for (const Function* function : group.functions) {
      EXPECT_TRUE(names.insert(function->name).second) << function->name;
    }
  }
  for (const std::string_view name : kReservedNames) EXPECT_TRUE(names.contains(name)) << name;
}

TEST_F(SharedRules, RefuseArgumentsAsBuiltInsDo) {
  expect_refusal("tokens_freed(1, 2)",
                 "too few arguments for tokens_freed(batch: count, prompt_tokens: count, output_tokens: count).");
  expect_refusal("tokens_freed(0, 2, 3)", "In tokens_freed, batch must be above zero, but it is 0.");
  expect_refusal("best_batch(quiz, 1 GB)", "In best_batch, limit must be a time, but it is a size.");
  expect_refusal("best_batch(tpu_v5e, 1 s)", "This is a chip, where a decode server is needed.");
  expect_refusal("two_d_time(fat_tree(h100_sxm, 64), 2)", "a set of results, where an MLP on a torus is needed.");
  expect_refusal("fat_tree(h100_sxm, 64).roots", "there are levels, leaves, spines, cores, switches");
}

TEST_F(SharedRules, RaggedAllToAllSendsOnlyTheFilledSlots) {
  let("node", "gpu_group(h100_sxm, 8)");
  expect_true({"ragged_all_to_all(1 GB, node, 4) == 0.5 * 7 GB / (64 * 450 GB/s)",
               "ragged_all_to_all(1 GB, node, 16) == all_to_all(1 GB, node)"});
}

TEST_F(SharedRules, ANodesLinksAreSlowerThanItsSwitches) {
  expect_true({"nvlink_capacity(h100_sxm, 8) == 3.6 TB/s", "nvswitch_capacity(h100_sxm, 4) == 6.4 TB/s",
               "bisection_bandwidth(8, gpu_egress(h100_sxm)) == 3.6 TB/s"});
}

TEST_F(SharedRules, TheSmallestTreesAreTheSuperPods) {
  for (const auto& [gpus, counts] : {std::pair{"64", "list(1, 0, 0)"},
                                     {"1024", "list(32, 16, 0)"},
                                     {"2048", "list(64, 32, 0)"},
                                     {"4096", "list(128, 128, 64)"}}) {
    let("tree", concat({"fat_tree(h100_sxm, ", gpus, ")"}));
    EXPECT_EQ(run("list(tree.leaves, tree.spines, tree.cores)").text(), counts);
    expect_true({"tree.node_bandwidth == 400 GB/s"});
  }
  expect_refusal("fat_tree(h100_sxm, 65537)", "Three levels of switches join at most 65,536 GPUs.");
}

TEST_F(SharedRules, TheNarrowestLevelSetsTheBandwidth) {
  expect_true({"fat_tree(h100_sxm, 2048, 64, 16).node_bandwidth == 200 GB/s",
               "fat_tree(h100_sxm, 2048, 48, 32).node_bandwidth == 200 GB/s",
               "fat_tree(h100_sxm, 4096, 128, 64, 64).node_bandwidth == 200 GB/s",
               "fat_tree(h100_sxm, 4096, 128, 128, 16).node_bandwidth == 100 GB/s",
               "fat_tree(h100_sxm, 2048, 64, 64).node_bandwidth == 400 GB/s"});
}

TEST_F(SharedRules, ATreeCanRunOutOfPorts) {
  expect_true({"not fat_tree(h100_sxm, 4096, 128, 64).connected", "not fat_tree(h100_sxm, 2048, 32, 32).connected",
               "not fat_tree(h100_sxm, 2048, 64).connected", "not fat_tree(h100_sxm, 2048, 64, 0, 32).connected"});
}

TEST_F(SharedRules, SwitchTrafficMatchesTheBook) {
  let("gather", "gather_traffic(1 GB, 32, 8)");
  expect_true({"gather.node_in == 1 GB", "gather.node_out == 8 GB", "gather.top_in == 1 GB", "gather.top_out == 31 GB",
               "sharp_traffic(1 GB, 8).node_in == 8 GB"});
}

TEST_F(SharedRules, BatchWithinALimitIsTheLastThatMeetsIt) {
  for (const char* limit : {"2.4 ms", "3 ms", "9 ms", "10 ms", "21 ms", "0.5 s"}) {
    let("limit", limit);
    let("batch", "batch_within(quiz, limit)");
    expect_true({"decode_step(quiz, batch).time <= limit", "decode_step(quiz, batch + 1).time > limit"});
  }
  expect_true({"batch_within(quiz, 1 ms) == 0", "best_rate(quiz, 1 ms) == 0 /s"});
}

TEST_F(SharedRules, BestBatchKeepsToTheTighterLimit) {
  expect_true({"best_batch(quiz, 2.54 ms) == 4", "best_batch(quiz, 1 s) == 275",  // (256 GB - 30 GB) / 819.2 MB
               "best_rate(quiz, 2.54 ms) == 4 / (16 * decode_step(quiz, 4).time)"});
}

TEST_F(SharedRules, ExpertsAndEvictionsFollowTheBook) {
  expect_true({"expert_critical_batch(240, 16, 2) == 1920", "tokens_freed(32, 8192, 4096) == 96"});
}

TEST_F(SharedRules, SpeculationPaysOnlyWhileTheStepIsMemoryBound) {
  // Weights that take 10 s to read, and no caches.
  let("server", "decode_server(tpu_v5e, 1, 8.2e12, 0 B, int8)");
  expect_true({"speculative_time(server, 1, 2 s, 0.5, 2) == (2 * 2 s + 10 s) / 1.75",
               "speculative_time(server, 1, 0 s, 0, 4) == 10 s", "speculative_time(server, 1, 0 s, 1, 4) == 10 s / 5",
               "speculative_time(server, 1200, 0 s, 0.9, 2) > decode_step(server, 1200).time"});
  expect_refusal("speculative_time(server, 1, 0 s, 1.5, 4)", "An acceptance rate lies between 0 and 1.");
}

TEST_F(SharedRules, LimitsOnSplittingFollowPartEight) {
  expect_about("compute_bound_ways(tpu_v5e, 28672, 2 * 9e10)", 26);
  // The book rounds W_hbm / W_ici to 8.
  expect_true({"memory_bound_ways(tpu_v5e, 28672, 64, 8.2e11 / 8) == 56",
               "memory_bound_ways(tpu_v5e, 28672, 64, 8.2e11 / 8, int8, bf16) == 28"});
  let("split", "split_matmul(tpu_v5e, 64, 8192, 28672, 32, 9e10)");
  expect_about("split.ici_time", 11.65e-6);
  expect_about("split.hbm_time", 18e-6);
  expect_about("split.math_time", 4.8e-6);
}

TEST_F(SharedRules, TwoDimensionsWinPastSeventyTwoChips) {
  let("mlp", "torus_mlp(512, 4096, 16384, 128, 1.8e11)");
  let("tie", "torus_mlp(512, 4096, 16384, 72, 1.8e11)");
  expect_true({"mlp.best_x == 4", "two_d_time(mlp, 4) < two_d_time(mlp, 3.9)",
               "two_d_time(mlp, 4) < two_d_time(mlp, 4.1)", "mlp.crossover == 72",
               "two_d_time(tie, tie.best_x) == tie.one_d_time"});
}

TEST_F(SharedRules, MakeTheCommonSlipsThroughTheBuiltInsThatTheyCall) {
  let("mlp", "torus_mlp(1, 1, 1, 1, 1)");
  for (const auto& [mistake, condition] : {
           std::pair{Mistake::kTwoWayLinks, "nvlink_capacity(h100_sxm, 8) == 7.2 TB/s"},
           {Mistake::kSharpIgnored, "sharp_traffic(1 GB, 8).node_in == 2 * 7 GB"},
           {Mistake::kOneSequence, "tokens_freed(32, 8192, 4096) == 3"},
           {Mistake::kNoKvCache, "batch_within(quiz, 1 s) == floor(16 * 1.97e14 / (2 * 30e9))"},
           {Mistake::kOneAxis, "torus_mlp(512, 4096, 16384, 128, 1.8e11).crossover == 8"},
           {Mistake::kAllReduceAsGather, "two_d_time(mlp, 1) == 2 * 1 s + 2 s"},
       }) {
    EXPECT_FALSE(run(condition).as<bool>()) << condition;
    const Assuming assuming(only(mistake));
    expect_true({condition});
  }
}

}  // namespace
}  // namespace scaling
