#include "core/cost/roofline.h"

#include "core/base/text.h"
#include "core/language/builtins/builtin.h"

namespace scaling {

template <>
struct ValueTraits<Matmul<Term>> {
  static constexpr std::string_view kDescription = "a matmul";

  static Value member(const Matmul<Term>& matmul, std::string_view name) {
    if (name == "flops") return matmul.flops();
    if (name == "bytes") return matmul.bytes();
    if (name == "bytes_read") return matmul.bytes_read();
    if (name == "bytes_written") return matmul.bytes_written();
    if (name == "weight_bytes") return matmul.weight_bytes();
    if (name == "dtype") return matmul.compute();
    refuse(ErrorCode::kUnknownName,
           concat({"A matmul has no ", in_quotes(name),
                   "; it has flops, bytes, bytes_read, bytes_written, weight_bytes and dtype."}));
  }
};

namespace {

using A = const Arguments&;

Term product_from(A a, std::size_t first, Term total) {
  for (const Term& factor : a.numbers_from(first)) total = total * factor;
  return total;
}

const BuiltinTable kRooflineFunctions = {
    {"array_bytes",
     {anything("dtype"), counted("sizes").repeated()},
     "The size of an array; with no sizes, of one element.",
     [](A a) -> Value { return product_from(a, 1, element_bytes<Term>(a.dtype(0))); }},
    {"matmul_flops",
     {counted("sizes").repeated()},
     "Two FLOPs for each combination of the sizes.",
     [](A a) -> Value { return product_from(a, 0, multiply_add_flops<Term>()); }},
    {"matmul",
     {counted("B"), counted("D"), counted("F"), anything("input").optional(), anything("weights").optional(),
      anything("output").optional()},
     "[B, D] times [D, F], with .flops, .bytes, .bytes_read, .bytes_written, .weight_bytes and .dtype.",
     [](A a) -> Value {
       return Matmul<Term>{a[0], a[1], a[2], a.dtype(3), a.dtype(4, a.dtype(3)), a.dtype(5, a.dtype(3))};
     },
     ValueTraits<Matmul<Term>>::kDescription},
    {"flop_rate",
     {anything("chip"), anything("dtype").optional()},
     "A chip's peak rate, by default in bf16.",
     [](A a) -> Value { return flop_rate<Term>(a.chip(0), a.dtype(1)); }},
    {"bandwidth",
     {anything("chip"), anything("level")},
     "A chip's bandwidth to 'hbm', 'vmem', 'pcie', 'ici' (two-way) or 'dcn'.",
     [](A a) -> Value { return bandwidth<Term>(a.chip(0), level_named(a.text(1))); }},
    {"per_chip",
     {anything("total"), counted("chips")},
     "One chip's even share.",
     [](A a) -> Value { return per_chip(a[0], a[1]); }},
    {"over_chips",
     {anything("each"), counted("chips")},
     "The total over all chips.",
     [](A a) -> Value { return over_chips(a[0], a[1]); }},
    {"overlapped",
     {measured("a", kSeconds), measured("b", kSeconds)},
     "The time for two things that run at once.",
     [](A a) -> Value { return overlapped(a[0], a[1]); }},
    {"attainable_rate",
     {measured("intensity", kIntensity), measured("rate", kFlopRate), measured("bandwidth", kBandwidth)},
     "The height of the roofline.",
     [](A a) -> Value { return attainable_rate(a[0], a[1], a[2]); }},
    {"critical_batch",
     {measured("rate", kFlopRate), measured("bandwidth", kBandwidth), anything("weights").optional()},
     "The batch at which a matmul turns compute-bound, counting only the weights' bytes.",
     [](A a) -> Value { return critical_batch(a[0], a[1], a.dtype(2)); }},
    {"exact_critical_batch",
     {anything("matmul"), measured("rate", kFlopRate), measured("bandwidth", kBandwidth)},
     "The same, counting every byte.",
     [](A a) -> Value { return exact_critical_batch(a.as<Matmul<Term>>(0), a[1], a[2]); }},
};

}  // namespace

std::span<const Builtin> roofline_functions() { return kRooflineFunctions; }

}  // namespace scaling
