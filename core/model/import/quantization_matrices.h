#pragma once

#include <string_view>
#include <vector>

#include "core/model/model.h"
#include "core/model/quantization.h"

// A layer's matrices as a checkpoint has them, so that a list of names can be weighed.
namespace scaling {

struct StoredMatrix {
  std::string_view name;  // this and `block` are keys of `spellings` in quantization_names.json
  double inputs = 0;
  double outputs = 0;
  bool usually_wide = false;  // quantisers pass over it unless they name it
};

struct StoredBlock {
  std::string_view block;
  TensorGroup group = TensorGroup::kMixers;
  std::vector<StoredMatrix> matrices;
  double experts = 1;  // each with these matrices
};

/// Without its router.
std::vector<StoredBlock> stored_blocks(const Model& model, const Layer& layer);

}  // namespace scaling
