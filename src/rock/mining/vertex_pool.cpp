#include "rock/mining/vertex_pool.h"

#include "core/math.h"
#include "core/vector_math.h"
#include "core/work.h"
#include "geometry/facet_bvh.h"
#include "geometry/shading.h"

#include <cassert>
#include <map>
#include <unordered_map>

namespace tafoni::rock {
namespace {

/// Appends a vertex with only the attributes that the mesh `like` has.
void append_vertex(Mesh& mesh, const VertexPool::Vertex& vertex, const Mesh& like) {
    mesh.positions.push_back(vertex.position);
    if (!like.normals.empty()) mesh.normals.push_back(vertex.normal);
    if (!like.uvs.empty()) mesh.uvs.push_back(vertex.uv);
    if (!like.tangents.empty()) mesh.tangents.push_back(vertex.tangent);
}

/// Assigns consecutive indices, from 0, to keys in the order in which they are first seen.
class IndexRemap {
public:
    explicit IndexRemap(std::size_t expected) { indices_.reserve(expected); }
    std::uint32_t operator()(std::uint32_t key) {
        return indices_.try_emplace(key, indices_.size()).first->second;
    }
    [[nodiscard]] std::size_t count() const { return indices_.size(); }

private:
    std::unordered_map<std::uint32_t, std::uint32_t> indices_;
};

}  // namespace

VertexPool::VertexPool(const Mesh& mesh, const Context& context)
    : context_(context), vertices_(mesh), weld_ids_(position_remap(mesh)) {
    const Box box = bounds_of(mesh);
    origin_ = box.centre();
    // At least two steps of a 32-bit float, at the mesh's largest coordinate.
    float_tolerance_ = 0x1p-22 * math::length(glm::max(-box.low, box.high));
    if (signed_volume(mesh) < 0) turn_inside_out(vertices_);
    // Drop triangles that have two corners at one position.
    for (const auto& [a, b, c] : std::exchange(vertices_.triangles, {})) {
        if (weld_ids_[a] != weld_ids_[b] && weld_ids_[b] != weld_ids_[c] && weld_ids_[c] != weld_ids_[a])
            whole_.push_back({{a, b, c}});
    }
}

void VertexPool::throw_if_stopped() const {
    tafoni::throw_if_stopped(context_);
}

VertexPool::Vertex VertexPool::vertex(std::uint32_t index) const {
    const auto attribute = [index]<class T>(const std::vector<T>& values) {
        return values.empty() ? T(0) : values[index];
    };
    return {vertices_.positions[index], attribute(vertices_.normals), attribute(vertices_.uvs),
            attribute(vertices_.tangents)};
}

std::uint32_t VertexPool::add(const Vertex& vertex, std::optional<std::uint32_t> weld_id) {
    assert(!weld_id || *weld_id <= weld_ids_.size());
    weld_ids_.push_back(weld_id.value_or(weld_ids_.size()));
    append_vertex(vertices_, vertex, vertices_);
    return weld_ids_.size() - 1;
}

VertexPool::Vertex VertexPool::interpolate(std::uint32_t from, std::uint32_t to, double t) const {
    assert(t >= 0 && t <= 1);
    const Vertex start = vertex(from);
    const Vertex end = vertex(to);
    const auto t_float = static_cast<float>(t);
    const glm::vec3 blend = math::mix(start.normal, end.normal, t_float);
    const glm::vec3 normal = math::length(blend) > 1e-6F ? math::normalize(blend) : glm::vec3(0, 1, 0);
    return {math::mix(glm::dvec3(start.position), glm::dvec3(end.position), t),
            normal,
            math::mix(start.uv, end.uv, t_float),
            {perpendicular_to(normal, glm::vec3(math::mix(start.tangent, end.tangent, t_float))),
             start.tangent.w}};
}

Moments VertexPool::moments(const MeshPiece& piece) const {
    throw_if_stopped();
    Moments moments;
    for (const auto& [corners, is_fresh] : piece)
        moments.add_tetrahedron(position(corners[0]), position(corners[1]), position(corners[2]));
    return moments;
}

std::vector<MeshPiece> VertexPool::shells_of(const MeshPiece& piece) const {
    IndexRemap remap(piece.size());
    std::vector<Triangle> triangles;
    triangles.reserve(piece.size());
    for (const auto& [corners, is_fresh] : piece) {
        throw_if_stopped();
        triangles.push_back(
            {remap(weld_ids_[corners[0]]), remap(weld_ids_[corners[1]]), remap(weld_ids_[corners[2]])});
    }
    const std::vector<std::uint32_t> roots = connected_parts(triangles, remap.count());
    std::map<std::uint32_t, MeshPiece> by_root;
    for (std::size_t i = 0; i < piece.size(); ++i) by_root[roots[triangles[i][0]]].push_back(piece[i]);
    std::vector<MeshPiece> shells;
    shells.reserve(by_root.size());
    for (auto& [root, shell] : by_root) shells.push_back(std::move(shell));
    return shells;
}

std::vector<MeshPiece> VertexPool::solids_of(const MeshPiece& piece) const {
    std::vector<MeshPiece> solids;
    std::vector<MeshPiece> cavities;
    for (MeshPiece& shell : shells_of(piece))
        (moments(shell).volume > 0 ? solids : cavities).push_back(std::move(shell));
    if (solids.empty()) return {piece};
    // A cavity is a shell of negative volume. It joins the smallest solid that encloses it.
    for (const MeshPiece& cavity : cavities) {
        MeshPiece* host = &solids.front();
        double min_volume = 1e300;
        for (MeshPiece& solid : solids) {
            const double volume = moments(solid).volume;
            if (volume >= min_volume || !FacetBvh(facets_of(fragment(solid).mesh))
                                             .encloses(vertices_.positions[cavity[0].corners[0]]))
                continue;
            min_volume = volume;
            host = &solid;
        }
        host->insert(host->end(), cavity.begin(), cavity.end());
    }
    return solids;
}

Fragment VertexPool::fragment(MeshPiece piece) const {
    const auto fresh = std::stable_partition(piece.begin(), piece.end(),
                                             [](const PieceFace& face) { return !face.is_fresh; });
    Fragment fragment = {.first_fresh = static_cast<std::size_t>(fresh - piece.begin())};
    IndexRemap remap(piece.size());
    for (const PieceFace& face : piece) {
        throw_if_stopped();
        for (std::uint32_t& corner : fragment.mesh.triangles.emplace_back(face.corners)) {
            const std::uint32_t new_index = remap(corner);
            if (new_index == fragment.mesh.positions.size())
                append_vertex(fragment.mesh, vertex(corner), vertices_);
            corner = new_index;
        }
    }
    return fragment;
}

}  // namespace tafoni::rock
