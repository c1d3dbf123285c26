#include "core/notation/tiled_shape.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/refusal.h"

namespace scaling {
namespace {

using testing::ElementsAre;

TEST(TiledShape, PutsSizesInMemoryOrder) {
  const auto shape = parse_tiled_shape("s4[a, b, 7]{0,2,1:T(8,128)(2,1)E(4)S(1)}");
  EXPECT_EQ(shape.type, "s4");
  EXPECT_THAT(shape.sizes, ElementsAre("b", "7", "a"));
  EXPECT_THAT(shape.tiles, ElementsAre(ElementsAre("8", "128"), ElementsAre("2", "1")));
  EXPECT_EQ(shape.element_bits, 4);
}

// The book's chapter 9 pads f32[3,5]{1,0:T(2,2)} to 4 by 6.
TEST(TiledShape, IsPaddedToWholeTiles) {
  const TiledShape shape{.sizes = {3, 5}, .tiles = {{2, 2}}};
  EXPECT_EQ(logical_elements(shape).value, 3 * 5);
  EXPECT_EQ(padded_elements(shape).value, 4 * 6);
}

TEST(TiledShape, MergesADimensionUnderAStarIntoTheNext) {
  EXPECT_EQ(padded_elements({.sizes = {3, 5}, .tiles = {{0, 2}}}).value, 16);
}

TEST(TiledShape, NamesWhatIsWrong) {
  for (const auto& [text, says] :
       std::initializer_list<std::pair<const char*, const char*>>{{"f32[3,5", "Expected ] at the end"},
                                                                  {"f32[3,5]{1,1}", "list each dimension once"},
                                                                  {"f32[*,5]", "Only a tile may hold *"},
                                                                  {"f32[3]{0:Q(2)}", "may have T, E, L and S"},
                                                                  {"f32[3]{0:#(s32)}", "but not “#”"},
                                                                  {"f32[3]{0:SC(0:1)}", "but not “SC”"},
                                                                  {"f32[3]{0:M(8)}", "but not “M”"},
                                                                  {"f32[3]{0:E(wide)}", "E takes a whole number"},
                                                                  {"f32[3] more", "ends before"}}) {
    EXPECT_THAT(refusal([&] { parse_tiled_shape(text); }), testing::HasSubstr(says)) << text;
  }
}

}  // namespace
}  // namespace scaling
