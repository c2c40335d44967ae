// Writes binary STL, with all scene nodes transformed and merged into one mesh. Vertices are relative to the
// scene's origin, which is recorded in the header.
#include "core/fail.h"
#include "core/vector_math.h"
#include "geometry/meshes.h"
#include "io/records.h"
#include "io/scene_check.h"
#include "io/writers.h"

#include <limits>

namespace tafoni::io {
namespace {

constexpr std::size_t stl_header_bytes = 80;

/// Appends STL's 50-byte record: the unit normal, the three corners, and an unused attribute word.
void append_facet(std::string& bytes, const Mesh& mesh, const Triangle& triangle) {
    const std::array corners = {mesh.positions[triangle[0]], mesh.positions[triangle[1]],
                                mesh.positions[triangle[2]]};
    const glm::dvec3 normal = area_normal(mesh, triangle);
    const double length = math::length(normal);
    append_binary(bytes, glm::vec3(length > 0 ? normal / length : normal));
    append_binary(bytes, corners);
    append_binary(bytes, std::uint16_t{0});
}

}  // namespace

void write_stl(OutputFile& file, const Scene& scene, const Context& context) {
    std::size_t triangles = 0;
    for (const Node& node : scene.nodes) triangles += node.mesh->triangles.size();
    if (triangles > std::numeric_limits<std::uint32_t>::max()) {
        fail(ErrorKind::bad_value, "An STL file cannot count {} triangles. Ask for fewer.", triangles);
    }

    std::string header = fmt::format("origin {} {} {}", scene.origin.x, scene.origin.y, scene.origin.z);
    header.resize(stl_header_bytes, '\0');
    append_binary(header, static_cast<std::uint32_t>(triangles));
    file.write(header);
    for (const Node& node : scene.nodes) {
        const auto in_scene = transformed_mesh(node);
        const Mesh& mesh = *in_scene;
        write_records(file, context, mesh.triangles.size(), [&](std::size_t i, std::string& bytes) {
            append_facet(bytes, mesh, mesh.triangles[i]);
        });
    }
}

}  // namespace tafoni::io
