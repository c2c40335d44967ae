// Times LOD streaming during real-time flights over the default terrain, with one worker thread.
#include "status.h"
#include "timing.h"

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

constexpr double speed = 300;
constexpr double altitude = 200;
constexpr int frames_per_second = 60;
constexpr int warm_up_frames = 2 * frames_per_second;
constexpr int frames = 30 * frames_per_second;

double milliseconds_since(Clock::time_point start) {
    return 1000 * seconds_since(start);
}

/// A straight flight through the terrain's scenic window. It is computed on a separate `Terrain`, so it warms
/// no cache.
std::vector<View> camera_path(const TerrainParams& params, const glm::dvec3& heading) {
    const Terrain terrain(params);
    const Window scenic = terrain.choose_window({});
    const glm::dvec2 middle = scenic.origin + scenic.spacing * scenic.width / 2;
    std::vector<View> views;
    for (int frame = -warm_up_frames; frame < frames; ++frame) {
        glm::dvec3 eye = glm::dvec3(middle.x, 0, middle.y) +
                         heading * (speed * (frame - frames / 2.0) / frames_per_second);
        eye.y = std::max(terrain.sample(eye, 16).height, 0.0F) + altitude;
        views.push_back({eye, heading + glm::dvec3(0, -0.2, 0)});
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

void fly(int seed, const glm::dvec3& heading) {
    const TerrainParams params = {.seed = seed};
    const std::vector<View> views = camera_path(params, heading);
    Streamer streamer(std::make_shared<Terrain>(params), {.workers = 0});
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

void run() {
    fmt::print("seed  with no stand-in  worker busy  update ms  tile ms   ratio    triangles\n");
    fly(0, {0, 0, -1});
    fly(1, {1, 0, 0});
    fly(2, glm::normalize(glm::dvec3(-1, 0, 1)));
    fly(3, {0.6, 0, 0.8});
}

}  // namespace
}  // namespace tafoni::bench

int main() {
    return tafoni::bench::exit_status_of(tafoni::bench::run);
}
