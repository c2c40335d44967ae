// Writes placements (instances, each with a prototype shape, position, scale and rotation quaternion) and
// tables as CSV, with the fewest digits that read back as the same doubles.
#include "core/fail.h"
#include "io/records.h"
#include "io/writers.h"

namespace tafoni::io {
namespace {

/// Quotes a name where CSV needs it. A name that starts like a formula gets a leading '_', so that a
/// spreadsheet does not run it.
std::string csv_field(std::string_view name) {
    std::string field = name.find_first_of("=+-@\t\r") == 0 ? "_" : "";
    for (const char letter : name) field.append(letter == '"' ? 2 : 1, letter);
    return field.find_first_of(",\"\r\n") == std::string::npos ? field : '"' + field + '"';
}

}  // namespace

void write_placements_csv(OutputFile& file, const Placements& placements, const Context& context) {
    std::vector<std::string> names;
    names.reserve(placements.prototype_names.size());
    for (const std::string& name : placements.prototype_names) names.push_back(csv_field(name));
    file.write("index,shape,x,y,z,scale,qx,qy,qz,qw");
    file.write(placements.ids ? ",id\n" : "\n");
    write_records(file, context, placements.size(), [&](std::size_t index, std::string& text) {
        append_text(text, index);
        (text += ',') += names[placements.prototype(index)];
        const auto [position, rotation, scale] = placements.transform(index);
        for (const double number :
             {position.x, position.y, position.z, scale, rotation.x, rotation.y, rotation.z, rotation.w})
            append_text(text += ',', number);
        if (placements.ids) append_text(text += ',', (*placements.ids)[index]);
        text += '\n';
    });
}

void write_table_csv(OutputFile& file, const Table& table, const Context& context) {
    const auto length_of = [](const Table::Column& column) {
        return std::visit([](const auto& values) { return values.size(); }, column.values);
    };
    if (table.columns.empty()) return;
    const std::size_t rows = length_of(table.columns.front());
    std::string header;
    for (const Table::Column& column : table.columns) {
        if (length_of(column) != rows)
            fail(ErrorKind::bad_value, "The column '{}' has {} values. Give it {}, as the first has.",
                 column.name, length_of(column), rows);
        header += csv_field(column.name) + ',';
    }
    header.back() = '\n';
    file.write(header);
    write_records(file, context, rows, [&](std::size_t row, std::string& text) {
        for (const Table::Column& column : table.columns) {
            std::visit([&](const auto& values) { append_text(text, values[row]); }, column.values);
            text += ',';
        }
        text.back() = '\n';
    });
}

}  // namespace tafoni::io
