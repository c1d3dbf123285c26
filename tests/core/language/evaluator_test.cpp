#include "core/language/eval/evaluator.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/language/syntax/parser.h"

namespace scaling {
namespace {

std::string outcome(const std::string& text) {
  Variables scope;
  scope.set("I", Term(64));
  scope.set("X", Term(4));
  try {
    return evaluate(parse_strict(text), scope).text();
  } catch (const InputError& error) {
    return error.message;
  }
}

TEST(Evaluator, GivesResultsOrNamesTheFault) {
  const std::initializer_list<std::array<const char*, 2>> cases = {
      {"if(1 < 2 and not (3 <= 2), 5, 1 / 0)", "5"},
      {"slowest('a', 1 s, 'b', 2 s, 'c', 2 s)", "b"},
      {"divisors(36)", "list(1, 2, 3, 4, 6, 9, 12, 18, 36)"},
      {"powers_of_two(3, 16)", "list(4, 8, 16)"},
      {"first(n, range(1, 9), n * n > 20)", "5"},
      {"last(n, range(1, 9, 2), n < 7)", "5"},
      {"argmin(n, divisors(12), n + 16 / n)", "4"},
      {"ceil(0.1 * 3 / 0.1)", "3"},
      {"local_bytes('A[I_X]', fp32)", "64 bytes"},
      {"local_bytes('A[IX]', fp32)", "64 bytes"},
      {"einsum_flops('A[IX] * B[IX] -> C[]') / I", "2 FLOP"},
      {"copies('A[batch_X, dx]', 'X')", "1"},
      {"copies('A[QX]', 'X')", "Has QX lost a subscript? If so, write \"A[Q_X]\". If not, first give QX a length."},
      {"tpu_v5e.hbm_bandwidth", "820 GB/s"},
      {"1 s + 1 byte", "The units do not fit: you cannot add a time and a size."},
      {"array_bytes(bf16, 0)", "In array_bytes, sizes must be above zero, but it is 0."},
      {"overlapped(1 s, 2 GB)", "In overlapped, b must be a time, but it is a size."},
      {"sqrt(1, 2)", "There are too many arguments for sqrt(x)."},
      {"first(n, list(1), n > 1)", "No value of n in the list will do."},
      {"range(1, 1e9)", "A list is past the limit of 4,096 items."},
      {"argmin(a, range(1, 4000), argmin(b, range(1, 4000), a))",
       "This is past the limit on work, 2,000,000 operations."},
  };
  for (const auto& [text, expected] : cases) EXPECT_EQ(outcome(text), expected) << text;
  EXPECT_THAT(outcome("h100.bf16_flops"), testing::HasSubstr("Did you mean h100_sxm"));
  EXPECT_THAT(outcome("v5e.bf16_flops"), testing::HasSubstr("Did you mean tpu_v5e"));
  EXPECT_THAT(outcome("tpu_v5e.hbm_bandwith"), testing::HasSubstr("Did you mean hbm_bandwidth"));
}

}  // namespace
}  // namespace scaling
