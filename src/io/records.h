// Formats many similar records (vertices, faces, rows of text) in parallel, and writes them in order.
#pragma once

#include <tafoni/core/context.h>

#include "io/output_file.h"

#include <array>
#include <charconv>
#include <functional>
#include <string>

namespace tafoni::io {

/// Appends the bytes of record `index`. Called from several threads at once.
using RecordFormatter = std::function<void(std::size_t index, std::string& bytes)>;

/// Writes records 0 to count - 1.
void write_records(OutputFile& file, const Context& context, std::size_t count,
                   const RecordFormatter& format);

/// Appends the shortest text that parses back to the same number, whatever the locale.
template <class Number>
void append_text(std::string& text, Number number) {
    std::array<char, 32> digits;
    text.append(digits.data(),
                std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr - digits.data());
}

template <class T>
void append_binary(std::string& bytes, const T& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof(T));
}

}  // namespace tafoni::io
