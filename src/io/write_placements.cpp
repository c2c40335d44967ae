// Placements as CSV, with the fewest digits that read back as the same doubles.
#include "io/records.h"
#include "io/writers.h"

namespace tafoni::io {
namespace {

/// A spreadsheet would run a field that opens like a formula, so such a name gets a leading '_'.
std::string csv_field(std::string_view name) {
    std::string field = name.find_first_of("=+-@\t\r") == 0 ? "_" : "";
    for (const char letter : name) field.append(letter == '"' ? 2 : 1, letter);
    return field.find_first_of(",\"\r\n") == std::string::npos ? field : '"' + field + '"';
}

}  // namespace

void write_placements_csv(OutputFile& file, const Placements& placements, const Context& context) {
    std::vector<std::string> names;
    for (const std::string& name : placements.prototype_names) names.push_back(csv_field(name));
    file.write("index,shape,x,y,z,scale,qx,qy,qz,qw\n");
    write_records(file, context, placements.size(), [&](std::size_t index, std::string& text) {
        append_text(text, index);
        (text += ',') += names.at(placements.prototype(index));
        const auto [place, turn, scale] = placements.transform(index);
        for (const double number : {place.x, place.y, place.z, scale, turn.x, turn.y, turn.z, turn.w})
            append_text(text += ',', number);
        text += '\n';
    });
}

}  // namespace tafoni::io
