// ESRI ASCII grids: keywords with their values, and then the heights from the north-west. Lines mean nothing.
// GDAL's driver does not serve: it reads a mistyped height as 0, and passes over heights that are too many.
#include "core/progress.h"
#include "core/text.h"
#include "io/formats.h"
#include "io/readers.h"

#include <algorithm>
#include <array>
#include <map>

namespace tafoni::io {
namespace {

constexpr auto keywords =
    std::to_array<std::string_view>({"ncols", "nrows", "xllcorner", "xllcenter", "yllcorner", "yllcenter",
                                     "cellsize", "dx", "dy", "nodata_value"});

/// Values by their keyword in lower case.
using Header = std::map<std::string, double>;

bool is_keyword(std::string_view word) {
    return std::find(keywords.begin(), keywords.end(), lower_case(word)) != keywords.end();
}

/// GIS programs write a decimal comma where that is the local custom.
std::optional<double> number_in(std::string_view word) {
    if (const auto number = parse_number(word)) return number;
    std::string with_point(word);
    std::replace(with_point.begin(), with_point.end(), ',', '.');
    return parse_number(with_point);
}

class Words {
public:
    explicit Words(std::string_view text) : text_(text) { advance(); }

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
        const auto number = number_in(current());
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

Header read_header(Words& words) {
    Header header;
    while (!words.current().empty() && !number_in(words.current())) {
        const std::string keyword = lower_case(words.current());
        if (!is_keyword(keyword)) {
            reject("Line {} has the unknown keyword '{:.40}'. {}", words.line(), words.current(),
                   suggestion(keyword.substr(0, 40), keywords));
        }
        words.advance();
        header[keyword] = words.take_number();
    }
    return header;
}

std::optional<double> find(const Header& header, const std::string& keyword) {
    const auto found = header.find(keyword);
    return found == header.end() ? std::nullopt : std::optional(found->second);
}

Grid<float> read_heights(Words& words, const Header& header, Intake& intake) {
    const auto columns = find(header, "ncols");
    const auto rows = find(header, "nrows");
    if (!columns || !rows) reject("Its header lacks {}. Add it.", columns ? "nrows" : "ncols");
    const auto mark = static_cast<float>(find(header, "nodata_value").value_or(no_data));

    Grid<float> heights = claimed_grid(*columns, *rows, intake);
    ProgressMeter meter(intake.context, reading_stage, static_cast<double>(heights.size()));
    for (std::size_t i = 0; i < heights.size(); ++i) {
        meter.advance();
        if (words.current().empty()) {
            reject("It ends after {} of the {} x {} heights that its header promises. Export it again.", i,
                   *columns, *rows);
        }
        const auto height = static_cast<float>(words.take_number());
        heights.data()[i] = height == mark ? no_data : height;
    }
    if (!words.current().empty()) {
        reject("Line {} goes on past the {} x {} heights that its header promises. Correct ncols and nrows.",
               words.line(), *columns, *rows);
    }
    return heights;
}

/// The west edge for "x", or the south edge for "y".
double low_edge(const Header& header, const std::string& axis, double cell) {
    if (const auto center = find(header, axis + "llcenter")) return *center - cell / 2;
    return find(header, axis + "llcorner").value_or(0);
}

void place(Survey& survey, const Header& header, const std::optional<gis::CoordinateSystem>& system) {
    const auto square = find(header, "cellsize");
    const auto width = square ? square : find(header, "dx");
    const auto height = square ? square : find(header, "dy");
    if (!width || !height) return;
    if (!(*width > 0 && *height > 0)) {
        survey.cell = {*width, *height};
        return;
    }
    const glm::dvec2 corner = {low_edge(header, "x", *width), low_edge(header, "y", *height)};
    const glm::dvec2 first = corner + glm::dvec2(*width / 2, (survey.values.height() - 0.5) * *height);
    const glm::dvec2 size = {survey.values.width() * *width, survey.values.height() * *height};
    place_on_map(survey, {first, {*width, 0}, {0, -*height}, corner + size / 2.0}, system);
    if (!system && header.contains("xllcenter") && find(header, "nodata_value") == ascii_grid_no_data)
        survey.origin = {first.x, 0 - first.y};
}

}  // namespace

bool is_ascii_grid(std::string_view text) {
    // A table's first column might be headed dx, but no number follows that.
    Words words(text);
    const bool keyword = is_keyword(words.current());
    words.advance();
    return keyword && number_in(words.current());
}

Survey read_ascii_grid(std::string_view text, const std::optional<gis::CoordinateSystem>& system,
                       Intake& intake) {
    Words words(text);
    const Header header = read_header(words);
    Survey survey = {.format = "ESRI ASCII", .values = read_heights(words, header, intake)};
    survey.declares_no_data = header.contains("nodata_value");
    place(survey, header, system);
    return survey;
}

}  // namespace tafoni::io
