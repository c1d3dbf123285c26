// Sharded arrays, products of them, and HLO shapes.
#include <string>

#include "core/cost/matmul_plan.h"
#include "core/notation/tiled_shape.h"
#include "tests/fuzz/fuzzing.h"

namespace scaling {
namespace {

void check_array(std::string_view text) {
  const std::string printed = to_text(parse_sharded_array(text));
  std::string again;
  expect(accepts([&] { again = to_text(parse_sharded_array(printed)); }), "a printed array can be read");
  expect(again == printed, "a printed array reads back");
}

void check_product(std::string_view text) {
  const Einsum product = parse_einsum(text);
  for (const Strategy strategy : {Strategy{}, Strategy{.reduce_instead = true}, Strategy{.gather_other = true}}) {
    expect(!collectives_text(plan_matmul(product, strategy)).empty(), "a plan can be described");
  }
}

}  // namespace

void fuzz(std::string_view text) {
  accepts([&] { check_array(text); }, text);
  accepts([&] { check_product(text); }, text);
  accepts([&] { parse_tiled_shape(text); }, text);
}

}  // namespace scaling
