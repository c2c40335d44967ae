// Each kind of landmark, where its result is known: on an even slope, or on a natural stream.
#include <tafoni/terrain/layers.h>

#include "support/errors.h"
#include "terrain/rivers.h"

#include <glm/geometric.hpp>

#include <cmath>

namespace tafoni {
namespace {

using enum LandmarkKind;
using testing::HasSubstr;

/// A hillside of 2 km that rises to the north by `slope`, with a wall across its middle.
TerrainParams hillside(double slope, std::vector<Landmark> landmarks, float wall = 0) {
    Heightfield field = {{65, 65}, {.spacing = 32}};
    for (int z = 0; z < 65; ++z)
        std::ranges::fill(field.heights.row(z),
                          static_cast<float>(500 + slope * 32 * (64 - z)) + (z / 4 == 8 ? wall : 0));
    return {.elevation = {std::make_shared<Heightfield>(field)},
            .method = TerrainMethod::fractal,
            .roughness = 0,
            .landmarks = std::move(landmarks)};
}

const Window whole_hillside = {{0, 0}, 4, 513, 513};

float value_at(const RasterSource<float>& raster) {
    return read_whole(raster)(0, 0);
}

Window point_window(const glm::dvec2& position) {
    return {position, 1, 1, 1};
}

TEST(Road, WindsUpASlopeThatIsSteeperThanItsGrade) {
    const Terrain terrain(
        hillside(0.4, {{.kind = road, .points = {{1000, 1200}, {1000, 800}}, .grade = 0.1}}));
    const std::vector<terrain::Reach> lines = terrain::dry_lines(terrain, whole_hillside);
    ASSERT_EQ(lines.size(), 1);
    EXPECT_NEAR(terrain.landmark_reports(whole_hillside).front().length.value(), 1.15 * 160 / 0.1, 250);
    int hairpins = 0;
    for (std::size_t i = 2; i < lines[0].size(); ++i) {
        const auto eastward = [&](std::size_t to) {
            return lines[0][to].position.x > lines[0][to - 1].position.x;
        };
        hairpins += eastward(i) != eastward(i - 1) ? 1 : 0;
    }
    EXPECT_THAT(hairpins, testing::AllOf(testing::Ge(2), testing::Le(12)));

    const glm::dvec3 on_road = lines[0][lines[0].size() / 3].position;
    const Window there = point_window({on_road.x, on_road.z});
    EXPECT_NEAR(terrain.heights(there).heights(0, 0), on_road.y, 0.01);
    EXPECT_EQ(read_whole(material_raster(terrain, there, GroundMaterial::road))(0, 0).red, 255);
    EXPECT_EQ(value_at(landmark_raster(terrain, there)), 1);
    EXPECT_TRUE(terrain.is_reserved(on_road, 0.1));
    EXPECT_FALSE(terrain.is_reserved({1000, 0, 1400}, 5));
}

TEST(Road, RunsStraightWhereItCan) {
    const Terrain terrain(hillside(0.06, {{.kind = road, .points = {{400, 700}, {1600, 1130}}}}));
    EXPECT_LT(terrain.landmark_reports(whole_hillside).front().length.value(), 1.02 * std::hypot(1200, 430));
}

TEST(Road, MeetsAPadAndAnotherRoadAtTheirHeights) {
    const Terrain terrain(hillside(0.08, {{.kind = road, .points = {{600, 1000}, {1400, 1000}}},
                                          {.kind = road, .points = {{1000, 1400}, {1000, 600}}},
                                          {.at = {1000, 1400}, .size = {60}, .height = 556}}));
    const std::vector<terrain::Reach> lines = terrain::dry_lines(terrain, whole_hillside);
    ASSERT_EQ(lines.size(), 2);
    EXPECT_EQ(lines[1].front().position.y, 556);
    for (const terrain::Reach& line : lines) {
        for (const terrain::RiverPoint& point : line)
            ASSERT_NEAR(terrain.sample(point.position, 1).height, point.position.y, 0.2);
    }
}

TEST(Landmarks, WhatCannotBeDoneNamesTheLandmarkAndThePlace) {
    const auto make = [](const Landmark& landmark) {
        return [=] { std::ignore = Terrain(hillside(0.02, {{}, landmark}, 300)).heights(whole_hillside); };
    };
    EXPECT_THAT(make({.kind = river, .points = {{1000, 600}, {1000, 1500}}}),
                testing::ThrowsMessage<Error>(testing::ContainsRegex(
                    R"(landmarks.1 \(river\) would have to climb 3.. m.* near [0-9]+,1[01]..\.)")));
    EXPECT_THAT(make({.kind = road, .points = {{1000, 1300}, {1000, 1070}}, .grade = 0.02}),
                testing::ThrowsMessage<Error>(
                    testing::ContainsRegex(R"(landmarks.1 \(road\) finds no way.* near [0-9]+,1...\.)")));
    EXPECT_THAT(
        [] {
            std::ignore = Terrain(hillside(0.1, {{.kind = river, .points = {{1000, 1500}, {1000, 1200}}}}))
                              .heights(whole_hillside);
        },
        test::fails_with(ErrorKind::bad_value, "list its points downstream"));
}

TEST(Landmarks, WhatAKindLacksIsRefusedAtOnce) {
    const std::vector<std::pair<Landmark, std::string>> cases = {
        {{.kind = road}, "(road) needs two different points"},
        {{.kind = river, .points = {{5, 5}, {5, 5}}}, "(river) needs two different points"},
        {{.kind = road, .points = {{0, 0}, {30000, 0}}}, "Give more between"},
        {{.kind = river, .points = {{0, 0}, {1e9, 0}}}, "is too long"},
        {{.kind = lake, .points = {{0, 0}, {50, 50}, {100, 100}}}, "outline with no area"},
        {{.size = {0}, .kind = lake}, "needs a size"},
        {{.height = 1400, .kind = raise}, "counts from the ground"},
        {{.height = -5, .kind = volcano}, "height above 0"},
        {{.path = {.file = {"road.csv"}}, .width = 4}, "has not been read"}};
    for (const auto& each : cases)
        EXPECT_THAT([&] { Terrain({.landmarks = {each.first}}); },
                    test::fails_with(ErrorKind::bad_value, each.second));
}

TEST(Lake, KeepsItsLevelAndOutlineWhateverTheLand) {
    const auto wet_samples = [](int seed, double roughness) {
        TerrainParams params =
            hillside(0.05, {{.at = {1000, 1000}, .size = {300, 200}, .height = 553, .kind = lake}});
        params.method = TerrainMethod::eroded, params.seed = seed, params.roughness = roughness;
        const Terrain terrain(params);
        const Window window = {{800, 850}, 4, 101, 76};
        const Grid<float> water = read_whole(water_raster(terrain, window));
        Grid<float> numbers = read_whole(landmark_raster(terrain, window));
        for (std::size_t i = 0; i < numbers.size(); ++i)
            EXPECT_TRUE(numbers.data()[i] == 0 || water.data()[i] == 553);
        // Its outlet starts at its level, and falls.
        const LineSet rivers = river_lines(terrain, whole_hillside);
        EXPECT_TRUE(std::ranges::any_of(rivers.lines, [](const Polyline& line) {
            return std::abs(line.points.front().y - 553) < 0.1 && line.points.back().y < 552;
        }));
        return numbers;
    };
    const Grid<float> first = wet_samples(1, 1);
    EXPECT_NEAR(16.0 * std::ranges::count(first, 1), 3.14 * 150 * 100, 6000);
    EXPECT_TRUE(first == wet_samples(2, 2.5));
}

TEST(Hill, MayBeALongRidgeOnCellsOfAnySize) {
    // Three times 0.7, divided by three, is less than 0.7.
    const Heightfield level = {{9, 9, 100}, {.spacing = 0.7}};
    const Terrain terrain({.elevation = {std::make_shared<Heightfield>(level)},
                           .method = TerrainMethod::fractal,
                           .landmarks = {{.height = 30, .kind = raise, .points = {{0, 0}, {5000, 0}}}}});
    EXPECT_GT(terrain.sample({3, 0, 3}, 8).height, 110);
}

TEST(Landmarks, AreTheSameOnADemWhateverItsDunes) {
    TerrainParams params = hillside(0.1, {{.at = {1000, 1000}, .size = {400}, .height = -60, .kind = raise}});
    params.method = TerrainMethod::eroded;
    const auto heights = [&] { return Terrain(params).heights({{700, 700}, 8, 76, 76}).heights; };
    const Grid<float> plain = heights();
    params.dunes = 1;
    EXPECT_TRUE(heights() == plain);
}

TEST(Hill, HasItsHeightAndIsCarved) {
    TerrainParams params =
        hillside(0.002, {{.at = {1000, 1000}, .size = {800}, .height = 160, .kind = raise}});
    params.method = TerrainMethod::eroded, params.roughness = 1;
    const Terrain terrain(params);
    EXPECT_NEAR(std::ranges::max(terrain.heights({{600, 600}, 8, 101, 101}).heights) - 502, 160, 8);
    // Round a dome, every height would be the same.
    std::vector<float> ring;
    ring.reserve(90);
    for (int i = 0; i < 90; ++i)
        ring.push_back(
            terrain.sample({1000 + 200 * std::cos(i / 14.3), 0, 1000 + 200 * std::sin(i / 14.3)}, 8).height);
    int valleys = 0;
    for (int i = 2; i < 88; ++i) valleys += ring[i] < std::min(ring[i - 2], ring[i + 2]) - 2 ? 1 : 0;
    EXPECT_GE(valleys, 4);
    EXPECT_FALSE(terrain.is_reserved({1000, 0, 1000}, 1));

    params.landmarks[0].kind = volcano;
    const Terrain volcanic(params);
    const float rim = std::ranges::max(volcanic.heights({{900, 900}, 4, 51, 51}).heights);
    EXPECT_NEAR(rim - 502, 160, 12);
    EXPECT_LT(volcanic.sample({1000, 0, 1000}, 4).height, rim - 10);
}

/// A small natural river in gentle hills, and a point in the middle of it.
class OnAStream : public testing::Test {
protected:
    OnAStream() {
        const LineSet rivers = river_lines(
            natural, natural.choose_window({.spacing = 2, .size = {{1500}}, .place = PlaceKind::valley}));
        const Polyline& longest = *std::ranges::max_element(
            rivers.lines, {}, [](const Polyline& line) { return line.points.size(); });
        course = longest.points;
        middle = {course[course.size() / 2].x, course[course.size() / 2].z};
        window = {glm::round(middle / 2.0) * 2.0 - 300.0, 2, 301, 301};
    }

