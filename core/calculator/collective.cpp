// The `collective` calculator: the book's Part 3 on a TPU slice, and Part 12 on a GPU cluster.
#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "core/base/limits.h"
#include "core/base/named.h"
#include "core/base/text.h"
#include "core/calculator/calculators.h"
#include "core/calculator/chip_fields.h"
#include "core/calculator/network_text.h"
#include "core/cost/matmul_plan.h"
#include "core/estimate/network.h"
#include "core/units/format.h"

namespace scaling::calculator {
namespace {

constexpr auto kSizeMeans = std::to_array<Named<Collective>>({
    {Collective::kAllGather, "On a chip, after"},
    {Collective::kReduceScatter, "On a chip, before"},
    {Collective::kAllReduce, "On each chip"},
    {Collective::kAllToAll, "Over all the chips"},
});

class CollectiveCalculator : public Calculator {
 public:
  explicit CollectiveCalculator(Form& form) {
    std::vector<Option> options;
    for (const auto& [collective, name] : kCollectiveNames) {
      options.push_back({std::string(name), std::string(title_of(collective))});
    }
    const std::size_t index = form.choice({"collective", "Collective"}, options, "all-gather");
    collective_ = kCollectiveNames.at(index).value;

    bytes_ = form.number({"bytes", "Array size", name_in(kSizeMeans, collective_)},
                         {.unit = "B", .most = 1e18, .whole = false, .slider_from = 1e3, .slider_to = 1e11},
                         2.0 * 2048 * 8192);
    form.group("Hardware");
    const Chip& chosen = choose_chip(form);
    form.allow({"X", "Y", "Z", "axes", "wraparound", "gpus", "inner", "sharp"});
    if (chosen.on_torus()) {
      read_slice(form, chosen);
    } else {
      read_cluster(form, chosen);
    }
    chip_ = adjust_chip(form, chosen, {Offer::kNetwork});
  }

  void write(Report& report) const override {
    const Recording recording;
    const CollectivePrediction<Term> time = predict(collective_, symbol("V", Term(bytes_, kBytes)));
    const double members = chip_.on_torus() ? chips_in(slice<double>().along(axes_)) : gpus_;
    report.add_result({"bound_s", "Time", "No run is faster", Basis::kBound},
                      named("T_bound", "The bound", time.bound_s));
    report.add_result({"estimate_s", "Time", "With real efficiencies", Basis::kEstimate},
                      named("T_estimate", "The estimate", time.estimate_s));
    if (members == 1) {
      report.summarise("A group of one chip has nothing to send.");
    } else {
      const bool latency_bound = 2 * time.latency_s.value > time.estimate_s.value;
      add_bandwidths(report, members, time.estimate_s.value);
      note_chip(report, chip_, Estimated::kCollectives, members);
      report.add_words({"regime", "Limited by", concat({format(time.latency_s.value, kSeconds), " is fixed latency"})},
                       latency_bound ? "latency" : "bandwidth");
      report.summarise(concat({"This ", title_of(collective_), " over ", counted(members, "chip"), " takes at least ",
                               spoken(time.bound_s.value, kSeconds), ", and by our estimate ",
                               spoken(time.estimate_s.value, kSeconds), "."}));
      add_plot(report);
    }
    if (chip_.on_torus()) {
      add_slice(report);
    } else {
      add_cluster(report);
    }
    add_comparison(report);
    report.add_working(recording, &chip_);
    credit_network_constants(report, chip_);
  }

 private:
  void read_slice(Form& form, const Chip& chip) {
    wraparound_ = choose_wraparound(form);
    lengths_ = choose_mesh(form, chip, {8, 4, 1});
    const std::size_t rank = chip.ici_axes() == 3 || form.is_typed("Z") ? 3 : 2;
    std::vector<Option> options;
    for (unsigned mask = 1; mask < 1U << rank; ++mask) {
      std::string names;
      for (std::size_t i = 0; i < rank; ++i) names += (mask >> i & 1U) != 0 ? kMeshAxes.substr(i, 1) : "";
      options.push_back({names, names});
    }
    axes_ = static_cast<unsigned>(form.choice({"axes", "Over the axes"}, options, "Y")) + 1;
  }

