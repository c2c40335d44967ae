#include <tafoni/rock/mining.h>
#include <tafoni/rock/physics.h>

#include "capi/context.h"
#include "capi/guard.h"
#include "capi/settings.h"
#include "capi/views.h"

#include <algorithm>
#include <cmath>
#include <cstring>

using namespace tafoni;
using namespace tafoni::capi;

namespace {

struct BreakSettings {
    Seed seed = 1;
    BreakParams params;

    static const Schema& schema() {
        static const Schema table =
            join({{{describe(&BreakSettings::seed, {.name = "seed"})}}, section(&BreakSettings::params, "")});
        return table;
    }
};

/// Empty for null.
template <class Vector>
std::vector<Vector> vectors_from(const float* numbers, std::size_t count, std::string_view name) {
    std::vector<Vector> vectors(numbers ? count : 0);
    for (Vector& vector : vectors) {
        for (int axis = 0; axis < Vector::length(); ++axis) {
            vector[axis] = *numbers++;
            if (!std::isfinite(vector[axis]))
                fail(ErrorKind::bad_input, "The mesh's {} hold {}. Give finite numbers.", name, vector[axis]);
        }
    }
    return vectors;
}

Mesh mesh_from(const tafoni_mesh& given) {
    const std::size_t count = given.vertex_count;
    if (given.triangle_count == 0)
        fail(ErrorKind::bad_input, "The mesh has no triangles. Give a closed one.");
    Mesh mesh = {vectors_from<glm::vec3>(required(given.positions, "positions"), count, "positions"),
                 vectors_from<glm::vec3>(given.normals, count, "normals"),
                 vectors_from<glm::vec2>(given.uvs, count, "UVs"),
                 vectors_from<glm::vec4>(given.tangents, count, "tangents"),
                 std::vector<Triangle>(given.triangle_count)};
    const std::span indices = required(given.triangles, 3 * given.triangle_count, "triangles");
    if (const std::uint32_t highest = std::ranges::max(indices); highest >= count)
        fail(ErrorKind::bad_input, "A triangle names vertex {} of {}. Number them from 0.", highest, count);
    std::memcpy(mesh.triangles.data(), indices.data(), indices.size_bytes());
    return mesh;
}

}  // namespace

tafoni_status tafoni_break_mesh(const tafoni_mesh* mesh, const tafoni_setting* settings, size_t count,
                                const tafoni_context* context, tafoni_data** data) {
    return hand_over(data, [&] {
        const auto given = options_from<BreakSettings>(settings, count);
        std::vector<Fragment> fragments =
            break_mesh(mesh_from(*required(mesh, "mesh")), given.params, Random(given.seed), {{0, 0}, {1, 1}},
                       Call(context).context);
        Scene scene;
        for (Fragment& fragment : fragments) {
            scene.nodes.push_back({fmt::format("fragment_{:03}", scene.nodes.size()),
                                   std::make_shared<const Mesh>(std::move(fragment.mesh))});
        }
        tafoni_data made = data_of(scene);
        for (std::size_t i = 0; i < fragments.size(); ++i) {
            const MassProperties body = mass_properties(*scene.nodes[i].mesh, 1);
            add_fact(made, "volume", body.volume, i + 1);
            add_fact(made, "centre-of-mass", std::vector{body.centre.x, body.centre.y, body.centre.z}, i + 1);
            add_fact(made, "first-fresh", static_cast<std::int64_t>(fragments[i].first_fresh), i + 1);
        }
        return made;
    });
}
