#include "core/notation/lost_subscripts.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/notation/einsum.h"
#include "tests/support/refusal.h"

namespace scaling {
namespace {

struct PastedCase {
  const char* text;
  const char* reading;
  Certainty certainty;
};

TEST(LostSubscripts, AreRestoredWithHowSafeThatIs) {
  using enum Certainty;
  constexpr const char* kSummed = "A[I, J_X] * B[J_X, K] -> C[I, K]";
  const std::initializer_list<PastedCase> cases = {
      {"A[I, JX] * B[JX, K] -> C[I, K]", kSummed, kLikely},
      {"𝐴[𝐼,𝐽𝑋\u200b]⋅𝐵[𝐽𝑋\u200b,𝐾]→𝐶[𝐼,𝐾]", kSummed, kLikely},
      {"A[I,JX]⋅JB[JX,K]→C[I,K]", kSummed, kLikely},
      {"A[I, J X] * B[J X, K] -> C[I, K]", kSummed, kCertain},
      {"A[I, JX] * B[J_X, K] -> C[I, K]", kSummed, kCertain},
      {"A[I, Jx] * B[Jx, K] -> C[I, K]", kSummed, kDoubtful},
      {R"(A[I,JX]⋅B[JX,K]→C[I,K]A[I, J_X] \cdot B[J_X, K] \to C[I, K]A[I,JX]⋅B[JX,K]→C[I,K])", kSummed, kCertain},
      {"A[I, JXY] * B[JXY, K] -> C[I, K] {UXY}", "A[I, J_XY] * B[J_XY, K] -> C[I, K] {U_XY}", kLikely},
      {"A[IXY, J] * B[J, K] -> C[IX, K]", "A[I_XY, J] * B[J, K] -> C[I_X, K]", kLikely},
      {"In[B,DY]⋅DWin[D,FXY]→Tmp[B,FXY]", "In[B, D_Y] * Win[D, F_XY] -> Tmp[B, F_XY]", kLikely},
      {"A[batchX, d] * B[d, f] -> C[batch, f]", "A[batch_X, d] * B[d, f] -> C[batch, f]", kCertain},
      {"A[I_Y, JX] * B[JX, K] -> C[I_Y, K]", "A[I_Y, J_X] * B[J_X, K] -> C[I_Y, K]", kDoubtful},
  };
  for (const auto& [text, reading, certainty] : cases) {
    const PastedEinsum pasted = parse_pasted_einsum(text, {});
    EXPECT_EQ(to_text(pasted.einsum), reading) << text;
    EXPECT_EQ(pasted.restored.certainty, certainty) << text;
  }
}

TEST(LostSubscripts, LeaveANameOfSeveralLettersWhole) {
  const std::vector<std::string> known = {"NX"};
  for (const char* text :
       {"A[BS, KV] * B[KV, dx] -> C[BS, dx]", "A[idx, MAX] * B[MAX, query] -> C[idx, query]",
        "A[I, JX_Y] * B[JX, K] -> C[I, K]", "A[I, NX] * B[NX, N] -> C[I, N]", "A[X, Y] * B[Y, Z] -> C[X, Z]"}) {
    EXPECT_EQ(to_text(parse_pasted_einsum(text, known).einsum), text);
  }
}

TEST(LostSubscripts, MayShowAnAxisUsedTwice) {
  EXPECT_THAT(refusal([] { parse_pasted_einsum("A[IX, JX] * B[J, K] -> C[I, K]", {}); }),
              testing::HasSubstr("reads as A[I_X, J_X]. The mesh axis X is used twice"));
}

}  // namespace
}  // namespace scaling
