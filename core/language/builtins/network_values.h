#pragma once

#include <string>
#include <string_view>

#include "core/cost/gpu_collectives.h"
#include "core/cost/slice.h"
#include "core/language/eval/value.h"

// Slices and groups of GPUs as values in the language.
namespace scaling {

template <>
struct ValueTraits<Slice<Term>> {
  static constexpr std::string_view kDescription = "a slice";
  static Value member(const Slice<Term>& slice, std::string_view name);
  static std::string text(const Slice<Term>& slice);
};

template <>
struct ValueTraits<GpuGroup<Term>> {
  static constexpr std::string_view kDescription = "a group of GPUs";
  static Value member(const GpuGroup<Term>& group, std::string_view name);
  static std::string text(const GpuGroup<Term>& group);
};

}  // namespace scaling
