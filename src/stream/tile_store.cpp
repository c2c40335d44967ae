#include "stream/tile_store.h"

#include "core/work.h"

#include <algorithm>

namespace tafoni::stream {
namespace {

/// Counting the tiles in use is slow. It is done every so many frames, or when the store is full, and then
/// frees one of so many parts of it.
constexpr int census_frames = 16;
constexpr int spare_parts = 32;

}  // namespace

TileStore::TileStore(TileSource source, int capacity, int workers)
    : source_(std::move(source)), capacity_(capacity) {
    for (int i = 0; i < workers; ++i)
        workers_.emplace_back([this](const std::stop_token& stop) { serve(stop); });
}

TileStore::~TileStore() {
    // All at once, so that none takes a new job while another is joined.
    for (std::jthread& worker : workers_) worker.request_stop();
}

void TileStore::begin_frame() {
    ++frame_;
    const std::lock_guard lock(mutex_);
    for (const TilePointer& tile : std::exchange(finished_, {})) {
        std::erase(begun_, tile->key);
        tiles_[tile->key] = {tile, frame_};
    }
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

TilePointer TileStore::get(const TileKey& key, const TilePointer& parent, double need) {
    if (const auto found = tiles_.find(key); found != tiles_.end()) return found->second.tile;
    Job& wish = wishes_.try_emplace(key, Job{key, parent}).first->second;
    wish.need = std::max(wish.need, need);
    return nullptr;
}

std::vector<TileKey> TileStore::idle_tiles() {
    std::vector<std::pair<std::int64_t, TileKey>> idle;
    for (auto& [key, held] : tiles_) {
        // Evicting a tile that a node, a job or the caller holds would free nothing.
        if (held.tile.use_count() > 1) {
            held.last_used = frame_;
        } else {
            idle.emplace_back(held.last_used, key);
        }
    }
    std::ranges::sort(idle);
    std::vector<TileKey> keys(idle.size());
    std::ranges::transform(idle, keys.begin(), [](const auto& entry) { return entry.second; });
    return keys;
}

void TileStore::make_room() {
    const std::vector<TileKey> idle = idle_tiles();
    in_use_ = held() - static_cast<int>(idle.size());
    const std::lock_guard lock(mutex_);
    for (const TileKey& key : idle) {
        if (held() + wished_ + std::ssize(begun_) <= capacity_ - capacity_ / spare_parts) break;
        evicted_.push_back(std::move(tiles_.extract(key).mapped().tile));
    }
}

void TileStore::end_frame() {
    std::vector<Job> jobs;
    for (auto& [key, job] : std::exchange(wishes_, {})) jobs.push_back(std::move(job));
    std::ranges::stable_sort(jobs, {}, &Job::need);
    wished_ = static_cast<int>(jobs.size());
    if (held() + wished_ >= capacity_ || frame_ % census_frames == 0) make_room();

    const std::lock_guard lock(mutex_);
    std::erase_if(jobs, [&](const Job& job) { return std::ranges::count(begun_, job.key) > 0; });
    const std::ptrdiff_t room = std::max<std::ptrdiff_t>(capacity_ - held() - std::ssize(begun_), 0);
    jobs.erase(jobs.begin(), jobs.end() - std::min(room, std::ssize(jobs)));
    footprint_ = held() + static_cast<int>(begun_.size() + std::max(jobs.size(), evicted_.size()));
    queue_ = std::move(jobs);
    if (!queue_.empty()) changed_.notify_all();
}

bool TileStore::work() {
    std::unique_lock lock(mutex_);
    if (queue_.empty()) return false;
    Job job = std::move(queue_.back());
    queue_.pop_back();
    begun_.push_back(job.key);
    std::vector<TilePointer> evicted = std::exchange(evicted_, {});
    lock.unlock();
    evicted.clear();
    try {
        auto tile = std::make_shared<MeasuredTile>(make_tile(source_, job.key, job.parent.get()));
        lock.lock();
        finished_.push_back(std::move(tile));
    } catch (...) {
        if (!lock) lock.lock();
        std::erase(begun_, job.key);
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
    changed_.wait(lock, [&] { return begun_.size() == finished_.size(); });
}

void TileStore::serve(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
        if (work()) continue;
        std::unique_lock lock(mutex_);
        changed_.wait(lock, stop, [&] { return !queue_.empty(); });
    }
}

}  // namespace tafoni::stream
