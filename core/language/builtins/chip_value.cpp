#include "core/language/builtins/chip_value.h"

#include "core/base/text.h"
#include "core/cost/roofline.h"
#include "core/hardware/own_chip.h"

namespace scaling {

Value ValueTraits<Chip>::member(const Chip& chip, std::string_view name) {
  if (name == "name") return std::string(base_name(chip));
  if (name == "has_own_price") return chip.has(Figure::kPrice) && is_own_figure(chip, Figure::kPrice);
  if (name == "fabric") return std::string(name_in(kFabricNames, chip.fabric));
  if (name == "link") return std::string(chip.link);
  if (name == "in_book") return chip.in_book;
  if (name == "is_tpu") return chip.is_tpu;
  if (name == "on_torus") return chip.on_torus();
  if (name == "vmem_bandwidth") return bandwidth<Term>(chip, Level::kVmem);
  if (name == "ring_bandwidth") return ring_bandwidth<Term>(chip);
  if (name == "ici_axes") return Term(chip.ici_axes());
  if (name == "pod_chips") {
    return chip.get<Term>(Figure::kPodX) * chip.get<Term>(Figure::kPodY) *
           (chip.ici_axes() == 3 ? chip.get<Term>(Figure::kPodZ) : 1);
  }
  if (const std::optional<Figure> figure = find_figure(name)) return chip.get<Term>(*figure);
  refuse(ErrorCode::kUnknownName,
         concat({"A chip has no figure ", in_quotes(name), ".", did_you_mean(name, figure_names())}));
}

}  // namespace scaling
