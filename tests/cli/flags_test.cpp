// Flags generated from parameter descriptors: parsing and help.
#include "help.h"
#include "parameter_options.h"
#include "recipe/toy.h"
#include "support/errors.h"

namespace tafoni::test {
namespace {

using testing::ContainsRegex;

std::vector<cli::Option> toy_options() {
    std::vector<cli::Option> options = cli::parameter_options(toy_generator().defaults);
    options.push_back({"set", "PATH=VALUE"});
    return options;
}

Toy toy_with(const std::vector<std::string>& words) {
    Parameters parameters = toy_generator().defaults;
    parameters.apply(cli::settings_in(cli::parse_arguments(toy_options(), words), parameters));
    return parameters.as<Toy>();
}

TEST(Flags, TurnASwitchOnAndOff) {
    EXPECT_FALSE(toy_with({"--no-walled"}).walled);
    EXPECT_FALSE(toy_with({"--walled=false"}).walled);
    EXPECT_TRUE(toy_with({"--no-walled", "--walled"}).walled);
}

TEST(Flags, TakeNegativeValuesAfterASpaceOrAnEqualsSign) {
    const Toy toy = toy_with(
        {"--gate", "-5km,-3km,-1", "--input-range", "-100..900", "--depths=-2..-1", "--moss", "-.5"});
    EXPECT_EQ(toy.gate, glm::dvec3(-5000, -3000, -1));
    EXPECT_EQ(toy.ground.options.range, (Range{-100, 900}));
    EXPECT_EQ(toy.depths, (Range{-2, -1}));
    EXPECT_EQ(toy.moss, -0.5);
}

TEST(Flags, ApplyInTheOrderGiven) {
    EXPECT_EQ(toy_with({"--count", "1", "--set", "count=2"}).count, 2);
    EXPECT_EQ(toy_with({"--count", "1", "--set", "count=2", "--count", "3"}).count, 3);
}

TEST(Flags, ReachGroupsAndListsThroughSet) {
    const Toy toy = toy_with({"--set", "towers.1.height=2km", "--set=tint.strength=1", "--set", "seed=a=b"});
    EXPECT_EQ(toy.towers.at(1).height, 2000);
    EXPECT_EQ(toy.tint.strength, 1);
    EXPECT_EQ(toy.seed.text(), "a=b");
    EXPECT_THAT([] { toy_with({"--height", "1"}); }, fails_with(ErrorKind::bad_value, "Unknown flag"));
}

TEST(Flags, KeepAValueAsTyped) {
    for (const char* seed : {"[a,b]", "{}", "two words", "-7"}) {
        EXPECT_EQ(toy_with({"--seed", seed}).seed.text(), seed);
    }
}

TEST(Flags, LeaveOperandsWhereverTheyStand) {
    const std::vector<std::string> words = {"a", "--walled", "b", "--count", "1", "[c,d]", "--", "--moss"};
    EXPECT_THAT(cli::parse_arguments(toy_options(), words).operands,
                testing::ElementsAre("a", "b", "[c,d]", "--moss"));
}

TEST(Flags, AreExplainedWithUnitsLimitsChoicesAndDefaults) {
    const std::string help = cli::help_text({.command = "toy", .options = toy_options()});
    EXPECT_THAT(help, ContainsRegex(R"(--walled, --no-walled +Has a wall \(default true\))"));
    EXPECT_THAT(help, ContainsRegex(R"(--style NAME +Its look \(plain or ornate; default plain\))"));
    EXPECT_THAT(help, ContainsRegex(R"(--wall-height LENGTH +Of the wall \(metres; default 3\))"));
    EXPECT_THAT(help, ContainsRegex(R"(--plots N\|WxH +Along each side \(1 to 100; default 8x8\))"));
}

}  // namespace
}  // namespace tafoni::test
