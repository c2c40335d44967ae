// Binary PLY, with all nodes as one mesh.
#include "core/fail.h"
#include "io/records.h"
#include "io/scene_check.h"
#include "io/writers.h"

#include <limits>

namespace tafoni::io {
namespace {

struct Contents {
    std::size_t vertices = 0;
    std::size_t triangles = 0;
    // Every vertex has the same properties, so these need every mesh to have them.
    bool normals = true;
    bool uvs = true;
};

Contents contents_of(const Scene& scene) {
    Contents contents;
    for (const Node& node : scene.nodes) {
        contents.vertices += node.mesh->positions.size();
        contents.triangles += node.mesh->triangles.size();
        contents.normals = contents.normals && !node.mesh->normals.empty();
        contents.uvs = contents.uvs && !node.mesh->uvs.empty();
    }
    return contents;
}

std::string header(const Contents& contents, const glm::dvec3& origin) {
    std::string text = "ply\nformat binary_little_endian 1.0\ncomment Metres, Y up\n";
    text += fmt::format("comment origin {} {} {}\n", origin.x, origin.y, origin.z);
    text += fmt::format("element vertex {}\n", contents.vertices);
    text += "property float x\nproperty float y\nproperty float z\n";
    if (contents.normals) text += "property float nx\nproperty float ny\nproperty float nz\n";
    if (contents.uvs) text += "property float s\nproperty float t\n";
    text += fmt::format("element face {}\n", contents.triangles);
    return text + "property list uchar uint vertex_indices\nend_header\n";
}

}  // namespace

void write_ply(OutputFile& file, const Scene& scene, const Context& context) {
    const Contents contents = contents_of(scene);
    if (contents.vertices > std::numeric_limits<std::uint32_t>::max()) {
        fail(ErrorKind::bad_value, "A PLY file cannot number {} vertices. Ask for fewer.", contents.vertices);
    }
    file.write(header(contents, scene.origin));
    for (const Node& node : scene.nodes) {
        const auto placed = placed_mesh(node);
        const Mesh& mesh = *placed;
        write_records(file, context, mesh.positions.size(), [&](std::size_t i, std::string& bytes) {
            append_binary(bytes, mesh.positions[i]);
            if (contents.normals) append_binary(bytes, mesh.normals[i]);
            // PLY's textures start at the bottom left.
            if (contents.uvs) append_binary(bytes, glm::vec2(mesh.uvs[i].x, 1 - mesh.uvs[i].y));
        });
    }
    std::uint32_t first = 0;
    for (const Node& node : scene.nodes) {
        write_records(file, context, node.mesh->triangles.size(), [&](std::size_t i, std::string& bytes) {
            const Triangle& corners = node.mesh->triangles[i];
            bytes += static_cast<char>(corners.size());
            append_binary(bytes, Triangle{first + corners[0], first + corners[1], first + corners[2]});
        });
        first += node.mesh->positions.size();
    }
}

}  // namespace tafoni::io
