// What holds for every calculator.
#include <cmath>

#include "core/hardware/chip.h"
#include "tests/core/calculator/calculated.h"

namespace scaling {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class EveryCalculator : public testing::TestWithParam<std::string_view> {
 protected:
  /// The opening example, but with a search that an unoptimised build finishes at once.
  static Json small() {
    if (GetParam() == "training")
      return Json::object({{"model", "llama-3.2-1b"}, {"chips", 8}, {"batch_tokens", 32768}});
    return GetParam() == "serving" ? Json::object({{"model", "llama-3.2-1b"}}) : Json::object();
  }

  static Json with(Json inputs, const Json& more) {
    for (const Json& member : more.members()) inputs.set(member.key(), member);
    return inputs;
  }

  static void expect_finite(const Json& json) {
    if (json.is(Json::Kind::kNumber)) {
      EXPECT_TRUE(std::isfinite(json.number())) << json.key();
    }
    if (json.is(Json::Kind::kText)) {
      EXPECT_THAT(json.text(), Not(HasSubstr("∞")));
    }
    if (json.is(Json::Kind::kArray)) std::ranges::for_each(json.items(), expect_finite);
    if (json.is(Json::Kind::kObject)) std::ranges::for_each(json.members(), expect_finite);
  }
};

INSTANTIATE_TEST_SUITE_P(Kinds, EveryCalculator,
                         testing::Values("roofline", "sharding", "collective", "transformer", "training", "serving",
                                         "hardware"));

TEST_P(EveryCalculator, AnswersEachExampleWithWorkingAndSources) {
  const Calculated opening(GetParam(), small());
  for (const Json& example : opening.json().at("examples").items()) {
    const Calculated shown(GetParam(), example.at("inputs"));
    SCOPED_TRACE(example.at("label").text());
    EXPECT_EQ(shown.faults(), "");
    EXPECT_FALSE(shown.json().at("working").items().empty());
    EXPECT_FALSE(shown.json().at("figures").items().empty());
    for (const Json& figure : shown.json().at("figures").items()) EXPECT_NE(figure.at("source").text(), "");
  }
}

TEST_P(EveryCalculator, ReadsBackWhatItsBoxesShow) {
  const Calculated before(GetParam(), small());
  Json shown = Json::object();
  for (const Json& field : before.fields()) shown.set(field.at("name").text(), field.at("initial"));
  const Calculated after(GetParam(), with(shown, small()));
  EXPECT_EQ(after.json().at("results").dump(), before.json().at("results").dump());
  EXPECT_EQ(after.json().at("figures").dump(), before.json().at("figures").dump());
}

TEST_P(EveryCalculator, AnswersOrFaultsAtEveryChoiceAndSliderEnd) {
  for (const Json& field : Calculated(GetParam(), small()).fields()) {
    std::vector<std::string> texts;
    for (const Json& option : field.items_of("options")) texts.push_back(option.at("id").text());
    if (const Json* slider = field.find("slider")) {
      texts = {slider->at("stops").items().front().text(), slider->at("stops").items().back().text()};
    }
    for (const std::string& text : texts) {
      SCOPED_TRACE(field.at("name").text() + " = " + text);
      const Calculated shown(GetParam(), with(small(), Json::object({{field.at("name").text(), text}})));
      EXPECT_NE(shown.faults().empty(), shown.summary().empty());
      expect_finite(shown.json());
    }
  }
}

TEST_P(EveryCalculator, PutsABadNumberDownToItsOwnField) {
  for (const Json& field : Calculated(GetParam(), small()).fields()) {
    const std::string& name = field.at("name").text();
    for (const std::string_view text : {"-1", "1e400", "<b>?"}) {
      EXPECT_THAT(Calculated(GetParam(), with(small(), Json::object({{name, text}}))).faults(), StartsWith(name + ": "))
          << text;
    }
  }
}

TEST_P(EveryCalculator, TakesTheInputsOfEveryRowThatCanBeChosen) {
  const Calculated opening(GetParam(), small());
  for (const Json& section : opening.json().at("sections").items()) {
    for (const Json& row : section.items_of("rows")) {
      if (const Json* inputs = row.find("inputs")) {
        EXPECT_EQ(Calculated(GetParam(), with(small(), *inputs)).faults(), "") << inputs->dump();
      }
    }
  }
}

TEST_P(EveryCalculator, RefusesAnUnknownInputByName) {
  try {
    const Calculated shown(GetParam(), {{"colour", "red"}});
    FAIL() << shown.summary();
  } catch (const InputError& error) {
    EXPECT_EQ(error.field, "colour");
  }
}

TEST(Form, RefusesAnUnknownKind) { EXPECT_THROW(Calculated("abacus"), InputError); }

TEST(Form, ReadsTextAsPeopleTypeIt) {
  for (const std::string_view text : {"4096", "4,096", "4Ki", "2^12", " 4 * 1024 "}) {
    EXPECT_EQ(Calculated("roofline", {{"B", text}, {"D", 1}, {"F", 1}})["flops"], 8192) << text;
  }
}

TEST(Form, TakesABlankForTheInitialValue) { EXPECT_EQ(Calculated("roofline", {{"B", " "}})["flops"], 68'719'476'736); }

TEST(Form, ReportsEveryFaultAtOnce) {
  EXPECT_EQ(Calculated("roofline", {{"B", "2.5"}, {"D", "0"}}).faults(),
            "B: This must be a whole number.D: This must be at least 1.");
}

TEST(Form, MarksAFaultInTheOffsetsOfJavaScript) {
  const Calculated shown("sharding", {{"einsum", "A[I, J] · B[J, K] → C[I_X, K_X]"}});
  EXPECT_EQ(shown.json().at("faults").items()[0].at("span").dump(), R"({"start":29,"end":30})");
  EXPECT_TRUE(shown.json().at("provisional").boolean());
}

TEST(Form, TakesABarePriceToBeByTheHour) {
  for (const std::string_view text : {"2.5", "$2.50", "2.5 USD/hour", "$60/day"}) {
    EXPECT_EQ(Calculated("hardware", {{"price", text}}).figure("tpu_v5e.price").at("text").text(), "2.5 USD/hour")
        << text;
  }
}

}  // namespace
}  // namespace scaling
