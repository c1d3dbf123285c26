#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "core/cost/mistakes.h"
#include "core/language/eval/evaluator.h"
#include "core/language/syntax/parser.h"
#include "tests/support/refusal.h"

namespace scaling {
namespace {

using ::testing::HasSubstr;

Value evaluated(const std::string& text, Scope& scope) { return evaluate(parse_strict(text), scope); }

// `q1` is the model of Part 4's first question, and `m` that of Part 7's problems.
double transformer_number(const std::string& text) {
  Variables scope;
  scope.set("q1", evaluated("with_norms(transformer(64, 4096, 16384, 32, 32, 128, 32000))", scope));
  scope.set("m", evaluated("tied(transformer(64, 4096, 16384, 32, 8, 256, 32128))", scope));
  scope.set("rows", Term(3));
  return evaluated(text, scope).number().value;
}

double number_when(Mistake mistake, const std::string& text) {
  const Assuming assuming(only(mistake));
  return transformer_number(text);
}

std::string transformer_refusal(const std::string& text) {
  return refusal([&] { transformer_number(text); });
}

double padded_bytes(const std::string& shape) {
  return transformer_number("hlo_shape(\"" + shape + "\").padded_bytes");
}

TEST(TransformerFunctions, CountAsTheBookDoes) {
  EXPECT_EQ(transformer_number("params(q1)"), 17'442'537'472);
  EXPECT_EQ(transformer_number("attention_params(q1) / mlp_params(q1)"), 1.0 / 3);
  EXPECT_EQ(transformer_number("mlp_params(ungated(q1))"), 2.0 * 64 * 4096 * 16384);
  EXPECT_EQ(transformer_number("vocab_params(m) / m.D"), 32128);
  EXPECT_EQ(transformer_number("kv_bytes(q1, int8)"), 524'288);
  EXPECT_EQ(transformer_number("kv_cache(64, 64, 128, int8, 8192)"), 8.0 * (1 << 30));
  EXPECT_NEAR(transformer_number("params(with_experts(m, 16, 2))"), 212e9, 0.5e9);
  EXPECT_NEAR(transformer_number("forward_flops(with_experts(m, 16, 2))"), 62.4e9, 0.3e9);
  EXPECT_NEAR(transformer_number("training_flops(37e9, 14.8e12)"), 3.3e24, 0.02e24);
  EXPECT_EQ(transformer_number("attention_flops(8, 4096, 4096, 32, 128)"), 2'199'023'255'552);
  EXPECT_EQ(transformer_number("attention_bytes(2, 3, 5, 32, 4, 128)"), 4 * 2 * 128 * 4 * (3 * 8 + 5));
  EXPECT_NEAR(transformer_number("checkpoint_bytes(80, 4e6, 8192, 4)"), 20.9e12, 0.1e12);
  EXPECT_NEAR(transformer_number("mlp_checkpoint_bytes(40, 16e6, 5120, 13824)"), 42e12, 0.1e12);
}

TEST(TransformerFunctions, MakeEachCommonSlip) {
  EXPECT_EQ(number_when(Mistake::kKvOnce, "kv_bytes(q1, int8)"), 262'144);
  EXPECT_EQ(number_when(Mistake::kOneLayer, "kv_bytes(q1, int8)"), 8192);
  EXPECT_EQ(number_when(Mistake::kQueryHeads, "kv_bytes(m, int8)"), 2 * 64 * 32 * 256);
  EXPECT_EQ(number_when(Mistake::kTwoMatrixMlp, "params(q1)"), 13'147'570'176);
  EXPECT_EQ(number_when(Mistake::kOneLayer, "params(q1)"), 530'587'648);
  EXPECT_EQ(number_when(Mistake::kTiedEmbeddings, "vocab_params(q1)"), 4096 * 32000);
  EXPECT_EQ(number_when(Mistake::kUntiedEmbeddings, "vocab_params(m)"), 2 * 4096 * 32128);
  EXPECT_EQ(number_when(Mistake::kForwardOnly, "training_flops(10, 7)"), 140);
  EXPECT_EQ(number_when(Mistake::kWithBackward, "forward_flops(10, 7)"), 420);
  EXPECT_NEAR(number_when(Mistake::kAllExperts, "active_params(with_experts(m, 16, 2))"), 212e9, 0.5e9);
}

TEST(TransformerFunctions, RefuseWhatNoModelCouldBe) {
  EXPECT_THAT(transformer_refusal("transformer(0, 1, 1, 1, 1, 1, 1)"), HasSubstr("L must be above zero"));
  EXPECT_THAT(transformer_refusal("with_experts(m, 2, 16)"), HasSubstr("k must be at most E"));
  EXPECT_THAT(transformer_refusal("params(7)"), HasSubstr("a transformer"));
  EXPECT_THAT(transformer_refusal("training_flops(3 bytes, 7)"), HasSubstr("a number of parameters"));
  EXPECT_THAT(transformer_refusal("m.Q"), HasSubstr("it has L, D, F, N, K, H and V"));
}

TEST(HloShape, PadsToWholeTiles) {
  EXPECT_EQ(padded_bytes("f32[3,5]{1,0:T(2,2)}"), 96);
  EXPECT_EQ(transformer_number("hlo_shape(\"f32[rows, 5]{1,0:T(2,2)}\").expansion"), 1.6);
  EXPECT_EQ(padded_bytes("bf16[32,32,4096]{2,1,0:T(8,128)(2,1)S(1)}"), 2 * 32 * 32 * 4096);
  EXPECT_EQ(padded_bytes("bf16[2,8192]{1,0:T(4,128)(2,1)}"), 2 * 4 * 8192);
  EXPECT_EQ(padded_bytes("bf16[4000]{0:T(1024)(128)(2,1)}"), 2 * 4096);
  EXPECT_EQ(transformer_number("padded(5, 2)"), 6);
}

TEST(HloShape, TilesTheMostMinorDimensions) {
  EXPECT_EQ(padded_bytes("f32[1000,3]{1,0:T(8,128)}"), 4 * 1000 * 128);
  EXPECT_EQ(padded_bytes("f32[1000,3]{0,1:T(8,128)}"), 4 * 8 * 1024);
  EXPECT_EQ(padded_bytes("f32[3,5,7]{0,2,1:T(2,4)}"), 4 * 5 * 8 * 4);
  EXPECT_EQ(padded_bytes("bf16[3,128]{1,0:T(3,128)(2,1)}"), 2 * 4 * 128);
  EXPECT_EQ(padded_bytes("s32[]{:T(128)}"), 4 * 128);
  // XLA's own example of merged dimensions: this is f32[112,110] in tiles of (2,3).
  EXPECT_EQ(padded_bytes("f32[2,7,8,11,10]{4,3,2,1,0:T(*,*,2,*,3)}"), 4 * 112 * 111);
}

TEST(HloShape, KnowsXlasElementTypes) {
  EXPECT_EQ(padded_bytes("pred[10]"), 10);
  EXPECT_EQ(padded_bytes("f8e4m3fn[10]{0}"), 10);
  EXPECT_EQ(padded_bytes("c128[10]"), 160);
  EXPECT_EQ(padded_bytes("s4[10]"), 10);
  EXPECT_EQ(padded_bytes("s4[10]{0:E(4)}"), 5);
}

TEST(HloShape, AnElementStoredWiderThanItsTypeIsPadding) {
  const std::string mask = "hlo_shape('pred[64,512,2048]{2,1,0:T(8,128)E(32)}')";
  EXPECT_EQ(transformer_number(mask + ".bytes"), 64 * 512 * 2048);
  EXPECT_EQ(transformer_number(mask + ".padded_bytes"), 4 * 64 * 512 * 2048);
  EXPECT_EQ(transformer_number(mask + ".expansion"), 4);
  EXPECT_EQ(transformer_number("hlo_shape('s4[10]{0:E(4)}').expansion"), 1);
}

TEST(HloShape, TheTailIsPaddedAfterTiling) { EXPECT_EQ(padded_bytes("f32[3,5]{1,0:T(2,2)L(16)S(1)}"), 4 * 32); }

TEST(HloShape, NamesWhatIsWrong) {
  for (const auto& [shape, cause] : std::initializer_list<std::pair<std::string, const char*>>{
           {"", "Expected a number or a name at the end"},
           {"f32[3,5", "Expected ] at the end"},
           {"f32[3,5]{1,1}", "each dimension once"},
           {"f32[3,5]{0}", "each dimension once"},
           {"f32[3,5]{1,0:T()}", "Expected a number or a name"},
           {"f32[3,5]{1,0:T(}", "Expected"},
           {"f32[3,5]{1,0:T(2,2)", "Expected } at the end"},
           {"f32[3,5]{1,0:T(0,2)}", "above zero"},
           {"f32[3,5]{1,0:T(2,*)}", "cannot end in *"},
           {"f32[3,5]{1,0:Q(2)}", "T, E, L and S"},
           {"f32[3,5] extra", "The shape ends before"},
           {"f33[3]", "no element type"},
           {"f32[cols]", "cols"},
       }) {
    EXPECT_THAT(transformer_refusal("hlo_shape(\"" + shape + "\")"), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace scaling
