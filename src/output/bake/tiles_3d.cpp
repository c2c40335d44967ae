// Exports a terrain or a planet as OGC 3D Tiles 1.1: a quadtree of GLB meshes (level 0 is the coarsest), and
// tileset JSON that indexes them. Several processes may share the work. So the JSON is written last, from the
// bounds in the GLB files, and each bounding volume encloses its descendants exactly.
#include <tafoni/io/write.h>

#include "core/fail.h"
#include "core/vector_math.h"
#include "core/work.h"
#include "geometry/meshes.h"
#include "gis/coordinate_system.h"
#include "io/formats.h"
#include "io/writers.h"
#include "output/bake/tile_folder.h"
#include "output/bake/tile_scene.h"
#include "output/bake/tile_writer.h"
#include "platform/utf8.h"

#include <nlohmann/json.hpp>

#include <cassert>
#include <fstream>

namespace tafoni::bake {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

/// One tileset file holds this many levels, and links to external tilesets for the finer ones.
constexpr int levels_per_file = 4;
/// A geometric error so large that a node with no content is refined at any distance.
constexpr double always_refine_error = 1e12;
/// For estimating file sizes. A vertex takes a position (12 bytes), a normal (12), a UV (8) and two triangles
/// of 16-bit indices (12). A compressed texel typically takes one byte.
constexpr double vertex_bytes = 44;
constexpr double compressed_vertex_bytes = 11;
constexpr double texel_bytes = 1;
/// A compressed tile's positions are rounded to at least this many steps between samples.
constexpr double steps_per_sample = 128;

/// An oriented bounding box, with Y up as in glTF. `box` is in the frame given by `origin` and `axes`.
struct OrientedBox {
    glm::dvec3 origin = {0, 0, 0};
    glm::dmat3 axes = glm::dmat3(1);
    Box box;

    void enclose(const OrientedBox& other) {
        // Bit n of `corner` picks the low or the high end of axis n.
        for (int corner = 0; corner < 8; ++corner) {
            glm::dvec3 point = other.box.low;
            for (int axis = 0; axis < 3; ++axis) {
                if (corner >> axis & 1) point[axis] = other.box.high[axis];
            }
            // From the other box's frame to the world, and from there to this box's.
            box.add((other.origin - origin + other.axes * point) * axes);
        }
    }

    /// A 3D Tiles `box` volume: the centre and three half axes, with Z up.
    [[nodiscard]] Json to_json() const {
        const glm::dvec3 half = box.size() / 2.0;
        Json numbers = Json::array();
        for (const glm::dvec3& v :
             {origin + axes * box.centre(), axes[0] * half.x, axes[1] * half.y, axes[2] * half.z})
            numbers.insert(numbers.end(), {v.x, -v.z, v.y});
        return {{"box", numbers}};
    }
};

/// Parses the JSON chunk of a GLB file.
Json read_glb_json(const fs::path& path) {
    // The magic number, version and length of the file, then the length and type of the JSON chunk.
    constexpr int json_offset = 20;
    std::ifstream file(path, std::ios::binary);
    Json gltf;
    file.seekg(json_offset) >> gltf;
    return gltf;
}

/// Reads a tile's bounds from its node's transform and the limits of its position accessor.
OrientedBox read_tile_bounds(const fs::path& path) try {
    const auto vector = [](const Json& list) {
        return glm::dvec3(list.at(0).get<double>(), list.at(1).get<double>(), list.at(2).get<double>());
    };
    const Json gltf = read_glb_json(path);
    const Json& node = gltf.at("nodes").at(0);
    const Json& positions = gltf.at("accessors").at(0);
    const Json rotation = node.value("rotation", Json{0, 0, 0, 1});
    return {vector(node.value("translation", Json{0, 0, 0})),
            math::rotation_matrix(glm::dquat(rotation.at(3).get<double>(), vector(rotation))),
            {vector(positions.at("min")), vector(positions.at("max"))}};
} catch (const Json::exception&) {
    fail(ErrorKind::bad_input, "The tile {} is damaged. Delete it, and bake again.", to_utf8(path));
}

struct TilesetNode {
    Json json;
    OrientedBox volume;
};

/// Writes tileset.json and the external tilesets below it. `levels` are the quadtree levels that have tile
/// files. The other levels get nodes without content.
class TilesetWriter {
public:
    TilesetWriter(const BakeSource& source, const fs::path& folder, const std::set<int>& levels,
                  const Context& context)
        : source_(source),
          folder_(folder),
          levels_(levels),
          pyramid_(source.tiles_at(*levels.rbegin()), *levels.begin(), *levels.rbegin()),
          context_(context) {}

