// What holds of any landmarks on any land. The checks read only a window's layers and the landmarks'
// parameters.
#include <tafoni/core/error.h>
#include <tafoni/terrain/layers.h>

#include "support/hollows.h"
#include "terrain/rivers.h"

#include <gmock/gmock.h>
#include <glm/geometric.hpp>

#include <cmath>
#include <numbers>
#include <random>

namespace tafoni {
namespace {

using Points = std::vector<glm::dvec2>;
using enum LandmarkKind;

constexpr double level_side = 900;

/// A window of random land, with one landmark of each kind that could be made there.
struct Level {
    explicit Level(int seed)
        : natural({.seed = seed, .relief = seed % 2 == 0 ? 0.5 : 1, .mountains = 0.3 + 0.2 * (seed % 3)}),
          window(natural.choose_window({.spacing = 2, .size = {{level_side}}, .place = PlaceKind::valley})),
          marked(natural),
          draws(seed) {
        for (const LandmarkKind kind : {road, river, lake, seed % 2 == 0 ? raise : volcano, pad}) {
            for (int attempt = 0; attempt < 4 && !add(random_landmark(kind)); ++attempt) {
            }
        }
        heights = marked.heights(window).heights;
        water = read_whole(water_raster(marked, window));
        numbers = read_whole(landmark_raster(marked, window));
    }

    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(draws() % 4096) / 4096;
    }
    glm::dvec2 random_place() { return window.origin + glm::dvec2{between(200, 700), between(200, 700)}; }

    Landmark random_landmark(LandmarkKind kind) {
        Landmark landmark = {.at = random_place(),
                             .size = {between(60, 160), between(60, 160)},
                             .angle = between(0, 180),
                             .kind = kind};
        if (kind == raise || kind == volcano) landmark.size = {between(150, 300)};
        if (kind == raise) landmark.height = between(-20, 60);
        if (kind == pad) landmark.size = {between(20, 70), between(20, 70)};
        if (kind != road && kind != river) return landmark;
        landmark.points = {random_place(), random_place()};
        landmark.width = between(4, 9);
        landmark.grade = between(0.08, 0.2);
        std::ranges::sort(landmark.points, {}, [&](const glm::dvec2& at) {
            return -natural.sample({at.x, 0, at.y}, 8).height;
        });
        return landmark;
    }

    bool add(const Landmark& landmark) {
        std::vector<Landmark> more = landmarks();
        more.push_back(landmark);
        try {
            marked = marked.with_landmarks(more).surface;
            return true;
        } catch (const Error&) {
            return false;
        }
    }

    [[nodiscard]] const std::vector<Landmark>& landmarks() const { return marked.params().landmarks; }
    [[nodiscard]] glm::dvec2 position(int x, int z) const {
        return window.origin + glm::dvec2(x, z) * window.spacing;
    }
    [[nodiscard]] std::optional<LandmarkKind> kind_at(int x, int z) const {
        if (numbers(x, z) == 0) return std::nullopt;
        return landmarks()[static_cast<std::size_t>(numbers(x, z)) - 1].kind;
    }

    /// The middle line of the road, wherever it goes.
    [[nodiscard]] Points road_line() const {
        Points line;
        for (const terrain::Reach& reach :
             terrain::dry_lines(marked, {window.origin - 3000.0, 2, 3500, 3500})) {
            for (const terrain::RiverPoint& point : reach)
                line.emplace_back(point.position.x, point.position.z);
        }
        return line;
    }

    Terrain natural;
    Window window;
    Terrain marked;
    std::mt19937 draws;
    Grid<float> heights, water, numbers;
};

double distance_to_line(const Points& line, const glm::dvec2& point) {
    double nearest = INFINITY;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const glm::dvec2 step = line[i] - line[i - 1];
        const double along = std::clamp(glm::dot(point - line[i - 1], step) / glm::dot(step, step), 0.0, 1.0);
        nearest = std::min(nearest, glm::distance(point, line[i - 1] + along * step));
    }
    return nearest;
}

/// The distance from a landmark's own edge. A lake's or a hill's is taken from the rectangle round it.
double distance_from(const Landmark& landmark, const Points& road_line, const glm::dvec2& point) {
    if (landmark.kind == road) return distance_to_line(road_line, point) - landmark.width / 2;
    if (landmark.kind == river) return distance_to_line(landmark.points, point) - landmark.width / 2;
    const double angle = landmark.angle * std::numbers::pi / 180;
    const glm::dvec2 offset = point - landmark.at;
    const glm::dvec2 local = {offset.x * std::cos(angle) + offset.y * std::sin(angle),
                              offset.y * std::cos(angle) - offset.x * std::sin(angle)};
    if (landmark.kind == raise || landmark.kind == volcano)
        return glm::length(local) - landmark.size.width / 2;
    return glm::length(
        glm::max(glm::abs(local) - glm::dvec2(landmark.size.width, landmark.size.height) / 2.0, 0.0));
}

/// The steepest rise over any 4 m or so of a line.
double steepest_grade(const Terrain& terrain, const Points& line) {
    double steepest = 0;
    const auto height = [&](std::size_t i) { return terrain.sample({line[i].x, 0, line[i].y}, 2).height; };
    for (std::size_t i = 2; i < line.size(); i += 2) {
        const double run = glm::distance(line[i - 2], line[i - 1]) + glm::distance(line[i - 1], line[i]);
        steepest = std::max(steepest, std::abs(height(i) - height(i - 2)) / run);
    }
    return steepest;
}

