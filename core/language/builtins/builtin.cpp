#include "core/language/builtins/builtin.h"

namespace scaling {

Dtype Arguments::dtype(std::size_t i, Dtype fallback) const { return i < size() ? as<Dtype>(i) : fallback; }

Term Arguments::number_or(std::size_t i, const Term& fallback) const { return i < size() ? (*this)[i] : fallback; }

std::vector<Term> Arguments::numbers_from(std::size_t first) const {
  std::vector<Term> numbers;
  for (std::size_t i = first; i < size(); ++i) numbers.push_back((*this)[i]);
  return numbers;
}

Value longer_of(std::string_view first_label, const Term& first, std::string_view second_label, const Term& second) {
  const Term order = recorded_comparison(first, second);
  return Value(std::string(order.value >= 0 ? first_label : second_label)).because(order.node);
}

}  // namespace scaling
