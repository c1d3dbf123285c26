#include "core/cost/roofline.h"

#include <array>

#include "core/base/text.h"
#include "core/language/builtins/functions.h"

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

constexpr auto kRooflineFunctions = std::to_array<Function>({
    /// The size of an array; with no sizes, of one element.
    {"array_bytes", "dtype, sizes: count...",
     [](A a) -> Value { return product_from(a, 1, element_bytes<Term>(a.dtype(0))); }},
    /// Two FLOPs for each combination of the sizes.
    {"matmul_flops", "sizes: count...", [](A a) -> Value { return product_from(a, 0, multiply_add_flops<Term>()); }},
    /// [B, D] times [D, F], with .flops, .bytes, .bytes_read, .bytes_written, .weight_bytes and .dtype.
    {"matmul", "B: count, D: count, F: count, input?, weights?, output?",
     [](A a) -> Value {
       return Matmul<Term>{a[0], a[1], a[2], a.dtype(3), a.dtype(4, a.dtype(3)), a.dtype(5, a.dtype(3))};
     }},
    /// A chip's peak rate, by default in bf16.
    {"flop_rate", "chip, dtype?", [](A a) -> Value { return flop_rate<Term>(a.chip(0), a.dtype(1)); }},
    /// A chip's bandwidth to 'hbm', 'vmem', 'pcie', 'ici' (two-way) or 'dcn'.
    {"bandwidth", "chip, level", [](A a) -> Value { return bandwidth<Term>(a.chip(0), level_named(a.text(1))); }},
    /// One chip's even share.
    {"per_chip", "total, chips: count", [](A a) -> Value { return per_chip(a[0], a[1]); }},
    /// The total over all chips.
    {"over_chips", "each, chips: count", [](A a) -> Value { return over_chips(a[0], a[1]); }},
    /// The time for two things that run at once.
    {"overlapped", "a: s, b: s", [](A a) -> Value { return overlapped(a[0], a[1]); }},
    /// The height of the roofline.
    {"attainable_rate", "intensity: FLOP/B, rate: FLOP/s, bandwidth: B/s",
     [](A a) -> Value { return attainable_rate(a[0], a[1], a[2]); }},
    /// The batch at which a matmul turns compute-bound, counting only the weights' bytes.
    {"critical_batch", "rate: FLOP/s, bandwidth: B/s, weights?",
     [](A a) -> Value { return critical_batch(a[0], a[1], a.dtype(2)); }},
    /// The same, counting every byte.
    {"exact_critical_batch", "matmul, rate: FLOP/s, bandwidth: B/s",
     [](A a) -> Value { return exact_critical_batch(a.as<Matmul<Term>>(0), a[1], a[2]); }},
});

}  // namespace

std::span<const Function> roofline_functions() { return kRooflineFunctions; }

}  // namespace scaling
