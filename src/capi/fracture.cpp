// C API: fractures a caller's mesh into fragments. The result is a scene with a node for each fragment, and
// named values ("facts") that are tied to fragment i by the item number i + 1.
#include <tafoni/rock/mining.h>
#include <tafoni/rock/physics.h>

#include "capi/context.h"
#include "capi/guard.h"
#include "capi/settings.h"
#include "capi/views.h"
#include "core/describe.h"

#include <algorithm>
#include <cmath>
#include <cstring>

using namespace tafoni;
using namespace tafoni::capi;

namespace {

/// The settings of `tafoni_break_mesh`. The schema names each member, so that a `tafoni_setting` can refer to
/// it.
struct BreakSettings {
    Seed seed = 1;
    BreakParams params;
    std::vector<double> fresh_uvs = {0, 0, 1, 1};

    static const Schema& schema() {
        static const Schema table =
            join({{{describe(&BreakSettings::seed, {.name = "seed"}),
                    describe(&BreakSettings::fresh_uvs, {.name = "fresh-uvs", .limits = {0, 1}})}},
                  section(&BreakSettings::params, "")});
        return table;
    }
};

/// Copies `count` packed vectors, and throws if a component is not finite. Empty if `numbers` is null.
template <class Vector>
std::vector<Vector> vectors_from(const float* numbers, std::size_t count, std::string_view name) {
    if (!numbers) return {};
    std::vector<Vector> vectors(count);
    for (Vector& vector : vectors) {
        for (int axis = 0; axis < Vector::length(); ++axis) {
            vector[axis] = *numbers++;
            if (!std::isfinite(vector[axis]))
                fail(ErrorKind::bad_input, "The mesh's {} hold {}. Give finite numbers.", name, vector[axis]);
        }
    }
    return vectors;
}

Mesh mesh_from(const tafoni_mesh& source) {
    const std::size_t count = source.vertex_count;
    if (source.triangle_count == 0)
        fail(ErrorKind::bad_input, "The mesh has no triangles. Give a closed one.");
    Mesh mesh = {vectors_from<glm::vec3>(required(source.positions, "positions"), count, "positions"),
                 vectors_from<glm::vec3>(source.normals, count, "normals"),
                 vectors_from<glm::vec2>(source.uvs, count, "UVs"),
                 vectors_from<glm::vec4>(source.tangents, count, "tangents"),
                 std::vector<Triangle>(source.triangle_count)};
    const std::span indices = required(source.triangles, 3 * source.triangle_count, "triangles");
    if (const std::uint32_t highest = std::ranges::max(indices); highest >= count)
        fail(ErrorKind::bad_input, "A triangle names vertex {} of {}. Number them from 0.", highest, count);
    std::memcpy(mesh.triangles.data(), indices.data(), indices.size_bytes());
    return mesh;
}

}  // namespace

tafoni_status tafoni_break_mesh(const tafoni_mesh* mesh, const tafoni_setting* settings, size_t count,
                                const tafoni_context* context, tafoni_data** data) {
    return return_handle(data, [&] {
        const auto chosen = options_from<BreakSettings>(settings, count);
        const std::vector<double>& uvs = chosen.fresh_uvs;
        if (uvs.size() != 4 || uvs[0] >= uvs[2] || uvs[1] >= uvs[3])
            fail(ErrorKind::bad_value, "fresh-uvs: give the lowest U and V, and then the highest.");
        std::vector<Fragment> fragments =
            break_mesh(mesh_from(*required(mesh, "mesh")), chosen.params, Random(chosen.seed),
                       {{uvs[0], uvs[1]}, {uvs[2], uvs[3]}}, CallContext(context).context);
        Scene scene;
        for (Fragment& fragment : fragments) {
            scene.nodes.push_back({fmt::format("fragment_{:03}", scene.nodes.size()),
                                   std::make_shared<const Mesh>(std::move(fragment.mesh))});
        }
        tafoni_data answer = data_of(scene);
        for (std::size_t i = 0; i < fragments.size(); ++i) {
            // Only the volume and the centre are reported, so any density will do.
            const MassProperties body = mass_properties(*scene.nodes[i].mesh, 1);
            add_fact(answer, "volume", body.volume, i + 1);
            add_fact(answer, "centre-of-mass", std::vector{body.centre.x, body.centre.y, body.centre.z},
                     i + 1);
            // The fragment's triangles from this index on are the new inner faces.
            add_fact(answer, "first-fresh", static_cast<std::int64_t>(fragments[i].first_fresh), i + 1);
            add_collider_fact(answer, *scene.nodes[i].mesh, i + 1);
        }
        return answer;
    });
}
