// TOML as a plain tree. Only document.cpp sees the parser, which is slow to compile.
#pragma once

#include <tafoni/core/error.h>
#include <tafoni/core/value_type.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace tafoni {

/// A TOML value, array or table.
struct Item {
    enum class Shape { scalar, array, table };

    std::string key;  ///< Empty in an array.
    int line = 0;     ///< Where it starts in the file, from 1.
    Shape shape = Shape::scalar;
    Value value;              ///< Set for a scalar.
    std::vector<Item> items;  ///< The children of an array or table, in the order written.
};

struct Document {
    std::filesystem::path file;
    std::vector<Item> items;

    /// Throws an Error of kind `bad_input` that opens with the file and, unless it is 0, the line.
    [[noreturn]] void reject(int line, std::string_view message) const;

    /// Runs `step` and returns its result. An Error of kind `bad_value` from it is rethrown by `reject`, so
    /// that the message gains the file name and `line`.
    template <class Step>
    auto with_error_line(int line, const Step& step) const {
        try {
            return step();
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::bad_value) throw;
            reject(line, error.what());
        }
    }
};

Document parse_document(std::string_view text, const std::filesystem::path& file);

/// `text` as a TOML string. Throws an Error of kind `bad_value` if it is not UTF-8.
std::string toml_string(std::string_view text);

}  // namespace tafoni
