#include "core/notation/einsum.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/refusal.h"

namespace scaling {
namespace {

std::string arrays_of(std::string_view product) {
  const Einsum einsum = parse_einsum(product);
  return to_text(einsum.left) + " " + to_text(einsum.right) + " " + to_text(einsum.out);
}

TEST(Einsum, ReadsEachSpelling) {
  for (const char* text :
       {"A[I, J] * B[J, K] -> C[I, K]", "A[I,J] @ B[J,K] → C[I,K]", "[I, J] × [J, K] -> [I, K]",
        R"($A[I, J] \cdot_J B[J, K] \rightarrow C[I, K]$)", "A[I, J] ·_{J} B[J, K] -> C[I, K]", "ij,jk->ik", "ij,jk→ik",
        "A[I, J] *_J B[J, K] -> C[I, K]", "A[I,J]*_JB[J,K]->C[I,K]", "A[I, J] *J B[J, K] = C[I, K]",
        R"(\mathbf{A}[I, J] \cdot_\text{LOCAL} \mathbf{B}[J, K] \to &\ C[I, K])",
        R"(C[I, K] = A[I, J] \*<sub>J</sub> B[J, K])"}) {
    EXPECT_EQ(arrays_of(text), "A[I, J] B[J, K] C[I, K]") << text;
  }
}

TEST(Einsum, ListsEachDimensionOnce) {
  const ShardedArray all{.dimensions = all_dimensions(parse_einsum("A[G, I_X, J] * B[G, J, K_Y] -> C[G, I, K]"))};
  EXPECT_EQ(to_text(all), "[G, I_X, J, K_Y]");
}

TEST(Einsum, NamesWhatIsWrong) {
  for (const auto& [text, says] : std::initializer_list<std::pair<const char*, const char*>>{
           {"ij,jk->iq", "The dimension K is only in B[J, K]"},
           {"ij,jk->ikq", "The dimension Q is only in C[I, K, Q]"},
           {"ij,jk", "Write a product like"},
           {"A[I, J] B[J, K] -> C[I, K]", "Write a product like"}}) {
    EXPECT_THAT(refusal([&] { parse_einsum(text); }), testing::HasSubstr(says)) << text;
  }
}

TEST(Einsum, MarksAFaultWithinTheWholeText) {
  const std::string text = "A[I, J] * B[J, 8] -> C[I, K]";
  EXPECT_THAT([&] { parse_einsum(text); },
              testing::Throws<InputError>(
                  testing::Field(&InputError::span, testing::Optional(testing::Field(&Span::start, text.find('8'))))));
}

}  // namespace
}  // namespace scaling
