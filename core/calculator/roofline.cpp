// The `roofline` calculator: the book's Part 1, for any product of two arrays on one chip.
#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/base/text.h"
#include "core/calculator/calculators.h"
#include "core/calculator/chip_fields.h"
#include "core/calculator/einsum_fields.h"
#include "core/calculator/levels.h"
#include "core/units/format.h"

namespace scaling::calculator {
namespace {

class RooflineCalculator : public Calculator {
 public:
  explicit RooflineCalculator(Form& form)
      : einsum_(choose_einsum(form, {"einsum", "Product", "Or as NumPy writes it: bd,df->bf"},
                              "X[B, D] * W[D, F] -> Z[B, F]", "")),
        lengths_(choose_lengths(form, einsum_, "", {{{"B", 128}, {"D", 8192}, {"F", 32768}}})) {
    choose_batch(form);
    form.group("Hardware");
    const Chip& chosen = choose_chip(form);
    std::vector<Option> levels;
    for (const Level level : kLevels) {
      levels.push_back({std::string(name_of(level)), std::string(level_label(chosen, level))});
    }
    level_ = kLevels.at(form.choice({"level", "Arrays come over"}, levels, "hbm"));
    form.group("Number formats");
    dtypes_ = {form.dtype({"left_dtype", concat({einsum_.left.name, " in"})}, Dtype::kBf16),
               form.dtype({"right_dtype", concat({einsum_.right.name, " in"})}, Dtype::kBf16),
               form.dtype({"out_dtype", concat({einsum_.out.name, " in"})}, Dtype::kBf16)};
    // A chip with no faster rate for a narrow dtype widens it first.
    Dtype usual = compute_dtype(dtypes_[0], dtypes_[1]);
    if (bytes_of(usual) < 2 && !multiplies_in(chosen, usual)) usual = Dtype::kBf16;
    arithmetic_ = form.dtype({"matmul_dtype", "Arithmetic in", "", true}, usual);

    chip_ = adjust_chip(form, chosen, {Offer::kRates, Offer::kMemory, Offer::kNearMemory, Offer::kNetwork});
    require_rate(form, "matmul_dtype", chip_, arithmetic_);
    if (!has_level(chip_, level_)) {
      form.add_fault("level", ErrorCode::kMissing,
                     concat({"The catalog has no ", level_label(chip_, level_), " bandwidth for the ", chip_.name, ".",
                             level_ == Level::kVmem ? " Only TPUs have VMEM." : " Enter one under Chip figures."}));
    }
  }

  void write(Report& report) const override {
    const Recording recording;
    LengthSymbols sizes(lengths_);
    const Term rate = flop_rate<Term>(chip_, arithmetic_);
    const Term width = bandwidth<Term>(chip_, level_);
    const Term flops =
        named("FLOPs", "A multiply and an add for each combination of the dimensions", einsum_flops(einsum_, sizes));
    const Term all_traffic = local_bytes(einsum_.left, dtypes_[0], sizes) +
                             local_bytes(einsum_.right, dtypes_[1], sizes) +
                             local_bytes(einsum_.out, dtypes_[2], sizes);
    const Term bytes = named("bytes", "Both inputs read and the output written", all_traffic);
    const Term math = named("T_math", "Time for the arithmetic", flops / rate);
    const Term comms = named("T_comms", "Time to move the arrays", bytes / width);
    const Term intensity = named("I", "Arithmetic intensity", flops / bytes);
    const Term critical = named("I_chip", "The chip's critical intensity", rate / width);
    const Term bound = named("T_bound", "The two overlap at best", overlapped(math, comms));
    const bool compute_bound = math.value >= comms.value;

    report.add_result(
        {"bound_s", "Time", concat({format(math.value + comms.value, kSeconds), " with no overlap"}), Basis::kBound},
        bound);
    report.add_result({"flops", "Arithmetic", concat({format(math.value, kSeconds), " at the peak rate"})}, flops);
    report.add_result(
        {"bytes", "Traffic", concat({format(comms.value, kSeconds), " over ", level_label(chip_, level_)})}, bytes);
    report.add_result({"intensity", "Intensity"}, intensity);
    report.add_result({"critical_intensity", "The chip's intensity"}, critical);
    add_critical_batch(report, rate, width);
    report.summarise(
        concat({compute_bound ? "Compute-bound" : "Bandwidth-bound", " on the ", chip_.name, ": this takes at least ",
                format(bound.value, kSeconds),
                compute_bound ? "." : concat({", at ", percent(math.value / bound.value), " of the peak rate."})}));
    add_plot(report, intensity.value);
    add_arrays(report, bytes.value);
    add_warnings(report, bytes.value);
    report.add_working(recording, &chip_);
  }

 private:
  [[nodiscard]] std::array<const ShardedArray*, 3> arrays() const {
    return {&einsum_.left, &einsum_.right, &einsum_.out};
  }

  void choose_batch(Form& form) {
    std::vector<Option> options;
    for (const auto& [name, length] : lengths_.dimensions) options.push_back({name, name});
    batch_ = options.at(form.choice({"batch_dimension", "The batch is", "", true}, options, options.front().id)).id;
  }

