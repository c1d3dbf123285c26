#pragma once

#include <memory>
#include <string_view>

#include "core/base/sliced_work.h"
#include "core/calculator/calculators.h"

namespace scaling::calculator {

/// One run of a calculator.
class Calculation : public SlicedWork {
 public:
  /// Refuses an unknown kind or input. A value that cannot be used is no refusal: it is a fault in the form.
  Calculation(std::string_view kind, Inputs inputs);

  double advance() override;

  [[nodiscard]] const FormContents& form() const { return form_.contents(); }
  /// Empty until the work is done, and when the form has faults.
  [[nodiscard]] const ReportContents& report() const { return report_.contents(); }

 private:
  Form form_;
  std::unique_ptr<Calculator> calculator_;
  Report report_;
  double searched_ = 0;
  bool done_ = false;
};

}  // namespace scaling::calculator
