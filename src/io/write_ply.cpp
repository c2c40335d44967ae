// Writes binary PLY, with all scene nodes transformed and merged into one mesh. Vertices are relative to the
// scene's origin, which is recorded in a comment.
#include "core/fail.h"
#include "io/records.h"
#include "io/scene_check.h"
#include "io/writers.h"

#include <limits>

namespace tafoni::io {
namespace {

struct PlyContents {
    std::size_t vertices = 0;
    std::size_t triangles = 0;
    // All vertices have the same properties, so these are written only if every mesh has them.
    bool normals = true;
    bool uvs = true;
};

PlyContents ply_contents(const Scene& scene) {
    PlyContents contents;
    for (const Node& node : scene.nodes) {
        contents.vertices += node.mesh->positions.size();
        contents.triangles += node.mesh->triangles.size();
        contents.normals = contents.normals && !node.mesh->normals.empty();
        contents.uvs = contents.uvs && !node.mesh->uvs.empty();
    }
    return contents;
}

std::string ply_header(const PlyContents& contents, const glm::dvec3& origin) {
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
    const PlyContents contents = ply_contents(scene);
    if (contents.vertices > std::numeric_limits<std::uint32_t>::max()) {
        fail(ErrorKind::bad_value, "A PLY file cannot number {} vertices. Ask for fewer.", contents.vertices);
    }
    file.write(ply_header(contents, scene.origin));
    for (const Node& node : scene.nodes) {
        const auto in_scene = transformed_mesh(node);
        const Mesh& mesh = *in_scene;
        write_records(file, context, mesh.positions.size(), [&](std::size_t i, std::string& bytes) {
            append_binary(bytes, mesh.positions[i]);
            if (contents.normals) append_binary(bytes, mesh.normals[i]);
            // PLY's UV origin is at the bottom left.
            if (contents.uvs) append_binary(bytes, glm::vec2(mesh.uvs[i].x, 1 - mesh.uvs[i].y));
        });
    }
    std::uint32_t first_vertex = 0;
    for (const Node& node : scene.nodes) {
        write_records(file, context, node.mesh->triangles.size(), [&](std::size_t i, std::string& bytes) {
            const Triangle& corners = node.mesh->triangles[i];
            bytes += static_cast<char>(corners.size());
            append_binary(bytes, Triangle{first_vertex + corners[0], first_vertex + corners[1],
                                          first_vertex + corners[2]});
        });
        first_vertex += node.mesh->positions.size();
    }
}

}  // namespace tafoni::io
