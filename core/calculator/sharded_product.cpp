#include "core/calculator/sharded_product.h"

#include "core/base/text.h"
#include "core/cost/gpu_collectives.h"

namespace scaling::calculator {
namespace {

/// GPUs are numbered with the mesh's last axis innermost, as JAX does, and nodes are filled in that order.
GpuGroup<Term> gpus_along(const ProductSetting& setting, std::string_view axes, Sizes& sizes) {
  if (setting.lengths.ways(axes) == 1) return make_gpu_group<Term>(setting.chip, 1);
  const double node = setting.chip.get(Figure::kGpusPerNode);
  double room = node;
  double in_a_node = 1;
  for (std::size_t i = kMaxAxes; i-- > 0;) {
    const double length = setting.lengths.mesh.at(i);
    if (axes.contains(kMeshAxes[i])) in_a_node *= min(length, max(floor(room), 1.0));
    room /= length;
  }
  const double inner = in_a_node == setting.lengths.ways(axes) ? 1 : floor(node / in_a_node);
  return make_gpu_group<Term>(setting.chip, sizes.ways(axes), inner);
}

Term collective_step_time(const ProductSetting& setting, const PlanStep& step, Sizes& sizes) {
  if (setting.chip.on_torus()) return step_time(step, setting.dtype, setting.slice(sizes), sizes);
  const Term bytes =
      named(concat({"V_", step.before.name}), concat({"Bytes of ", to_text(step.before), " over ", step.axes}),
            step_bytes(step, setting.dtype, sizes));
  return gpu_collective_cost(step.collective, bytes, gpus_along(setting, step.axes, sizes)).time;
}

}  // namespace

Slice<Term> ProductSetting::slice(Sizes& sizes) const {
  const Slice<Term> usual = make_slice<Term>(chip, {sizes.axis('X'), sizes.axis('Y'), sizes.axis('Z')});
  return wraparound ? usual.with_wraparound(*wraparound) : usual;
}

CostedProduct cost_product(const ProductSetting& setting, const Einsum& einsum, Strategy strategy) {
  LengthSymbols sizes(setting.lengths);
  CostedProduct product;
  product.steps = plan_matmul(einsum, strategy);
  std::optional<Term> comms;
  for (const PlanStep& step : product.steps) {
    if (step.kind != PlanStep::Kind::kCollective) {
      product.step_times.push_back(0);
      continue;
    }
    const Term time = collective_step_time(setting, step, sizes);
    product.step_times.push_back(time.value);
    comms = comms ? *comms + time : time;
  }
  // The links are costed above, for GPUs too; on a slice of one chip this adds only the FLOPs and the memory.
  const PlanCost cost = plan_cost(product.steps, setting.dtype, {.chip = setting.chip}, sizes);
  product.comms = named("T_comms", "Time for the collectives", comms.value_or(Term(0, kSeconds)));
  product.math = named("T_math", "Time for each chip's share of the arithmetic",
                       cost.flops / flop_rate<Term>(setting.chip, setting.dtype));
  product.time = named("T", "The two overlap at best", overlapped(product.math, product.comms));
  product.memory =
      named("M", "The most that a chip holds of each array", cost.left_bytes + cost.right_bytes + cost.out_bytes);
  return product;
}

}  // namespace scaling::calculator
