#include "capi/guard.h"

#include "platform/per_thread.h"

#include <cassert>
#include <cmath>
#include <exception>

namespace tafoni::capi {
namespace {

constexpr const char* no_memory = "The machine ran out of memory. Ask for less, or set a lower 'memory'.";

/// Points to this thread's copy of the message, unless there was no memory to store it.
thread_local const char* last_error = "";

tafoni_status status_of(ErrorKind kind) {
    switch (kind) {
        case ErrorKind::bad_input:
            return TAFONI_BAD_INPUT;
        case ErrorKind::bad_output:
            return TAFONI_BAD_OUTPUT;
        case ErrorKind::bad_value:
            return TAFONI_BAD_VALUE;
        case ErrorKind::out_of_room:
            return TAFONI_OUT_OF_ROOM;
        case ErrorKind::cancelled:
            return TAFONI_CANCELLED;
    }
    return TAFONI_FAILED;
}

tafoni_status record_error(tafoni_status status, const char* text) noexcept {
    try {
        auto& last_error_text = per_thread<std::string, struct LastError>();
        last_error_text = text;
        last_error = last_error_text.c_str();
    } catch (const std::bad_alloc&) {
        last_error = no_memory;
    }
    return status;
}

}  // namespace

tafoni_status record_exception() noexcept {
    assert(std::current_exception() != nullptr);
    try {
        throw;
    } catch (const Error& error) {
        return record_error(status_of(error.kind()), error.what());
    } catch (const std::bad_alloc&) {
        return record_error(TAFONI_OUT_OF_MEMORY, no_memory);
    } catch (const std::exception& error) {
        return record_error(TAFONI_FAILED, error.what());
    } catch (...) {
        return record_error(TAFONI_FAILED,
                            "A callback threw an exception. Catch it there, and cancel the context.");
    }
}

glm::dvec3 required_vector(const double* numbers, std::string_view name) {
    for (const double number : required(numbers, 3, name)) {
        if (!std::isfinite(number))
            fail(ErrorKind::bad_value, "'{}' holds {}. Give finite numbers.", name, number);
    }
    return {numbers[0], numbers[1], numbers[2]};
}

}  // namespace tafoni::capi

const char* tafoni_last_error() {
    return tafoni::capi::last_error;
}