  void read_cluster(Form& form, const Chip& chip) {
    gpus_ =
        form.number({"gpus", "GPUs in the group"}, {.most = limits::kChips, .slider_from = 1, .slider_to = 4096}, 8);
    inner_ =
        form.number({"inner", "GPUs in inner axes", "8 inside 8-way tensor parallelism"}, {.most = limits::kChips}, 1);
    const bool switched = chip.fabric == Fabric::kSwitched;
    sharp_ = form.one_of<Sharp>({"sharp", "SHARP", "Switches that do the sums"},
                                {{Sharp::kUsual, "usual", switched ? "NVSwitch only" : "As built"},
                                 {Sharp::kOff, "off", "Off"},
                                 {Sharp::kEverywhere, "everywhere", switched ? "Everywhere" : "Between nodes"}});
  }

  template <Number N>
  [[nodiscard]] Slice<N> slice() const {
    const Slice<N> usual =
        make_slice<N>(chip_, {symbol("X", N(lengths_[0])), symbol("Y", N(lengths_[1])), symbol("Z", N(lengths_[2]))});
    return wraparound_ ? usual.with_wraparound(*wraparound_) : usual;
  }

  template <Number N>
  [[nodiscard]] CollectivePrediction<N> predict(Collective collective, const N& bytes) const {
    if (chip_.on_torus()) return predict_on_slice(collective, bytes, slice<N>().along(axes_));
    return predict_on_gpus(collective, bytes, make_gpu_group<N>(chip_, symbol("n", N(gpus_)), N(inner_)), sharp_);
  }

  /// As nccl-tests defines them, in its doc/PERFORMANCE.md. Its size for an AllToAll is one chip's part of the array.
  void add_bandwidths(Report& report, double members, double seconds) const {
    const bool by_chip = collective_ == Collective::kAllToAll;
    const double algbw = (by_chip ? bytes_ / members : bytes_) / seconds;
    report.add_result(
        {"bandwidth", by_chip ? "A chip's part over time" : "Size over time", "NCCL's algbw", Basis::kEstimate},
        Term(algbw, kBandwidth));
    report.add_result({"bus_bandwidth", "Bus bandwidth", "NCCL's busbw", Basis::kEstimate},
                      Term(others_share(passes<double>(collective_) * algbw, members), kBandwidth));
  }

  void add_plot(Report& report) const {
    constexpr int kPoints = 29;
    std::vector<Series> series = {{"Estimate"}, {"Bound"}, {"Fixed latency"}, {"This array"}};
    for (const double bytes : log_spaced(std::min(1e3, bytes_), std::max(1e10, bytes_), kPoints)) {
      const CollectivePrediction<double> time = predict(collective_, bytes);
      series[0].points.emplace_back(bytes, time.estimate_s);
      series[1].points.emplace_back(bytes, time.bound_s);
    }
    const CollectivePrediction<double> time = predict(collective_, bytes_);
    series[2].points = {{series[0].points.front().first, time.latency_s},
                        {series[0].points.back().first, time.latency_s}};
    series[3].points = {{bytes_, time.estimate_s}};
    report.add_plot({"time", "Time against size",
                     concat({"Below about ", format(latency_limit(), kBytes), ", most of the estimate is latency."})},
                    {"Size", "B"}, {"Time", "s"}, series);
  }

  /// The size at which the fixed latency is half the estimate.
  [[nodiscard]] double latency_limit() const {
    constexpr int kHalvings = 20;
    double low = 1;
    double high = 1e18;
    for (int i = 0; i < kHalvings; ++i) {
      const double middle = sqrt(low * high);
      const CollectivePrediction<double> time = predict(collective_, middle);
      (time.estimate_s < 2 * time.latency_s ? low : high) = middle;
    }
    return low;
  }