  /// The bytes of the arrays that have the batch dimension, or of those that do not.
  Term traffic(Sizes& sizes, bool batched) const {
    std::optional<Term> bytes;
    for (std::size_t i = 0; i < 3; ++i) {
      if ((arrays().at(i)->find(batch_) != nullptr) != batched) continue;
      const Term more = local_bytes(*arrays().at(i), dtypes_.at(i), sizes);
      bytes = bytes ? *bytes + more : more;
    }
    return bytes.value_or(Term(0, kBytes));
  }

  // Each row of the batch adds arithmetic and traffic. It is compute-bound once the rows' surplus of arithmetic covers
  // the traffic that no row causes.
  void add_critical_batch(Report& report, const Term& rate, const Term& width) const {
    LengthSymbols row(lengths_.with(batch_, 1));
    const std::string label = concat({"Critical ", batch_});
    const Term fixed = traffic(row, false) / width;
    const Term row_math = einsum_flops(einsum_, row) / rate;
    const Term gain = row_math - traffic(row, true) / width;
    if (fixed.value == 0) {
      report.add_words({"critical_batch", label, concat({"The intensity does not depend on ", batch_})}, "none");
    } else if (gain.value <= 0) {
      report.add_words({"critical_batch", label, concat({"No ", batch_, " makes this compute-bound"})}, "none");
    } else {
      const Term shared = named("T_fixed", concat({"Time to move the array without ", batch_}), fixed);
      const Term surplus = named("T_gain", concat({"Arithmetic less traffic, at ", batch_, " = 1"}), gain);
      report.add_result(
          {"critical_batch", label, concat({format(fixed.value / row_math.value), " by the book's rule of thumb"})},
          named("B_crit", concat({"The ", batch_, " above which this is compute-bound"}), shared / surplus));
    }
  }

  void add_plot(Report& report, double intensity) const {
    const auto rate = flop_rate<double>(chip_, arithmetic_);
    const auto roof = [&](Level level, double from, double to) -> Series {
      const auto width = bandwidth<double>(chip_, level);
      Series series{concat({"Over ", level_label(chip_, level)})};
      for (const double x : {from, std::clamp(rate / width, from, to), to}) {
        series.points.emplace_back(x, attainable_rate(x, rate, width));
      }
      return series;
    };
    const auto width = bandwidth<double>(chip_, level_);
    const double from = std::min({1.0, intensity / 4, rate / width / 4});
    const double to = std::max({1e4, 4 * intensity, 10 * rate / width});
    std::vector<Series> series = {roof(level_, from, to)};
    const Level other = level_ == Level::kHbm ? Level::kVmem : Level::kHbm;
    if (has_level(chip_, other)) series.push_back(roof(other, from, to));
    series.push_back({"This product", {{intensity, attainable_rate(intensity, rate, width)}}});
    report.add_plot(
        {"roofline", "The roofline", "Left of the corner, bandwidth sets the pace; right of it, arithmetic does."},
        {"Intensity", "FLOP/B"}, {"Best rate", "FLOP/s"}, series);
  }

  void add_arrays(Report& report, double bytes) const {
    const Unrecorded unrecorded;
    LengthSymbols sizes(lengths_);
    std::vector<Bar> bars;
    for (std::size_t i = 0; i < 3; ++i) {
      const ShardedArray& array = *arrays().at(i);
      bars.push_back({concat({array.name, ": ", local_shape_text(array, dtypes_.at(i), lengths_)}),
                      local_bytes(array, dtypes_.at(i), sizes).value});
    }
    report.add_bars({"arrays", "Where the bytes are"}, bars, kBytes, bytes);
  }

  void add_warnings(Report& report, double bytes) const {
    const Figure room = level_ == Level::kVmem ? Figure::kVmemCapacity : Figure::kHbmCapacity;
    if ((level_ == Level::kHbm || level_ == Level::kVmem) && chip_.has(room) && bytes > chip_.get(room)) {
      report.add_note(concat(
          {"The arrays do not fit in the ", format(chip_.get(room), kBytes), " of ", level_label(chip_, level_), "."}));
    }
    const auto in_all = [&](const ShardedDimension& dimension) {
      return einsum_.left.find(dimension.name) != nullptr && einsum_.right.find(dimension.name) != nullptr;
    };
    const auto is_kept = [&](const ShardedDimension& dimension) { return einsum_.out.find(dimension.name) != nullptr; };
    const std::vector<ShardedDimension> dimensions = all_dimensions(einsum_);
    if (std::ranges::all_of(dimensions, is_kept)) {
      report.add_note("No dimension is summed over, so half of these FLOPs, the additions, are not needed.");
    }
    if (std::ranges::all_of(dimensions, in_all) || std::ranges::all_of(dimensions, is_kept)) {
      report.add_note("This is not a matmul. It would run on the vector unit, whose peak rate is far lower.");
    }
  }

  Einsum einsum_;
  Lengths lengths_;
  Chip chip_;
  Level level_ = Level::kHbm;
  std::array<Dtype, 3> dtypes_{};
  Dtype arithmetic_ = Dtype::kBf16;
  std::string batch_;
};

}  // namespace

std::unique_ptr<Calculator> roofline(Form& form) { return std::make_unique<RooflineCalculator>(form); }

}  // namespace scaling::calculator
