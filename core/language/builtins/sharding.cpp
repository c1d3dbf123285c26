#include <algorithm>
#include <array>

#include "core/base/first_use.h"
#include "core/base/text.h"
#include "core/cost/matmul_plan.h"
#include "core/language/builtins/builtin.h"
#include "core/language/builtins/network_values.h"

namespace scaling {
namespace {

using A = const Arguments&;

/// A dimension's length is the variable of its name. So is a mesh axis's, unless there is a slice to ask.
class SizesInScope : public Sizes {
 public:
  explicit SizesInScope(Scope& scope, const Slice<Term>* slice = nullptr) : scope_(scope), slice_(slice) {}

  Term dimension(const std::string& name) override {
    const Term size = look_up(name, scope_).number();
    if (size.dimension != kCount || size.value <= 0) {
      refuse(ErrorCode::kImpossible, concat({"The length ", name, " must be a plain number above zero."}));
    }
    return size;
  }

  Term axis(char name) override {
    return slice_ != nullptr ? slice_->axes[kMeshAxes.find(name)].length : dimension(std::string(1, name));
  }

 private:
  Scope& scope_;
  const Slice<Term>* slice_;
};

/// Runs a parser of the notation. Its spans point into the quoted text, not the expression, so they are dropped.
template <class Parse>
auto parsed(const Parse& parse, const std::string& text) {
  WorkBudget::spend(text.size());
  try {
    return parse(text);
  } catch (InputError& error) {
    error.span.reset();
    throw;
  }
}

/// A function has no way to say how it read its text, so it takes JX for J_X only where nothing else can be meant.
void require_certain(const RestoredName& restored, std::string_view reading, const Expression& argument) {
  if (restored.certainty == Certainty::kCertain) return;
  const std::string quoted = concat({"\"", reading, "\""});
  refuse(ErrorCode::kAmbiguous,
         concat({"Has ", restored.name, " lost a subscript? If so, write ", quoted, ". If not, first give ",
                 restored.name, " a length."}),
         argument.span, quoted);
}

ShardedArray array_at(A a, std::size_t i) {
  ShardedArray array = parsed(parse_sharded_array, a.text(i));
  // Searches call this often, and listing the names in scope is slow.
  const auto is_one_letter = [](const ShardedDimension& dimension) { return dimension.name.size() == 1; };
  if (std::ranges::all_of(array.dimensions, is_one_letter)) return array;
  on_first_use([&] {
    const RestoredName restored = restore_subscripts(std::array{&array}, a.scope().names());
    require_certain(restored, to_text(array), a.operand(i));
  });
  return array;
}

Einsum einsum_at(A a, std::size_t i) {
  const auto parse = [&](std::string_view text) {
    return on_first_use([&] { return parse_pasted_einsum(text, a.scope().names()); });
  };
  PastedEinsum pasted = parsed(parse, a.text(i));
  require_certain(pasted.restored, to_text(pasted.einsum), a.operand(i));
  return std::move(pasted.einsum);
}

Value sharded_matmul(A a) {
  const auto& slice = a.as<Slice<Term>>(3);
  const Einsum einsum = make_einsum(array_at(a, 0), array_at(a, 1), array_at(a, 2));
  const std::string_view mesh = kMeshAxes.substr(0, slice.chip.ici_axes());
  for (const ShardedArray* array : {&einsum.left, &einsum.right, &einsum.out}) check_axes(*array, mesh);
  SizesInScope sizes(a.scope(), &slice);
  const std::vector<PlanStep> plan = plan_matmul(einsum);
  const PlanCost cost = plan_cost(plan, a.dtype(4), slice, sizes);
  return Record{{{"collectives", collectives_text(plan)},
                 {"flops", cost.flops},
                 {"comms_time", cost.comms_time},
                 {"left_bytes", cost.left_bytes},
                 {"right_bytes", cost.right_bytes},
                 {"out_bytes", cost.out_bytes}}};
}

const BuiltinTable kShardingFunctions = {
    {"local_bytes",
     {anything("array"), anything("dtype").optional()},
     "What one chip holds of an array such as 'A[I_XY, J]'. The lengths are the variables I, J, X and Y.",
     [](A a) -> Value {
       SizesInScope sizes(a.scope());
       return local_bytes(array_at(a, 0), a.dtype(1), sizes);
     }},
    {"copies",
     {anything("array"), anything("mesh")},
     "How many times a mesh such as 'XYZ' holds each element of the array.",
     [](A a) -> Value {
       SizesInScope sizes(a.scope());
       return copies(array_at(a, 0), a.text(1), sizes);
     }},
    {"split_over",
     {anything("array"), anything("dimension")},
     "The mesh axes that split a dimension, as text.",
     [](A a) -> Value {
       const ShardedArray array = array_at(a, 0);
       const ShardedDimension* dimension = array.find(a.text(1));
       require(dimension != nullptr, "The array has no such dimension.");
       return dimension->axes;
     }},
    {"ways",
     {anything("axes")},
     "The chips along mesh axes such as 'XY'.",
     [](A a) -> Value {
       WorkBudget::spend(a.text(0).size());
       return SizesInScope(a.scope()).ways(a.text(0));
     }},
    {"einsum_flops",
     {anything("product")},
     "The FLOPs of a product such as 'A[I, J] * B[J, K] -> C[I, K]', unsharded.",
     [](A a) -> Value {
       SizesInScope sizes(a.scope());
       return einsum_flops(einsum_at(a, 0), sizes);
     }},
    {"sharded_matmul",
     {anything("left"), anything("right"), anything("out"), anything("slice"), anything("dtype").optional()},
     "A product of sharded arrays on a slice's axes X, Y and Z: .collectives, .comms_time, and for each chip .flops, "
     ".left_bytes, .right_bytes and .out_bytes.",
     [](A a) { return on_first_use([&] { return sharded_matmul(a); }); }},
};

}  // namespace

std::span<const Builtin> sharding_functions() { return kShardingFunctions; }

}  // namespace scaling
