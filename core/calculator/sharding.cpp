// The `sharding` calculator: the book's Part 3, for any sharded product of two arrays.
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/base/text.h"
#include "core/calculator/calculators.h"
#include "core/calculator/chip_fields.h"
#include "core/calculator/device_picture.h"
#include "core/calculator/jax_code.h"
#include "core/calculator/network_text.h"
#include "core/calculator/sharding_alternatives.h"
#include "core/units/format.h"

namespace scaling::calculator {
namespace {

class ShardingCalculator : public Calculator {
 public:
  explicit ShardingCalculator(Form& form)
      : einsum_(choose_einsum(
            form, {"einsum", "Product", "B_X splits B over the mesh axis X, and B_XY over two axes. B_data works too."},
            "A[B_X, D_Y] * W[D, F_Y] -> C[B_X, F_Y]", kMeshAxes)),
        subscripts_note_(subscripts_note(form, "einsum", einsum_)),
        named_axes_(named_axes(form, "einsum")) {
    setting_.lengths = choose_lengths(form, einsum_, kMeshAxes, {{{"B", 8192}, {"D", 2048}, {"F", 8192}}});
    setting_.dtype = form.dtype({"dtype", "Arrays in"}, Dtype::kBf16);
    std::vector<Option> strategies;
    for (const NamedStrategy& one : kStrategies) strategies.push_back({std::string(one.id), std::string(one.label)});
    strategy_ = form.choice({"strategy", "Strategy"}, strategies, "book");

    form.group("Mesh");
    const Chip& chosen = choose_chip(form);

    form.allow({"wraparound"});
    if (chosen.on_torus()) setting_.wraparound = choose_wraparound(form);
    setting_.lengths.mesh = choose_mesh(form, chosen, {4, 2, 1}, named_axes_);
    setting_.chip = adjust_chip(form, chosen, {Offer::kRates, Offer::kMemory, Offer::kNetwork});
    require_rate(form, "dtype", setting_.chip, setting_.dtype);
  }

  double advance() override {
    if (!alternatives_) alternatives_.emplace(setting_, einsum_, strategy_);
    return alternatives_->advance();
  }

  void write(Report& report) const override {
    const Recording recording;
    const CostedProduct product = cost_product(setting_, einsum_, kStrategies.at(strategy_).strategy);
    report.add_result({"time_s", "Time", "if the two overlap"}, product.time);
    report.add_result({"math_s", "Arithmetic"}, product.math);
    report.add_result({"comms_s", "Communication"}, product.comms);
    report.add_result({"memory_bytes", "Memory a chip", "at its most"}, product.memory);
    report.summarise(summary(product));
    if (!subscripts_note_.empty()) report.add_note(subscripts_note_);
    if (!named_axes_.empty()) {
      report.add_note(concat({"What follows an underscore is a mesh axis. Here ", to_text(named_axes_), "."}));
    }
    if (const std::string note = devices_note(setting_.chip); !note.empty()) report.add_note(note);
    report.add_note(concat(
        {"Times follow the book's rules at peak rates, with no HBM traffic. They are not estimates of a real run.",
         setting_.chip.on_torus() ? "" : " Nodes are filled along the mesh's last axis first."}));
    add_warnings(report, product);
    add_device_picture(report, setting_, product);
    add_arrays(report);
    if (alternatives_) alternatives_->write(report);
    const bool has_partial_sums = !(einsum_.left.unreduced + einsum_.right.unreduced + einsum_.out.unreduced).empty();
    if (!has_partial_sums) {
      report.add_code({"jax", "In JAX", "XLA chooses its own collectives, which may differ from these.", true},
                      jax_code(setting_, einsum_, named_axes_));
    }
    report.add_working(recording, &setting_.chip);
  }

 private:
  [[nodiscard]] std::array<const ShardedArray*, 3> arrays() const {
    return {&einsum_.left, &einsum_.right, &einsum_.out};
  }