/// The depth of the deepest dry hollow. Water leaves by pads and roads too, as through drains and culverts.
float deepest_hollow(const Level& level, const Grid<float>& heights) {
    Grid<float> surface = heights;
    std::ranges::transform(surface, level.water, surface.begin(),
                           [](float ground, float water) { return std::fmax(ground, water); });
    const auto is_outlet = [&](int x, int z) {
        return !std::isnan(level.water(x, z)) || level.kind_at(x, z) == pad || level.kind_at(x, z) == road;
    };
    Grid<float> depths = test::flood_levels(surface.view(), is_outlet);
    std::ranges::transform(depths, surface, depths.begin(), std::minus());
    return std::ranges::max(depths);
}

void expect_no_change_beyond_margins(const Level& level) {
    const Grid<float> natural = level.natural.heights(level.window).heights;
    const std::vector<LandmarkReport> reports = level.marked.landmark_reports(level.window);
    ASSERT_EQ(reports.size(), level.landmarks().size());
    const Points road_line = level.road_line();
    int changed = 0;
    for (int i = 0; i < std::ssize(natural); i += 3) {
        if (natural.data()[i] == level.heights.data()[i]) continue;
        ++changed;
        const glm::dvec2 position = level.position(i % natural.width(), i / natural.width());
        ASSERT_TRUE(std::ranges::any_of(reports,
                                        [&](const LandmarkReport& report) {
                                            return distance_from(level.landmarks()[report.index], road_line,
                                                                 position) <= report.margin;
                                        }))
            << position.x << "," << position.y;
    }
    EXPECT_GT(changed, 2000);
}

void expect_level_lakes(const Level& level) {
    for (const LandmarkReport& report : level.marked.landmark_reports(level.window)) {
        if (report.kind != lake) continue;
        int on_level = 0;
        int others = 0;
        for (std::size_t i = 0; i < level.numbers.size(); ++i) {
            if (level.numbers.data()[i] != static_cast<float>(report.index + 1)) continue;
            const float water = level.water.data()[i];
            ++(water == static_cast<float>(report.height.value()) ? on_level : others);
            // The bank of a road or a pad may stand in it.
            ASSERT_TRUE(std::isnan(water) || std::abs(water - *report.height) < 0.5)
                << water << " in " << *report.height;
        }
        EXPECT_GT(on_level, others);
    }
}

void expect_falling_rivers(const Level& level) {
    for (const Polyline& line : river_lines(level.marked, level.window).lines) {
        for (std::size_t i = 1; i < line.points.size(); ++i)
            ASSERT_LE(line.points[i].y, line.points[i - 1].y + 1e-3);
    }
}

void expect_windows_to_join(const Level& level) {
    // A terrain of its own, which plans the landmarks in another order.
    const Terrain fresh(level.marked.params());
    const Window part = {level.position(131, 97), level.window.spacing, 200, 230};
    EXPECT_TRUE(fresh.heights(part).heights == Grid<float>(level.heights.view().part(131, 97, 200, 230)));
    EXPECT_TRUE(std::ranges::equal(
        read_whole(water_raster(fresh, part)), Grid<float>(level.water.view().part(131, 97, 200, 230)),
        [](float a, float b) { return a == b || (std::isnan(a) && std::isnan(b)); }));
}

/// Moves one landmark, and compares the edited terrain with a fresh one and with the old.
void expect_edits_to_be_local(const Level& level, std::size_t index) {
    TerrainParams params = level.marked.params();
    params.landmarks[index].at += glm::dvec2(24, -16);
    for (glm::dvec2& point : params.landmarks[index].points) point += glm::dvec2(6, -4);
    std::optional<Edited<Terrain>> edit;
    try {
        edit = level.marked.with_landmarks(params.landmarks);
    } catch (const Error&) {
        EXPECT_THROW(std::ignore = Terrain(params).heights(level.window), Error);
        return;
    }
    const Grid<float> heights = edit->surface.heights(level.window).heights;
    EXPECT_TRUE(heights == Terrain(params).heights(level.window).heights);
    for (int i = 0; i < std::ssize(heights); ++i) {
        if (heights.data()[i] == level.heights.data()[i]) continue;
        const glm::dvec2 at = level.position(i % heights.width(), i / heights.width());
        ASSERT_TRUE(std::ranges::any_of(edit->changed, [&](const SurfaceBox& box) {
            return at.x >= box.low.x && at.x <= box.high.x && at.y >= box.low.z && at.y <= box.high.z;
        }));
    }
}

class RandomLandmarks : public testing::TestWithParam<int> {};

TEST_P(RandomLandmarks, KeepTheirPromises) {
    const Level level(GetParam());
    EXPECT_GE(level.landmarks().size(), 4);
    if (const Landmark& first = level.landmarks().front(); first.kind == road) {
        const Points line = level.road_line();
        EXPECT_LE(steepest_grade(level.marked, line), first.grade);
        EXPECT_LT(glm::distance(line.front(), first.points.front()) +
                      glm::distance(line.back(), first.points.back()),
                  0.01);
    }
    expect_level_lakes(level);
    expect_falling_rivers(level);
    EXPECT_LT(deepest_hollow(level, level.heights), 0.5);
    expect_windows_to_join(level);
    expect_no_change_beyond_margins(level);
    expect_edits_to_be_local(level, GetParam() % level.landmarks().size());
}

TEST(RandomLandmarkChecks, FailOnBadCases) {
    const Level level(2);
    Grid<float> pitted = level.heights;
    pitted(20, 20) -= 5;
    EXPECT_GT(deepest_hollow(level, pitted), 2);
    EXPECT_GT(steepest_grade(level.natural, level.road_line()), level.landmarks().front().grade);
    EXPECT_NEAR(distance_from({.at = {10, 0}, .size = {20, 4}, .angle = 90}, {}, {15, 10}), 3, 1e-9);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomLandmarks, testing::Range(1, 9));

}  // namespace
}  // namespace tafoni
