// Decodes the input files that a recipe (a generator's saved parameters) names, and checks each against the
// hash that the recipe saved. An `Input` is a parameter that holds a file's path, its reading options and,
// once decoded, its value. A `Reading` is a decoded value with notes for the user, and a `Figure` is a 2D
// outline or a closed mesh. Tafoni 0.1 (recipe format revision 1) read some DEMs differently, and the user is
// told if that changes their result.
#include <tafoni/output/inputs.h>

#include <tafoni/pile/params.h>

#include "core/fail.h"
#include "core/parameter_tools.h"
#include "io/dem_heights.h"
#include "io/dem_readers.h"
#include "io/file_hash.h"
#include "output/each_input.h"
#include "output/revision_1.h"
#include "platform/float_mode.h"
#include "platform/utf8.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tafoni {
namespace {

namespace fs = std::filesystem;

/// Throws if a file that the recipe saved a hash for is gone. The readers report other missing files.
void check_input_exists(const InputFile& file, std::string_view parameter) {
    for (const fs::path& path : paths_of(file)) {
        std::error_code ignored;
        if (file.hash.empty() || fs::exists(path, ignored)) continue;
        fail(ErrorKind::bad_input,
             "The recipe's input {} is missing.\nPut it back, or correct the path under [{}], which is "
             "relative to the recipe.",
             to_utf8(path), parameter);
    }
}

/// Hashes the input's files, and throws if the recipe saved a different hash.
std::string checked_hash(const InputFile& file, std::string_view parameter, const Context& context) {
    std::string hash = input_hash(paths_of(file), context);
    // Revision 1 hashed a file without its sidecars.
    if (file.hash.empty() || file.hash == hash ||
        (file.revision == 1 && file.hash == file_hash(path_from_utf8(file.path), context)))
        return hash;
    fail(ErrorKind::bad_input,
         "{} has changed since the recipe was saved, or a file that goes with it has.\nRestore it, or accept "
         "it as it is by deleting the hash under [{}] in the recipe.",
         file.path, parameter);
}

/// The PROJ library's results differ in their last bits between systems. To keep a recipe reproducible, the
/// first reading saves them in `measured`, as {cell width, cell height, skew, height unit}, and later
/// readings use the saved values.
void pin_projection_results(io::Dem& dem, std::vector<double>& measured) {
    if (!dem.map || !dem.cell) return;
    if (measured.size() == 4) {
        dem.cell = {measured[0], measured[1]};
        dem.skew = measured[2];
        if (measured[3] != io::height_unit_of(dem)) dem.height_unit = measured[3];
    }
    measured = {dem.cell->width, dem.cell->height, dem.skew, io::height_unit_of(dem)};
}

Elevation decode_elevation(ElevationInput& input, io::ReadState& state) {
    const ElevationOptions& options = input.options;
    validate(options);
    io::Dem dem = io::read_dem(paths_of(input.file), {options.coding, options.range.has_value()}, state);
    return io::with_dem_errors(path_from_utf8(input.file.path), [&] {
        if (state.is_revision_1) {
            report_revision_1_height_errors(dem, path_from_utf8(input.file.path), state);
            restore_revision_1_georeference(dem, path_from_utf8(input.file.path), options, state);
        }
        pin_projection_results(dem, input.file.measured);
        return io::to_elevation(std::move(dem), options, state);
    });
}

/// Moves the heightfield's first sample to another X and Z, without changing its position on its map.
void set_origin(Heightfield& field, const glm::dvec2& origin) {
    if (field.place.map && origin != field.place.origin) {
        MapFrame frame = *field.place.map;
        frame.origin = frame.at(field.place.origin - origin);
        field.place.map = std::make_shared<const MapFrame>(std::move(frame));
    }
    field.place.origin = origin;
}

/// The `pile` generator heaps rocks on a DEM, and has a parameter for that DEM's origin. `ground` holds it,
/// and is null for every other DEM.
Reading<Heightfield> decode_input(ElevationInput& input, io::ReadState& state, const PileGround* ground) {
    Elevation elevation = decode_elevation(input, state);
    if (ground) set_origin(elevation.field, ground->origin.value_or(elevation.origin));
    elevation.notes.insert(elevation.notes.begin(), state.notes.begin(), state.notes.end());
    return {std::move(elevation.field), elevation.format, elevation.notes};
}

Reading<Heightfield> decode_input(ElevationInput& input, io::ReadState& state) {
    return decode_input(input, state, nullptr);
}

Reading<WorldMap> decode_input(const WorldMapInput& input, io::ReadState& state) {
    const WorldMapOptions& options = input.options;
    validate(options);
    io::Dem dem =
        io::read_dem(paths_of(input.file), {options.coding, options.range.has_value(), true}, state);
    return io::with_dem_errors(path_from_utf8(input.file.path), [&] {
        if (state.is_revision_1) report_revision_1_height_errors(dem, path_from_utf8(input.file.path), state);
        dem.notes.insert(dem.notes.begin(), state.notes.begin(), state.notes.end());
        return io::to_world_map(std::move(dem), options, state);
    });
}

Reading<Figure> decode_input(const FigureInput& input, io::ReadState& state) {
    return io::read_figure(path_from_utf8(input.file.path), input.options, state);
}

Reading<Figure> decode_input(const MeshInput& input, io::ReadState& state) {
    return io::read_figure(path_from_utf8(input.file.path), {}, state);
}

Reading<Mesh> decode_input(OpenMeshInput& input, io::ReadState& state) {
    if (!input.options.materials) return io::read_mesh(path_from_utf8(input.file.path), state);
    auto [read, format, notes] = io::read_mesh_with_material(path_from_utf8(input.file.path), state);
    input.options.material = read.material;
    return {std::move(read.mesh), format, notes};
}

Reading<Polyline> decode_input(const PathInput& input, io::ReadState& state) {
    return io::read_polyline(path_from_utf8(input.file.path), state);
}

Reading<Image> decode_input(const ImageInput& input, io::ReadState& state) {
    return io::read_image(path_from_utf8(input.file.path), state);
}

/// Decodes the input, unless it has a value already or no file, and passes the reader's notes to `remark`.
/// `decode_arguments` is forwarded to `decode_input`.
template <class T, class Options, class... DecodeArguments>
void read_input(Input<T, Options>& input, std::string_view parameter, io::ReadState state,
                const RemarkListener& remark, const DecodeArguments&... decode_arguments) {
    InputFile& file = input.file;
    if (input.value || file.path.empty()) return;
    if (!file.more_paths.empty() && !std::is_same_v<T, Heightfield> && !std::is_same_v<T, WorldMap>)
        fail(ErrorKind::bad_value, "{} takes one file. Only elevation comes in tiles.", parameter);
    check_input_exists(file, parameter);
    state.is_revision_1 = file.revision == 1;
    Reading<T> reading = decode_input(input, state, decode_arguments...);
    // Hash after decoding, so that a file over a size limit is refused without being read.
    file.hash = checked_hash(file, parameter, state.context);
    input.value = std::make_shared<const T>(std::move(reading.value));
    file.is_portable = state.is_portable;
    // A file is portable if every system decodes it to the same bits. Only a file that is not portable still
    // needs its old format revision, to reproduce the value until that is stored beside a recipe.
    if (state.is_portable) file.revision.reset();
    if (!remark) return;
    const std::string name = to_utf8(path_from_utf8(file.path).filename());
    for (const std::string& note : reading.notes) remark(fmt::format("{}: {}", name, note));
    if (!state.is_revision_1 || state.corrections.empty()) return;
    remark(
        fmt::format("{}: This recipe's world has changed, since Tafoni 0.1 misread the file: {}. Any window "
                    "or range that the recipe saved was chosen for the old world.",
                    name, fmt::join(state.corrections, "; ")));
}

/// The memory that a decoded input holds. Outlines, paths and meshes are limited to far less, and count as 0.
template <class T>
double held_bytes(const T& value) {
    if constexpr (std::is_same_v<T, Heightfield> || std::is_same_v<T, WorldMap>)
        return io::bytes_of(value.heights);
    if constexpr (std::is_same_v<T, Image>) return io::bytes_of(value);
    return 0;
}

/// Reads the DEM on which the `pile` generator heaps rocks, if there is one. It comes first, since paths and
/// outlines are placed by its map coordinates.
std::shared_ptr<const Heightfield> read_pile_ground(Parameters& parameters, const RemarkListener& remark,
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
    io::ReadState state = {.ground = read_pile_ground(parameters, remark, context), .context = context};
    // Inputs that are already decoded count against the memory budget of those still to be read.
    for_each_input(parameters, [&](const std::string& /*path*/, const auto& input) {
        if (input.value) state.held_bytes += held_bytes(*input.value);
    });
    for_each_input(parameters, [&](const std::string& path, auto& input) {
        if (input.value || input.file.path.empty()) return;
        // A landmark's path is placed by the map coordinates of the terrain's DEM, which has been read by
        // now.
        if (const auto* dem =
                path.starts_with("landmarks.") ? parameters.find<ElevationInput>("elevation") : nullptr)
            state.ground = dem->value;
        state.guide = path == "elevation" ? std::optional(*parameters.find<double>("guide")) : std::nullopt;
        read_input(input, path, state, remark);
        if (input.value) state.held_bytes += held_bytes(*input.value);
    });
}

}  // namespace tafoni
