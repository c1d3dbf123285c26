#include "core/language/builtins/functions.h"

#include <unordered_map>

#include "core/language/builtins/builtin.h"

namespace scaling {
namespace {

class BuiltinFunction : public Function {
 public:
  explicit BuiltinFunction(const Builtin& row) : row_(row) {
    name = row.name;
    parameters = row.parameters;
    summary = row.summary;
  }

  Value apply(const Expression& call, Scope& scope) const override {
    if (row_.form == nullptr) return row_.call(Arguments(arguments_of(call, scope), scope));
    check_arity(call.operands.size());
    return row_.form(call.operands, scope);
  }

 private:
  const Builtin& row_;
};

class FunctionCatalog {
 public:
  FunctionCatalog() {
    add_group("Arithmetic and choices", basic_functions());
    add_group("Rooflines", roofline_functions());
    add_group("Sharding", sharding_functions());
    add_group("Slices and collectives", collective_functions());
    add_group("GPUs and their networks", gpu_functions());
    add_group("Transformers", transformer_functions());
    add_group("Training", training_functions());
    add_group("Serving", serving_functions());
  }

  [[nodiscard]] std::span<const FunctionGroup> groups() const { return groups_; }

  [[nodiscard]] const Function* find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found != by_name_.end() ? found->second : nullptr;
  }

 private:
  void add_group(std::string_view title, std::span<const Builtin> builtins) {
    groups_.push_back({.title = title});
    for (const Builtin& row : builtins) add(std::make_unique<BuiltinFunction>(row));
  }

  void add(std::unique_ptr<const Function> function) {
    by_name_.emplace(function->name, function.get());
    groups_.back().functions.push_back(std::move(function));
  }

  std::vector<FunctionGroup> groups_;
  std::unordered_map<std::string_view, const Function*> by_name_;
};

const FunctionCatalog& function_catalog() {
  static const FunctionCatalog catalog;
  return catalog;
}

}  // namespace

std::span<const FunctionGroup> function_groups() { return function_catalog().groups(); }

const Function* find_function(std::string_view name) { return function_catalog().find(name); }

std::vector<std::string> function_names() {
  std::vector<std::string> names;
  for (const FunctionGroup& group : function_groups()) {
    for (const auto& function : group.functions) names.emplace_back(function->name);
  }
  return names;
}

}  // namespace scaling
