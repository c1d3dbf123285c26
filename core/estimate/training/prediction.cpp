#include "core/estimate/training/prediction.h"

#include <algorithm>

namespace scaling {
namespace {

constexpr double kSecondsInDay = 86'400;

template <Number N>
N step_flops(const TrainingJob& job) {
  const Model& model = job.shape();
  const double each = flops_per_token(model, whole_stack(model), job.seq_len, Pass::kTraining, Mask::kCausal);
  return symbol("B", N(job.batch_tokens)) *
         stated<N>("F_token", "The model's FLOPs for each token, with a causal mask", each, kFlops);
}

// Traffic is the least that the layout allows: an average chip's, in the matmuls' dtype, with nothing recomputed and
// the weights gathered for one microbatch only (Part 5, "Takeaways from LLM Training on TPUs").
template <Number N>
TrainingBound<N> roofline(const TrainingJob& job, const TrainingLayout& layout, const MeshLinks& links,
                          const N& flops) {
  const Model& model = job.shape();
  const Mesh& mesh = layout.mesh;
  const Stack<double> stack = whole_stack(model);
  const ParamCounts<double> params = param_counts(model, stack);
  const double element = min(bytes_of(job.dtype), bytes_of(Dtype::kBf16));
  const double tokens = job.batch_tokens / (mesh.dp * mesh.cp);
  const double activations = element * tokens * model.d_model / mesh.pp;
  const double dense = element * (params.total() - params.experts) / (mesh.tp * mesh.pp);
  const double experts = element * params.experts / (links.expert_shards * mesh.pp);
  const double passes = layout.zero == Zero::kWeights ? 3 : 2;

  TrainingBound<N> bound;
  bound.math = named("T_peak", "The model's FLOPs at the peak rate",
                     training_time(flops, symbol("chips", N(job.chips)), flop_rate<N>(job.chip, job.dtype), N(1)));
  N longest = bound.math;
  const auto traffic = [&](const char* name, const char* means, const Link& link, double bytes) {
    if (!link.used()) return quantity<N>(0, kSeconds);
    const N time = named(name, means, quantity<N>(bytes, kBytes) / quantity<N>(1 / link.peak_s_per_byte, kBandwidth));
    longest = max(longest, time);
    return time;
  };
  bound.tensor = traffic("T_tp,peak", "Tensor-parallel traffic at peak bandwidth", links.tensor,
                         4 * blocks_per_layer(model) * stack.layers * activations);
  bound.context = traffic("T_cp,peak", "Context-parallel traffic at peak bandwidth", links.context,
                          2 * stack.layers / mesh.pp * element * tokens * mesh.cp * local_kv_elements(model, mesh.tp));
  bound.expert =
      traffic("T_ep,peak", "Expert-parallel traffic at peak bandwidth", links.expert,
              4 * stack.expert_layers * (model.moe ? model.moe->experts_per_token : 0) * activations / mesh.tp);
  // The experts' bytes are weighted by how much slower their own group is.
  const double weight = links.data.used() ? links.expert_data.peak_s_per_byte / links.data.peak_s_per_byte : 0;
  bound.data =
      traffic("T_dp,peak", "Data-parallel traffic at peak bandwidth", links.data, passes * (dense + weight * experts));
  bound.slices = traffic("T_dcn,peak", "Traffic between slices at peak bandwidth", links.slices,
                         2 * (dense / links.data_ways + experts / links.expert_data_ways));
  bound.total = named("T_bound", "The bound on a step", longest);
  return bound;
}

const Stage& fullest_stage(const TrainingJob& job, const TrainingLayout& layout, const Pipeline& pipeline,
                           const MeshLinks& links) {
  const Degrees<double> degrees(job, layout.mesh, links);
  const Microbatches<double> microbatches(degrees, sequences_per_replica(job, layout.mesh), layout.microbatch);
  return *std::ranges::max_element(pipeline.fullest, {}, [&](const Stage& stage) {
    return stage_memory(job, pipeline, stage, degrees, microbatches, layout).total;
  });
}

}  // namespace

template <Number N>
TrainingPrediction<N> cost_layout(const TrainingJob& job, const TrainingLayout& layout) {
  const Pipeline pipeline = make_pipeline(job, layout.mesh.pp);
  const MeshLinks links = make_links(job, layout.mesh);
  const Rates<N> rates(job);
  const Degrees<N> degrees(job, layout.mesh, links);
  const Microbatches<N> microbatches(degrees, sequences_per_replica(job, layout.mesh), layout.microbatch);
  const MeshTime<N> mesh = mesh_time(job, pipeline.slowest, links, degrees, rates);
  const MicrobatchTime<N> each =
      microbatch_time(job, pipeline.slowest, links, degrees, rates, mesh, microbatches, layout.remat);
  const DataTime<N> data = data_time(mesh, each.busy, rates, layout.zero);
  const N& count = microbatches.count;
  const N interleave = symbol("v", N(layout.interleave));
  const Schedule<N> step = schedule(each, data, rates, count, interleave, idle_slots(degrees.pp, count, interleave));

  TrainingPrediction<N> prediction;
  prediction.parts = {count * each.math,
                      count * each.recompute,
                      count * each.memory + data.optimizer,
                      count * each.tensor,
                      count * each.context,
                      count * each.expert,
                      count * step.transfers,
                      step.bubble,
                      count * data.each + data.once,
                      data.slices,
                      step.stragglers};
  prediction.estimate = step.total;
  const N flops = step_flops<N>(job);
  prediction.bound = roofline(job, layout, links, flops);
  prediction.memory =
      stage_memory(job, pipeline, fullest_stage(job, layout, pipeline, links), degrees, microbatches, layout);
  prediction.fits = value_of(prediction.memory.total) <= job.chip.get(Figure::kHbmCapacity);

  const N chips = symbol("chips", N(job.chips));
  prediction.mfu = named("MFU", "Model FLOPs utilisation",
                         model_flops_utilisation(flops, step.total, chips, flop_rate<N>(job.chip, job.dtype)));
  prediction.run_time = named("T_run", "The whole run",
                              symbol("tokens", N(job.total_tokens)) / symbol("B", N(job.batch_tokens)) * step.total);
  if (job.chip.has(Figure::kPrice)) {
    prediction.dollars =
        named("cost", "Its cost", rental_cost(prediction.run_time, chips, job.chip.get<N>(Figure::kPrice)));
  }
  return prediction;
}

template TrainingPrediction<double> cost_layout(const TrainingJob&, const TrainingLayout&);
template TrainingPrediction<Term> cost_layout(const TrainingJob&, const TrainingLayout&);

Json prediction_json(const TrainingJob& job, const TrainingLayout& layout,
                     const TrainingPrediction<double>& prediction) {
  Json parts = Json::object();
  for (std::size_t i = 0; i < kStepParts.size(); ++i) parts.set(kStepParts[i].id, prediction.parts[i]);
  const TrainingBound<double>& bound = prediction.bound;
  const TrainingMemory<double>& memory = prediction.memory;
  Json result = Json::object({{"bound_s", bound.total},
                              {"estimate_s", prediction.estimate},
                              {"mfu", prediction.mfu},
                              {"days", prediction.run_time / kSecondsInDay},
                              {"dollars", prediction.dollars ? Json(*prediction.dollars) : Json()},
                              {"fits", prediction.fits}});
  result.set("run", run_json(job, layout));
  result.set("bound_parts_s", Json::object({{"math", bound.math},
                                            {"tensor", bound.tensor},
                                            {"context", bound.context},
                                            {"expert", bound.expert},
                                            {"data", bound.data},
                                            {"slices", bound.slices}}));
  result.set("estimate_parts_s", std::move(parts));
  result.set("memory_bytes", Json::object({{"weights", memory.state.weights},
                                           {"gradients", memory.state.gradients},
                                           {"optimizer", memory.state.optimizer},
                                           {"activations", memory.activations},
                                           {"buffers", memory.buffers},
                                           {"total", memory.total}}));
  return result;
}

}  // namespace scaling
