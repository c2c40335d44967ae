#pragma once

#include <tafoni/core/context.h>

#include <mutex>
#include <optional>

namespace tafoni {

/// A value that is made when it is first wanted, once for all copies and threads. The `Means` of the
/// first call are those that it is made by.
template <class T, class Means = Context>
class Lazy {
public:
    explicit Lazy(std::function<T(const Means&)> make) : state_(std::make_shared<State>()) {
        state_->make = std::move(make);
    }

    const T& operator()(const Means& means) const {
        const std::lock_guard lock(state_->mutex);
        if (!state_->value) state_->value.emplace(state_->make(means));
        return *state_->value;
    }

private:
    struct State {
        std::function<T(const Means&)> make;
        std::mutex mutex;
        std::optional<T> value;
    };

    std::shared_ptr<State> state_;
};

}  // namespace tafoni
