#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <concepts>
#include <initializer_list>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "core/calculator/calculation.h"
#include "core/units/format.h"

namespace scaling {

/// An input whose text may be written as a number.
struct Typed : calculator::Input {
  using Input::Input;
  template <class Number>
    requires std::is_arithmetic_v<Number>
  Typed(std::string_view input_name, Number number) : Input(input_name, format_plain(static_cast<double>(number))) {}
};

/// `inputs` with `changes` added or replaced.
inline calculator::Inputs with(calculator::Inputs inputs, const calculator::Inputs& changes) {
  for (const calculator::Input& change : changes) {
    std::erase_if(inputs, [&](const calculator::Input& input) { return input.name == change.name; });
    inputs.push_back(change);
  }
  return inputs;
}

/// A finished calculation. Asking for something that it lacks throws, with what it has.
class Calculated {
 public:
  // A template, so that a braced list can only mean the other constructor.
  Calculated(std::string_view kind, const std::same_as<calculator::Inputs> auto& inputs)
      : calculation_(std::make_shared<calculator::Calculation>(kind, inputs)) {
    calculation_->finish();
  }
  explicit Calculated(std::string_view kind, std::initializer_list<Typed> inputs = {})
      : Calculated(kind, calculator::Inputs(inputs.begin(), inputs.end())) {}

  [[nodiscard]] const calculator::FormContents& form() const { return calculation_->form(); }
  [[nodiscard]] const calculator::ReportContents& report() const { return calculation_->report(); }
  [[nodiscard]] const std::string& summary() const { return report().summary; }

  [[nodiscard]] const calculator::ShownResult& result(std::string_view id) const {
    return find(report().results, &calculator::ShownResult::id, id);
  }
  [[nodiscard]] double operator[](std::string_view id) const { return result(id).value.value(); }
  [[nodiscard]] const ShownFigure& figure(std::string_view name) const {
    return find(report().figures, &ShownFigure::name, name);
  }
  [[nodiscard]] const calculator::Section& section(std::string_view id) const {
    return find(report().sections, [](const calculator::Section& one) { return one.heading.id; }, id);
  }
  template <class Body>
  [[nodiscard]] const Body& body(std::string_view id) const {
    return std::get<Body>(section(id).body);
  }

  [[nodiscard]] std::string notes() const {
    std::string text;
    for (const std::string& note : report().notes) text += note + "\n";
    return text;
  }

  [[nodiscard]] const std::vector<std::string>& warnings() const { return report().warnings; }

  /// "field: message" for each fault.
  [[nodiscard]] std::string faults() const {
    std::string text;
    for (const calculator::FormFault& fault : form().faults) text += fault.error.field + ": " + fault.error.message;
    return text;
  }

  [[nodiscard]] std::vector<calculator::DeclaredField> fields() const {
    std::vector<calculator::DeclaredField> all;
    for (const calculator::FieldGroup& group : form().groups)
      all.insert(all.end(), group.fields.begin(), group.fields.end());
    return all;
  }

  [[nodiscard]] std::vector<std::string> row(std::string_view table, std::size_t index) const {
    return body<calculator::Table>(table).rows.at(index).cells;
  }

  [[nodiscard]] double bar_total(std::string_view id) const {
    double total = 0;
    for (const calculator::DrawnBar& bar : body<calculator::BarChart>(id).bars) total += bar.value;
    return total;
  }

 private:
  template <class Item, class Key>
  [[nodiscard]] const Item& find(const std::vector<Item>& items, Key key, std::string_view wanted) const {
    const auto found = std::ranges::find(items, wanted, key);
    if (found == items.end()) throw std::out_of_range("No " + std::string(wanted) + ". " + faults() + summary());
    return *found;
  }

  std::shared_ptr<calculator::Calculation> calculation_;
};

inline auto about(double expected, double tolerance = 1e-6) {
  return testing::DoubleNear(expected, tolerance * expected);
}

}  // namespace scaling