    /// Whether wet samples join the stream's ends in the window, where those of `bridges` count as wet too.
    [[nodiscard]] bool flows_through(const Terrain& terrain, float bridges = -1) const {
        Grid<float> water = read_whole(water_raster(terrain, window));
        const Grid<float> numbers = read_whole(landmark_raster(terrain, window));
        std::vector<glm::ivec2> samples;
        for (const glm::dvec3& point : course) {
            const glm::dvec2 at = glm::round((glm::dvec2(point.x, point.z) - window.origin) / 2.0);
            if (std::min(at.x, at.y) >= 2 && std::max(at.x, at.y) < 299) samples.emplace_back(at);
        }
        const auto is_open = [&](int x, int z) {
            return std::min(x, z) >= 0 && std::max(x, z) <= 300 &&
                   (!std::isnan(water(x, z)) || numbers(x, z) == bridges);
        };
        Grid<int> is_reached(301, 301, 0);
        for (std::vector<glm::ivec2> front = {samples.front()}; !front.empty();) {
            const glm::ivec2 at = front.back();
            front.pop_back();
            for (int i = 0; i < 25; ++i) {
                const glm::ivec2 next = at + glm::ivec2(i % 5, i / 5) - 2;
                if (is_open(next.x, next.y) && !std::exchange(is_reached(next.x, next.y), 1))
                    front.push_back(next);
            }
        }
        return is_reached(samples.back().x, samples.back().y) == 1;
    }

