#include "stream/tile_store.h"

#include "core/work.h"

#include <algorithm>
#include <cassert>

namespace tafoni::stream {
namespace {

/// Counting the tiles in use is slow, so it is done only at this interval or when the store is full. Eviction
/// then leaves 1 / `headroom_divisor` of the capacity free.
constexpr int sweep_interval_frames = 16;
constexpr int headroom_divisor = 32;

}  // namespace

TileStore::TileStore(TileSource source, int capacity, int workers)
    : source_(std::move(source)), capacity_(capacity) {
    assert(capacity > 0 && workers >= 0);
    for (int i = 0; i < workers; ++i)
        workers_.emplace_back([this](const std::stop_token& stop) { worker_loop(stop); });
}

TileStore::~TileStore() {
    // Stops all workers first, so that none takes a new job while another is being joined.
    for (std::jthread& worker : workers_) worker.request_stop();
}

void TileStore::begin_frame() {
    ++frame_;
    const std::lock_guard lock(mutex_);
    assert(finished_.size() <= started_.size());
    for (const SharedTile& tile : std::exchange(finished_, {})) {
        std::erase(started_, tile->key);
        tiles_[tile->key] = {tile, frame_};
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
        if (resident_count() + requested_ + std::ssize(started_) <= capacity_ - capacity_ / headroom_divisor)
            break;
        evicted_.push_back(std::move(tiles_.extract(key).mapped().tile));
    }
}

void TileStore::end_frame() {
    std::vector<TileJob> jobs;
    for (auto& [key, job] : std::exchange(requests_, {})) jobs.push_back(std::move(job));
    std::ranges::stable_sort(jobs, {}, &TileJob::priority);
    requested_ = static_cast<int>(jobs.size());
    if (resident_count() + requested_ >= capacity_ || frame_ % sweep_interval_frames == 0) evict_idle_tiles();

    const std::lock_guard lock(mutex_);
    // Drop the jobs that have already started, and then the least urgent ones that do not fit.
    std::erase_if(jobs, [&](const TileJob& job) { return std::ranges::count(started_, job.key) > 0; });
    const std::ptrdiff_t room =
        std::max<std::ptrdiff_t>(capacity_ - resident_count() - std::ssize(started_), 0);
    jobs.erase(jobs.begin(), jobs.end() - std::min(room, std::ssize(jobs)));
    // Evicted tiles are freed before any queued job begins, so only the larger of the two counts adds to the
    // peak.
    peak_tiles_ =
        resident_count() + static_cast<int>(started_.size() + std::max(jobs.size(), evicted_.size()));
    queue_ = std::move(jobs);
    if (!queue_.empty()) changed_.notify_all();
}

bool TileStore::work() {
    std::unique_lock lock(mutex_);
    if (queue_.empty()) return false;
    TileJob job = std::move(queue_.back());
    queue_.pop_back();
    started_.push_back(job.key);
    std::vector<SharedTile> evicted = std::exchange(evicted_, {});
    lock.unlock();
    evicted.clear();
    try {
        auto tile = std::make_shared<MeasuredTile>(make_tile(source_, job.key, job.parent.get()));
        lock.lock();
        finished_.push_back(std::move(tile));
    } catch (...) {
        if (!lock) lock.lock();
        std::erase(started_, job.key);
        failure_ = std::current_exception();
    }
    job.parent.reset();
    changed_.notify_all();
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
