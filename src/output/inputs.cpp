#include <tafoni/output/inputs.h>

#include <tafoni/pile/params.h>

#include "core/fail.h"
#include "core/float_mode.h"
#include "io/file_hash.h"
#include "io/readers.h"
#include "io/survey_heights.h"
#include "output/each_input.h"
#include "output/revision_1.h"

#include <fmt/format.h>

namespace tafoni {
namespace {

namespace fs = std::filesystem;
using io::Intake;

void check_is_there(const InputFile& file, std::string_view parameter) {
    for (const fs::path& path : paths_of(file)) {
        std::error_code ignored;
        if (file.hash.empty() || fs::exists(path, ignored)) continue;
        fail(ErrorKind::bad_input,
             "The recipe's input {} is missing.\nPut it back, or correct the path under [{}], which is "
             "relative to the recipe.",
             path.string(), parameter);
    }
}

/// Hashes the files, and holds them to the hash that a recipe saved, if there is one.
std::string checked_hash(const InputFile& file, std::string_view parameter, const Context& context) {
    std::string hash = input_hash(paths_of(file), context);
    // Revision 1 did not count sidecars.
    if (file.hash.empty() || file.hash == hash ||
        (file.revision == 1 && file.hash == file_hash(file.path, context)))
        return hash;
    fail(ErrorKind::bad_input,
         "{} has changed since the recipe was saved, or a file that goes with it has.\nRestore it, or accept "
         "it as "
         "it is by deleting the hash under [{}] in the recipe.",
         file.path, parameter);
}

/// PROJ's last bits vary, so a recipe keeps what was first measured.
void settle_measures(io::Survey& survey, std::vector<double>& measured) {
    if (!survey.map || !survey.cell) return;
    if (measured.size() == 4) {
        survey.cell = {measured[0], measured[1]};
        survey.skew = measured[2];
        if (measured[3] != io::height_unit_of(survey)) survey.height_unit = measured[3];
    }
    measured = {survey.cell->width, survey.cell->height, survey.skew, io::height_unit_of(survey)};
}

Elevation decode_elevation(ElevationInput& input, Intake& intake) {
    const ElevationOptions& options = input.options;
    validate(options);
    io::Survey survey =
        io::read_survey(paths_of(input.file), {options.coding, options.range.has_value()}, intake);
    return io::reading_grid(input.file.path, [&] {
        if (intake.is_revision_1) {
            compare_heights(survey, input.file.path, intake);
            migrate_map(survey, input.file.path, options, intake);
        }
        settle_measures(survey, input.file.measured);
        return io::to_elevation(std::move(survey), options, intake);
    });
}

/// Gives the field's first node another X and Z, and leaves it where it is on its map.
void move_to(Heightfield& field, const glm::dvec2& origin) {
    if (field.place.map && origin != field.place.origin) {
        MapFrame frame = *field.place.map;
        frame.origin = frame.at(field.place.origin - origin);
        field.place.map = std::make_shared<const MapFrame>(std::move(frame));
    }
    field.place.origin = origin;
}

/// `ground` is the group that the input belongs to, or null.
Reading<Heightfield> decode(ElevationInput& input, Intake& intake, const PileGround* ground) {
    Elevation elevation = decode_elevation(input, intake);
    if (ground) move_to(elevation.field, ground->origin.value_or(elevation.origin));
    elevation.notes.insert(elevation.notes.begin(), intake.notes.begin(), intake.notes.end());
    return {std::move(elevation.field), elevation.format, elevation.notes};
}

Reading<Heightfield> decode(ElevationInput& input, Intake& intake) {
    return decode(input, intake, nullptr);
}

Reading<WorldMap> decode(const WorldMapInput& input, Intake& intake) {
    const WorldMapOptions& options = input.options;
    validate(options);
    io::Survey survey =
        io::read_survey(paths_of(input.file), {options.coding, options.range.has_value(), true}, intake);
    return io::reading_grid(input.file.path, [&] {
        if (intake.is_revision_1) compare_heights(survey, input.file.path, intake);
        survey.notes.insert(survey.notes.begin(), intake.notes.begin(), intake.notes.end());
        return io::to_world_map(std::move(survey), options, intake);
    });
}

Reading<Figure> decode(const FigureInput& input, Intake& intake) {
    return io::read_figure(input.file.path, input.options, intake);
}

Reading<Figure> decode(const MeshInput& input, Intake& intake) {
    return io::read_figure(input.file.path, {}, intake);
}

Reading<Mesh> decode(const OpenMeshInput& input, Intake& intake) {
    return io::read_mesh(input.file.path, intake);
}

Reading<Polyline> decode(const PathInput& input, Intake& intake) {
    return io::read_polyline(input.file.path, intake);
}

Reading<Image> decode(const ImageInput& input, Intake& intake) {
    return io::read_image(input.file.path, intake);
}

/// `more` goes on to the input's `decode`.
template <class T, class Options, class... More>
void read_input(Input<T, Options>& input, std::string_view parameter, Intake intake,
                const RemarkListener& remark, const More&... more) {
    InputFile& file = input.file;
    if (input.value || file.path.empty()) return;
    if (!file.more_paths.empty() && !std::is_same_v<T, Heightfield> && !std::is_same_v<T, WorldMap>)
        fail(ErrorKind::bad_value, "{} takes one file. Only elevation comes in tiles.", parameter);
    check_is_there(file, parameter);
    intake.is_revision_1 = file.revision == 1;
    Reading<T> reading = decode(input, intake, more...);
    // Only now, so that a file past a limit is refused unread.
    file.hash = checked_hash(file, parameter, intake.context);
    input.value = std::make_shared<const T>(std::move(reading.value));
    file.is_portable = intake.is_portable;
    // Until such a value is stored, only its revision gives it again.
    if (intake.is_portable) file.revision.reset();
    if (!remark) return;
    const std::string name = fs::path(file.path).filename().string();
    for (const std::string& note : reading.notes) remark(fmt::format("{}: {}", name, note));
    if (!intake.is_revision_1 || intake.corrections.empty()) return;
    remark(
        fmt::format("{}: This recipe's world has changed, since Tafoni 0.1 misread the file: {}. Any window "
                    "or range that the "
                    "recipe saved was chosen for the old world.",
                    name, fmt::join(intake.corrections, "; ")));
}

/// The memory that an input holds once it is read. Outlines, paths and meshes are limited to far less.
template <class T>
double held_bytes(const T& value) {
    if constexpr (std::is_same_v<T, Heightfield> || std::is_same_v<T, WorldMap>)
        return io::bytes_of(value.heights);
    if constexpr (std::is_same_v<T, Image>) return io::bytes_of(value);
    return 0;
}

/// Reads the ground that paths and outlines lie on, if the parameters have one.
std::shared_ptr<const Heightfield> read_ground(Parameters& parameters, const RemarkListener& remark,
                                               const Context& context) {
    for (const Parameter& parameter : parameters.schema().parameters) {
        PileGround* ground = parameters.find<PileGround>(parameter.name);
        if (!ground) continue;
        read_input(ground->file, fmt::format("{}.file", parameter.name), {.context = context}, remark,
                   ground);
        return ground->file.value;
    }
    return nullptr;
}

}  // namespace

void read_inputs(Parameters& parameters, const RemarkListener& remark, const Context& context) {
    const StandardFloatMode mode;
    Intake intake = {.ground = read_ground(parameters, remark, context), .context = context};
    for_each_input(parameters, [&](const std::string& /*path*/, const auto& input) {
        if (input.value) intake.held_bytes += held_bytes(*input.value);
    });
    for_each_input(parameters, [&](const std::string& path, auto& input) {
        if (input.value) return;
        read_input(input, path, intake, remark);
        if (input.value) intake.held_bytes += held_bytes(*input.value);
    });
}

}  // namespace tafoni
