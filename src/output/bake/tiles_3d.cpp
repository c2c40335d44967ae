// 3D Tiles 1.1. The index is made last, from the bounds in the tiles' own files, so that each volume holds
// its descendants exactly, whichever process made them.
#include <tafoni/io/write.h>

#include "core/fail.h"
#include "core/work.h"
#include "geometry/meshes.h"
#include "gis/coordinate_system.h"
#include "io/formats.h"
#include "output/bake/folder.h"
#include "output/bake/format.h"
#include "output/bake/tile_scene.h"

#include <glm/gtc/quaternion.hpp>
#include <nlohmann/json.hpp>

#include <fstream>

namespace tafoni::bake {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

/// One index file holds so many levels, and links to further files for those below.
constexpr int levels_per_file = 4;
/// Makes a node with no tile give way to its children from any distance.
constexpr double endless_error = 1e12;
/// A position, a normal, a UV and two triangles; and what a texel usually packs to.
constexpr double vertex_bytes = 44;
constexpr double texel_bytes = 1;

/// With Y up, as the tiles have it.
struct Volume {
    glm::dvec3 origin = {0, 0, 0};
    glm::dmat3 axes = glm::dmat3(1);
    Box box;

    void enclose(const Volume& other) {
        for (int corner = 0; corner < 8; ++corner) {
            const glm::bvec3 is_high(corner & 1, corner & 2, corner & 4);
            box.add((other.origin - origin + other.axes * glm::mix(other.box.low, other.box.high, is_high)) *
                    axes);
        }
    }

    /// The centre and three half axes, with Z up.
    [[nodiscard]] Json to_json() const {
        const glm::dvec3 half = box.size() / 2.0;
        Json numbers = Json::array();
        for (const glm::dvec3& v :
             {origin + axes * box.centre(), axes[0] * half.x, axes[1] * half.y, axes[2] * half.z})
            numbers.insert(numbers.end(), {v.x, -v.z, v.y});
        return {{"box", numbers}};
    }
};

/// The JSON that opens a GLB file.
Json head_of(const fs::path& path) {
    // The magic, version and length of the file, then the length and type of the JSON.
    constexpr int header_bytes = 20;
    std::ifstream file(path, std::ios::binary);
    Json head;
    file.seekg(header_bytes) >> head;
    return head;
}

Volume volume_of(const fs::path& path) try {
    const auto vector = [](const Json& list) {
        return glm::dvec3(list.at(0).get<double>(), list.at(1).get<double>(), list.at(2).get<double>());
    };
    const Json head = head_of(path);
    const Json& node = head.at("nodes").at(0);
    const Json& positions = head.at("accessors").at(0);
    const Json turn = node.value("rotation", Json{0, 0, 0, 1});
    return {vector(node.value("translation", Json{0, 0, 0})),
            glm::mat3_cast(glm::dquat(turn.at(3).get<double>(), vector(turn))),
            {vector(positions.at("min")), vector(positions.at("max"))}};
} catch (const Json::exception&) {
    fail(ErrorKind::bad_input, "The tile {} is damaged. Delete it, and bake again.", path.string());
}

struct Entry {
    Json json;
    Volume volume;
};

class Indexer {
public:
    Indexer(const Ground& ground, const fs::path& folder, const std::set<int>& levels, const Context& context)
        : ground_(ground),
          folder_(folder),
          levels_(levels),
          pyramid_(ground.tiles_at(*levels.rbegin()), *levels.begin(), *levels.rbegin()),
          context_(context) {}

    void write() {
        Json root = parent_of(pyramid_.roots(), {}, endless_error, "").json;
        // A planet's meridian turns to +X. Terrain lies on the Earth at latitude and longitude 0.
        root["transform"] = ground_.planet()
                                ? Json{0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}
                                : Json{0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, gis::Ellipsoid().radius, 0, 0, 1};
        write_tileset("tileset.json", std::move(root));
    }

private:
    void write_tileset(const std::string& file, Json root) const {
        root["refine"] = "REPLACE";
        const Json tileset = {{"asset", {{"version", "1.1"}, {"generator", "Tafoni"}}},
                              {"geometricError", endless_error},
                              {"root", std::move(root)}};
        write_text(folder_ / file, tileset.dump() + "\n");
    }

