// The C API's boundary: converts exceptions to status codes, and rejects null arguments.
#pragma once

#include <tafoni.h>

#include "core/fail.h"
#include "platform/float_mode.h"

#include <glm/vec3.hpp>

#include <memory>
#include <span>

namespace tafoni::capi {

/// Records the exception being handled as this thread's last error, and returns its status. Call it only from
/// a catch block.
tafoni_status record_exception() noexcept;

/// Runs `work` with the default floating-point rounding and denormal handling, whatever the host program has
/// set, and converts any exception to a status.
template <class Work>
tafoni_status guarded(const Work& work) noexcept {
    try {
        const StandardFloatMode mode;
        work();
        return TAFONI_OK;
    } catch (...) {
        return record_exception();
    }
}

/// For API functions that return a pointer: the result of `find`, or null if it throws.
template <class Find>
auto guarded_pointer(const Find& find) noexcept {
    decltype(find()) view = nullptr;
    guarded([&] { view = find(); });
    return view;
}

/// Throws if the argument called `name` is null.
template <class T>
T* required(T* pointer, std::string_view name) {
    if (!pointer) fail(ErrorKind::bad_value, "The argument '{}' is NULL. Give one.", name);
    return pointer;
}

/// Throws if an array argument is null, unless `count` is 0.
template <class T>
std::span<T> required(T* array, std::size_t count, std::string_view name) {
    return {count == 0 ? array : required(array, name), count};
}

/// Reads three numbers, and throws unless they are all finite.
glm::dvec3 required_vector(const double* numbers, std::string_view name);

/// Stores in `*handle` a new handle to the result of `make`, or null if it throws.
template <class Handle, class Make>
tafoni_status return_handle(Handle** handle, const Make& make) noexcept {
    return guarded([&] {
        *required(handle, "output") = nullptr;
        *handle = new Handle(make());  // NOLINT(bugprone-unhandled-exception-at-new): `guarded` handles it.
    });
}

/// Calls `return_handle` or, if the caller passed null for `report`, runs `make` and discards its result.
template <class Make>
tafoni_status return_optional_report(tafoni_data** report, const Make& make) noexcept {
    return report ? return_handle(report, make) : guarded(make);
}

}  // namespace tafoni::capi
