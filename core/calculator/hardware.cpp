// The `hardware` calculator: the catalog side by side, and one chip, which may be the reader's own, in detail.
#include <string>
#include <vector>

#include "core/base/text.h"
#include "core/calculator/calculators.h"
#include "core/calculator/chip_fields.h"
#include "core/calculator/levels.h"
#include "core/hardware/chip_notes.h"
#include "core/hardware/own_chip.h"
#include "core/units/format.h"

namespace scaling::calculator {
namespace {

constexpr std::string_view kNoFigure = "–";

std::string figure_text(const Chip& chip, Figure figure) {
  return chip.has(figure) ? format(chip.get(figure), info(figure).unit) : std::string(kNoFigure);
}

std::string bandwidth_text(const Chip& chip, Level level) {
  return has_level(chip, level) ? format(bandwidth<double>(chip, level), kBandwidth) : std::string(kNoFigure);
}

class HardwareCalculator : public Calculator {
 public:
  explicit HardwareCalculator(Form& form) {
    const Chip& chosen = choose_chip(form);
    dtype_ = form.dtype({"dtype", "Arithmetic in"}, Dtype::kBf16);
    chip_ =
        adjust_chip(form, chosen, {Offer::kRates, Offer::kMemory, Offer::kNearMemory, Offer::kNetwork, Offer::kPrice});
    edition_ = edition_of(form);
  }

  void write(Report& report) const override {
    const Recording recording;
    const std::string name = is_custom() ? own_title(chip_) : concat({"The ", chip_.name});
    if (chip_.has(rate_figure(dtype_))) {
      add_intensities(report, name);
    } else {
      report.summarise(concat({name, " has no ", name_of(dtype_), " rate", is_custom() ? "" : " in the catalog",
                               ". Enter one under Chip figures."}));
    }
    if (const std::string note = devices_note(chip_); !note.empty()) report.add_note(note);
    add_tables(report);
    add_differences(report);
    // Reading a figure as a Term lists it, with its source.
    for (const FigureInfo& about : kFigures) {
      if (chip_.has(about.figure)) static_cast<void>(chip_.get<Term>(about.figure));
    }
    report.add_working(recording, &chip_);
  }

 private:
  [[nodiscard]] bool is_custom() const { return is_own_chip(chip_); }

  void add_intensities(Report& report, std::string_view name) const {
    const Term rate = flop_rate<Term>(chip_, dtype_);
    for (const Level level : kLevels) {
      if (!has_level(chip_, level)) continue;
      const std::string_view id = name_of(level);
      const std::string_view label = level_label(chip_, level);
      const Term width = bandwidth<Term>(chip_, level);
      report.add_result(
          {concat({id, "_intensity"}), concat({"Against ", label}), concat({"at ", spoken(width.value, kBandwidth)})},
          named(concat({"I_", id}), concat({"Critical intensity against ", label}), rate / width));
    }
    const Term hbm = bandwidth<Term>(chip_, Level::kHbm);
    const Term batch = named("B_crit", "Critical batch of a wide matmul", critical_batch(rate, hbm, dtype_));
    report.add_result({"critical_batch", "Critical batch", concat({"tokens, with ", name_of(dtype_), " weights"})},
                      batch);
    report.add_result({"hbm_read_s", "Reading all HBM", "", Basis::kBound},
                      named("T_read", "Time to read all of HBM", chip_.get<Term>(Figure::kHbmCapacity) / hbm));
    report.summarise(concat({name, " needs ", format(rate.value / hbm.value), " ", name_of(dtype_),
                             " FLOPs for each byte from HBM to be compute-bound."}));
  }

  void add_tables(Report& report) const {
    Table specs({"Chip", concat({name_of(dtype_), " rate"}), "HBM", "HBM bandwidth", "Link", "Link bandwidth",
                 "Network", "An hour"});
    Table intensities({"Chip", "HBM", "VMEM", "PCIe", "Link", "Network", "FLOPs a dollar"});
    const auto add = [&](const Chip& chip, const std::string& name, const Inputs& inputs, bool chosen) {
      specs.add_row(
          {name, figure_text(chip, rate_figure(dtype_)), figure_text(chip, Figure::kHbmCapacity),
           bandwidth_text(chip, Level::kHbm), std::string(chip.link), bandwidth_text(chip, Level::kIci),
           bandwidth_text(chip, Level::kDcn),
           chip.has(Figure::kPrice) ? spoken(3600 * chip.get(Figure::kPrice), kDollars) : std::string(kNoFigure)},
          inputs, chosen);
      if (!chip.has(rate_figure(dtype_))) return;
      const auto rate = flop_rate<double>(chip, dtype_);
      std::vector<std::string> cells = {name};
      for (const Level level : kLevels) {
        cells.push_back(has_level(chip, level) ? format(rate / bandwidth<double>(chip, level))
                                               : std::string(kNoFigure));
      }
      cells.push_back(chip.has(Figure::kPrice) ? format(rate / chip.get(Figure::kPrice)) : std::string(kNoFigure));
      intensities.add_row(cells, inputs, chosen);
    };
    if (is_custom()) add(chip_, own_title(chip_), {}, true);
    for (const Chip& chip : chips(edition_)) {
      add(chip, std::string(chip.name), {{"chip", chip.id}}, chip.id == chip_.id && !is_custom());
    }
    report.add_table({"chips", "All the chips",
                      "For one chip, with dense FLOPs. The link joins nearby chips: on a TPU, both directions of one "
                      "ICI axis; on a GPU, all that it can send inside its node. Choose a chip to "
                      "see its sources and the date of its price; a dash means that the catalog has no figure."},
                     std::move(specs));
    report.add_table(
        {"intensities", "Critical intensities",
         concat({"The ", name_of(dtype_), " FLOPs that each byte must feed for the chip to be compute-bound."})},
        std::move(intensities));
  }

  static void add_differences(Report& report) {
    Table table({"Chip", "Figure", "Book", "Maker", "Source"});
    for (const Chip& chip : chips(Edition::kMaker)) {
      const Chip& in_book = chip_named(chip.id, Edition::kBook);
      for (const FigureInfo& about : kFigures) {
        const Figure figure = about.figure;
        if (!in_book.has(figure) || figure_text(in_book, figure) == figure_text(chip, figure)) continue;
        table.add_row({std::string(chip.name), about.means, figure_text(in_book, figure), figure_text(chip, figure),
                       chip.has(figure) ? std::string(chip.source(figure)) : "The maker lists none"});
      }
    }
    report.add_table({"differences", "Where the maker differs from the book", "", true}, std::move(table));
  }

  Chip chip_;
  Dtype dtype_ = Dtype::kBf16;
  Edition edition_ = Edition::kMaker;
};

}  // namespace

std::unique_ptr<Calculator> hardware(Form& form) { return std::make_unique<HardwareCalculator>(form); }

}  // namespace scaling::calculator
