#include "io/records.h"
#include "io/scene_check.h"
#include "io/writers.h"

#include <fmt/core.h>

#include <algorithm>

namespace tafoni::io {
namespace {

/// OBJ numbers positions, UVs and normals apart, each from 1 and through the whole file.
struct FirstIndices {
    std::size_t position = 1;
    std::size_t uv = 1;
    std::size_t normal = 1;
};

/// A name ends at the first blank in many readers.
std::string one_word(std::string name) {
    std::replace_if(
        name.begin(), name.end(), [](unsigned char letter) { return letter <= ' '; }, '_');
    return name;
}

template <int size>
void append_line(std::string& text, std::string_view keyword, const glm::vec<size, float>& vector) {
    text += keyword;
    for (int axis = 0; axis < size; ++axis) append_text(text += ' ', vector[axis]);
    text += '\n';
}

void append_face(std::string& text, const Mesh& mesh, const Triangle& triangle, const FirstIndices& first) {
    text += 'f';
    for (const std::uint32_t vertex : triangle) {
        append_text(text += ' ', first.position + vertex);
        if (!mesh.uvs.empty() || !mesh.normals.empty()) text += '/';
        if (!mesh.uvs.empty()) append_text(text, first.uv + vertex);
        if (!mesh.normals.empty()) append_text(text += '/', first.normal + vertex);
    }
    text += '\n';
}

void write_mesh(OutputFile& file, const Mesh& mesh, const FirstIndices& first, const Context& context) {
    write_records(file, context, mesh.positions.size(),
                  [&](std::size_t i, std::string& text) { append_line(text, "v", mesh.positions[i]); });
    // OBJ's textures start at the bottom left.
    write_records(file, context, mesh.uvs.size(), [&](std::size_t i, std::string& text) {
        append_line(text, "vt", glm::vec2(mesh.uvs[i].x, 1 - mesh.uvs[i].y));
    });
    write_records(file, context, mesh.normals.size(),
                  [&](std::size_t i, std::string& text) { append_line(text, "vn", mesh.normals[i]); });
    write_records(file, context, mesh.triangles.size(), [&](std::size_t i, std::string& text) {
        append_face(text, mesh, mesh.triangles[i], first);
    });
}

}  // namespace

void write_obj(OutputFile& file, const Scene& scene, const Context& context) {
    file.write(
        fmt::format("# Metres, Y up\n# origin {} {} {}\n", scene.origin.x, scene.origin.y, scene.origin.z));
    FirstIndices first;
    for (const Node& node : scene.nodes) {
        file.write(fmt::format("o {}\n", one_word(node.name)));
        write_mesh(file, *placed_mesh(node), first, context);
        first.position += node.mesh->positions.size();
        first.uv += node.mesh->uvs.size();
        first.normal += node.mesh->normals.size();
    }
}

}  // namespace tafoni::io
