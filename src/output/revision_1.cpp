#include "output/revision_1.h"

#include "asset/default_cell.h"
#include "core/math.h"
#include "gis/ground_cell.h"
#include "io/survey_heights.h"
#include "io/tiff_file.h"

#include <glm/geometric.hpp>

#include <cmath>
#include <fstream>
#include <map>

namespace tafoni {
namespace {

/// All that 0.1 saw of a file's georeference.
struct Tags {
    bool is_tiff = false;
    bool has_placement = false;
    bool has_no_data = false;
    std::string metadata;
    /// The GeoTIFF keys whose value is one code.
    std::map<int, int> codes;

    [[nodiscard]] bool has(int key, int code) const { return codes.contains(key) && codes.at(key) == code; }

    [[nodiscard]] std::optional<double> unit(int key) const {
        for (const auto& [code, metres] :
             {std::pair(9001, 1.0), {9002, gis::foot}, {9003, gis::survey_foot}, {9036, 1000}}) {
            if (has(key, code)) return metres;
        }
        return std::nullopt;
    }
};

enum Key {
    model_type = 1024,
    geographic_system = 2048,
    projected_system = 3072,
    linear_unit = 3076,
    vertical_unit = 4099
};

Tags tags_of(const io::Survey& survey, const std::filesystem::path& path) {
    if (!survey.format.ends_with("TIFF"))
        return {.has_placement = survey.format.find("PNG") == std::string::npos};
    std::ifstream stream(path, std::ios::binary);
    const io::TiffFile tiff(stream, "r");
    if (!tiff.get()) return {};
    Tags tags = {true,
                 !tiff.array<double>(io::pixel_scale_tag).empty() ||
                     !tiff.array<double>(io::transformation_tag).empty(),
                 !tiff.text(io::gdal_no_data_tag).empty(), tiff.text(io::gdal_metadata_tag)};
    // Each entry is a key, the tag that holds its value or 0, a count and a value.
    const auto words = tiff.array<std::uint16_t>(io::key_directory_tag);
    for (std::size_t i = 4; i + 4 <= words.size(); i += 4) {
        if (words[i + 1] == 0) tags.codes.emplace(words[i], words[i + 3]);
    }
    return tags;
}

bool was_in_degrees(const io::Survey& survey, const Tags& tags) {
    constexpr int geographic_model = 2;
    if (tags.is_tiff) return tags.has(model_type, geographic_model);
    return survey.format == "SRTM" || (survey.map->per_x.x < 1 && io::seems_in_degrees(survey, {}));
}

std::optional<int> old_epsg(const io::Survey& survey, const Tags& tags) {
    constexpr int user_defined = 32767;
    if (!tags.is_tiff) return was_in_degrees(survey, tags) ? gis::wgs84().epsg : std::nullopt;
    const auto code = tags.codes.find(was_in_degrees(survey, tags) ? geographic_system : projected_system);
    return code == tags.codes.end() || code->second == user_defined ? std::nullopt
                                                                    : std::optional(code->second);
}

Extent<double> old_cell(const io::Survey& survey, const Tags& tags) {
    constexpr int web_mercator = 3857;
    if (!tags.has_placement) return {default_cell};
    const Extent<double> steps = {glm::length(survey.map->per_x), glm::length(survey.map->per_z)};
    if (was_in_degrees(survey, tags))
        return gis::ground_cell(gis::wgs84(), survey.middle, {steps.width, 0}, {0, steps.height}).size;
    const double northing = survey.middle.y / gis::Ellipsoid().radius;
    const double metres = tags.has(projected_system, web_mercator)
                              ? 2 / (math::exp(northing) + math::exp(-northing))
                              : tags.unit(linear_unit).value_or(1);
    return {steps.width * metres, steps.height * metres};
}

double old_height_unit(const io::Survey& survey, const Tags& tags) {
    if (const auto unit = tags.unit(vertical_unit)) return *unit;
    const auto is_known = [](double unit) {
        return unit == 1 || unit == gis::foot || unit == gis::survey_foot;
    };
    const bool is_stated = tags.metadata.find(R"(role="unittype")") != std::string::npos;
    if (is_stated && is_known(survey.height_unit.value_or(0))) return *survey.height_unit;
    const double map_unit = tags.unit(linear_unit).value_or(1);
    return is_known(map_unit) ? map_unit : 1;
}

void migrate_cell(io::Survey& survey, const Tags& tags, io::Intake& intake) {
    // Web Mercator was undone on a sphere, which is up to this far from the ellipsoid.
    constexpr double tolerance = 0.007;
    const Extent<double> old = old_cell(survey, tags);
    const Extent<double> cell = *survey.cell;
    if (survey.skew != 0) {
        intake.corrections.emplace_back("it ignored how the projection shears the ground");
    } else if (std::abs(old.width / cell.width - 1) <= tolerance &&
               std::abs(old.height / cell.height - 1) <= tolerance) {
        if (old != cell) survey.cell_note.clear();
        survey.cell = old;
    } else {
        const std::string source = !tags.has_placement  ? "its sidecar"
                                   : survey.map->system ? survey.map->system->name
                                                        : "its map";
        intake.corrections.push_back(
            fmt::format("it made the cells {:.5g} x {:.5g} m, and by {} they are {:.5g} x {:.5g} m",
                        old.width, old.height, source, cell.width, cell.height));
    }
}

}  // namespace

void migrate_map(io::Survey& survey, const std::filesystem::path& path, const ElevationOptions& options,
                 io::Intake& intake) {
    if (!survey.map || !survey.cell || survey.format == "XYZ") return;
    const Tags tags = tags_of(survey, path);
    if (!tags.has_placement && options.coding.south_first)
        intake.corrections.emplace_back("it reversed rows that the world file puts north first");
    if (survey.was_mirrored)
        intake.corrections.emplace_back("it showed the ground mirrored, as the map's axes do");
    if (!options.cell) migrate_cell(survey, tags, intake);
    if (!intake.corrections.empty()) return;
    // A bake's folder knows its world by the map too.
    if (!tags.has_placement) {
        survey.map.reset();
    } else if (survey.map->system) {
        survey.map->system->epsg = old_epsg(survey, tags);
    }
}

void compare_heights(const io::Survey& survey, const std::filesystem::path& path, io::Intake& intake) {
    if (survey.white) return;
    const Tags tags = tags_of(survey, path);
    const double old = old_height_unit(survey, tags);
    if (const double unit = io::height_unit_of(survey); unit != old)
        intake.corrections.push_back(
            fmt::format("it took heights in units of {:.7g} m for units of {:.7g} m", unit, old));
    const auto is_tagged = [&](const char* role) { return tags.metadata.find(role) != std::string::npos; };
    if ((survey.scale != 1 && !is_tagged(R"(role="scale")")) ||
        (survey.offset != 0 && !is_tagged(R"(role="offset")")))
        intake.corrections.emplace_back("it ignored the scale and offset of the heights");
    if (tags.is_tiff && !tags.has_no_data && survey.has_declared_voids)
        intake.corrections.emplace_back("it ignored the no-data that the sidecar declares");
}

void remark_on_stones_of_revision_1(const Recipe& recipe, std::span<const PlannedFile> files,
                                    const RemarkListener& remark) {
    if (!remark || !recipe.revision_1 || !recipe.makes_window()) return;
    Parameters parameters = recipe.parameters;
    if (std::get<std::int64_t>(parameters.get("scatter").value) == 0) return;
    const Extent<int> samples =
        parameters.find<std::optional<Extent<int>>>("samples")->value_or(Extent<int>{});
    const auto is_simplified = [&](const PlannedFile& file) {
        const std::size_t vertices = static_cast<std::size_t>(samples.width) * samples.height;
        return file.content == "mesh" &&
               (*parameters.find<double>("max-error") > 0 || vertices > file.vertex_cap.value_or(vertices));
    };
    if (std::ranges::none_of(files, is_simplified)) return;
    remark(
        "This recipe's mesh has changed: Tafoni 0.1 moved its stones up or down to meet the simplified "
        "ground. They "
        "now lie where 'scatter' puts them.");
}

}  // namespace tafoni
