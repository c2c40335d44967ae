#pragma once

#include <tafoni/core/context.h>

#include <mutex>
#include <optional>

namespace tafoni {

/// A value that is made when it is first wanted, once for all copies and threads.
template <class T>
class Lazy {
public:
    explicit Lazy(std::function<T(const Context&)> make) : state_(std::make_shared<State>()) {
        state_->make = std::move(make);
    }

    const T& operator()(const Context& context) const {
        const std::lock_guard lock(state_->mutex);
        if (!state_->value) state_->value.emplace(state_->make(context));
        return *state_->value;
    }

private:
    struct State {
        std::function<T(const Context&)> make;
        std::mutex mutex;
        std::optional<T> value;
    };

    std::shared_ptr<State> state_;
};

}  // namespace tafoni
