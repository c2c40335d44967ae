#include "fuzz/targets.h"

#include <tafoni/io/elevation.h>
#include <tafoni/io/figures.h>
#include <tafoni/io/world_map.h>
#include <tafoni/io/write.h>
#include <tafoni/recipe/recipe.h>
#include <tafoni/recipe/rock_recipe.h>
#include <tafoni/rock/rock.h>

#include "core/text.h"
#include "geometry/closed_figure.h"
#include "io/dem_readers.h"
#include "io/figure_readers.h"
#include "io/file_hash.h"
#include "io/svg/reduce.h"
#include "output/bake/complete_files.h"
#include "output/folder/manifest.h"
#include "output/names.h"
#include "output/revision_1.h"
#include "output/seed_list.h"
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

/// Removes the first line from `bytes` and returns it.
std::string_view take_line(std::string_view& bytes) {
    const std::string_view line = bytes.substr(0, bytes.find('\n'));
    bytes.remove_prefix(std::min(line.size() + 1, bytes.size()));
    return line;
}

void require_all_finite(const Grid<float>& heights) {
    require(std::ranges::all_of(heights, [](float height) { return std::isfinite(height); }),
            "a height is not finite");
}

void require_all_finite(const Figure& figure) {
    for (const Loop& loop : std::get<Outline>(figure).loops)
        require(std::ranges::all_of(
                    loop, [](const glm::dvec2& corner) { return std::isfinite(corner.x + corner.y); }),
                "a corner is not finite");
}

/// A few valid bytes can describe a huge grid, which would only slow the fuzzer. Sizes past the limit pass,
/// to test their rejection.
bool is_small(const io::Dem& dem) {
    const Extent<double> cell = dem.cell.value_or(Extent<double>{1});
    const double stretch = std::max(cell.width / cell.height, cell.height / cell.width);
    const double samples = std::max(dem.values.width(), 2) * 1.0 * std::max(dem.values.height(), 2) * stretch;
    return !(samples > 20000 && samples < 1e9);
}

void fuzz_dem(const fs::path& path, const ElevationOptions& options = {}) {
    io::ReadState state;
    if (!is_small(io::read_dem({&path, 1}, {options.coding, options.range.has_value()}, state))) return;
    const Heightfield field = read_elevation(path, options).field;
    require_all_finite(field.heights);
    require(field.place.spacing > 0 && std::isfinite(field.place.spacing), "the spacing is no length");
    if (field.place.map) write_numbers(scratch_file("out.tif"), raster_of(Grid<float>(2, 2, 0), field.place));
    const bool is_projected =
        field.place.map && field.place.map->has_datum() && !field.place.map->is_geographic();
    if (field.heights.width() == 2 * field.heights.height() && !is_projected)
        require_all_finite(read_world_map(path, {options.range, options.coding}).value.heights);
}

/// The input's first line is the file's extension, optionally followed by a value for --input-samples.
void fuzz_raw(std::string_view bytes) {
    const std::string_view line = take_line(bytes);
    Parameters options(ElevationOptions{});
    if (line.size() > 4) options.set("samples", std::string(line.substr(4)));
    fuzz_dem(scratch_file(line.starts_with("r32") ? "a.r32" : "a.r16", bytes),
             options.as<ElevationOptions>());
}

constexpr std::string_view small_grid = "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\n1 5\n7 2\n";

/// The VRT may name a.asc as its source.
void fuzz_vrt(std::string_view bytes) {
    scratch_file("a.asc", small_grid);
    fuzz_dem(scratch_file("a.vrt", bytes));
}

/// Uses the bytes directly as pixels, since a PNG's checksums would reject nearly every mutation.
Image picture_of(std::string_view bytes) {
    constexpr int width = 8;
    Image picture(width, static_cast<int>(bytes.size() / sizeof(Pixel) / width) + 1,
                  Pixel{255, 255, 255, 255});
    std::copy(bytes.begin(), bytes.end(), reinterpret_cast<char*>(picture.data()));
    return picture;
}

void fuzz_legend(std::string_view bytes) {
    const GridCoding coding = {.legend = std::string(take_line(bytes))};
    const Image picture = picture_of(bytes);
    io::Dem dem = {.values = Grid<float>(picture.width(), picture.height(), 0)};
    io::ReadState state;
    io::decode_colors(dem, picture, {coding}, state);
    require(std::ranges::none_of(dem.values, [](float height) { return std::isinf(height); }),
            "a height is infinite");
}

void fuzz_trace(std::string_view bytes) {
    io::ReadState state;
    require_all_finite(closed_figure(io::trace_picture(picture_of(bytes), {}, state), ErrorKind::bad_input));
}

void fuzz_path(std::string_view bytes) {
    for (const glm::dvec3& point : read_polyline(scratch_file("path.csv", bytes)).value.points)
        require(std::isfinite(point.x) && std::isfinite(point.y) && std::isfinite(point.z),
                "a point is not finite");
}