  [[nodiscard]] std::string summary(const CostedProduct& product) const {
    std::vector<std::string> needs;
    for (const PlanStep& step : product.steps) {
      if (step.kind != PlanStep::Kind::kCollective || setting_.lengths.ways(step.axes) == 1) continue;
      const std::string_view title = title_of(step.collective);
      needs.push_back(
          concat({title.starts_with('A') ? "an " : "a ", title, " of ", step.before.name, " over ", step.axes}));
    }
    if (needs.empty()) return "This needs no communication: each device multiplies the blocks that it has.";
    return concat({"This needs ", listed(needs, "and"), ". It is ",
                   product.comms.value > product.math.value ? "communication-bound." : "compute-bound."});
  }

  /// The book's Case 4 gathers one axis, wherever it stands in its dimension's order.
  void warn_of_strips(Report& report, const PlanStep& step) const {
    if (step.kind != PlanStep::Kind::kCollective || step.collective != Collective::kAllGather) return;
    for (const ShardedDimension& dimension : step.before.dimensions) {
      bool outer_gathered = false;
      for (const char axis : dimension.axes) {
        if (setting_.lengths.axis(axis) == 1) continue;
        if (step.axes.contains(axis)) {
          outer_gathered = true;
        } else if (outer_gathered) {
          report.add_note(concat({"Gathering ", to_text(step.before), " over ", step.axes,
                                  " leaves each chip with separate strips of ", dimension.name,
                                  ", not one block. Putting them in order may take an exchange that is not costed."}));
          break;
        }
      }
    }
  }

  void add_warnings(Report& report, const CostedProduct& product) const {
    const Unrecorded unrecorded;
    const Lengths& lengths = setting_.lengths;
    for (const ShardedArray* array : arrays()) {
      for (const ShardedDimension& dimension : array->dimensions) {
        if (lengths.splits_evenly(dimension)) continue;
        report.add_note(concat({"In ", to_text(*array), ", ", dimension.name, " does not split evenly ",
                                format(lengths.ways(dimension.axes)), " ways. JAX would need it padded."}));
      }
    }
    for (const NamedAxis& axis : named_axes_) {
      if (lengths.axis(axis.letter) > 1) continue;
      report.add_note(concat({"The mesh has one chip along ", axis.name, ", so that axis splits nothing."}));
    }
    for (const PlanStep& step : product.steps) warn_of_strips(report, step);
    const double capacity = setting_.chip.get(Figure::kHbmCapacity);
    if (product.memory.value > capacity) {
      report.add_note(concat({"This does not fit in a chip's ", format(capacity, kBytes), " of HBM."}));
    }
    if (!setting_.chip.on_torus()) return;
    warn_of_odd_slice(report, make_slice<double>(setting_.chip, lengths.mesh));
  }

  void add_arrays(Report& report) const {
    const Unrecorded unrecorded;
    LengthSymbols sizes(setting_.lengths);
    Table table({"Array", "On each chip", "Bytes", "Copies", "PartitionSpec"});
    for (const ShardedArray* array : arrays()) {
      table.add_row({to_text(*array), local_shape_text(*array, setting_.dtype, setting_.lengths),
                     format(local_bytes(*array, setting_.dtype, sizes).value, kBytes),
                     format(copies(*array, kMeshAxes, sizes).value), partition_spec(*array, named_axes_)});
    }
    report.add_table({"arrays", "The arrays"}, std::move(table));
  }

  Einsum einsum_;
  std::string subscripts_note_;
  std::vector<NamedAxis> named_axes_;
  ProductSetting setting_;
  std::size_t strategy_ = 0;
  std::optional<ShardingAlternatives> alternatives_;
};

}  // namespace

std::unique_ptr<Calculator> sharding(Form& form) { return std::make_unique<ShardingCalculator>(form); }

}  // namespace scaling::calculator
