#pragma once

#include <map>
#include <string>
#include <utility>

#include "core/notation/sizes.h"

namespace scaling {

class GivenSizes : public Sizes {
 public:
  explicit GivenSizes(std::map<std::string, double> lengths) : lengths_(std::move(lengths)) {}
  Term dimension(const std::string& name) override { return lengths_.at(name); }
  Term axis(char name) override { return lengths_.at({name}); }

 private:
  std::map<std::string, double> lengths_;
};

}  // namespace scaling