/// Covers every kind of value and shorthand, since a recipe may spell values as flags do.
void fuzz_recipe(std::string_view bytes) {
    const Recipe recipe = parse_recipe(bytes);
    if (recipe.generator->name == "rock") check_rock(recipe.parameters.as<RockRecipe>().rock);
    const std::string saved = recipe_text(recipe);
    try {
        require(recipe_text(parse_recipe(saved)) == saved, "a saved recipe reads back differently");
    } catch (const Error& error) {
        throw std::logic_error(std::string("a saved recipe does not read back: ") + error.what());
    }
}

/// The first line is a sidecar's extension, and the rest its contents.
void fuzz_sidecar(std::string_view bytes) {
    const bool is_prj = take_line(bytes) == "prj";
    const fs::path grid = scratch_file(is_prj ? "p.asc" : "x.asc", small_grid);
    scratch_file(is_prj ? "p.prj" : "x.asc.aux.xml", bytes);
    require(!input_hash({&grid, 1}).empty(), "there is no hash");
    fuzz_dem(grid);
}

/// The bytes are the tile's name, which alone says where it lies.
void fuzz_hgt_name(std::string_view bytes) {
    static const fs::path tile = scratch_file("tile", std::string(std::size_t{2} * 1201 * 1201, '\1'));
    const TemporaryDirectory folder;
    const fs::path named = folder / (safe_name(bytes, 60) + ".hgt");
    fs::create_hard_link(tile, named);
    io::ReadState state;
    io::Dem dem = io::read_hgt(named, state);
    io::measure_cell(dem, state.context);
    const Extent<double> cell = dem.cell.value();
    require(cell.width > 0 && cell.height > 0 && std::isfinite(cell.width + cell.height),
            "the cell has no size");
}

/// Reads a GeoTIFF, or else a GeoJSON file, for a recipe that 0.1 saved.
void fuzz_revision_1(std::string_view bytes) {
    io::ReadState state;
    state.is_revision_1 = true;
    if (bytes.starts_with('{')) {
        (void)io::read_vector_outline(scratch_file("a.geojson", bytes), bytes, state);
        return;
    }
    const fs::path path = scratch_file("a.tif", bytes);
    io::Dem dem = io::read_dem({&path, 1}, {}, state);
    report_revision_1_height_errors(dem, path, state);
    restore_revision_1_georeference(dem, path, {}, state);
}

void fuzz_manifest(std::string_view bytes) {
    const fs::path folder = scratch_file(folder::manifest_name, bytes).parent_path();
    const folder::Manifest manifest = folder::read_manifest(folder).value();
    for (const auto& [path, entry] : manifest.files) {
        require(path.is_relative() && std::ranges::count(path, fs::path("..")) == 0,
                "a manifest lists a file outside its folder");
    }
}

void fuzz_tile(std::string_view bytes) {
    const bool is_complete =
        bake::is_complete_file(scratch_file(bytes.starts_with('g') ? "t.glb" : "t.tif", bytes));
    require(!is_complete || !bytes.empty(), "an empty tile is complete");
}

/// The first line names a flag, and the rest is its value.
void fuzz_flag(std::string_view bytes) {
    const std::string_view flag = take_line(bytes);
    if (flag == "seeds") {
        require(parse_seeds(bytes).size() <= 100, "there are too many seeds");
    } else if (flag == "shard") {
        const Shard shard = parse_shard(bytes);
        require(shard.index >= 0 && shard.index < shard.count, "there is no such shard");
    } else {
        (void)parse_output(bytes);
    }
}

void fuzz_svg(std::string_view bytes) {
    require(io::reduced_svg(bytes).find("<svg") != std::string::npos, "the drawing is lost");
}

constexpr auto all_targets = std::to_array<FuzzTarget>({
    {"ascii-grid", [](std::string_view bytes) { fuzz_dem(scratch_file("a.asc", bytes)); }},
    {"csv", [](std::string_view bytes) { fuzz_dem(scratch_file("a.csv", bytes)); }},
    {"geotiff", [](std::string_view bytes) { fuzz_dem(scratch_file("a.tif", bytes)); }},
    {"vrt", fuzz_vrt},
    {"xyz", [](std::string_view bytes) { fuzz_dem(scratch_file("a.xyz", bytes)); }},
    {"raw", fuzz_raw},
    {"legend", fuzz_legend},
    {"trace", fuzz_trace},
    {"path", fuzz_path},
    {"geojson",
     [](std::string_view bytes) { require_all_finite(read_figure(scratch_file("a.geojson", bytes)).value); }},
    {"recipe", fuzz_recipe},
    {"sidecar", fuzz_sidecar},
    {"hgt", fuzz_hgt_name},
    {"revision-1", fuzz_revision_1},
    {"manifest", fuzz_manifest},
    {"tile", fuzz_tile},
    {"flag", fuzz_flag},
    {"svg", fuzz_svg},
});

}  // namespace

std::span<const FuzzTarget> fuzz_targets() {
    return all_targets;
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
