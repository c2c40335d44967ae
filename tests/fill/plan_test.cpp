// Tests how sizes and coverage become a plan, and which parameters are refused.
#include "fill/fillings.h"
#include "support/errors.h"

namespace tafoni::test {
namespace {

/// The value that the error message for `params` suggests for `flag`.
double suggested_value(const FillParams& params, const std::string& flag, const Context& context = {}) {
    try {
        const FillPlan plan(params, context);
    } catch (const Error& error) {
        const std::string message = error.what();
        EXPECT_EQ(error.kind(), ErrorKind::bad_value);
        return std::stod(message.substr(message.rfind(flag + " ") + flag.size()));
    }
    ADD_FAILURE() << "It was not refused.";
    return 0;
}

TEST(Plan, StopsAtTheFirstShapeThatReachesTheCoverage) {
    const FillSummary summary = FillPlan({.coverage = 0.8}).summary();
    EXPECT_GE(summary.coverage, 0.8);
    EXPECT_LT(FillPlan({.count = summary.count - 1}).summary().coverage, 0.8);
}

TEST(Plan, KeepsEveryShapeOfAMixtureWithinTheSizesAskedFor) {
    const Filling filling = fill_with({.shapes = {{}, {.kind = ShapeKind::polygon}},
                                       .size = BoxSize{20, 1, 10},
                                       .max_size = 2,
                                       .min_size = 0.2});
    const auto [min_scale, max_scale] = std::ranges::minmax(filling.placements.scales);
    EXPECT_GE(2 * min_scale, 0.2);
    EXPECT_LT(2 * min_scale, 0.205);
    EXPECT_LE(2 * max_scale, 2);
    EXPECT_NEAR(filling.summary().sizes.high, 2, 1e-9);
}

TEST(Plan, TakesTheExponentFromTheDimension) {
    EXPECT_DOUBLE_EQ(FillPlan({.dimensions = 3, .fractal_dimension = 2.5}).exponent(), 1.2);
}

TEST(Plan, ChoosesAStartThatLeavesRoom) {
    for (const ShapeKind kind :
         {ShapeKind::segment, ShapeKind::circle, ShapeKind::square, ShapeKind::star, ShapeKind::ring,
          ShapeKind::rectangle, ShapeKind::sphere, ShapeKind::cube, ShapeKind::torus}) {
        for (int seed = 0; seed < 12; ++seed) {
            const BoxSize size = {seed % 2 == 0 ? 1.0 : 12.0, 1, 1};
            const Filling filling = fill_with(
                {.seed = seed, .shapes = {{.kind = kind, .aspect = 0.15}}, .size = size, .count = 40});
            EXPECT_EQ(filling.shortfall(), "") << static_cast<int>(kind) << " " << seed;
        }
    }
}

TEST(Plan, RefusesWithAValueThatWouldDo) {
    EXPECT_EQ(suggested_value({.exponent = 2}, "--exponent"), 1.3);
    EXPECT_NO_THROW(
        FillPlan({.fractal_dimension = suggested_value({.fractal_dimension = 0}, "--fractal-dimension")}));
    EXPECT_NO_THROW(FillPlan({.max_size = suggested_value({.max_size = 5}, "--max-size")}));
    const BoxSize strip = {1, 0.1, 0.1};
    EXPECT_EQ(fill_with({.size = strip,
                         .max_size = suggested_value({.size = strip, .max_size = 0.15}, "--max-size"),
                         .count = 50})
                  .end,
              FillEnd::complete);
    EXPECT_NO_THROW(FillPlan({.coverage = suggested_value({.coverage = 85}, "--coverage")}));

    const Context small = {.memory_budget = 1 << 20};
    const auto max_count = static_cast<std::int64_t>(suggested_value({.count = 100000}, "--count", small));
    EXPECT_NO_THROW(FillPlan({.count = max_count}, small));
    EXPECT_THROW(FillPlan({.count = max_count + 1}, small), Error);
    EXPECT_GT(FillPlan({.coverage = suggested_value({.coverage = 0.999999}, "--coverage", small)}, small)
                  .summary()
                  .count,
              max_count * 0.9);
    EXPECT_GT(FillPlan({.min_size = suggested_value({.min_size = 1e-9}, "--min-size", small)}, small)
                  .summary()
                  .count,
              max_count * 0.9);
}

TEST(Plan, RefusesWhatCannotBe) {
    const auto refuses = [](const FillParams& params, const std::string& words) {
        EXPECT_THAT([&] { return FillPlan(params); }, fails_with(ErrorKind::bad_value, words));
    };
    refuses({.container = {ContainerKind::circle}, .periodic = true}, "can be periodic");
    refuses({.shapes = {{.kind = ShapeKind::cube}}, .container = {ContainerKind::circle}}, "both 2D");
    refuses({.shapes = {{.weight = 0}}}, "weight of 0");
    refuses({.min_size = 3}, "more than the first shape");
    refuses({.dimensions = 1, .exponent = 3.5, .count = 1000000}, "large enough");
    refuses({.count = 5, .coverage = 0.5}, "at most 1 of");
    refuses({.container = {.file = {.file = {"leaf.svg"}}}}, "has not been read");
    const Mesh sheet = {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}, .triangles = {{0, 1, 2}}};
    refuses({.container = {.file = {std::make_shared<Figure>(sheet)}}}, "open along 3 edges");
}

// Some of these need more slots than the placer's tree of gaps starts with.
TEST(Plan, ALineOfAFewSegmentsHasNoOverlapOnAnySeed) {
    for (int seed = 0; seed < 4000; ++seed) {
        const Filling filling = fill_space(FillPlan(
            {.seed = seed, .dimensions = 1, .exponent = 1.5, .first_index = 4, .count = 6 + seed % 11}));
        const std::vector<double>& radii = filling.placements.scales;
        for (std::size_t i = 0; i < radii.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j)
                ASSERT_GE(std::abs(filling.along[i] - filling.along[j]), radii[i] + radii[j] - 1e-12) << seed;
        }
    }
}

TEST(Plan, CanBeCancelled) {
    std::stop_source stop;
    const Context context = {.progress =
                                 [&](std::string_view, double done) {
                                     if (done > 0.1) stop.request_stop();
                                 },
                             .stop = stop.get_token()};
    EXPECT_THAT([&] { fill_space(FillPlan({}), context); }, fails_with(ErrorKind::cancelled, "Cancelled"));
}

}  // namespace
}  // namespace tafoni::test
