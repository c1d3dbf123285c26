#include "core/units/dtype.h"

#include <algorithm>

#include "core/base/input_error.h"
#include "core/base/text.h"

namespace scaling {
namespace {

struct DtypeSpelling {
  Dtype dtype;
  std::string_view name;
};

// The first spelling of each is ours.
constexpr auto kDtypeSpellings = std::to_array<DtypeSpelling>({
    {Dtype::kFp32, "fp32"},     {Dtype::kFp32, "float32"}, {Dtype::kFp32, "f32"},     {Dtype::kBf16, "bf16"},
    {Dtype::kBf16, "bfloat16"}, {Dtype::kFp16, "fp16"},    {Dtype::kFp16, "float16"}, {Dtype::kFp16, "f16"},
    {Dtype::kFp8, "fp8"},       {Dtype::kFp8, "float8"},   {Dtype::kFp8, "f8"},       {Dtype::kInt8, "int8"},
    {Dtype::kInt8, "s8"},       {Dtype::kInt8, "i8"},      {Dtype::kInt4, "int4"},    {Dtype::kInt4, "s4"},
    {Dtype::kInt4, "i4"},       {Dtype::kFp4, "fp4"},      {Dtype::kFp4, "float4"},   {Dtype::kFp4, "f4"},
});

}  // namespace

std::string_view name_of(Dtype dtype) { return std::ranges::find(kDtypeSpellings, dtype, &DtypeSpelling::dtype)->name; }

std::optional<Dtype> find_dtype(std::string_view name) {
  const auto spelling = std::ranges::find(kDtypeSpellings, name, &DtypeSpelling::name);
  return spelling == kDtypeSpellings.end() ? std::nullopt : std::optional(spelling->dtype);
}

Dtype dtype_named(std::string_view name) {
  if (const auto dtype = find_dtype(lower_case(name))) return *dtype;
  refuse(ErrorCode::kUnknownName,
         concat({in_quotes(name), " is not a dtype. Use fp32, bf16, fp16, fp8, int8, int4 or fp4."}));
}

}  // namespace scaling
