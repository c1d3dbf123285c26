// The roofline and hardware calculators, against the book's Parts 1 and 2.
#include "tests/core/calculator/calculated.h"

namespace scaling {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST(Roofline, CostsAnInt8Matmul) {
  const Calculated shown("roofline", {{"left_dtype", "int8"}, {"right_dtype", "int8"}, {"out_dtype", "int8"}});
  EXPECT_EQ(shown["flops"], 68'719'476'736);
  EXPECT_EQ(shown["bytes"], 269'484'032 + 4'194'304);
  EXPECT_THAT(shown["intensity"], about(251.095785));
  EXPECT_THAT(shown["bound_s"], about(333.754068e-6));
  EXPECT_THAT(shown.summary(), StartsWith("Bandwidth-bound"));
}

TEST(Roofline, CountsEveryByteInTheCriticalBatch) {
  EXPECT_THAT(Calculated("roofline")["critical_batch"], about(249.385971));
  const Calculated narrow("roofline", {{"right_dtype", "int8"}, {"D", 1024}, {"F", 1024}, {"B", 227}});
  EXPECT_THAT(narrow["critical_batch"], about(226.314845));
  EXPECT_THAT(narrow.result("critical_batch").note, StartsWith("120 "));
  EXPECT_THAT(narrow.summary(), StartsWith("Compute-bound"));
}

TEST(Roofline, HasNoCriticalBatchWhereNoneHelps) {
  const Calculated own_weights("roofline", {{"einsum", "bd,bdf->bf"}});
  EXPECT_THAT(own_weights["intensity"], about(1, 1e-3));
  EXPECT_EQ(own_weights.result("critical_batch").text, "none");
  EXPECT_EQ(Calculated("roofline", {{"D", 64}, {"F", 64}}).result("critical_batch").text, "none");
}

TEST(Roofline, TakesAnyDimensionNames) {
  const Calculated shown("roofline", {{"einsum", "q[batch, X, H] * k[batch, S, H] -> s[batch, X, S]"},
                                      {"size_batch", 3},
                                      {"X", 5},
                                      {"S", 7},
                                      {"H", 11}});
  EXPECT_EQ(shown["flops"], 2 * 3 * 5 * 7 * 11);
}

TEST(Roofline, NamesTheFormsOfEinsumThatItLacks) {
  const auto fault = [](std::string_view einsum) { return Calculated("roofline", {{"einsum", einsum}}).faults(); };
  EXPECT_THAT(fault("ij,jk,kl->il"), testing::HasSubstr("two inputs"));
  EXPECT_THAT(fault("A[I, J] * B[J, K] * C[K, L] -> D[I, L]"), testing::HasSubstr("two inputs"));
  EXPECT_THAT(fault("...d,df->...f"), testing::HasSubstr("one letter"));
  EXPECT_THAT(fault("batch model, model ff -> batch ff"), testing::HasSubstr("one letter"));
  EXPECT_EQ(fault(" bd, df -> bf "), "");
  EXPECT_EQ(fault("i,i->"), "");
}

TEST(Roofline, UsesTheChosenLevel) {
  EXPECT_THAT(Calculated("roofline", {{"level", "vmem"}})["critical_intensity"], about(1.97e14 / (22 * 8.2e11)));
  EXPECT_THAT(Calculated("roofline", {{"level", "vmem"}}).notes(), HasSubstr("do not fit"));
  EXPECT_THAT(Calculated("roofline", {{"level", "vmem"}, {"chip", "h100-sxm"}}).faults(), StartsWith("level: "));
}

TEST(Roofline, AsksForARateThatTheCatalogLacks) {
  EXPECT_THAT(Calculated("roofline", {{"matmul_dtype", "fp4"}}).faults(), HasSubstr("no fp4 rate for the TPU v5e"));
  EXPECT_THAT(Calculated("roofline", {{"matmul_dtype", "fp4"}, {"fp4_flops", "820 TFLOP/s"}})["critical_intensity"],
              about(1000));
}

TEST(Roofline, WarnsThatADotProductIsNoMatmul) {
  EXPECT_THAT(Calculated("roofline", {{"einsum", "d,d->"}}).notes(), HasSubstr("vector unit"));
}

TEST(Hardware, GivesTheBooksCriticalIntensities) {
  EXPECT_THAT(Calculated("hardware")["hbm_intensity"], about(240, 0.005));
  const Calculated v5p("hardware", {{"chip", "tpu-v5p"}, {"figures", "book"}});
  EXPECT_THAT(v5p["ici_intensity"], about(2550));
  EXPECT_THAT(v5p["dcn_intensity"], about(73'440));
}

TEST(Hardware, SaysWhereTheMakerDiffersFromTheBook) {
  const Calculated v3("hardware", {{"chip", "tpu-v3"}});
  EXPECT_EQ(v3.figure("tpu_v3.bf16_flops").text, "123 TFLOP/s");
  EXPECT_EQ(v3.figure("tpu_v3.bf16_flops").book_text, "140 TFLOP/s");
  EXPECT_THAT(v3.notes(), HasSubstr("140 TFLOP/s"));
}

TEST(Hardware, SetsACustomChipBesideTheCatalog) {
  const Calculated custom("hardware", {{"bf16_flops", "1 PFLOP/s"}, {"hbm_bandwidth", "2 TB/s"}});
  EXPECT_THAT(custom["hbm_intensity"], about(500));
  EXPECT_EQ(custom.row("chips", 0)[0], "Your chip");
  EXPECT_EQ(custom.body<calculator::Table>("chips").rows.size(), chips(Edition::kMaker).size() + 1);
  EXPECT_EQ(custom.figure("tpu_v5e.hbm_bandwidth").source, "Your own figure");
}

}  // namespace
}  // namespace scaling
