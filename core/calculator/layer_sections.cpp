#include "core/calculator/layer_sections.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <utility>

#include "core/base/text.h"
#include "core/calculator/layer_words.h"
#include "core/cost/transformer.h"
#include "core/units/format.h"

namespace scaling::calculator {
namespace {

constexpr int kLayersInPanel = 12;
constexpr int kMostLayersDrawn = 240;

/// Mixers take the first tones, and MLPs those after.
drawn::Tone mixer_tone(std::size_t kind) { return static_cast<drawn::Tone>(1 + kind); }
drawn::Tone mlp_tone(const Model& model, std::size_t kind) {
  return model.mlps.size() == 1 ? 0 : mixer_tone(model.mixers.size() + kind);
}

drawn::Panel layer_panel(const Model& model, int first, int count) {
  drawn::Panel panel{
      .title = count == 1 ? in_full(first + 1) : concat({in_full(first + 1), "–", in_full(first + count)}),
      .rows = model.mlps.empty() ? 1 : 2,
      .columns = count};
  for (int column = 0; column < count; ++column) {
    const int index = first + column;
    const Layer& layer = model.layer(static_cast<std::size_t>(index));
    const auto add = [&](int row, drawn::Tone tone, const auto& kind) {
      panel.cells.push_back({.row = row,
                             .column = column,
                             .tone = tone,
                             .note = concat({"Layer ", in_full(index + 1), ": ", kind_name(kind)})});
    };
    if (layer.mixer) add(0, mixer_tone(*layer.mixer), model.mixers[*layer.mixer]);
    if (layer.mlp) add(1, mlp_tone(model, *layer.mlp), model.mlps[*layer.mlp]);
  }
  return panel;
}

/// Kinds of one name, such as MLPs of two widths, are told apart by their sizes.
template <class Kind>
std::string legend_label(const std::vector<Kind>& kinds, std::size_t index, double count) {
  const std::string name = kind_name(kinds[index]);
  const bool shared = std::ranges::count_if(kinds, [&](const Kind& kind) { return kind_name(kind) == name; }) > 1;
  return concat({in_full(count), " × ", name, shared ? concat({", ", kind_sizes(kinds[index])}) : ""});
}

std::vector<drawn::Key> layer_legend(const Model& model) {
  const Stack<double> stack = whole_stack(model);
  std::vector<drawn::Key> legend;
  for (std::size_t i = 0; i < model.mixers.size(); ++i) {
    legend.push_back({.label = legend_label(model.mixers, i, stack.mixers.at(i)), .tone = mixer_tone(i)});
  }
  for (std::size_t i = 0; i < model.mlps.size(); ++i) {
    legend.push_back({.label = legend_label(model.mlps, i, stack.mlps.at(i)), .tone = mlp_tone(model, i)});
  }
  return legend;
}

/// A flat model says how many layers are windowed or dense, but not which.
bool places_are_assumed(const NamedModel& named) {
  const FlatModel& flat = named.flat;
  return (flat.sliding_window && flat.sliding_window->layers < flat.layers) || (flat.moe && flat.moe->interleaved);
}

bool has_one_kind_of_layer(const Model& model) { return model.mixers.size() == 1 && model.mlps.size() <= 1; }

}  // namespace

void add_layer_pattern(Report& report, const NamedModel& named) {
  const Model model = named.shape();
  const int layers = std::min(static_cast<int>(model.layers), kMostLayersDrawn);
  drawn::Grid grid;
  for (int first = 0; first < layers; first += kLayersInPanel) {
    grid.panels.push_back(layer_panel(model, first, std::min(kLayersInPanel, layers - first)));
  }
  const std::string caption = concat(
      {"Each column is a layer. Above is what lets its tokens see each other, and below is its MLP.",
       layers < model.layers ? concat({" Only the first ", in_full(layers), " are drawn."}) : "",
       places_are_assumed(named) ? " We know how many layers are of each kind, and draw them spread evenly." : ""});
  report.add_section(
      {"layers", "The pattern of layers", caption, has_one_kind_of_layer(model)},
      drawn::Picture{
          .title = counted(model.layers, "layer"), .legend = layer_legend(model), .content = std::move(grid)});
}

void add_layer_kinds(Report& report, const Model& model, double context, Dtype kv_dtype) {
  const Stack<double> stack = whole_stack(model);
  Table table({"Kind", "Layers", "Parameters", "Cache", "Sizes"});
  const auto add = [&](const auto& kind, double layers, double params, double bytes) {
    table.add_row({kind_name(kind), in_full(layers), spoken(layers * params),
                   bytes > 0 ? spoken(layers * bytes, kBytes) : "none", kind_sizes(kind)});
  };
  for (std::size_t i = 0; i < model.mixers.size(); ++i) {
    visit_kind(model.mixers[i], [&](const auto& kind) {
      add(model.mixers[i], stack.mixers.at(i), matrix_params(kind, model),
          state_bytes(state_held(kind, context), {kv_dtype}));
    });
  }
  for (std::size_t i = 0; i < model.mlps.size(); ++i) {
    visit_kind(model.mlps[i], [&](const auto& kind) {
      add(model.mlps[i], stack.mlps.at(i), matrix_params(kind, model) + routed_params(kind, model, Experts::kAll), 0);
    });
  }
  report.add_table({"layer_kinds", "Kinds of layer",
                    concat({"All the layers of a kind together, with the cache of one sequence of ",
                            counted(context, "token"), "."}),
                    has_one_kind_of_layer(model)},
                   std::move(table));
}

void add_cache_plot(Report& report, const Model& model, double context, Dtype kv_dtype) {
  std::vector<double> contexts = plotted_contexts(context);
  for (const double bend : read_limits(model)) {
    if (bend > contexts.front() && bend < contexts.back())
      contexts.insert(std::ranges::upper_bound(contexts, bend), bend);
  }
  contexts.erase(std::ranges::unique(contexts).begin(), contexts.end());

  const Stack<double> stack = whole_stack(model);
  Series kept{"Kept by a sequence"};
  Series read{"Read by a decode step"};
  Series recurrent{"Recurrent state"};
  for (const double tokens : contexts) {
    State<double> held = sum_mixers(model, stack, [&](const auto& kind) { return state_held(kind, tokens); });
    const State<double> used = sum_mixers(model, stack, [&](const auto& kind) { return state_read(kind, tokens); });
    kept.points.emplace_back(tokens, state_bytes(held, {kv_dtype}));
    read.points.emplace_back(tokens, state_bytes(used, {kv_dtype}));
    held.cache = held.index = 0;
    recurrent.points.emplace_back(tokens, state_bytes(held, {kv_dtype}));
  }
  std::vector<Series> series = {kept, recurrent};
  if (read.points != kept.points) series.push_back(read);
  series.push_back({"This context", {{context, kv_bytes(model, context, kv_dtype)}}});
  report.add_plot({"cache", "The cache against context",
                   concat({"For one sequence, with keys and values in ", name_of(kv_dtype),
                           recurrent.points.front().second > 0 ? " and recurrent state in fp32." : "."})},
                  {"Context, tokens"}, {"Cache", "B"}, series);
}

std::vector<double> plotted_contexts(double context) {
  constexpr double kShortest = 128;
  constexpr double kLongest = 1 << 20;
  std::vector<double> contexts = {min(kShortest, context)};
  while (contexts.back() < max(kLongest, context)) contexts.push_back(2 * contexts.back());
  return contexts;
}

}  // namespace scaling::calculator
