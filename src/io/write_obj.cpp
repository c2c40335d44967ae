// Writes Wavefront OBJ, with one object for each scene node and no materials, but for the names of
// submeshes'. Node transforms are applied to the vertices, which are relative to the scene's origin. That
// origin is recorded in a comment.
#include "geometry/submeshes.h"
#include "io/records.h"
#include "io/scene_check.h"
#include "io/writers.h"

#include <fmt/format.h>

#include <algorithm>

namespace tafoni::io {
namespace {

/// OBJ indexes positions, UVs and normals separately, each from 1 and across the whole file.
struct ObjBaseIndices {
    std::size_t position = 1;
    std::size_t uv = 1;
    std::size_t normal = 1;
};

/// Replaces white space with '_', since many readers end a name at the first blank.
std::string obj_name(std::string name) {
    std::replace_if(
        name.begin(), name.end(), [](unsigned char letter) { return letter <= ' '; }, '_');
    return name;
}

template <int size>
void append_obj_vector(std::string& text, std::string_view keyword, const glm::vec<size, float>& vector) {
    text += keyword;
    for (int axis = 0; axis < size; ++axis) append_text(text += ' ', vector[axis]);
    text += '\n';
}

/// Appends a face. Each corner is v, v/vt, v//vn or v/vt/vn, depending on the attributes that the mesh has.
void append_obj_face(std::string& text, const Mesh& mesh, const Triangle& triangle,
                     const ObjBaseIndices& first) {
    text += 'f';
    for (const std::uint32_t vertex : triangle) {
        append_text(text += ' ', first.position + vertex);
        if (!mesh.uvs.empty() || !mesh.normals.empty()) text += '/';
        if (!mesh.uvs.empty()) append_text(text, first.uv + vertex);
        if (!mesh.normals.empty()) append_text(text += '/', first.normal + vertex);
    }
    text += '\n';
}

void write_obj_mesh(OutputFile& file, const Mesh& mesh, const Material& material, const ObjBaseIndices& first,
                    const Context& context) {
    write_records(file, context, mesh.positions.size(),
                  [&](std::size_t i, std::string& text) { append_obj_vector(text, "v", mesh.positions[i]); });
    // OBJ's UV origin is at the bottom left.
    write_records(file, context, mesh.uvs.size(), [&](std::size_t i, std::string& text) {
        append_obj_vector(text, "vt", glm::vec2(mesh.uvs[i].x, 1 - mesh.uvs[i].y));
    });
    write_records(file, context, mesh.normals.size(),
                  [&](std::size_t i, std::string& text) { append_obj_vector(text, "vn", mesh.normals[i]); });
    for (std::size_t submesh = 0; submesh < submesh_count(mesh); ++submesh) {
        if (submesh_count(mesh) > 1)
            file.write(fmt::format("usemtl {}\n", obj_name(submesh_material(material, submesh).name)));
        const std::span<const Triangle> triangles = submesh_triangles(mesh, submesh);
        write_records(file, context, triangles.size(), [&](std::size_t i, std::string& text) {
            append_obj_face(text, mesh, triangles[i], first);
        });
    }
}

}  // namespace

void write_obj(OutputFile& file, const Scene& scene, const Context& context) {
    file.write(
        fmt::format("# Metres, Y up\n# origin {} {} {}\n", scene.origin.x, scene.origin.y, scene.origin.z));
    ObjBaseIndices first;
    for (const Node& node : scene.nodes) {
        file.write(fmt::format("o {}\n", obj_name(node.name)));
        write_obj_mesh(file, *transformed_mesh(node), *node.material, first, context);
        first.position += node.mesh->positions.size();
        first.uv += node.mesh->uvs.size();
        first.normal += node.mesh->normals.size();
    }
}

}  // namespace tafoni::io
