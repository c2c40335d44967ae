#include <tafoni/core/parameters.h>

#include "core/describe.h"
#include "support/errors.h"

#include <rapidcheck.h>

#include <cmath>

namespace tafoni {
namespace {

using test::fails_with;

struct Pad {
    double height = 3;

    static const Schema& schema() {
        static const Schema table = {{describe(&Pad::height, {.name = "height", .unit = Unit::metres})}};
        return table;
    }
};

enum class Finish { rough, smooth };

struct Toy {
    Seed seed = 1;
    bool hollow = false;
    Finish finish = Finish::rough;
    double sea_level = 0;
    glm::dvec2 origin = {0, 0};
    Range band = {0, 1};
    Extent<int> samples = {8};
    std::optional<int> count = 10;
    std::optional<double> coverage;
    Pad base;
    std::vector<Pad> pads;
    Input<int, Pad> picture;

    static const Schema& schema() {
        static const Schema table = {{
            describe(&Toy::seed, {.name = "seed"}),
            describe(&Toy::hollow, {.name = "hollow"}),
            describe(&Toy::finish, {.name = "finish", .choices = {"rough", "smooth"}}),
            describe(&Toy::sea_level, {.name = "sea-level", .unit = Unit::metres, .limits = {-5000, 5000}}),
            describe(&Toy::origin, {.name = "origin", .unit = Unit::metres}),
            describe(&Toy::band, {.name = "band"}),
            describe(&Toy::samples, {.name = "samples", .limits = {2, 100}}),
            describe(&Toy::count, {.name = "count", .limits = {0, 1000}, .alternatives = {"stop"}}),
            describe(&Toy::coverage, {.name = "coverage", .alternatives = {"stop"}}),
            describe(&Toy::base, {.name = "base"}),
            describe(&Toy::pads, {.name = "pads"}),
            describe(&Toy::picture, {.name = "picture"}),
        }};
        return table;
    }
};

Toy toy_with(const std::vector<Setting>& settings) {
    Parameters parameters(Toy{});
    parameters.apply(settings);
    return parameters.as<Toy>();
}

TEST(Parameters, ReadTextAsPeopleTypeIt) {
    const Toy toy = toy_with({{"seed", "glacier"},
                              {"hollow", "Yes"},
                              {"finish", "Smooth"},
                              {"sea_level", "-1.5km"},
                              {"origin", "5cm, -10ft"},
                              {"band", "-2..-0.5"},
                              {"samples", "9X5"},
                              {"base.height", "+4 m"}});
    EXPECT_EQ(toy.seed.text(), "glacier");
    EXPECT_TRUE(toy.hollow);
    EXPECT_EQ(toy.finish, Finish::smooth);
    EXPECT_EQ(toy.sea_level, -1500);
    EXPECT_EQ(toy.origin, glm::dvec2(0.05, -3.048));
    EXPECT_EQ(toy.band, (Range{-2, -0.5}));
    EXPECT_EQ(toy.samples, (Extent<int>{9, 5}));
    EXPECT_EQ(toy.base.height, 4);
}

TEST(Parameters, TextGivesBackTheSameBits) {
    EXPECT_TRUE(rc::check([](double x, double z) {
        RC_PRE(std::isfinite(x) && std::isfinite(z));
        const Entry entry = Parameters(Toy{.origin = {x / 7, z * 1e-9}}).get("origin");
        RC_ASSERT(toy_with({{"origin", to_text(*entry.parameter, entry.value)}}).origin ==
                  glm::dvec2(x / 7, z * 1e-9));
    }));
}

TEST(Parameters, ErrorsNameTheCauseAndTheFix) {
    const std::vector<std::pair<Setting, std::string>> cases = {
        {{"sea-levle", "1"}, "Did you mean 'sea-level'?"},
        {{"finish", "smoth"}, "Did you mean 'smooth'?"},
        {{"finish", "velvet"}, "Use rough or smooth."},
        {{"sea-level", "9km"}, "from -5000 to 5000 m"},
        {{"sea-level", "nan"}, "a length, such as"},
        {{"sea-level", "auto"}, "a length, such as"},
        {{"count", "2.5"}, "a whole number"},
        {{"band", "3..1"}, "Write 1..3"},
        {{"origin", "1"}, "two numbers"},
        {{"pads.1.height", "1"}, "set pads.0 to add one"},
        {{"pads.0.hieght", "1"}, "Did you mean 'height'?"},
        {{"seed.x", "1"}, "has no parts"},
    };
    for (const auto& wrong : cases) {
        EXPECT_THAT([&] { toy_with({wrong.first}); }, fails_with(ErrorKind::bad_value, wrong.second));
    }
}

TEST(Parameters, AFailedLayerChangesNothing) {
    Parameters parameters(Toy{});
    const std::vector<Setting> layer = {{"pads.0.height", 1.0}, {"count", "many"}};
    EXPECT_THROW(parameters.apply(layer), Error);
    EXPECT_TRUE(parameters.as<Toy>().pads.empty());
}

TEST(Parameters, ALaterAlternativeClearsAnEarlierOne) {
    EXPECT_EQ(toy_with({{"coverage", 0.5}}).count, std::nullopt);
    EXPECT_THAT(
        [] {
            toy_with({{"coverage", 0.5}, {"count", "3"}});
        },
        fails_with(ErrorKind::bad_value, "at most 1 of count or coverage"));
}

TEST(Parameters, ListsGrowByPathAndAreReplacedWhole) {
    Parameters parameters(toy_with({{"pads.0.height", 12.0}, {"pads.1.height", 5.0}}));
    EXPECT_EQ(parameters.get("pads.1.height").value, Value(5.0));
    parameters.set("pads", std::int64_t{1});
    std::vector<std::string> paths;
    for (const Entry& entry : parameters.entries()) paths.push_back(entry.path);
    EXPECT_THAT(paths, testing::Contains("pads.0.height"));
    EXPECT_THAT(paths, testing::Not(testing::Contains("pads.1.height")));
    EXPECT_EQ(parameters.as<Toy>().pads[0].height, 3);
}

TEST(Parameters, ANewPathForgetsWhatWasRead) {
    Parameters parameters(Toy{.picture = {std::make_shared<int>(1), {"old.png", "hash"}}});
    parameters.set("picture", "new.png");
    EXPECT_EQ(parameters.input_file("picture").hash, "");
    EXPECT_EQ((parameters.find<Input<int, Pad>>("picture")->value), nullptr);
    EXPECT_EQ(parameters.find<double>("picture"), nullptr);
}

TEST(Validate, ChecksStructsFilledInByHand) {
    EXPECT_NO_THROW(validate(Toy{}));
    EXPECT_THAT([] { validate(Toy{.samples = {8, 101}}); }, fails_with(ErrorKind::bad_value, "samples: 101"));
    EXPECT_THAT([] { validate(Toy{.finish = Finish{7}}); }, fails_with(ErrorKind::bad_value, "finish"));
    EXPECT_THAT([] { validate(Toy{.pads = {{NAN}}}); }, fails_with(ErrorKind::bad_value, "pads.0.height"));
}

}  // namespace
}  // namespace tafoni
