// How the tutor's methods read their requests and write their replies.
#include "core/api/tutor/problems.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/api/tutor/language.h"
#include "core/base/json.h"
#include "tests/support/problem_file.h"

namespace scaling {
namespace {

class TutorReplies : public testing::Test {
 protected:
  static void SetUpTestSuite() { api::add_problem(problem_file("tpus.q1")); }

  static Json value_of(const std::string& reply) { return parse_json(reply).at("value"); }
  static Json fault_of(const std::string& reply) { return parse_json(reply).at("fault"); }
};

TEST_F(TutorReplies, HandBackGivensInBaseUnitsAndAChipAsItWasWritten) {
  const std::string chip = R"({"base":"tpu-v4","hbm_bandwidth":1000000000})";
  const Json givens = value_of(api::solve("tpus.q1", R"({"params":"1B","chip":)" + chip + "}")).at("givens");
  EXPECT_EQ(givens.at("params"), 1e9);
  EXPECT_EQ(json_text(givens.at("chip")), chip);
}

TEST_F(TutorReplies, NameTheGivenThatIsOfTheWrongKind) {
  for (const std::string name : {"params", "chip"}) {
    for (const std::string written : {"null", "true", "[]"}) {
      EXPECT_EQ(fault_of(api::problem("tpus.q1", "{\"" + name + "\":" + written + "}")).at("field"), name) << written;
    }
  }
  EXPECT_EQ(fault_of(api::problem("tpus.q1", "[]")).at("code"), "format");
}

// 6.25 GB over 1.2 TB/s is 5.2 ms.
TEST_F(TutorReplies, TakeEarlierAnswersByPart) {
  const auto check = [](const std::string& earlier) {
    return api::check("tpus.q1", "load-time", "5.2 ms", "", earlier, "", "");
  };
  EXPECT_EQ(value_of(check(R"({"bytes-per-chip":"6.25 GB"})")).at("carried_from"), Json::array({"bytes-per-chip"}));
  EXPECT_EQ(value_of(check("null")).at("carried_from"), Json::array());
  EXPECT_EQ(fault_of(check(R"({"bytes-per-chip":1})")).at("field"), "bytes-per-chip");
  EXPECT_EQ(fault_of(check(R"({"other":"1"})")).at("code"), "unknown-name");
}

TEST_F(TutorReplies, AreJsonEvenForTextThatIsNotUtf8) {
  EXPECT_EQ(fault_of(api::problem("a\xff", "")).at("code"), "unknown-name");
}

TEST(Evaluate, GivesAValueOrTheReplyOfAFaultInJavaScriptsOffsets) {
  EXPECT_THAT(api::evaluate("6 GB / 2 s").value(), testing::FieldsAre(3e9, "B/s"));
  const Json span = parse_json(api::evaluate("2 × nope").error()).at("fault").at("span");
  EXPECT_EQ(json_text(span), R"({"start":4,"end":8})");
}

}  // namespace
}  // namespace scaling
