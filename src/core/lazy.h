// Thread-safe lazy evaluation.
#pragma once

#include <tafoni/core/context.h>

#include <mutex>
#include <optional>

namespace tafoni {

/// A value that the first call computes, as `make(argument)`. Later calls return it and ignore their
/// argument. Copies share the value, and other threads wait while it is computed.
template <class T, class Argument = Context>
class Lazy {
public:
    explicit Lazy(std::function<T(const Argument&)> make) : state_(std::make_shared<State>()) {
        state_->make = std::move(make);
    }

    const T& operator()(const Argument& argument) const {
        const std::lock_guard lock(state_->mutex);
        if (!state_->value) state_->value.emplace(state_->make(argument));
        return *state_->value;
    }

    /// Whether a call has computed the value.
    [[nodiscard]] bool is_made() const {
        const std::lock_guard lock(state_->mutex);
        return state_->value.has_value();
    }

private:
    struct State {
        std::function<T(const Argument&)> make;
        std::mutex mutex;
        std::optional<T> value;
    };

    std::shared_ptr<State> state_;
};

}  // namespace tafoni
