#pragma once

#include "core/cost/transformer.h"
#include "core/cost/work.h"

// The work of training a stack of layers on one token. FLOPs and bytes are for all the tensor-parallel chips together.
namespace scaling {

/// The parts of a training step that a pipeline can schedule apart. The stage before waits for the input's gradient;
/// nothing but the update waits for the weights'.
template <class T>
struct Passes {
  T forward{};
  T input_gradient{};
  T weight_gradient{};

  [[nodiscard]] T total() const { return forward + input_gradient + weight_gradient; }
};

/// What a count of work depends on, besides the layers. With the last two left alone it is the model's own work.
struct TrainingSetup {
  double seq_len = 1;
  double tp = 1;
  double attention_block = 0;     // attention works on whole blocks of this many keys, masked or not
  bool prunes_recompute = false;  // the compiler drops a recomputed down projection, which no gradient needs
};

/// The elements that a forward pass makes for each token.
double made_elements(const Model& model, const Stack<double>& stack);

/// With a causal mask. Weights cross HBM once for a whole microbatch, so their bytes are not here.
Passes<Work<double>> training_work(const Model& model, const Stack<double>& stack, const TrainingSetup& setup);

/// What `remat` adds, just before the input's gradient.
Work<double> repeated_work(const Model& model, const Stack<double>& stack, const TrainingSetup& setup, Remat remat);

}  // namespace scaling
