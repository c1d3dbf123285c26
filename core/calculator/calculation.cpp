#include "core/calculator/calculation.h"

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "core/base/text.h"
#include "core/calculator/calculators.h"

namespace scaling {
namespace {

using Start = std::unique_ptr<calculator::Calculator> (*)(calculator::Form&);

constexpr auto kKinds = std::to_array<std::pair<std::string_view, Start>>({
    {"roofline", calculator::roofline},
    {"sharding", calculator::sharding},
    {"collective", calculator::collective},
    {"transformer", calculator::transformer},
    {"training", calculator::training},
    {"serving", calculator::serving},
    {"hardware", calculator::hardware},
});

Start start_of(std::string_view kind) {
  std::vector<std::string> names;
  for (const auto& [name, start] : kKinds) {
    if (name == kind) return start;
    names.emplace_back(name);
  }
  refuse_field(ErrorCode::kUnknownName, "kind",
               concat({"There is no calculator ", in_quotes(kind), "; there are ", listed(names, "and"), "."}));
}

class Calculation : public Search {
 public:
  Calculation(Start start, const Json& inputs) : form_(inputs), calculator_(start(form_)) { form_.refuse_unknown(); }

  // The report is written in a slice of its own, after the search's last.
  double advance() override {
    constexpr double kSearchShare = 0.99;
    if (done_ || form_.has_faults()) return 1;
    try {
      if (searched_ < 1) {
        searched_ = calculator_->advance();
        return kSearchShare * searched_;
      }
      calculator_->write(report_);
    } catch (const InputError& error) {
      form_.add_fault(error);
      report_ = {};
    }
    done_ = true;
    return 1;
  }

  [[nodiscard]] Json result() const override {
    Json calculation = form_.to_json();
    report_.add_to(calculation);
    return calculation;
  }

 private:
  calculator::Form form_;
  std::unique_ptr<calculator::Calculator> calculator_;
  calculator::Report report_;
  double searched_ = 0;
  bool done_ = false;
};

}  // namespace

std::unique_ptr<Search> calculate(const Json& request) {
  request.allow_only("kind inputs");
  const Json* inputs = request.find("inputs");
  return std::make_unique<Calculation>(start_of(request.at("kind").text()), inputs != nullptr ? *inputs : Json());
}

}  // namespace scaling
