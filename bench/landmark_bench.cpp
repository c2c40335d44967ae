// What distant landmarks cost a window, and how long an edit takes to reach a streamer's frames.
#include <tafoni/output/inputs.h>
#include <tafoni/recipe/recipe.h>
#include <tafoni/stream/streamer.h>
#include <tafoni/terrain/layers.h>

#include "status.h"
#include "timing.h"

#include <fmt/format.h>

#include <thread>

namespace tafoni::bench {
namespace {

constexpr int landmark_rounds = 5;

/// All six kinds in turn, a kilometre apart, on gentle land.
TerrainParams crowded_world(const glm::dvec2& middle) {
    TerrainParams params = {.relief = 0.4, .mountains = 0};
    for (int i = 0; i < 10'000; ++i) {
        const glm::dvec2 at = middle + 1000.0 * glm::dvec2(glm::ivec2(i % 100, i / 100) - 50) + 300.0;
        Landmark& landmark = params.landmarks.emplace_back(
            Landmark{.at = at, .size = {150}, .kind = static_cast<LandmarkKind>(i % 6)});
        if (landmark.kind == LandmarkKind::road || landmark.kind == LandmarkKind::river)
            landmark.points = {at, at + glm::dvec2(150, 90)};
    }
    return params;
}

void compare_crowds() {
    const Window window = Terrain({.relief = 0.4, .mountains = 0})
                              .choose_window({.spacing = 1, .size = {{2048}}, .place = PlaceKind::plain});
    const TerrainParams all = crowded_world(window.origin);
    TerrainParams touching = all;
    touching.landmarks.clear();
    for (const LandmarkReport& report : Terrain(all).landmark_reports(window))
        touching.landmarks.push_back(all.landmarks[report.index]);
    const auto compare = [&](const char* layer, const auto& raster_of) {
        double among = INFINITY;
        double alone = INFINITY;
        for (int round = 0; round < landmark_rounds; ++round) {
            among = std::min(among, seconds_of([&] { read_whole(raster_of(Terrain(all))); }));
            alone = std::min(alone, seconds_of([&] { read_whole(raster_of(Terrain(touching))); }));
        }
        fmt::print("{} among {} landmarks: {:.3f} s, and with the {} that touch it {:.3f} s: {:.2f} times\n",
                   layer, all.landmarks.size(), among, touching.landmarks.size(), alone, among / alone);
    };
    compare("Heights", [&](const Terrain& terrain) { return height_raster(terrain, window); });
    compare("Colours", [&](const Terrain& terrain) { return color_raster(terrain, window); });
}

/// Streams as the viewer does, on one worker, until the edit shows.
double time_edit(std::shared_ptr<const Terrain>& terrain, const std::vector<Landmark>& landmarks,
                 const View& view, Streamer& streamer) {
    const double seconds = seconds_of([&] {
        const Edited<Terrain> edit = terrain->with_landmarks(landmarks);
        terrain = std::make_shared<const Terrain>(edit.surface);
        streamer.replace(terrain, edit.changed);
        while (streamer.update(view).is_replacing) std::this_thread::sleep_for(std::chrono::milliseconds(16));
    });
    streamer.settle(view);
    return seconds;
}

void time_drags() {
    Recipe recipe = load_recipe(TAFONI_EXAMPLES "/level/level.toml");
    recipe.parameters.set("landmarks.4.kind", "raise");
    recipe.parameters.apply(
        std::array<Setting, 2>{{{"landmarks.4.at", "650,1800"}, {"landmarks.4.size", "300"}}});
    read_inputs(recipe.parameters);
    const Land land = recipe.generator->make(recipe.parameters, {}).land();
    auto terrain = std::dynamic_pointer_cast<const Terrain>(land.surface);
    const View view = {.eye = {1000, 1750, 2150}, .forward = {0, -0.3, -1}, .width = 1280, .height = 720};
    Streamer streamer(terrain, {.finest_spacing = 0.1, .scatter = land.scatter, .materials = true});
    fmt::print("The example level from the air, from nothing: {:.2f} s\n",
               seconds_of([&] { streamer.settle(view); }));
    constexpr std::array names = {"the pad, and the road from it", "the road", "the river", "the lake",
                                  "a raise"};
    for (std::size_t index = 0; index < names.size(); ++index) {
        std::vector<double> times;
        for (int round = 0; round < landmark_rounds; ++round) {
            std::vector<Landmark> landmarks = terrain->params().landmarks;
            Landmark& moved = landmarks[index];
            (moved.points.empty() ? moved.at : moved.points.front()) +=
                glm::dvec2(round % 2 == 0 ? 12 : -9, 2);
            times.push_back(time_edit(terrain, landmarks, view, streamer));
        }
        std::ranges::sort(times);
        fmt::print("  A drag of {:<32}{:5.2f} s, and at worst {:.2f} s\n", names[index],
                   times[times.size() / 2], times.back());
    }
}

void run() {
    compare_crowds();
    time_drags();
}

}  // namespace
}  // namespace tafoni::bench

int main() {
    return tafoni::bench::exit_status_of(tafoni::bench::run);
}
