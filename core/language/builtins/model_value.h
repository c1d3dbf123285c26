#pragma once

#include <string>
#include <string_view>

#include "core/language/eval/value.h"
#include "core/model/model.h"

namespace scaling {

template <>
struct ValueTraits<BasicModel<Term>> {
  static constexpr std::string_view kDescription = "a transformer";
  static Value member(const BasicModel<Term>& model, std::string_view name);
  static std::string text(const BasicModel<Term>& model);
};

}  // namespace scaling