    void write() {
        Json root = parent_node(pyramid_.roots(), {}, always_refine_error, "").json;
        // The column-major transform to Earth-centred coordinates. A sphere's prime meridian turns to +X, and
        // a plane is put on the Earth at latitude and longitude 0.
        root["transform"] = source_.is_sphere()
                                ? Json{0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}
                                : Json{0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, gis::Ellipsoid().radius, 0, 0, 1};
        write_tileset("tileset.json", std::move(root));
    }

private:
    void write_tileset(const std::string& file, Json root) const {
        root["refine"] = "REPLACE";
        const Json tileset = {{"asset", {{"version", "1.1"}, {"generator", "Tafoni"}}},
                              {"geometricError", always_refine_error},
                              {"root", std::move(root)}};
        write_text(folder_ / path_from_utf8(file), tileset.dump() + "\n");
    }

    /// A node without content, whose bounds are `volume` grown to enclose `children`. `path_to_root` leads
    /// from the tileset file that will hold the node to the bake's folder.
    TilesetNode parent_node(const std::vector<TileKey>& children, OrientedBox volume, double error,
                            std::string_view path_to_root) {
        Json list = Json::array();
        for (const TileKey& key : children) {
            const bool starts_external_tileset =
                key.level > 0 && key.level % levels_per_file == 0 && key.level < pyramid_.finest_level();
            TilesetNode child = starts_external_tileset ? external_tileset_node(key, path_to_root)
                                                        : tile_node(key, path_to_root);
            // A node with no tile of its own takes the frame of its first child.
            if (volume.box.is_empty() && key.level > 0) volume = child.volume;
            volume.enclose(child.volume);
            list.push_back(std::move(child.json));
        }
        Json json = {{"boundingVolume", volume.to_json()}, {"geometricError", children.empty() ? 0 : error}};
        if (!children.empty()) json["children"] = std::move(list);
        return {std::move(json), volume};
    }

    /// The geometric error, in metres. A node with no tile inherits that of its nearest ancestor with one, so
    /// that both are refined together.
    [[nodiscard]] double error_at(int level) const {
        if (level < pyramid_.coarsest_level()) return always_refine_error;
        return geometric_error_samples * source_.spacing(*std::prev(levels_.upper_bound(level)));
    }

    /// The node for `key`, with its subtree.
    TilesetNode tile_node(const TileKey& key, std::string_view path_to_root) {
        if (!levels_.contains(key.level))
            return parent_node(pyramid_.children(key), {}, error_at(key.level), path_to_root);
        report_progress(context_, "indexing",
                        static_cast<double>(indexed_tiles_++) / static_cast<double>(pyramid_.size()));
        TilesetNode entry = parent_node(pyramid_.children(key),
                                        read_tile_bounds(folder_ / path_from_utf8(tile_file(key, "glb"))),
                                        error_at(key.level), path_to_root);
        entry.json["content"] = {{"uri", fmt::format("{}{}", path_to_root, tile_file(key, "glb"))}};
        return entry;
    }

    /// Writes a node's subtree to an external tileset beside its tile, and returns the link to it.
    TilesetNode external_tileset_node(const TileKey& key, std::string_view path_to_root) {
        // The file lies in tiles/LEVEL/X/, three folders below the root.
        TilesetNode entry = tile_node(key, "../../../");
        const std::string file = tile_file(key, "json");
        Json link = {{"boundingVolume", entry.json["boundingVolume"]},
                     {"geometricError", entry.json["geometricError"]},
                     {"content", {{"uri", fmt::format("{}{}", path_to_root, file)}}}};
        write_tileset(file, std::move(entry.json));
        return {std::move(link), entry.volume};
    }

    const BakeSource& source_;
    const fs::path& folder_;
    const std::set<int>& levels_;
    Pyramid pyramid_;
    const Context& context_;
    std::int64_t indexed_tiles_ = 0;
};

class Tiles3dWriter final : public TileWriter {
public:
    explicit Tiles3dWriter(const BakeSource& source) : TileWriter(source, "glb") {}

    [[nodiscard]] double estimated_bytes(const TileKey& key) const override {
        const auto [first, last] = source().samples_in(key, mesh_stride);
        const glm::dvec2 cells = last - first;
        // Vertices along each side: one more than the mesh's cells, and one of the skirt at either end.
        const glm::dvec2 vertex_counts = cells / double{mesh_stride} + 3.0;
        return (source().compresses_tiles() ? compressed_vertex_bytes : vertex_bytes) * vertex_counts.x *
                   vertex_counts.y +
               texel_bytes * cells.x * cells.y;
    }

    void write_tile(const fs::path& path, const TileKey& key, const Context& context) const override {
        const Scene scene = tile_scene(source(), key);
        if (!source().compresses_tiles()) return write_scene(path, scene, context);
        io::OutputFile file(path);
        io::write_meshopt_glb(file, scene, source().spacing(key.level) / steps_per_sample, context);
        file.commit();
    }

    void write_index(const fs::path& folder, const std::set<int>& levels,
                     const Context& context) const override {
        assert(!levels.empty());
        TilesetWriter(source(), folder, levels, context).write();
    }
};

}  // namespace

std::unique_ptr<TileWriter> make_tiles_3d_writer(const BakeSource& source) {
    return std::make_unique<Tiles3dWriter>(source);
}

}  // namespace tafoni::bake
