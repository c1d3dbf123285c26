#include "core/base/text.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

namespace scaling {
namespace {

using Words = std::vector<std::string>;

TEST(Text, ListsItemsAsASentenceWould) {
  EXPECT_EQ(listed(Words{}, "or"), "");
  EXPECT_EQ(listed(Words{"a"}, "or"), "a");
  EXPECT_EQ(listed(Words{"a", "b"}, "or"), "a or b");
  EXPECT_EQ(listed(Words{"a", "b", "c"}, "and"), "a, b and c");
}

TEST(Text, CutsALongQuotationBetweenCharacters) {
  const std::string start(59, 'x');
  EXPECT_EQ(in_quotes(start + "y"), "“" + start + "y”");
  EXPECT_EQ(in_quotes(start + "yz"), "“" + start + "y…”");
  EXPECT_EQ(in_quotes(start + "µs"), "“" + start + "…”");
}

TEST(Text, TrimsAndSplits) {
  EXPECT_EQ(trimmed(" \t a b\r\n"), "a b");
  EXPECT_EQ(trimmed("  "), "");
  EXPECT_EQ(split(" a ;; b c; ", ';'), (Words{"a", "b c"}));
}

TEST(Text, NamesAreAlikeButForCaseAndPunctuation) {
  EXPECT_TRUE(spelt_alike("ZeRO-1", "zero1"));
  EXPECT_TRUE(spelt_alike("all gather", "All_Gather"));
  EXPECT_FALSE(spelt_alike("zero1", "zero2"));
  EXPECT_EQ(lower_case("GiB É"), "gib É");
}

TEST(Text, EscapesWhatMarkupWouldRead) {
  std::string markup = "<p>";
  append_escaped(markup, R"(<a b="c" d='e'>&)");
  EXPECT_EQ(markup, "<p>&lt;a b=&quot;c&quot; d=&#39;e&#39;&gt;&amp;");
}

TEST(Text, SuggestsOnlyANameThatIsNear) {
  const Words known = {"chips", "v100", "h100_sxm", "hbm_bandwidth", "B"};
  for (const auto& [typed, meant] : {std::pair("chps", "chips"),
                                     {"CHIPS", "chips"},
                                     {"h100", "h100_sxm"},
                                     {"bandwidth", "hbm_bandwidth"},
                                     {"b", "B"},
                                     {"D", ""},
                                     {"colour", ""}}) {
    EXPECT_EQ(nearest(typed, known), meant) << typed;
  }
  EXPECT_EQ(did_you_mean("chps", known), " Did you mean chips?");
  EXPECT_EQ(did_you_mean("colour", known), "");
}

TEST(Text, CountsOffsetsAsJavaScriptDoes) {
  const std::string text = "aµ≈😀b";
  EXPECT_EQ(utf16_offset(text, text.find("≈")), 2);
  EXPECT_EQ(utf16_offset(text, text.find('b')), 5);
  EXPECT_EQ(utf16_offset(text, 100), 6);
}

}  // namespace
}  // namespace scaling
