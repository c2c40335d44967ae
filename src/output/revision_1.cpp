#include "output/revision_1.h"

#include "asset/default_cell.h"
#include "core/math.h"
#include "core/vector_math.h"
#include "gis/ground_cell.h"
#include "io/dem_heights.h"
#include "io/tiff_file.h"

#include <cmath>
#include <fstream>
#include <map>

namespace tafoni {
namespace {

/// The parts of a file's georeference that Tafoni 0.1 read.
struct Revision1Tags {
    bool is_tiff = false;
    bool has_own_georeference = false;  ///< Whether the file itself, and not a sidecar, gives the cell size.
    bool has_no_data = false;
    std::string metadata;  ///< GDAL's XML metadata tag.
    /// The GeoTIFF keys whose value is a single code.
    std::map<int, int> key_values;

    [[nodiscard]] bool has(int key, int code) const {
        return key_values.contains(key) && key_values.at(key) == code;
    }

    /// Metres per unit, for a key that holds an EPSG unit code.
    [[nodiscard]] std::optional<double> unit(int key) const {
        // The EPSG codes of the metre, the foot, the US survey foot and the kilometre.
        for (const auto& [code, metres] :
             {std::pair(9001, 1.0), {9002, gis::foot}, {9003, gis::survey_foot}, {9036, 1000}}) {
            if (has(key, code)) return metres;
        }
        return std::nullopt;
    }
};

/// GeoTIFF key numbers.
enum GeoKey {
    model_type_key = 1024,
    geographic_system_key = 2048,
    projected_system_key = 3072,
    linear_unit_key = 3076,
    vertical_unit_key = 4099
};

Revision1Tags read_revision_1_tags(const io::Dem& dem, const std::filesystem::path& path) {
    if (!dem.format.ends_with("TIFF"))
        return {.has_own_georeference = dem.format.find("PNG") == std::string::npos};
    std::ifstream stream(path, std::ios::binary);
    const io::TiffFile tiff(stream, "r");
    if (!tiff.get()) return {};
    Revision1Tags tags = {true,
                          !tiff.array<double>(io::pixel_scale_tag).empty() ||
                              !tiff.array<double>(io::transformation_tag).empty(),
                          !tiff.text(io::gdal_no_data_tag).empty(), tiff.text(io::gdal_metadata_tag)};
    // The key directory is an array of 16-bit numbers. After a header of four, each entry is a key, the tag
    // that holds its value or 0, a count and a value.
    const auto words = tiff.array<std::uint16_t>(io::key_directory_tag);
    for (std::size_t i = 4; i + 4 <= words.size(); i += 4) {
        if (words[i + 1] == 0) tags.key_values.emplace(words[i], words[i + 3]);
    }
    return tags;
}

/// Whether 0.1 took the DEM's coordinates for longitude and latitude.
bool was_in_degrees(const io::Dem& dem, const Revision1Tags& tags) {
    constexpr int geographic_model = 2;
    if (tags.is_tiff) return tags.has(model_type_key, geographic_model);
    return dem.format == "SRTM" || (dem.map->per_x.x < 1 && io::seems_in_degrees(dem, {}));
}

/// The EPSG code of the coordinate system, as 0.1 read it.
std::optional<int> old_epsg(const io::Dem& dem, const Revision1Tags& tags) {
    constexpr int user_defined = 32767;
    if (!tags.is_tiff) return was_in_degrees(dem, tags) ? gis::wgs84().epsg : std::nullopt;
    const auto code =
        tags.key_values.find(was_in_degrees(dem, tags) ? geographic_system_key : projected_system_key);
    return code == tags.key_values.end() || code->second == user_defined ? std::nullopt
                                                                         : std::optional(code->second);
}

/// The cell size in metres, as 0.1 computed it.
Extent<double> old_cell_size(const io::Dem& dem, const Revision1Tags& tags) {
    constexpr int web_mercator = 3857;
    if (!tags.has_own_georeference) return {default_cell};
    const Extent<double> steps = {math::length(dem.map->per_x), math::length(dem.map->per_z)};
    if (was_in_degrees(dem, tags))
        return gis::ground_cell(gis::wgs84(), dem.middle, {steps.width, 0}, {0, steps.height}).size;
    // On a sphere, one Web Mercator unit spans 1 / cosh(northing / radius) metres. For other projections, 0.1
    // converted the map's unit to metres and ignored the distortion.
    const double northing = dem.middle.y / gis::Ellipsoid().radius;
    const double metres = tags.has(projected_system_key, web_mercator)
                              ? 2 / (math::exp(northing) + math::exp(-northing))
                              : tags.unit(linear_unit_key).value_or(1);
    return {steps.width * metres, steps.height * metres};
}

/// Metres per unit of height, as 0.1 read it: from the vertical unit's key, or else GDAL's metadata, or else
/// the map's unit.
double old_height_unit(const io::Dem& dem, const Revision1Tags& tags) {
    if (const auto unit = tags.unit(vertical_unit_key)) return *unit;
    const auto is_known = [](double unit) {
        return unit == 1 || unit == gis::foot || unit == gis::survey_foot;
    };
    const bool is_stated = tags.metadata.find(R"(role="unittype")") != std::string::npos;
    if (is_stated && is_known(dem.height_unit.value_or(0))) return *dem.height_unit;
    const double map_unit = tags.unit(linear_unit_key).value_or(1);
    return is_known(map_unit) ? map_unit : 1;
}

void restore_revision_1_cell_size(io::Dem& dem, const Revision1Tags& tags, io::ReadState& state) {
    // Tafoni 0.1 undid Web Mercator's scale on a sphere, which differs from the ellipsoid by up to this
    // fraction.
    constexpr double tolerance = 0.007;
    const Extent<double> old = old_cell_size(dem, tags);
    const Extent<double> cell = *dem.cell;
    if (dem.skew != 0) {
        state.corrections.emplace_back("it ignored how the projection shears the ground");
    } else if (std::abs(old.width / cell.width - 1) <= tolerance &&
               std::abs(old.height / cell.height - 1) <= tolerance) {
        if (old != cell) dem.cell_note.clear();
        dem.cell = old;
    } else {
        const std::string source = !tags.has_own_georeference ? "its sidecar"
                                   : dem.map->system          ? dem.map->system->name
                                                              : "its map";
        state.corrections.push_back(
            fmt::format("it made the cells {:.5g} x {:.5g} m, and by {} they are {:.5g} x {:.5g} m",
                        old.width, old.height, source, cell.width, cell.height));
    }
}

}  // namespace

void restore_revision_1_georeference(io::Dem& dem, const std::filesystem::path& path,
                                     const ElevationOptions& options, io::ReadState& state) {
    if (!dem.map || !dem.cell || dem.format == "XYZ") return;
    const Revision1Tags tags = read_revision_1_tags(dem, path);
    if (!tags.has_own_georeference && options.coding.south_first)
        state.corrections.emplace_back("it reversed rows that the world file puts north first");
    if (dem.was_mirrored)
        state.corrections.emplace_back("it showed the ground mirrored, as the map's axes do");
    if (!options.cell) restore_revision_1_cell_size(dem, tags, state);
    if (!state.corrections.empty()) return;
    // Restore the old map coordinates too, since a folder of baked tiles is identified by a hash of them.
    if (!tags.has_own_georeference) {
        dem.map.reset();
    } else if (dem.map->system) {
        dem.map->system->epsg = old_epsg(dem, tags);
    }
}

void report_revision_1_height_errors(const io::Dem& dem, const std::filesystem::path& path,
                                     io::ReadState& state) {
    // Only an image has a white level, and its grey values have no unit.
    if (dem.white) return;
    const Revision1Tags tags = read_revision_1_tags(dem, path);
    const double old = old_height_unit(dem, tags);
    if (const double unit = io::height_unit_of(dem); unit != old)
        state.corrections.push_back(
            fmt::format("it took heights in units of {:.7g} m for units of {:.7g} m", unit, old));
    const auto is_tagged = [&](const char* role) { return tags.metadata.find(role) != std::string::npos; };
    if ((dem.scale != 1 && !is_tagged(R"(role="scale")")) ||
        (dem.offset != 0 && !is_tagged(R"(role="offset")")))
        state.corrections.emplace_back("it ignored the scale and offset of the heights");
    if (tags.is_tiff && !tags.has_no_data && dem.has_declared_voids)
        state.corrections.emplace_back("it ignored the no-data that the sidecar declares");
}

void warn_of_moved_stones(const Recipe& recipe, std::span<const PlannedFile> files,
                          const RemarkListener& remark) {
    if (!remark || !recipe.revision_1 || !recipe.makes_window()) return;
    Parameters parameters = recipe.parameters;
    if (std::get<std::int64_t>(parameters.get("scatter").value) == 0) return;
    const Extent<int> samples =
        parameters.find<std::optional<Extent<int>>>("samples")->value_or(Extent<int>{});
    const auto is_simplified = [&](const PlannedFile& file) {
        const std::size_t vertices = static_cast<std::size_t>(samples.width) * samples.height;
        return file.layer_name == "mesh" &&
               (*parameters.find<double>("max-error") > 0 || vertices > file.vertex_cap.value_or(vertices));
    };
    if (std::ranges::none_of(files, is_simplified)) return;
    remark(
        "This recipe's mesh has changed: Tafoni 0.1 moved its stones up or down to meet the simplified "
        "ground. They now lie where 'scatter' puts them.");
}

void warn_of_lowered_berms(const Recipe& recipe, const RemarkListener& remark) {
    if (!remark || !recipe.revision_1 || !recipe.makes_window()) return;
    const Entry method = recipe.parameters.get("method");
    if (to_text(*method.parameter, method.value) != "eroded") return;
    remark(
        "Tafoni 0.1 lined rivers with berms, which are now gone. Beside a river that is wider than a sample, "
        "this recipe's ground may be a few metres lower, and water may cross a DEM's lakes by other routes.");
}

}  // namespace tafoni
