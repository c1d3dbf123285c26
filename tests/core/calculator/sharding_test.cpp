// The sharding and collective calculators, against the book's Parts 3 and 12.
#include "tests/core/calculator/calculated.h"

namespace scaling {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

/// Question 4: X[B, D] times Y[D_X, F] on a ring of 16 v5p chips.
Calculated question_4(std::string_view strategy) {
  return Calculated("sharding", {{"einsum", "A[B, D] * W[D_X, F] -> C[B, F]"},
                                 {"B", 1024},
                                 {"D", 8192},
                                 {"F", 32768},
                                 {"chip", "tpu-v5p"},
                                 {"figures", "book"},
                                 {"X", 16},
                                 {"Y", 1},
                                 {"wraparound", "yes"},
                                 {"strategy", strategy}});
}

calculator::HeldBlock device(const calculator::PlacedArray& array, std::size_t x, std::size_t y) {
  return array.devices[0][x][y];
}

TEST(Sharding, CostsBothStrategies) {
  EXPECT_THAT(question_4("book")["math_s"], about(1.197725e-3));
  EXPECT_THAT(question_4("book")["comms_s"], about(2.0 * 8192 * 32768 / 1.8e11));
  EXPECT_THAT(question_4("reduce")["math_s"], about(74.857818e-6));
  EXPECT_THAT(question_4("reduce")["comms_s"], about(745.654044e-6));
  EXPECT_EQ(question_4("reduce").summary(), "This needs an AllReduce of C over X. It is communication-bound.");
}

TEST(Sharding, OffersTheCheaperStrategyFirst) {
  const Calculated shown = question_4("book");
  EXPECT_THAT(shown.row("alternatives", 1),
              ElementsAre("Strategy: Sum after", "746 µs", "746 µs", testing::_, "AllReduce"));
}

TEST(Sharding, OffersNothingWhenNothingIsCheaper) {
  const Calculated shown("sharding", {{"einsum", "A[B_X, D] * W[D, F_Y] -> C[B_X, F_Y]"}});
  EXPECT_EQ(shown["comms_s"], 0);
  EXPECT_THAT(shown.notes(), HasSubstr("No other strategy is cheaper"));
}

TEST(Sharding, GivesLocalShapesCopiesAndPartitionSpecs) {
  const Calculated shown("sharding", {{"einsum", "A[I_XY, J] * B[J, K] -> C[I_XY, K]"},
                                      {"I", 128},
                                      {"J", 2048},
                                      {"dtype", "int8"},
                                      {"chip", "tpu-v5p"},
                                      {"X", 2},
                                      {"Y", 8},
                                      {"Z", 2}});
  EXPECT_THAT(shown.row("arrays", 0),
              ElementsAre("A[I_XY, J]", "int8[8, 2048]", "16.4 kB", "2", "P(('X', 'Y'), None)"));
  const std::string& code = shown.body<calculator::CodeListing>("jax").code;
  EXPECT_THAT(code,
              testing::AllOf(HasSubstr("(2, 8, 2), jax.devices()[:32]"), HasSubstr("Mesh(devices, ('X', 'Y', 'Z')")));
  EXPECT_THAT(code, HasSubstr("jnp.zeros((128, 2048), jnp.int8, device=on(P(('X', 'Y'), None)))"));
  EXPECT_THAT(code, HasSubstr("'ij,jk->ik'"));
}

TEST(Sharding, KeepsEinsumLettersApart) {
  const Calculated shown("sharding", {{"einsum", "A[batch, dim] * W[dim, depth] -> C[batch, depth]"}});
  EXPECT_THAT(shown.body<calculator::CodeListing>("jax").code, HasSubstr("'bd,da->ba'"));
}

TEST(Sharding, DrawsBlocksInTheOrderOfTheirAxes) {
  const auto block_of = [](std::string_view einsum) {
    const Calculated shown("sharding", {{"einsum", einsum}, {"I", 8}, {"X", 2}, {"Y", 2}});
    return device(shown.body<calculator::DeviceSteps>("devices").steps[0].before[0], 0, 1);
  };
  EXPECT_EQ(block_of("A[I_XY, J] * B[J, K] -> C[I_XY, K]").text, "I 2–3, all of J");
  const calculator::HeldBlock swapped = block_of("A[I_YX, J] * B[J, K] -> C[I_YX, K]");
  EXPECT_EQ(swapped.text, "I 4–5, all of J");
  EXPECT_EQ(swapped.top, 0.5);
  EXPECT_EQ(swapped.height, 0.25);
  EXPECT_EQ(swapped.width, 1);
}

TEST(Sharding, DrawsPartialSumsUntilTheyAreAdded) {
  const Calculated shown("sharding", {{"einsum", "A[I, J_X] * B[J_X, K] -> C[I, K_X]"}});
  const auto steps = shown.body<calculator::DeviceSteps>("devices").steps;
  ASSERT_EQ(steps.size(), 2U);
  EXPECT_TRUE(steps[0].after.unreduced);
  EXPECT_EQ(steps[1].name, "ReduceScatter C");
  EXPECT_FALSE(steps[1].after.unreduced);
  EXPECT_EQ(device(steps[1].after, 3, 0).left, 0.75);
}

TEST(Sharding, SaysWhenTheMeshIsDrawnShort) {
  EXPECT_THAT(question_4("book").section("devices").heading.caption, HasSubstr("X is drawn as 4 long, not 16"));
}

TEST(Sharding, PutsAGpuMeshsLastAxisInsideANode) {
  const auto gather = [](std::string_view einsum) {
    return Calculated(
        "sharding",
        {{"einsum", einsum}, {"I", 1000}, {"J", 4000}, {"chip", "h100-sxm"}, {"X", 4}, {"Y", 8}})["comms_s"];
  };
  EXPECT_THAT(gather("A[I, J_Y] * B[J, K] -> C[I, K]"), about(8e6 * 7 / 8 / 450e9));
  // Eight groups share each node's 400 GB/s.
  EXPECT_THAT(gather("A[I, J_X] * B[J, K] -> C[I, K]"), about(8e6 * 3 / 4 / 50e9));
}

TEST(Sharding, NeedsNothingOverAnAxisOfOneChip) {
  EXPECT_THAT(Calculated("sharding", {{"Y", 1}}).summary(), StartsWith("This needs no communication"));
}

TEST(Sharding, WarnsThatGatheringAnOuterAxisLeavesStrips) {
  const auto notes = [](std::string_view einsum) { return Calculated("sharding", {{"einsum", einsum}}).notes(); };
  EXPECT_THAT(notes("A[B_XY, D] * W[D, F_X] -> C[B_Y, F_X]"), HasSubstr("separate strips of B"));
  EXPECT_THAT(notes("A[B_YX, D] * W[D, F_X] -> C[B_Y, F_X]"), testing::Not(HasSubstr("strips")));
}

// Case 3 of the book's Part 3, as it is copied from the page.
TEST(Sharding, SaysHowItReadsLostSubscripts) {
  const Calculated shown("sharding", {{"einsum", "A[I, JX] * B[JX, K] -> C[I, K]"}});
  EXPECT_THAT(shown.summary(), StartsWith("This needs an AllReduce of C over X."));
  EXPECT_THAT(shown.notes(), HasSubstr("read as A[I, J_X] * B[J_X, K] -> C[I, K]"));
}

TEST(Sharding, AsksAboutANameThatMayBeWhole) {
  const Calculated shown("sharding", {{"einsum", "A[I, Nx] * B[Nx, K] -> C[I, K]"}});
  EXPECT_EQ(shown.form().faults.at(0).error.suggestion, "A[I, N_X] * B[N_X, K] -> C[I, K]");
}

TEST(Sharding, KeepsWholeANameThatHasALength) {
  const Calculated shown("sharding", {{"einsum", "A[I, NX] * B[NX, K] -> C[I, K]"}, {"NX", 64}});
  EXPECT_THAT(shown.summary(), StartsWith("This needs no communication"));
  EXPECT_THAT(shown.notes(), HasSubstr("NX is read as one dimension"));
}

TEST(Sharding, NamesWhatCannotBe) {
  EXPECT_THAT(Calculated("sharding", {{"einsum", "A[I_XYZW, J] * B[J, K] -> C[I, K]"}}).faults(),
              HasSubstr("would be a fourth"));
  EXPECT_THAT(Calculated("sharding", {{"Z", 2}}).faults(), StartsWith("Z: "));
  EXPECT_THAT(Calculated("sharding", {{"B", 6}}).notes(), HasSubstr("B does not split evenly 4 ways"));
}

TEST(Collective, BoundsTheBooksGatherOnAShortAxis) {
  const Calculated shown("collective", {{"figures", "book"}});
  EXPECT_THAT(shown["bound_s"], about(560e-6, 0.005));
  EXPECT_THAT(shown["estimate_s"], about(680e-6, 0.1));  // the book's own measurement
  EXPECT_EQ(shown.result("bound_s").basis, calculator::Basis::kBound);
  EXPECT_EQ(shown.result("estimate_s").basis, calculator::Basis::kEstimate);
  EXPECT_EQ(shown.result("regime").text, "bandwidth");
}

TEST(Collective, FindsASmallGatherLatencyBound) {
  const Calculated shown("collective", {{"bytes", "2 * 256 * 256"}});
  EXPECT_THAT(shown["bound_s"], about(3e-6));
  EXPECT_EQ(shown.result("regime").text, "latency");
}

TEST(Collective, GivesTheBooksRingFigureBesideTheBound) {
  const Calculated shown(
      "collective",
      {{"chip", "tpu-v4"}, {"figures", "book"}, {"X", 4}, {"Y", 4}, {"Z", 4}, {"axes", "XY"}, {"bytes", "8 MiB"}});
  EXPECT_THAT(shown.notes(), HasSubstr("46.6 µs"));
  EXPECT_THAT(shown.body<calculator::SlicePicture>("topology").axes.at(2), testing::FieldsAre("Z", 4, true, false));
}

TEST(Collective, SpreadsAGroupOverNodes) {
  const Calculated shown("collective", {{"chip", "h100-sxm"}, {"gpus", 32}, {"inner", 4}});
  EXPECT_EQ(shown.body<calculator::ClusterPicture>("topology").nodes, 16);
  EXPECT_EQ(shown.body<calculator::ClusterPicture>("topology").members_per_node, 2);
}

TEST(Collective, WarnsOfAnAxisLongerThanThePod) {
  EXPECT_THAT(Calculated("collective", {{"X", 64}, {"Y", 2}}).notes(), HasSubstr("longer than 16 chips"));
  EXPECT_THAT(Calculated("collective", {{"X", 16}, {"Y", 2}}).notes(), testing::Not(HasSubstr("longer than")));
}

}  // namespace
}  // namespace scaling
