#include "tests/core/calculator/calculated.h"

namespace scaling {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

std::string jax_listing(const Calculated& shown) { return shown.body<calculator::CodeListing>("jax").code; }

TEST(NcclBandwidths, AnAllToAllCountsOneGpusPart) {
  const Calculated shown("collective",
                         {{"collective", "all-to-all"}, {"chip", "h100-sxm"}, {"gpus", 64}, {"bytes", 1e9}});
  EXPECT_THAT(shown["bandwidth"], about(43e9, 0.02));
  EXPECT_THAT(shown["bus_bandwidth"], about(shown["bandwidth"] * 63 / 64));
}

// The factors are those of doc/PERFORMANCE.md in NVIDIA/nccl-tests.
TEST(NcclBandwidths, TheOthersCountTheWholeArray) {
  for (const auto& [name, factor] : std::initializer_list<std::pair<const char*, double>>{
           {"all-gather", 7.0 / 8}, {"reduce-scatter", 7.0 / 8}, {"all-reduce", 14.0 / 8}}) {
    const Calculated shown("collective", {{"collective", name}, {"chip", "h100-sxm"}, {"gpus", 8}, {"bytes", 1e9}});
    EXPECT_THAT(shown["bandwidth"], about(1e9 / shown["estimate_s"])) << name;
    EXPECT_THAT(shown["bus_bandwidth"], about(factor * 1e9 / shown["estimate_s"])) << name;
  }
}

TEST(NamedAxes, CostWhatTheirLettersDo) {
  for (const auto& [named, lettered] : std::initializer_list<std::pair<const char*, const char*>>{
           {"A[I_data, J] * B[J, K_model] -> C[I_data, K]", "A[I_X, J] * B[J, K_Y] -> C[I_X, K]"},
           {"A[I_{dp, TP}, J] * W_in[J, K] -> C[I_dp, K]", "A[I_XY, J] * W_in[J, K] -> C[I_X, K]"},
           {"A[I_fsdp_2, J_X] * B[J_X, K] -> C[I, K] {U_X}", "A[I_Y, J_X] * B[J_X, K] -> C[I, K] {U_X}"},
           {"A[I, J_data] * B[J_data, K] -> C[I, K] {U_data}", "A[I, J_X] * B[J_X, K] -> C[I, K] {U_X}"},
           {"A[I_\\text{data}, J] * B[J, K_W] -> C[I, K]", "A[I_X, J] * B[J, K_Y] -> C[I, K]"},
           {"A[I_XW, J] * B[J, K] -> C[I_X, K]", "A[I_XY, J] * B[J, K] -> C[I_X, K]"}}) {
    const Calculated shown("sharding", {{"einsum", named}});
    const Calculated usual("sharding", {{"einsum", lettered}});
    EXPECT_EQ(shown.faults(), "") << named;
    EXPECT_EQ(shown.summary(), usual.summary()) << named;
    EXPECT_EQ(shown["time_s"], usual["time_s"]) << named;
  }
}

TEST(NamedAxes, AreExplainedAndKeptInTheCode) {
  const Calculated shown("sharding", {{"einsum", "A[I_data, J] * B[J, K_model] -> C[I_data, K_model]"}});
  EXPECT_THAT(shown.notes(), HasSubstr("data is X and model is Y"));
  EXPECT_THAT(jax_listing(shown), AllOf(HasSubstr("('data', 'model')"), HasSubstr("P(None, 'model')")));
}

TEST(NamedAxes, GetTrueMessages) {
  const auto refused = [](const char* kind, const char* text) { return Calculated(kind, {{"einsum", text}}).faults(); };
  EXPECT_THAT(refused("sharding", "A[I_data, J_data] * B[J, K] -> C[I, K]"),
              AllOf(HasSubstr("X is used twice"), HasSubstr("data is X")));
  EXPECT_THAT(refused("sharding", "A[I_dp, J_tp] * B[J_ep, K_cp] -> C[I, K]"), HasSubstr("“cp” would be a fourth"));
  EXPECT_THAT(refused("roofline", "A[I_data, J] * B[J, K] -> C[I, K]"), HasSubstr("for one chip"));
}

TEST(JaxCode, SplitsPhysicalAxesOnATpu) {
  const Calculated shown("sharding", {{"chip", "tpu-v5p"}, {"X", 8}, {"Y", 8}});
  EXPECT_THAT(jax_listing(shown), HasSubstr("(8, 8), jax.devices()[:64], allow_split_physical_axes=True)"));
  EXPECT_THAT(shown.notes(), HasSubstr("usually come as a 4x4x4 slice"));
  EXPECT_THAT(jax_listing(Calculated("sharding", {{"chip", "h100-sxm"}})),
              AllOf(HasSubstr("jax.make_mesh((4, 2)"), Not(HasSubstr("mesh_utils"))));
}

TEST(JaxCode, CountsBothDevicesOfAChip) {
  EXPECT_THAT(jax_listing(Calculated("sharding", {{"chip", "tpu-7x"}})), HasSubstr("(4, 4), jax.devices()[:16]"));
}

}  // namespace
}  // namespace scaling
