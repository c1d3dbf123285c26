#include "core/sheet/article.h"

#include <gtest/gtest.h>

namespace scaling {
namespace {

TEST(Article, SuitsTheSoundOfWhatFollows) {
  struct Row {
    const char* prose;
    const char* next;
    const char* suited;
  };
  const std::initializer_list<Row> rows = {
      {"on a ", "8", "on an "},
      {"on an ", "4", "on a "},
      {"a ", "11", "an "},
      {"a ", "110", "a "},
      {"a ", "18,432", "an "},
      {"a ", "1,800", "a "},
      {"a ", "H100 SXM", "an "},
      {"an ", "TPU v5e", "a "},
      {"a ", "int8", "an "},
      {"a ", "fp32", "an "},
      {"an ", "bf16", "a "},
      {"a ", "ring", "a "},
      {"<p>A ", "int4", "<p>An "},
      {"So. A ", "80", "So. An "},
      {"give A ", "8", "give A "},
      {"the area ", "8", "the area "},
      {" ", "8", " "},
      {"", "8", ""},
  };
  for (const Row& row : rows) {
    std::string prose = row.prose;
    suit_article(prose, row.next);
    EXPECT_EQ(prose, row.suited) << row.next;
  }
}

}  // namespace
}  // namespace scaling
