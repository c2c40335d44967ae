// The exception that every failure throws.
#pragma once

#include <stdexcept>
#include <string>

namespace tafoni {

enum class ErrorKind {
    bad_input,    ///< A file is missing or cannot be understood.
    bad_output,   ///< A file could not be written.
    bad_value,    ///< A parameter or argument is wrong.
    out_of_room,  ///< A generator could not place all that was asked for.
    cancelled,    ///< The caller asked to stop.
};

/// The library's one exception. Its message says what is wrong, where, and the fix.
class Error : public std::runtime_error {
public:
    Error(ErrorKind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

    [[nodiscard]] ErrorKind kind() const noexcept { return kind_; }

private:
    ErrorKind kind_;
};

}  // namespace tafoni
