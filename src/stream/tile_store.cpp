#include "stream/tile_store.h"

#include "core/work.h"

#include <algorithm>
#include <cassert>

namespace tafoni::stream {
namespace {

/// Counting the tiles in use is slow, so it is done only at this interval or when the store is full. Eviction
/// then leaves 1 / `headroom_divisor` of the budget free.
constexpr int sweep_interval_frames = 16;
constexpr int headroom_divisor = 32;
/// The capacity leaves room to make this many tiles with the most stones.
constexpr double reserved_tiles = 4;

}  // namespace

TileStore::TileStore(TileSource source, std::size_t budget, std::size_t most_stone_bytes, int workers)
    : source_(std::move(source)),
      budget_(budget),
      bare_tile_bytes_(source_.bare_tile_bytes()),
      largest_tile_bytes_(bare_tile_bytes_ + most_stone_bytes) {
    assert(budget >= largest_tile_bytes_ && workers >= 0);
    for (int i = 0; i < workers; ++i)
        workers_.emplace_back([this](const std::stop_token& stop) { worker_loop(stop); });
}

TileStore::~TileStore() {
    // Stops all workers first, so that none takes a new job while another is being joined.
    for (std::jthread& worker : workers_) worker.request_stop();
}

int TileStore::capacity() const {
    constexpr double most = 1 << 20;
    const auto largest = static_cast<double>(largest_tile_bytes_);
    const double mean = tiles_.empty() ? largest : static_cast<double>(resident_bytes_) / resident_count();
    return static_cast<int>(
        std::min((static_cast<double>(budget_) - reserved_tiles * (largest - mean)) / mean, most));
}

void TileStore::inherit(const TileStore& other,
                        const std::function<bool(const MeasuredTile&)>& is_unchanged) {
    for (const auto& [key, stored] : other.tiles_) {
        if (is_unchanged(*stored.tile) && tiles_.try_emplace(key, StoredTile{stored.tile}).second)
            resident_bytes_ += bytes_of(*stored.tile);
    }
}

bool TileStore::wind_down() {
    const std::lock_guard lock(mutex_);
    queue_.clear();
    return started_.size() == finished_.size();
}

void TileStore::begin_frame() {
    ++frame_;
    const std::lock_guard lock(mutex_);
    assert(finished_.size() <= started_.size());
    for (const SharedTile& tile : std::exchange(finished_, {})) {
        std::erase(started_, tile->key);
        if (tiles_.try_emplace(tile->key, StoredTile{tile, frame_}).second)
            resident_bytes_ += bytes_of(*tile);
    }
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

SharedTile TileStore::get(const TileKey& key, const SharedTile& parent, double priority) {
    if (const auto found = tiles_.find(key); found != tiles_.end()) return found->second.tile;
    TileJob& request = requests_.try_emplace(key, TileJob{key, parent}).first->second;
    request.priority = std::max(request.priority, priority);
    return nullptr;
}

std::vector<TileKey> TileStore::idle_tiles() {
    std::vector<std::pair<std::int64_t, TileKey>> idle;
    for (auto& [key, stored] : tiles_) {
        // Evicting a tile that a node, a job or the caller refers to would free nothing.
        if (stored.tile.use_count() > 1) {
            stored.last_used = frame_;
        } else {
            idle.emplace_back(stored.last_used, key);
        }
    }
    std::ranges::sort(idle);
    std::vector<TileKey> keys(idle.size());
    std::ranges::transform(idle, keys.begin(), [](const auto& entry) { return entry.second; });
    return keys;
}

void TileStore::evict_idle_tiles() {
    const std::vector<TileKey> idle = idle_tiles();
    in_use_ = resident_count() - static_cast<int>(idle.size());
    const std::lock_guard lock(mutex_);
    for (const TileKey& key : idle) {
        if (resident_bytes_ + (requested_ + started_.size()) * largest_tile_bytes_ <=
            budget_ - budget_ / headroom_divisor)
            break;
        evicted_.push_back(std::move(tiles_.extract(key).mapped().tile));
        resident_bytes_ -= bytes_of(*evicted_.back());
    }
}

void TileStore::end_frame() {
    std::vector<TileJob> jobs;
    for (auto& [key, job] : std::exchange(requests_, {})) jobs.push_back(std::move(job));
    std::ranges::stable_sort(jobs, {}, &TileJob::priority);
    requested_ = static_cast<int>(jobs.size());
    if (resident_bytes_ + (jobs.size() + 1) * largest_tile_bytes_ > budget_ ||
        frame_ % sweep_interval_frames == 0)
        evict_idle_tiles();

    const std::lock_guard lock(mutex_);
    // Drop the jobs that have already started, and then the least urgent ones that do not fit.
    std::erase_if(jobs, [&](const TileJob& job) { return std::ranges::count(started_, job.key) > 0; });
    const std::size_t taken = resident_bytes_ + started_.size() * largest_tile_bytes_;
    const auto room = static_cast<std::ptrdiff_t>((budget_ - std::min(taken, budget_)) / largest_tile_bytes_);
    jobs.erase(jobs.begin(), jobs.end() - std::min(room, std::ssize(jobs)));
    // Evicted tiles are freed before any queued job begins, so only the larger of the two adds to the peak.
    std::size_t evicted_bytes = 0;
    for (const SharedTile& tile : evicted_) evicted_bytes += bytes_of(*tile);
    peak_bytes_ = taken + std::max(jobs.size() * largest_tile_bytes_, evicted_bytes);
    queue_ = std::move(jobs);
    if (!queue_.empty()) changed_.notify_all();
}

std::optional<TileJob> TileStore::begin_job() {
    std::vector<SharedTile> evicted;  // Declared first, so that they are freed after the lock is released.
    const std::lock_guard lock(mutex_);
    if (queue_.empty()) return std::nullopt;
    TileJob job = std::move(queue_.back());
    queue_.pop_back();
    started_.push_back(job.key);
    evicted.swap(evicted_);
    return job;
}

void TileStore::end_job(const TileKey& key, SharedTile tile) {
    const std::lock_guard lock(mutex_);
    if (tile) {
        finished_.push_back(std::move(tile));
    } else {
        std::erase(started_, key);
    }
    changed_.notify_all();
}

bool TileStore::work() {
    std::optional<TileJob> job = begin_job();
    if (!job) return false;
    SharedTile tile;
    try {
        tile = std::make_shared<MeasuredTile>(make_tile(source_, job->key, job->parent.get()));
    } catch (...) {
        const std::lock_guard lock(mutex_);
        failure_ = std::current_exception();
    }
    job->parent.reset();
    end_job(job->key, std::move(tile));
    return true;
}

void TileStore::finish(const std::stop_token& stop) {
    const Context stoppable = {.executor = nullptr, .stop = stop};
    do {
        throw_if_stopped(stoppable);
    } while (work());
    std::unique_lock lock(mutex_);
    // Wait for the tiles that other threads are still making.
    changed_.wait(lock, [&] { return started_.size() == finished_.size(); });
}

void TileStore::worker_loop(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        if (work()) continue;
        std::unique_lock lock(mutex_);
        changed_.wait(lock, stop, [&] { return !queue_.empty(); });
    }
}

}  // namespace tafoni::stream