  void add_slice(Report& report) const {
    const Slice<double> whole = slice<double>();
    const Slice<double> group = whole.along(axes_);
    const double by_the_book = collective_time(collective_, bytes_, group);
    if (by_the_book > predict(collective_, bytes_).bound_s * (1 + 1e-9)) {
      report.add_note(concat({"The book's rule for a ring gives ", format(by_the_book, kSeconds),
                              ". The bound is lower because a chip need not be sent the share that it already has."}));
    }
    warn_of_odd_slice(report, whole);
    const double groups = chips_in(whole) / chips_in(group);
    SlicePicture picture;
    for (std::size_t i = 0; i < (lengths_[2] > 1 ? 3 : 2); ++i) {
      picture.axes.push_back({.name = std::string(kMeshAxes.substr(i, 1)),
                              .length = lengths_.at(i),
                              .wraps = whole.axes.at(i).wraps,
                              .used = (axes_ >> i & 1U) != 0});
    }
    report.add_section({"topology", concat({"The ", shape_text(whole), " slice"}),
                        groups == 1 ? "Every chip takes part."
                                    : concat({"One group is picked out; ", format(groups), " run side by side."})},
                       std::move(picture));
  }

  void add_cluster(Report& report) const {
    if (gpus_ == 1) return;
    const GpuGroup<double> group = make_gpu_group(chip_, gpus_, inner_);
    const GpuCollectiveCost<double> cost = gpu_collective_cost(collective_, bytes_, group);
    if (cost.time > predict(collective_, bytes_).bound_s * (1 + 1e-9)) {
      report.add_note(concat({"Without SHARP the book's rule gives ", format(cost.time, kSeconds),
                              ". The bound is lower because it lets the switches do the sums."}));
    }
    const auto link = [](std::string_view name, double bandwidth, std::string_view each, bool slower) {
      return concat({name, ": ", format(bandwidth, kBandwidth), each, slower ? ", the slower level" : ""});
    };
    ClusterPicture picture{.nodes = group.nodes,
                           .gpus_per_node = chip_.get(Figure::kGpusPerNode),
                           .stride = inner_,
                           .members_per_node = group.per_node};
    const bool both = group.per_node > 1 && group.nodes > 1;
    const bool node_is_slower = cost.node_time > cost.network_time;
    if (group.per_node != 1) {
      picture.node_link = link(chip_.link, member_egress(group), " a GPU", both && node_is_slower);
    }
    if (group.nodes != 1) {
      picture.network_link = link("Network", node_egress<double>(chip_), " a node", both && !node_is_slower);
    }
    report.add_section(
        {"topology", "The cluster",
         concat({"The group has ", counted(group.per_node, "GPU"), " in ",
                 group.nodes == 1 ? "one node." : concat({"each of ", format(group.nodes), " nodes."})})},
        std::move(picture));
  }

  void add_comparison(Report& report) const {
    Table table({"Collective", "Bound", "Estimate"});
    for (const auto& [collective, name] : kCollectiveNames) {
      const CollectivePrediction<double> time = predict(collective, bytes_);
      table.add_row(
          {std::string(title_of(collective)), format(time.bound_s, kSeconds), format(time.estimate_s, kSeconds)},
          {{"collective", name}}, collective == collective_);
    }
    report.add_table({"collectives", "All four at this size"}, std::move(table));
  }

  Chip chip_;
  Collective collective_ = Collective::kAllGather;
  double bytes_ = 0;
  std::array<double, kMaxAxes> lengths_ = {1, 1, 1};
  unsigned axes_ = 0;
  std::optional<bool> wraparound_;
  double gpus_ = 1;
  double inner_ = 1;
  Sharp sharp_ = Sharp::kUsual;
};

}  // namespace

std::unique_ptr<Calculator> collective(Form& form) { return std::make_unique<CollectiveCalculator>(form); }

}  // namespace scaling::calculator
