#pragma once

#include <string>
#include <string_view>

#include "core/language/eval/value.h"
#include "core/model/flat_model.h"

namespace scaling {

template <>
struct ValueTraits<BasicFlatModel<Term>> {
  static constexpr std::string_view kDescription = "a transformer";
  static Value member(const BasicFlatModel<Term>& model, std::string_view name);
  static std::string text(const BasicFlatModel<Term>& model);
};

}  // namespace scaling
