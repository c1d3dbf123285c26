#include "core/cost/slice.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "core/cost/slice_shapes.h"
#include "tests/core/cost/support.h"
#include "tests/support/refusal.h"

namespace scaling {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Slice<double> slice(std::string_view id, const std::vector<double>& lengths) {
  return make_slice<double>(chip(id), lengths);
}

TEST(Slice, WrapsByGeneration) {
  struct Row {
    const char* chip;
    std::vector<double> lengths;
    std::array<bool, 3> wraps;
  };
  const std::vector<Row> rows = {
      {"tpu-v4", {4, 4, 4}, {true, true, true}},     {"tpu-v5p", {16, 20, 28}, {true, true, true}},
      {"tpu-7x", {4, 4, 8}, {true, true, true}},     {"tpu-v4", {2, 2, 4}, {false, false, false}},
      {"tpu-v5p", {4, 4, 6}, {false, false, false}}, {"tpu-v5p", {16, 16}, {false, false, false}},
      {"tpu-v5e", {8, 16}, {false, true, false}},    {"tpu-v5e", {16, 16}, {true, true, false}},
      {"tpu-v5e", {4, 8, 1}, {false, false, false}}, {"tpu-v6e", {16}, {true, false, false}},
      {"tpu-v5e", {32, 2}, {false, false, false}},   {"tpu-v3", {16, 32}, {false, true, false}},
  };
  for (const Row& row : rows) {
    const Slice<double> made = slice(row.chip, row.lengths);
    EXPECT_EQ((std::array{made.axes[0].wraps, made.axes[1].wraps, made.axes[2].wraps}), row.wraps)
        << row.chip << " " << shape_text(made);
  }
}

TEST(Slice, RefusesWhatCannotBe) {
  EXPECT_THAT(refusal([] { slice("tpu-v5e", {0, 4}); }), HasSubstr("whole number"));
  EXPECT_THAT(refusal([] { slice("tpu-v5e", {2.5, 4}); }), HasSubstr("whole number"));
  EXPECT_THAT(refusal([] { slice("tpu-v5e", {NAN}); }), HasSubstr("whole number"));
  EXPECT_THAT(refusal([] { slice("tpu-v5e", {1e9, 1e9}); }), HasSubstr("limit"));
  EXPECT_THAT(refusal([] { slice("tpu-v5e", {4, 4, 4}); }), HasSubstr("two axes"));
  EXPECT_THAT(refusal([] { slice("tpu-v4", {4, 4, 4, 4}); }), HasSubstr("three axes"));
  EXPECT_THAT(refusal([] { slice("h100-sxm", {8}); }), HasSubstr("is a GPU"));
  EXPECT_THAT(refusal([] { usual_slice(chip("h100-sxm"), 8); }), HasSubstr("is a GPU"));
}

TEST(Slice, PicksAxesByLength) {
  const Slice<double> pod = slice("tpu-v5e", {8, 16});
  const auto along = [&](const std::vector<double>& lengths) { return along_lengths<double>(pod, lengths); };
  EXPECT_EQ(ici_bandwidth(along({8})), 4.5e10);
  EXPECT_EQ(ici_bandwidth(along({16, 1})), 9e10);
  EXPECT_EQ(ici_bandwidth(along({})), 1.35e11);
  EXPECT_THAT(refusal([&] { along({4}); }), HasSubstr("8x16 slice has no axis of 4"));
  EXPECT_THAT(refusal([&] { along({8, 8}); }), HasSubstr("once"));
}

TEST(Slice, KeepsWraparoundAlongOneAxisOfACube) {
  const Slice<double> axis = slice("tpu-v4", {4, 4, 8}).along(0b100);
  EXPECT_EQ(chips_in(axis), 8);
  EXPECT_EQ(ici_links(axis), 2);
  EXPECT_EQ(longest_path(axis), 4);
}

TEST(Slice, CountsHopsTheShortWayRound) {
  const auto hops = [](const Slice<double>& grid, const std::vector<double>& to) { return hops_to<double>(grid, to); };
  EXPECT_EQ(hops(slice("tpu-v5e", {4, 4}), {3, 3}), 6);
  EXPECT_EQ(hops(slice("tpu-v5e", {8, 16}), {7, 15}), 8);
  EXPECT_EQ(hops(slice("tpu-v5e", {16, 16}), {8, 9}), 15);
  EXPECT_THAT(refusal([&] { hops(slice("tpu-v5e", {4, 4}), {4, 0}); }), HasSubstr("coordinates"));
}

TEST(SliceShapes, AreTheOnesThatGoogleRents) {
  EXPECT_THAT(usual_shape(chip("tpu-v5e"), 8), ElementsAre(2, 4, 1));
  EXPECT_THAT(usual_shape(chip("tpu-v5e"), 128), ElementsAre(8, 16, 1));
  EXPECT_THAT(usual_shape(chip("tpu-v4"), 1), ElementsAre(1, 1, 1));
  EXPECT_THAT(usual_shape(chip("tpu-v4"), 4), ElementsAre(2, 2, 1));
  EXPECT_THAT(usual_shape(chip("tpu-v4"), 32), ElementsAre(2, 4, 4));
  EXPECT_THAT(usual_shape(chip("tpu-v4"), 192), ElementsAre(4, 4, 12));
  EXPECT_THAT(usual_shape(chip("tpu-v5p"), 8960), ElementsAre(16, 20, 28));
}

TEST(SliceShapes, ComeInPowersOfTwoAndWholeCubes) {
  EXPECT_THAT(slice_sizes(chip("tpu-v5e")), ElementsAre(1, 2, 4, 8, 16, 32, 64, 128, 256));
  const std::vector<double> sizes = slice_sizes(chip("tpu-v4"));
  EXPECT_THAT(std::span(sizes).subspan(4, 5), ElementsAre(16, 32, 64, 128, 192));
  EXPECT_EQ(sizes.back(), 4096);
}

}  // namespace
}  // namespace scaling
