#include <tafoni/output/inputs.h>

#include <tafoni/io/elevation.h>
#include <tafoni/io/figures.h>
#include <tafoni/io/world_map.h>

#include "core/fail.h"
#include "io/file_hash.h"
#include "output/each_input.h"

namespace tafoni {
namespace {

/// Hashes the file, and holds it to the hash that a recipe saved, if there is one.
std::string checked_hash(const InputFile& file, std::string_view parameter) {
    if (file.hash.empty()) return file_hash(file.path);
    std::error_code ignored;
    if (!std::filesystem::exists(file.path, ignored)) {
        fail(ErrorKind::bad_input,
             "The recipe's input {} is missing.\nPut it back, or correct the path under [{}], which is "
             "relative to the recipe.",
             file.path, parameter);
    }
    if (file_hash(file.path) != file.hash) {
        fail(ErrorKind::bad_input,
             "{} has changed since the recipe was saved.\nRestore it, or accept it as it is by deleting the "
             "hash under [{}] in the recipe.",
             file.path, parameter);
    }
    return file.hash;
}

Reading<Heightfield> decode(const ElevationInput& input) {
    Elevation elevation = read_elevation(input.file.path, input.options);
    return {std::move(elevation.field), elevation.format, elevation.notes};
}

Reading<WorldMap> decode(const WorldMapInput& input) {
    return read_world_map(input.file.path, input.options);
}

Reading<Figure> decode(const FigureInput& input) {
    return read_figure(input.file.path, input.options);
}

Reading<Figure> decode(const MeshInput& input) {
    return read_figure(input.file.path, {});
}

Reading<Mesh> decode(const OpenMeshInput& input) {
    return read_mesh(input.file.path);
}

Reading<Polyline> decode(const PathInput& input) {
    return read_polyline(input.file.path);
}

Reading<Image> decode(const ImageInput& input) {
    return read_image(input.file.path);
}

template <class T, class Options>
void read_input(Input<T, Options>& input, std::string_view parameter, const RemarkListener& remark) {
    if (input.value || input.file.path.empty()) return;
    std::string hash = checked_hash(input.file, parameter);
    Reading<T> reading = decode(input);
    input.value = std::make_shared<const T>(std::move(reading.value));
    input.file.hash = std::move(hash);
    if (!remark) return;
    const std::string name = std::filesystem::path(input.file.path).filename().string();
    for (const std::string& note : reading.notes) remark(fmt::format("{}: {}", name, note));
}

}  // namespace

void read_inputs(Parameters& parameters, const RemarkListener& remark) {
    for_each_input(parameters,
                   [&](const std::string& path, auto& input) { read_input(input, path, remark); });
}

}  // namespace tafoni