    const Terrain natural{{.seed = 2, .relief = 0.4}};
    std::vector<glm::dvec3> course;
    glm::dvec2 middle;
    Window window;
};

TEST_F(OnAStream, ItGoesRoundAPadOrAHillUnlessThePadIsBlended) {
    EXPECT_TRUE(flows_through(natural));
    EXPECT_TRUE(flows_through(natural.with_landmarks({{.at = middle, .size = {60}}}).surface));
    EXPECT_TRUE(flows_through(
        natural.with_landmarks({{.at = middle, .size = {200}, .height = 40, .kind = raise}}).surface));
    EXPECT_FALSE(
        flows_through(natural.with_landmarks({{.at = middle, .size = {60}, .natural = false}}).surface));
    EXPECT_THAT(natural.with_landmarks({{.at = middle, .size = {60}, .margin = 0}}).warnings,
                testing::Contains(HasSubstr("landmarks.0 (pad) leaves a stream no room")));
}

TEST_F(OnAStream, ItPassesThroughALakeAndUnderARoad) {
    EXPECT_TRUE(flows_through(natural.with_landmarks({{.at = middle, .size = {120}, .kind = lake}}).surface));
    const glm::dvec3 along = course[course.size() / 2 + 15] - course[course.size() / 2 - 15];
    const glm::dvec2 across = glm::normalize(glm::dvec2(-along.z, along.x)) * 80.0;
    const Terrain crossed =
        natural.with_landmarks({{.kind = road, .points = {middle - across, middle + across}}}).surface;
    EXPECT_TRUE(flows_through(crossed, 1));
    EXPECT_FALSE(flows_through(crossed));
}

TEST(Landmarks, ARiverThatIsOneGoesRoundAPadToo) {
    const Terrain terrain(hillside(
        0.04, {{.kind = river, .points = {{1000, 700}, {1000, 1300}}}, {.at = {1000, 1000}, .size = {80}}}));
    const Grid<float> water = read_whole(water_raster(terrain, {{850, 900}, 2, 151, 101}));
    for (int z = 0; z < water.height(); ++z)
        EXPECT_THAT(water.row(z), testing::Contains(testing::Not(testing::IsNan()))) << z;
}

/// The most that a lake's water stands above the ground or water of the next sample.
float highest_water_wall(const Terrain& terrain) {
    const Window window = {{800, 800}, 1, 401, 401};
    const Grid<float> ground = terrain.heights(window).heights;
    const Grid<float> water = read_whole(water_raster(terrain, window));
    float highest = 0;
    for (int i = 401; i < 400 * 401; ++i) {
        if (!(water.data()[i] - ground.data()[i] > 0.05F) || i % 401 % 400 == 0) continue;
        for (const int next : {i - 1, i + 1, i - 401, i + 401})
            highest = std::max(highest, water.data()[i] - std::fmax(water.data()[next], ground.data()[next]));
    }
    return highest;
}

TEST(Lake, KeepsItsBanksBesideOtherLandmarks) {
    const Landmark upper = {.at = {1000, 950}, .size = {150}, .height = 545, .kind = lake};
    const auto wall_beside = [&](const Landmark& other) {
        return highest_water_wall(Terrain(hillside(0.04, {upper, other})));
    };
    EXPECT_LT(wall_beside({.at = {1000, 1150}, .size = {120}, .height = 533, .kind = lake}), 1);
    EXPECT_LT(wall_beside({.at = {1000, 1050}, .size = {150}, .height = 545, .kind = lake}), 1);
    EXPECT_LT(wall_beside({.at = {1000, 1050}, .size = {70}}), 1);
    EXPECT_LT(wall_beside({.kind = river, .points = {{1075, 800}, {1075, 950}, {1075, 1300}}}), 1);
    // A blended pad is exact, whatever it cuts.
    EXPECT_GT(wall_beside({.at = {1000, 1030}, .size = {70}, .height = 535, .natural = false}), 1);
}

TEST(Lake, IsRefusedWhereAnotherWouldSpill) {
    const Landmark upper = {.at = {1000, 950}, .size = {150}, .height = 545, .kind = lake};
    const Terrain terrain(hillside(0.04, {upper}));
    for (const Landmark& other : {Landmark{.at = {1000, 1050}, .size = {150}, .height = 540, .kind = lake},
                                  Landmark{.at = {1000, 1050}, .size = {150}, .height = 550, .kind = lake},
                                  Landmark{.at = {1000, 1030}, .size = {70}, .height = 535}}) {
        EXPECT_THAT(
            ([&] {
                std::ignore = terrain.with_landmarks({upper, other});
            }),
            testing::ThrowsMessage<Error>(HasSubstr("breaks into a lake whose water lies at 545.0 m")));
    }
}

TEST(Landmarks, AnEditLeavesOthersAsTheyAreUnlessTheyLieOnIt) {
    const Terrain before(hillside(0.06, {{.kind = road, .points = {{400, 1000}, {1600, 1000}}},
                                         {.at = {1000, 1260}, .size = {300}, .height = 60, .kind = raise}}));
    std::vector<Landmark> landmarks = before.params().landmarks;
    landmarks[1].at.x += 150;
    const Edited<Terrain> moved = before.with_landmarks(landmarks);
    const Window along_road = {{380, 960}, 2, 621, 41};
    EXPECT_TRUE(moved.surface.heights(along_road).heights == before.heights(along_road).heights);
    for (const SurfaceBox& box : moved.changed) EXPECT_GT(box.low.z, 1040);

    // Put in its way, the hill turns the road aside.
    landmarks[1].at.y = 1000;
    const Terrain blocked = before.with_landmarks(landmarks).surface;
    const std::vector<terrain::Reach> lines = terrain::dry_lines(blocked, whole_hillside);
    for (const terrain::RiverPoint& point : lines.front())
        ASSERT_GT(glm::distance(glm::dvec2(point.position.x, point.position.z), landmarks[1].at), 70);
}

TEST(Scale, ShrinksTheLandformsAndNotTheirSlopes) {
    const Terrain usual({.seed = 5});
    const Terrain small({.seed = 5, .scale = 0.25});
    const Window window = usual.choose_window({.samples = {{129}}, .spacing = 128});
    const Grid<float> large = usual.heights(window).heights;
    const Grid<float> shrunk = small.heights({window.origin / 4.0, 32, 129, 129}).heights;
    const auto [low, high] = std::ranges::minmax(large);
    double error = 0;
    for (std::size_t i = 0; i < large.size(); ++i) error += std::abs(4 * shrunk.data()[i] - large.data()[i]);
    EXPECT_LT(error / static_cast<double>(large.size()), 0.03 * (high - low));
    EXPECT_GT(high - low, 800);
}

}  // namespace
}  // namespace tafoni
