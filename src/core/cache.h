#pragma once

#include <cstddef>
#include <future>
#include <list>
#include <map>
#include <memory>
#include <mutex>

namespace tafoni {

/// Remembers the values used most recently, up to a budget in bytes, for any number of threads. Threads that
/// want a value that is being made wait for it. `Value` has a `bytes()`.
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
            if (slot.ready) ages_.splice(ages_.end(), ages_, slot.age);
            const std::shared_future<Pointer> value = slot.value;
            lock.unlock();
            // Null means that the maker failed or was cancelled, which need not befall this caller.
            const Pointer& made = value.get();
            return made ? made : get(key, make);
        }
        std::promise<Pointer> promise;
        slots_[key].value = promise.get_future().share();
        lock.unlock();

        Pointer made;
        try {
            made = std::make_shared<const Value>(make());
        } catch (...) {
            finish(key, promise, nullptr);
            throw;
        }
        finish(key, promise, made);
        return made;
    }

    /// The value for `key` if it is ready, and otherwise null.
    [[nodiscard]] Pointer find(const Key& key) {
        const std::lock_guard lock(mutex_);
        const auto found = slots_.find(key);
        if (found == slots_.end() || !found->second.ready) return nullptr;
        ages_.splice(ages_.end(), ages_, found->second.age);
        return found->second.value.get();
    }

    [[nodiscard]] std::size_t bytes() const {
        const std::lock_guard lock(mutex_);
        return held_;
    }

private:
    struct Slot {
        std::shared_future<Pointer> value;
        bool ready = false;
        typename std::list<Key>::iterator age;
    };

    void finish(const Key& key, std::promise<Pointer>& promise, const Pointer& made) {
        const std::lock_guard lock(mutex_);
        promise.set_value(made);
        if (!made) {
            slots_.erase(key);
            return;
        }
        Slot& slot = slots_.at(key);
        slot.ready = true;
        slot.age = ages_.insert(ages_.end(), key);
        held_ += made->bytes();
        while (held_ > budget_) {
            const auto oldest = slots_.find(ages_.front());
            held_ -= oldest->second.value.get()->bytes();
            slots_.erase(oldest);
            ages_.pop_front();
        }
    }

    const std::size_t budget_;
    mutable std::mutex mutex_;
    std::map<Key, Slot> slots_;
    std::list<Key> ages_;  // Of the ready slots, least recently used first.
    std::size_t held_ = 0;
};

}  // namespace tafoni
