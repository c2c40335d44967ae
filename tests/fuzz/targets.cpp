#include "fuzz/targets.h"

#include <tafoni/io/elevation.h>
#include <tafoni/io/figures.h>
#include <tafoni/io/world_map.h>
#include <tafoni/io/write.h>
#include <tafoni/recipe/recipe.h>
#include <tafoni/recipe/rock_recipe.h>
#include <tafoni/rock/rock.h>

#include "geometry/closed_figure.h"
#include "io/figure_readers.h"
#include "io/readers.h"
#include "support/files.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

namespace tafoni::test {

namespace {

namespace fs = std::filesystem;

void require(bool holds, const char* what) {
    if (!holds) throw std::logic_error(what);
}

fs::path scratch_file(std::string_view name, std::string_view bytes = "") {
    static const TemporaryDirectory folder;
    write_file(folder / name, bytes);
    return folder / name;
}

/// The first line, which is taken off `bytes`.
std::string_view take_line(std::string_view& bytes) {
    const std::string_view line = bytes.substr(0, bytes.find('\n'));
    bytes.remove_prefix(std::min(line.size() + 1, bytes.size()));
    return line;
}

void require_finite(const Grid<float>& heights) {
    require(std::ranges::all_of(heights, [](float height) { return std::isfinite(height); }),
            "a height is not finite");
}

void require_finite(const Figure& figure) {
    for (const Loop& loop : std::get<Outline>(figure).loops)
        require(std::ranges::all_of(
                    loop, [](const glm::dvec2& corner) { return std::isfinite(corner.x + corner.y); }),
                "a corner is not finite");
}

/// A few bytes may rightly stand for a vast grid, which would only slow the search.
bool is_small(const io::Survey& survey) {
    const Extent<double> cell = survey.cell.value_or(Extent<double>{1});
    const double stretch = std::max(cell.width / cell.height, cell.height / cell.width);
    const double samples =
        std::max(survey.values.width(), 2) * 1.0 * std::max(survey.values.height(), 2) * stretch;
    return !(samples > 20000 && samples < 1e9);
}

void read_grid(const fs::path& path, const ElevationOptions& options = {}) {
    io::Intake intake;
    if (!is_small(io::read_survey({&path, 1}, {options.coding, options.range.has_value()}, intake))) return;
    const Heightfield field = read_elevation(path, options).field;
    require_finite(field.heights);
    require(field.place.spacing > 0 && std::isfinite(field.place.spacing), "the spacing is no length");
    if (field.place.map) write_numbers(scratch_file("out.tif"), raster_of(Grid<float>(2, 2, 0), field.place));
    const bool is_projected =
        field.place.map && field.place.map->is_on_body() && !field.place.map->is_geographic();
    if (field.heights.width() == 2 * field.heights.height() && !is_projected)
        require_finite(read_world_map(path, {options.range, options.coding}).value.heights);
}

/// The first line is the file's extension, and then --input-samples if it goes on.
void read_raw(std::string_view bytes) {
    const std::string_view line = take_line(bytes);
    Parameters options(ElevationOptions{});
    if (line.size() > 4) options.set("samples", std::string(line.substr(4)));
    read_grid(scratch_file(line.starts_with("r32") ? "a.r32" : "a.r16", bytes),
              options.as<ElevationOptions>());
}

/// It may name a.asc as its source.
void read_vrt(std::string_view bytes) {
    scratch_file("a.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\n1 5\n7 2\n");
    read_grid(scratch_file("a.vrt", bytes));
}

/// Pixels as they come out of a decoder, whose checksums would stop nearly every change.
Image picture_of(std::string_view bytes) {
    constexpr int width = 8;
    Image picture(width, static_cast<int>(bytes.size() / sizeof(Pixel) / width) + 1,
                  Pixel{255, 255, 255, 255});
    std::copy(bytes.begin(), bytes.end(), reinterpret_cast<char*>(picture.data()));
    return picture;
}

void read_legend(std::string_view bytes) {
    const GridCoding coding = {.legend = std::string(take_line(bytes))};
    const Image picture = picture_of(bytes);
    io::Survey survey = {.values = Grid<float>(picture.width(), picture.height(), 0)};
    io::Intake intake;
    io::decode_colors(survey, picture, {coding}, intake);
    require(std::ranges::none_of(survey.values, [](float height) { return std::isinf(height); }),
            "a height is infinite");
}

void trace(std::string_view bytes) {
    io::Intake intake;
    require_finite(closed_figure(io::trace_picture(picture_of(bytes), {}, intake), ErrorKind::bad_input));
}

void read_line(std::string_view bytes) {
    for (const glm::dvec3& point : read_polyline(scratch_file("path.csv", bytes)).value.points)
        require(std::isfinite(point.x) && std::isfinite(point.y) && std::isfinite(point.z),
                "a point is not finite");
}

/// It reaches every kind of value and shorthand, since a recipe may spell them as flags do.
void read_recipe(std::string_view bytes) {
    const Recipe recipe = parse_recipe(bytes);
    if (recipe.generator->name == "rock") check_rock(recipe.parameters.as<RockRecipe>().rock);
    const std::string saved = recipe_text(recipe);
    try {
        require(recipe_text(parse_recipe(saved)) == saved, "a saved recipe reads back differently");
    } catch (const Error& error) {
        throw std::logic_error(std::string("a saved recipe does not read back: ") + error.what());
    }
}

constexpr auto targets = std::to_array<FuzzTarget>({
    {"ascii-grid", [](std::string_view bytes) { read_grid(scratch_file("a.asc", bytes)); }},
    {"csv", [](std::string_view bytes) { read_grid(scratch_file("a.csv", bytes)); }},
    {"geotiff", [](std::string_view bytes) { read_grid(scratch_file("a.tif", bytes)); }},
    {"vrt", read_vrt},
    {"xyz", [](std::string_view bytes) { read_grid(scratch_file("a.xyz", bytes)); }},
    {"raw", read_raw},
    {"legend", read_legend},
    {"trace", trace},
    {"path", read_line},
    {"geojson",
     [](std::string_view bytes) { require_finite(read_figure(scratch_file("a.geojson", bytes)).value); }},
    {"recipe", read_recipe},
});

}  // namespace

std::span<const FuzzTarget> fuzz_targets() {
    return targets;
}

bool accepts(const FuzzTarget& target, std::string_view bytes) {
    try {
        target.read(bytes);
        return true;
    } catch (const Error&) {
        return false;
    }
}

}  // namespace tafoni::test
