// A thread-safe least-recently-used cache.
#pragma once

#include <cassert>
#include <cstddef>
#include <future>
#include <list>
#include <map>
#include <memory>
#include <mutex>

namespace tafoni {

/// Holds values up to a budget in bytes. A thread that asks for a value which another is computing waits for
/// the result. `Value` must have a member `bytes()` that gives its size.
template <class Key, class Value>
class Cache {
public:
    using Pointer = std::shared_ptr<const Value>;

    explicit Cache(std::size_t budget) : budget_(budget) {}

    /// The value for `key`, from `make()` if it is not held. `make` may ask for other keys, but not in a
    /// cycle.
    template <class Make>
    Pointer get(const Key& key, Make&& make) {
        std::unique_lock lock(mutex_);
        if (const auto found = slots_.find(key); found != slots_.end()) {
            const Slot& slot = found->second;
            if (slot.ready) lru_keys_.splice(lru_keys_.end(), lru_keys_, slot.lru_position);
            const std::shared_future<Pointer> value = slot.value;
            lock.unlock();
            // Null means that the other thread failed or was cancelled, so this one tries for itself.
            const Pointer& result = value.get();
            return result ? result : get(key, make);
        }
        // A miss. Leave a future for other threads to wait on, and compute the value without the lock.
        std::promise<Pointer> promise;
        slots_[key].value = promise.get_future().share();
        lock.unlock();

        Pointer result;
        try {
            result = std::make_shared<const Value>(make());
        } catch (...) {
            publish(key, promise, nullptr);
            throw;
        }
        publish(key, promise, result);
        return result;
    }

    /// The value for `key` if it is ready, and otherwise null.
    [[nodiscard]] Pointer find(const Key& key) {
        const std::lock_guard lock(mutex_);
        const auto found = slots_.find(key);
        if (found == slots_.end() || !found->second.ready) return nullptr;
        lru_keys_.splice(lru_keys_.end(), lru_keys_, found->second.lru_position);
        return found->second.value.get();
    }

    [[nodiscard]] std::size_t budget() const { return budget_; }
    [[nodiscard]] std::size_t bytes() const {
        const std::lock_guard lock(mutex_);
        return cached_bytes_;
    }

private:
    struct Slot {
        std::shared_future<Pointer> value;
        bool ready = false;                              ///< False while a thread is computing the value.
        typename std::list<Key>::iterator lru_position;  ///< Into `lru_keys_`. Valid once ready.
    };

    /// Publishes a computed value, or null for a failure, then evicts the oldest values until the budget is
    /// met.
    void publish(const Key& key, std::promise<Pointer>& promise, const Pointer& result) {
        const std::lock_guard lock(mutex_);
        promise.set_value(result);
        if (!result) {
            slots_.erase(key);
            return;
        }
        Slot& slot = slots_.at(key);
        slot.ready = true;
        slot.lru_position = lru_keys_.insert(lru_keys_.end(), key);
        cached_bytes_ += result->bytes();
        while (cached_bytes_ > budget_) {
            assert(!lru_keys_.empty());
            const auto oldest = slots_.find(lru_keys_.front());
            cached_bytes_ -= oldest->second.value.get()->bytes();
            slots_.erase(oldest);
            lru_keys_.pop_front();
        }
    }

    const std::size_t budget_;
    mutable std::mutex mutex_;
    std::map<Key, Slot> slots_;
    std::list<Key> lru_keys_;       ///< The keys of the ready slots, least recently used first.
    std::size_t cached_bytes_ = 0;  ///< The bytes of the ready values.
};

}  // namespace tafoni
