// Planets made from the user's map: Earth's DEM, whose climate is known, and land masks.
#include <tafoni/io/world_map.h>

#include "planet/worlds.h"
#include "support/external_checkers.h"
#include "support/files.h"

namespace tafoni {
namespace {

constexpr int koppen_map_width = 720;

Planet planet_from_map(Grid<float> heights, PlanetMethod method = PlanetMethod::eroded) {
    return Planet(
        {.elevation = {std::make_shared<WorldMap>(WorldMap{std::move(heights)})}, .method = method});
}

Grid<float> earth_dem() {
    return read_world_map(test::data_file("world/etopo20.tif")).value.heights;
}

Grid<float> koppen_classes_of(Grid<float> heights) {
    return read_whole(
        koppen_map(planet_from_map(std::move(heights)), equirectangular(koppen_map_width)).indices);
}

/// The fraction of the land in `truth` where `classes` agrees.
double class_agreement(const Grid<float>& truth, const Grid<float>& classes) {
    const auto is_land = [&](int column, int row) { return truth(column, row) > 0; };
    return test::area_mean(koppen_map_width,
                           [&](int column, int row) {
                               return is_land(column, row) && truth(column, row) == classes(column, row);
                           }) /
           test::area_mean(koppen_map_width, is_land);
}

/// Shifts a map in longitude.
Grid<float> rolled(Grid<float> map, int degrees) {
    for (int row = 0; row < map.height(); ++row)
        std::rotate(map.row(row).begin(), map.row(row).begin() + degrees * map.width() / 360,
                    map.row(row).end());
    return map;
}

Grid<float> flipped(const Grid<float>& map) {
    return Grid<float>(
        GridView<const float>{&map(0, map.height() - 1), map.width(), map.height(), -map.width()});
}

TEST(Earth, GetsItsKoppenClasses) {
    SKIP_WITHOUT_DATA();
    Grid<float> truth = test::read_with_gdal(test::data_file("world/koppen_720x360.png"));
    for (float& fine : truth)
        fine = fine == 31 ? 0
                          : static_cast<float>(std::ranges::count_if(
                                std::array{0, 4, 8, 17, 28}, [&](float last) { return fine > last; }));
    const Grid<float> classes = koppen_classes_of(earth_dem());
    const double score = class_agreement(truth, classes);
    std::printf("Right on %.1f%% of the land\n", 100 * score);
    EXPECT_GE(score, 0.75);
    EXPECT_LT(class_agreement(truth, rolled(classes, 90)), 0.4);
}

TEST(Earth, TakesItsClassesAlongWhenItIsMoved) {
    SKIP_WITHOUT_DATA();
    const Grid<float> classes = koppen_classes_of(earth_dem());
    const double after_roll =
        class_agreement(rolled(classes, 101), koppen_classes_of(rolled(earth_dem(), 101)));
    const double after_flip = class_agreement(flipped(classes), koppen_classes_of(flipped(earth_dem())));
    std::printf("Kept on %.1f%% when rolled, and %.1f%% when flipped\n", 100 * after_roll, 100 * after_flip);
    EXPECT_GE(std::min(after_roll, after_flip), 0.9);
}

TEST(Earth, KeepsItsCoastsAndItsHeights) {
    SKIP_WITHOUT_DATA();
    const Grid<float> dem = earth_dem();
    const Grid<float> generated =
        read_whole(height_raster(planet_from_map(dem), equirectangular(dem.width())));
    EXPECT_GT(test::area_mean(dem.width(),
                              [&](int column, int row) {
                                  return (dem(column, row) > 0) == (generated(column, row) > 0);
                              }),
              0.99);
    EXPECT_LT(test::area_mean(
                  dem.width(),
                  [&](int column, int row) { return std::abs(dem(column, row) - generated(column, row)); }),
              60);
}

class PaintedWorld : public testing::TestWithParam<PlanetMethod> {};

TEST_P(PaintedWorld, KeepsItsCoastsAndGainsMountains) {
    for (const int pixels : {128, 2048}) {
        Grid<float> mask(pixels, pixels / 2);
        for (int n = 0; n < std::ssize(mask); ++n) {
            const glm::dvec2 place = glm::dvec2(n % pixels, n / pixels) * (2 * test::pi / pixels);
            mask.data()[n] =
                std::sin(3 * place.x) * std::sin(4 * place.y) + 0.2 * std::sin(11 * place.x + 7 * place.y) >
                        0.2
                    ? 1
                    : -1;
        }
        const Grid<float> generated =
            read_whole(height_raster(planet_from_map(mask, GetParam()), equirectangular(pixels)));
        EXPECT_GT(test::area_mean(pixels,
                                  [&](int column, int row) {
                                      return (mask(column, row) > 0) == (generated(column, row) > 0);
                                  }),
                  0.993)
            << pixels;
        EXPECT_GT(std::ranges::max(generated), 2000);
        EXPECT_LT(std::ranges::min(generated), -2000);
    }
}

INSTANTIATE_TEST_SUITE_P(, PaintedWorld, test::every_planet_method(), test::planet_method_name);

}  // namespace
}  // namespace tafoni
