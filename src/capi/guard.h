// The border of the C API, which no exception crosses and no null pointer passes.
#pragma once

#include <tafoni.h>

#include "core/fail.h"
#include "core/float_mode.h"

#include <glm/vec3.hpp>

#include <memory>
#include <span>

namespace tafoni::capi {

/// Records the exception being handled as this thread's last error.
tafoni_status note_failure() noexcept;

template <class Work>
tafoni_status guarded(const Work& work) noexcept {
    try {
        const StandardFloatMode mode;
        work();
        return TAFONI_OK;
    } catch (...) {
        return note_failure();
    }
}

/// For functions that return a view: null if `find` throws.
template <class Find>
auto found(const Find& find) noexcept {
    decltype(find()) view = nullptr;
    guarded([&] { view = find(); });
    return view;
}

template <class T>
T* required(T* pointer, std::string_view name) {
    if (!pointer) fail(ErrorKind::bad_value, "The argument '{}' is NULL. Give one.", name);
    return pointer;
}

/// An array of none may be null.
template <class T>
std::span<T> required(T* array, std::size_t count, std::string_view name) {
    return {count == 0 ? array : required(array, name), count};
}

/// Three finite numbers.
glm::dvec3 required_vector(const double* numbers, std::string_view name);

/// Hands the caller a handle to what `make` returns, or null if it throws.
template <class Handle, class Make>
tafoni_status hand_over(Handle** handle, const Make& make) noexcept {
    return guarded([&] {
        *required(handle, "output") = nullptr;
        *handle = new Handle(make());  // NOLINT(bugprone-unhandled-exception-at-new): `guarded` handles it.
    });
}

/// The same for a report that the caller need not take.
template <class Make>
tafoni_status offer(tafoni_data** report, const Make& make) noexcept {
    return report ? hand_over(report, make) : guarded(make);
}

}  // namespace tafoni::capi
