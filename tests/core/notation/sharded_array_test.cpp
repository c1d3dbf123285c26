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
                                                                   {"A[I_data, J]", "data", "one letter here"},
                                                                   {"A[I_, J]", ",", "mesh axis"},
                                                                   {"A[I J]", "J", "comma"},
                                                                   {"A[I] é", "é", "follow"},
                                                                   {"A[I", "", "closing"},
                                                                   {"A[8]", "8", "name"},
                                                                   {"𝐴[𝐼_𝑋, 𝐽_𝑋]", "𝑋", "used twice"},
                                                                   {"\\text{A}[I \\cdot J]", "\\cdot", "comma"},
                                                                   {"\\hat{A}[I]", "\\", "written like"},
                                                                   {"not A[I]", "A", "written like"},
                                                                   {"A[I] {UW}", "W", "partial sum"},
                                                                   {"A[I]A[I_X]", "A", "follow"}};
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

TEST(ShardedArray, ReadsTheBooksMarkup) {
  const std::initializer_list<std::pair<const char*, const char*>> cases = {
      {R"(W_\text{in}[D, F_{XY}])", "W_in[D, F_XY]"},
      {R"(W_{\mathrm{in}}[D,F_{XY}])", "W_in[D, F_XY]"},
      {R"($$\mathrm{In}[B,D_{XY}]$$)", "In[B, D_XY]"},
      {R"(\(\mathbf{A}\left[I_\text{XY},\; J\right]\))", "A[I_XY, J]"},
      {R"(\[ A[I_X, J] \])", "A[I_X, J]"},
      {R"(\text{bf16[B_X, D]})", "bf16[B_X, D]"},
      {R"(A'[I, \red{J}_X].)", "A'[I, J_X]"},
      {R"(C[I, K] \{ U_X \})", "C[I, K] {U_X}"},
      {R"(C[I, K]\\{U_{XY}\\})", "C[I, K] {U_XY}"},
      {"`A[I\\_X, J]`", "A[I_X, J]"},
      {"**dW**<sub>out</sub>[F, D<sub>Y</sub>] {U<sub>X</sub>}", "dW_out[F, D_Y] {U_X}"},
      {R"(W<sub>in</sub>\[D, F<sub>YZ</sub>\])", "W_in[D, F_YZ]"},
      {"Wᵢₙ[Dₓᵧ, F]", "W_in[D_XY, F]"},
      {"𝐀[𝐼_𝑋,\u00a0𝐽\u200b]", "A[I_X, J]"},
      {"𝑊\nin\n[\n𝐷\n,\n𝐹\n𝑋\n𝑌\n]", "Win[D, F_XY]"},
      {"C[I, K Y] {UX}", "C[I, K_Y] {U_X}"},
      {"A[IX,J]A[I_X, J]A[IX\u200b,J]", "A[I_X, J]"},
  };
  for (const auto& [text, plain] : cases) EXPECT_EQ(to_text(parse_sharded_array(text)), plain) << text;
}

}  // namespace
}  // namespace scaling
