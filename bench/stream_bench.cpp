// Times LOD streaming during real-time flights over the default terrain and through forests, with one worker
// thread.
#include "status.h"
#include "timing.h"

#include <tafoni/recipe/catalogue.h>
#include <tafoni/recipe/presets.h>
#include <tafoni/stream/streamer.h>
#include <tafoni/terrain/terrain.h>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <numeric>
#include <thread>

namespace tafoni::bench {
namespace {

/// In metres and seconds. `spacing` is the detail of the ground that the camera follows.
struct Pace {
    double speed;
    double altitude;
    double spacing;
};

constexpr int frames_per_second = 60;
constexpr int warm_up_frames = 2 * frames_per_second;
constexpr int frames = 30 * frames_per_second;

double milliseconds_since(Clock::time_point start) {
    return 1000 * seconds_since(start);
}

/// A straight flight through `middle`, with the first view's size, tolerances and pitch. The heights come
/// from a surface of their own, so they warm no cache.
std::vector<View> camera_path(const Surface& surface, const glm::dvec3& middle, const View& first,
                              const Pace& pace) {
    const glm::dvec3 heading = glm::normalize(first.forward * glm::dvec3(1, 0, 1));
    std::vector<View> views;
    for (int frame = -warm_up_frames; frame < frames; ++frame) {
        View& view = views.emplace_back(first);
        view.eye = middle + heading * (pace.speed * (frame - frames / 2.0) / frames_per_second);
        view.eye.y = std::max(surface.sample(view.eye, pace.spacing).height, 0.0F) + pace.altitude;
    }
    return views;
}

/// The worker thread's loop. Returns the milliseconds that each tile took.
std::vector<double> work_until(const std::atomic<bool>& finished, Streamer& streamer) {
    std::vector<double> times;
    while (!finished) {
        const auto start = Clock::now();
        if (streamer.work()) {
            times.push_back(milliseconds_since(start));
        } else {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        }
    }
    return times;
}

void fly(int seed, Streamer streamer, const std::vector<View>& views) {
    streamer.settle(views.front());

    std::atomic<bool> finished = false;
    std::vector<double> tile_times;
    std::thread worker([&] { tile_times = work_until(finished, streamer); });
    std::vector<double> update_times;
    std::vector<double> triangles;
    int late = 0;
    const auto flight_start = Clock::now();
    for (int i = 0; i < std::ssize(views); ++i) {
        std::this_thread::sleep_until(flight_start +
                                      std::chrono::microseconds(1'000'000LL * i / frames_per_second));
        const auto start = Clock::now();
        const Frame& frame = streamer.update(views[i]);
        update_times.push_back(milliseconds_since(start));
        triangles.push_back(2e-6 * piece_cells * piece_cells *
                            std::ranges::count_if(frame.pieces, &Piece::in_view));
        late += i >= warm_up_frames && std::ranges::any_of(frame.pieces, &Piece::stands_in) ? 1 : 0;
    }
    finished = true;
    worker.join();
    const double busy =
        std::accumulate(tile_times.begin(), tile_times.end(), 0.0) / milliseconds_since(flight_start);
    fmt::print("{:>4}{:>15.1f}%{:>12.0f}%{:>11.2f}{:>9.1f}{:>8.3f}{:>12.2f}M\n", seed,
               100.0 * (frames - late) / frames, 100 * busy, median(update_times), median(tile_times),
               median(update_times) / median(tile_times), median(triangles));
}

void fly_high(int seed, const glm::dvec3& heading) {
    const Terrain terrain({.seed = seed});
    const Window scenic = terrain.choose_window({});
    const glm::dvec2 middle = scenic.origin + scenic.spacing * scenic.width / 2;
    fly(seed, Streamer(std::make_shared<Terrain>(terrain.params()), {.workers = 0}),
        camera_path(terrain, {middle.x, 0, middle.y}, {.forward = heading + glm::dvec3(0, -0.2, 0)},
                    {300, 200, 16}));
}

/// With the viewer's scenery, and its settings at the default quality and at this pace.
void fly_through_forest(int seed, std::string_view preset, const glm::dvec3& heading) {
    const Generator& generator = find_generator("terrain");
    Parameters parameters = preset_parameters(generator, preset);
    parameters.apply(std::vector<Setting>{{"seed", std::to_string(seed)}, {"place", "valley"}});
    const Land land = generator.make(parameters, {}).land();
    const Scatter scenery = Scatter(land.scenery(Impostors::with), land.surface);
    const StreamOptions options = {.memory_budget = Context{}.memory_budget / 3,
                                   .workers = 0,
                                   .horizon = 200000,
                                   .finest_spacing = scenery.sizes().low / stone_samples / 2,
                                   .scatter = scenery,
                                   .materials = true};
    fly(seed, Streamer(land.surface, options),
        camera_path(*generator.make(parameters, {}).land().surface, land.place,
                    {.forward = heading, .field_of_view = 52, .width = 1280, .height = 720, .jump = 16},
                    {30, 2, 0.5}));
}

void run() {
    constexpr std::string_view columns =
        "seed  with no stand-in  worker busy  update ms  tile ms   ratio    triangles";
    fmt::print("At 300 m/s, 200 m up\n{}\n", columns);
    fly_high(0, {0, 0, -1});
    fly_high(1, {1, 0, 0});
    fly_high(2, glm::normalize(glm::dvec3(-1, 0, 1)));
    fly_high(3, {0.6, 0, 0.8});
    fmt::print("At 30 m/s, 2 m up, through woods\n{}\n", columns);
    fly_through_forest(0, "hills", {0, 0, -1});
    fly_through_forest(1, "lakeland", {0.6, 0, 0.8});
}

}  // namespace
}  // namespace tafoni::bench

int main() {
    return tafoni::bench::exit_status_of(tafoni::bench::run);
}
