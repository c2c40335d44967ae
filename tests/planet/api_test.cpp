// The public API of `Planet`: bad arguments, cancellation, and the extremes of the parameters.
#include "planet/worlds.h"
#include "support/errors.h"

namespace tafoni {
namespace {

using test::fails_with;

TEST(PlanetApi, RefusesWhatIsOutOfRange) {
    const Planet planet({.method = PlanetMethod::classic});
    const auto refused = [](const std::function<void()>& call, const std::string& words) {
        EXPECT_THAT(call, fails_with(ErrorKind::bad_value, words));
    };
    refused([] { Planet({.ocean = 1.5}); }, "ocean");
    refused([] { Planet({.elevation = {.file = {"a.tif"}}}); }, "has not been read");
    refused([&] { std::ignore = planet.at({91, 0}, 10); }, "latitude from -90 to 90");
    refused([&] { std::ignore = planet.at({0, NAN}, 10); }, "not a place");
    refused([&] { std::ignore = planet.at({0, 0}, 0); }, "spacing");
    refused([&] { std::ignore = planet.sample({0, 0, 0}, 1); }, "no direction");
    refused([&] { std::ignore = planet.tile({0, 10, 0}); }, "x from 0 to 9");
    refused([&] { std::ignore = planet.spacing(-1); }, "no level -1");
    refused([&] { std::ignore = planet.patch({3, 10, 0, 0, 1, 1}); }, "no sheet 10");
    refused([&] { std::ignore = planet.patch({3, 0, 5, 0, 5, 1}); }, "from 0 to 8");
    refused([&] { std::ignore = planet.sphere(14); }, "ask for patches");
    refused([&] { planet.sphere(1, {}, {}); }, "42 vertices");
    refused([] { equirectangular(33); }, "even number");
    refused([&] { height_raster(planet, {}); }, "projection");
    const auto with_map = [](float height, double radius) {
        Planet({.elevation = {std::make_shared<WorldMap>(WorldMap{{4, 2, height}})}, .radius = radius});
    };
    refused([&] { with_map(9000, 1e4); }, "--radius of 72000");
    EXPECT_THAT([&] { with_map(NAN, 1e6); }, fails_with(ErrorKind::bad_input, "column 0, row 0"));
}

TEST(PlanetApi, StopsWhenAsked) {
    const std::stop_source source;
    source.request_stop();
    EXPECT_THAT([&] { Planet({}, 0, {.stop = source.get_token()}); }, fails_with(ErrorKind::cancelled, ""));
}

TEST(PlanetApi, IsSaneAtTheEndsOfItsRanges) {
    const std::vector<PlanetParams> extremes = {
        {.radius = 1e4,
         .ocean = 0.99,
         .plates = 40,
         .mountains = 1,
         .islands = 1,
         .relief = 3,
         .roughness = 3,
         .erosion = 2,
         .lakes = 1,
         .warmth = 30,
         .wetness = 4,
         .tilt = 45},
        {.radius = 5e7,
         .ocean = 0,
         .plates = 0,
         .mountains = 0,
         .islands = 0,
         .relief = 0.05,
         .roughness = 0,
         .erosion = 0,
         .lakes = 0,
         .warmth = -60,
         .wetness = 0,
         .tilt = 0},
        {.radius = 1e5, .ocean = 0.01, .plates = 1, .craters = 0.3, .air = false},
        {.elevation = {std::make_shared<WorldMap>(WorldMap{{4, 2, 500}})}},
        {.elevation = {std::make_shared<WorldMap>(WorldMap{{4, 2, -500}})}}};
    for (const PlanetParams& params : extremes) {
        const Planet planet(params);
        for (const double spacing : {1e5, 100.0, 0.001}) {
            const PlanetPoint point = planet.at(planet.scenic_place(), spacing);
            EXPECT_LT(std::abs(point.height), std::min(params.radius / 2, 30000.0))
                << &params - extremes.data();
            EXPECT_TRUE(std::isfinite(point.normal.x + point.temperature + point.rainfall))
                << &params - extremes.data();
        }
    }
}

}  // namespace
}  // namespace tafoni
