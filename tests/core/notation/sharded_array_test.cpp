#include "core/notation/sharded_array.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/base/input_error.h"
#include "tests/support/given_sizes.h"
#include "tests/support/refusal.h"

namespace scaling {
namespace {

TEST(ShardedArray, ReadsEachSpelling) {
  for (const char* text : {"A[I_XY, J] {U_Z}", " A [ I_{XY},J ]{U_{Z}}", "A[I_xy, J]{U_z}", "A[I_{X, Y}, J]{U_Z}"}) {
    EXPECT_EQ(to_text(parse_sharded_array(text)), "A[I_XY, J] {U_Z}") << text;
  }
}

TEST(ShardedArray, MarksWhatIsWrong) {
  const std::initializer_list<std::array<std::string, 3>> cases = {{"A[I_X, J_YX]", "X", "used twice"},
                                                                   {"A[I_X, J] {U_X}", "X", "used twice"},
                                                                   {"A[I, I]", "I", "used twice"},
                                                                   {"A[I_, J]", ",", "mesh axis"},
                                                                   {"A[I J]", "J", "comma"},
                                                                   {"A[I] é", "é", "follow"},
                                                                   {"A[I", "", "closing"},
                                                                   {"A[8]", "8", "name"}};
  for (const auto& [text, marked, says] : cases) {
    try {
      parse_sharded_array(text);
      ADD_FAILURE() << "accepted " << text;
    } catch (const InputError& error) {
      const Span span = error.span.value_or(Span{});
      EXPECT_EQ(text.substr(span.start, span.end - span.start), marked) << text;
      EXPECT_THAT(error.message, testing::HasSubstr(says));
    }
  }
}

// The second pop quiz of the book's chapter 3.
TEST(ShardedArray, HasALocalLengthAndCopies) {
  GivenSizes sizes({{"I", 128}, {"J", 2048}, {"X", 2}, {"Y", 8}, {"Z", 2}});
  const ShardedArray array = parse_sharded_array("A[I_XY, J]");
  EXPECT_EQ(local_length(array.dimensions[0], sizes).value, 8);
  EXPECT_EQ(copies(array, "XYZ", sizes).value, 2);
}

TEST(ShardedArray, MustKeepToTheMesh) {
  for (const char* text : {"A[I_Z, J]", "A[I, J] {U_Z}"}) {
    EXPECT_THAT(refusal([&] { check_axes(parse_sharded_array(text), "XY"); }), testing::HasSubstr("uses the axis Z"));
  }
}

}  // namespace
}  // namespace scaling
