#include "core/units/dtype.h"

#include "core/base/input_error.h"
#include "core/base/text.h"

namespace scaling {
namespace {

// In the order of Dtype; the first spelling is ours.
constexpr std::array<std::array<std::string_view, 3>, kDtypes.size()> kSpellings = {{
    {"fp32", "float32", "f32"},
    {"bf16", "bfloat16", "bf16"},
    {"fp16", "float16", "f16"},
    {"fp8", "float8", "f8"},
    {"int8", "s8", "i8"},
    {"int4", "s4", "i4"},
    {"fp4", "float4", "f4"},
}};

}  // namespace

std::string_view name_of(Dtype dtype) { return kSpellings[static_cast<std::size_t>(dtype)][0]; }

std::optional<Dtype> find_dtype(std::string_view name) {
  for (const Dtype dtype : kDtypes) {
    for (const std::string_view spelling : kSpellings[static_cast<std::size_t>(dtype)]) {
      if (spelling == name) return dtype;
    }
  }
  return std::nullopt;
}

Dtype dtype_named(std::string_view name) {
  if (const auto dtype = find_dtype(lower_case(name))) return *dtype;
  refuse(ErrorCode::kUnknownName,
         concat({in_quotes(name), " is not a dtype. Use fp32, bf16, fp16, fp8, int8, int4 or fp4."}));
}

}  // namespace scaling
