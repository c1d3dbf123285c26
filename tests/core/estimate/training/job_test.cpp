#include "core/estimate/training/job.h"

#include <gtest/gtest.h>

#include <optional>

#include "core/model/model_catalog.h"
#include "tests/support/requests.h"

namespace scaling {
namespace {

StatedTrainingJob small_job() {
  return {.model = model_named("llama-3-8b").shape(), .chip = chip_named("h100-sxm", Edition::kMaker), .chips = 8};
}

TEST(TrainingJob, AnyTwoSizesOfABatchGiveTheThird) {
  for (const auto unstated :
       {&StatedTrainingJob::batch_sequences, &StatedTrainingJob::batch_tokens, &StatedTrainingJob::seq_len}) {
    StatedTrainingJob stated = small_job();
    stated.batch_sequences = 32;
    stated.batch_tokens = 32 * 4096;
    stated.seq_len = 4096;
    stated.*unstated = std::nullopt;
    const TrainingJob job = complete_job(stated);
    EXPECT_EQ(job.sequences, 32);
    EXPECT_EQ(job.batch_tokens, 32 * 4096);
    EXPECT_EQ(job.seq_len, 4096);
  }
}

TEST(TrainingJob, OneSizeIsNotEnough) {
  StatedTrainingJob stated = small_job();
  stated.batch_tokens = 4096;
  EXPECT_EQ(refused_field([&] { complete_job(stated); }), "seq_len");
}

}  // namespace
}  // namespace scaling
