// Tables of numbers.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace tafoni {

/// Numbers in named columns, all of one length.
struct Table {
    struct Column {
        std::string name;
        std::variant<std::vector<std::int64_t>, std::vector<double>> values;
    };

    std::vector<Column> columns;
};

}  // namespace tafoni
