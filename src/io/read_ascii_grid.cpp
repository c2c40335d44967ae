// Reads an ESRI ASCII grid as a DEM (digital elevation model): keywords with values, then the heights from
// the north-west. Line breaks have no meaning. GDAL's driver is not used, since it reads a mistyped height as
// 0 and ignores surplus heights. In error messages, "it" is the file.
#include "core/progress.h"
#include "core/text.h"
#include "io/dem_readers.h"
#include "io/formats.h"

#include <algorithm>
#include <array>
#include <map>

namespace tafoni::io {
namespace {

constexpr auto ascii_grid_keywords =
    std::to_array<std::string_view>({"ncols", "nrows", "xllcorner", "xllcenter", "yllcorner", "yllcenter",
                                     "cellsize", "dx", "dy", "nodata_value"});

/// Values by their keyword in lower case.
using AsciiGridHeader = std::map<std::string, double>;

bool is_ascii_grid_keyword(std::string_view word) {
    return std::find(ascii_grid_keywords.begin(), ascii_grid_keywords.end(), lower_case(word)) !=
           ascii_grid_keywords.end();
}

/// Parses a number with a decimal point or comma. GIS programs write a comma in some locales.
std::optional<double> parse_grid_number(std::string_view word) {
    if (const auto number = parse_number(word)) return number;
    std::string with_point(word);
    std::replace(with_point.begin(), with_point.end(), ',', '.');
    return parse_number(with_point);
}

/// Splits text at white space.
class WordScanner {
public:
    explicit WordScanner(std::string_view text) : text_(text) { advance(); }

    /// Empty at the end of the text.
    [[nodiscard]] std::string_view current() const { return text_.substr(start_, end_ - start_); }
    [[nodiscard]] std::ptrdiff_t line() const {
        return 1 + std::count(text_.begin(), text_.begin() + start_, '\n');
    }

    void advance() {
        for (start_ = end_; start_ < text_.size() && is_blank(text_[start_]);) ++start_;
        for (end_ = start_; end_ < text_.size() && !is_blank(text_[end_]);) ++end_;
    }

    double take_number() {
        const auto number = parse_grid_number(current());
        if (current().empty()) reject("It is cut short on line {}. Export it again.", line());
        if (!number) reject("Line {} has '{:.40}' where a number belongs. Correct it.", line(), current());
        advance();
        return *number;
    }

private:
    static bool is_blank(unsigned char letter) { return letter <= ' '; }

    std::string_view text_;
    std::size_t start_ = 0;
    std::size_t end_ = 0;
};

AsciiGridHeader read_ascii_grid_header(WordScanner& words) {
    AsciiGridHeader header;
    while (!words.current().empty() && !parse_grid_number(words.current())) {
        const std::string keyword = lower_case(words.current());
        if (!is_ascii_grid_keyword(keyword)) {
            reject("Line {} has the unknown keyword '{:.40}'. {}", words.line(), words.current(),
                   suggestion(keyword.substr(0, 40), ascii_grid_keywords));
        }
        words.advance();
        header[keyword] = words.take_number();
    }
    return header;
}

std::optional<double> header_value(const AsciiGridHeader& header, const std::string& keyword) {
    const auto found = header.find(keyword);
    return found == header.end() ? std::nullopt : std::optional(found->second);
}

Grid<float> read_ascii_grid_heights(WordScanner& words, const AsciiGridHeader& header, ReadState& state) {
    const auto columns = header_value(header, "ncols");
    const auto rows = header_value(header, "nrows");
    if (!columns || !rows) reject("Its header lacks {}. Add it.", columns ? "nrows" : "ncols");
    const auto no_data_value = static_cast<float>(header_value(header, "nodata_value").value_or(no_data));

    Grid<float> heights = allocate_grid(*columns, *rows, state);
    ProgressMeter meter(state.context, reading_stage, static_cast<double>(heights.size()));
    for (std::size_t i = 0; i < heights.size(); ++i) {
        meter.advance();
        if (words.current().empty()) {
            reject("It ends after {} of the {} x {} heights that its header promises. Export it again.", i,
                   *columns, *rows);
        }
        const auto height = static_cast<float>(words.take_number());
        heights.data()[i] = height == no_data_value ? no_data : height;
    }
    if (!words.current().empty()) {
        reject("Line {} goes on past the {} x {} heights that its header promises. Correct ncols and nrows.",
               words.line(), *columns, *rows);
    }
    return heights;
}

/// The map coordinate of the west edge for "x", or of the south edge for "y". The "ll" in a keyword is lower
/// left, and "center" refers to the middle of that corner's cell.
double low_edge(const AsciiGridHeader& header, const std::string& axis, double cell) {
    if (const auto center = header_value(header, axis + "llcenter")) return *center - cell / 2;
    return header_value(header, axis + "llcorner").value_or(0);
}

/// Sets the georeference from the header, if that gives a cell size.
void georeference_from_header(Dem& dem, const AsciiGridHeader& header,
                              const std::optional<gis::CoordinateSystem>& system) {
    const auto square = header_value(header, "cellsize");
    const auto width = square ? square : header_value(header, "dx");
    const auto height = square ? square : header_value(header, "dy");
    if (!width || !height) return;
    // Keep an invalid cell size without a georeference. It is rejected later, unless the user overrides it.
    if (!(*width > 0 && *height > 0)) {
        dem.cell = {*width, *height};
        return;
    }
    // `corner` is the grid's south-west corner, and `first` its north-west sample, in map coordinates.
    const glm::dvec2 corner = {low_edge(header, "x", *width), low_edge(header, "y", *height)};
    const glm::dvec2 first = corner + glm::dvec2(*width / 2, (dem.values.height() - 0.5) * *height);
    const glm::dvec2 size = {dem.values.width() * *width, dem.values.height() * *height};
    set_georeference(dem, {first, {*width, 0}, {0, -*height}, corner + size / 2.0}, system);
    // Tafoni's own exports have these keywords. Their world coordinates are X = x and Z = -y, and `0 - y`
    // avoids a negative zero.
    if (!system && header.contains("xllcenter") && header_value(header, "nodata_value") == ascii_grid_no_data)
        dem.saved_origin = {first.x, 0 - first.y};
    dem.is_own_export = dem.saved_origin.has_value();
}

}  // namespace

bool is_ascii_grid(std::string_view text) {
    // A CSV's first column might be headed dx, but no number would follow.
    WordScanner words(text);
    const bool keyword = is_ascii_grid_keyword(words.current());
    words.advance();
    return keyword && parse_grid_number(words.current());
}

Dem read_ascii_grid(std::string_view text, const std::optional<gis::CoordinateSystem>& system,
                    ReadState& state) {
    WordScanner words(text);
    const AsciiGridHeader header = read_ascii_grid_header(words);
    Dem dem = {.format = "ESRI ASCII", .values = read_ascii_grid_heights(words, header, state)};
    dem.declares_no_data = header.contains("nodata_value");
    georeference_from_header(dem, header, system);
    return dem;
}

}  // namespace tafoni::io