    /// `way_out` leads from the index file that will hold the entry to the bake's folder.
    Entry parent_of(const std::vector<TileKey>& children, Volume volume, double error,
                    std::string_view way_out) {
        Json list = Json::array();
        for (const TileKey& key : children) {
            const bool opens_file =
                key.level > 0 && key.level % levels_per_file == 0 && key.level < pyramid_.high();
            Entry child = opens_file ? link_to(key, way_out) : entry_of(key, way_out);
            // With no tile of its own, a node lies as its first child does.
            if (volume.box.is_empty() && key.level > 0) volume = child.volume;
            volume.enclose(child.volume);
            list.push_back(std::move(child.json));
        }
        Json json = {{"boundingVolume", volume.to_json()}, {"geometricError", children.empty() ? 0 : error}};
        if (!children.empty()) json["children"] = std::move(list);
        return {std::move(json), volume};
    }

    /// A node with no tile takes that of the nearest tile above it, and so gives way when that does.
    [[nodiscard]] double error_at(int level) const {
        if (level < pyramid_.low()) return endless_error;
        return error_samples * ground_.spacing(*std::prev(levels_.upper_bound(level)));
    }

    Entry entry_of(const TileKey& key, std::string_view way_out) {
        if (!levels_.contains(key.level))
            return parent_of(pyramid_.children(key), {}, error_at(key.level), way_out);
        report_progress(context_, "indexing",
                        static_cast<double>(done_++) / static_cast<double>(pyramid_.size()));
        Entry entry = parent_of(pyramid_.children(key), volume_of(folder_ / tile_file(key, "glb")),
                                error_at(key.level), way_out);
        entry.json["content"] = {{"uri", fmt::format("{}{}", way_out, tile_file(key, "glb"))}};
        return entry;
    }

    /// Moves a node and all below it to an index file of their own, beside its tile.
    Entry link_to(const TileKey& key, std::string_view way_out) {
        Entry entry = entry_of(key, "../../../");
        const std::string file = tile_file(key, "json");
        Json link = {{"boundingVolume", entry.json["boundingVolume"]},
                     {"geometricError", entry.json["geometricError"]},
                     {"content", {{"uri", fmt::format("{}{}", way_out, file)}}}};
        write_tileset(file, std::move(entry.json));
        return {std::move(link), entry.volume};
    }

    const Ground& ground_;
    const fs::path& folder_;
    const std::set<int>& levels_;
    Pyramid pyramid_;
    const Context& context_;
    std::int64_t done_ = 0;
};

class Tiles3d final : public Format {
public:
    explicit Tiles3d(const Ground& ground) : Format(ground, "glb") {}

    [[nodiscard]] double bytes_of(const TileKey& key) const override {
        const auto [first, last] = ground().samples_in(key, mesh_stride);
        const glm::dvec2 cells = last - first;
        const glm::dvec2 with_skirt = cells / double{mesh_stride} + 3.0;
        return vertex_bytes * with_skirt.x * with_skirt.y + texel_bytes * cells.x * cells.y;
    }

    void write_tile(const fs::path& path, const TileKey& key, const Context& context) const override {
        write_scene(path, tile_scene(ground(), key), context);
    }

    void write_index(const fs::path& folder, const std::set<int>& levels,
                     const Context& context) const override {
        Indexer(ground(), folder, levels, context).write();
    }
};

}  // namespace

std::unique_ptr<Format> tiles_3d_format(const Ground& ground) {
    return std::make_unique<Tiles3d>(ground);
}

}  // namespace tafoni::bake
