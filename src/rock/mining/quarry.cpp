#include "rock/mining/quarry.h"

#include "core/math.h"
#include "core/work.h"
#include "geometry/boundary.h"
#include "geometry/shading.h"

#include <map>
#include <unordered_map>

namespace tafoni::rock {
namespace {

void append(Mesh& mesh, const Quarry::Vertex& vertex, const Mesh& like) {
    mesh.positions.push_back(vertex.position);
    if (!like.normals.empty()) mesh.normals.push_back(vertex.normal);
    if (!like.uvs.empty()) mesh.uvs.push_back(vertex.uv);
    if (!like.tangents.empty()) mesh.tangents.push_back(vertex.tangent);
}

/// Numbers keys from 0 in the order met.
class Numbering {
public:
    explicit Numbering(std::size_t expected) { numbers_.reserve(expected); }
    std::uint32_t operator()(std::uint32_t key) {
        return numbers_.try_emplace(key, numbers_.size()).first->second;
    }
    [[nodiscard]] std::size_t count() const { return numbers_.size(); }

private:
    std::unordered_map<std::uint32_t, std::uint32_t> numbers_;
};

}  // namespace

Quarry::Quarry(const Mesh& mesh, const Context& context)
    : context_(context), vertices_(mesh), places_(places_of(mesh)) {
    const Box box = bounds_of(mesh);
    origin_ = box.centre();
    grain_ = 0x1p-22 * glm::length(glm::max(-box.low, box.high));
    if (signed_volume(mesh) < 0) turn_inside_out(vertices_);
    for (const auto& [a, b, c] : std::exchange(vertices_.triangles, {})) {
        if (places_[a] != places_[b] && places_[b] != places_[c] && places_[c] != places_[a])
            whole_.push_back({{a, b, c}});
    }
}

void Quarry::throw_if_stopped() const {
    tafoni::throw_if_stopped(context_);
}

Quarry::Vertex Quarry::vertex(std::uint32_t number) const {
    const auto held = [number]<class T>(const std::vector<T>& values) {
        return values.empty() ? T(0) : values[number];
    };
    return {vertices_.positions[number], held(vertices_.normals), held(vertices_.uvs),
            held(vertices_.tangents)};
}

std::uint32_t Quarry::add(const Vertex& vertex, std::optional<std::uint32_t> place) {
    places_.push_back(place.value_or(places_.size()));
    append(vertices_, vertex, vertices_);
    return places_.size() - 1;
}

Quarry::Vertex Quarry::between(std::uint32_t from, std::uint32_t to, double share) const {
    const Vertex start = vertex(from);
    const Vertex end = vertex(to);
    const auto rough = static_cast<float>(share);
    const glm::vec3 blend = math::mix(start.normal, end.normal, rough);
    const glm::vec3 normal = glm::length(blend) > 1e-6F ? glm::normalize(blend) : glm::vec3(0, 1, 0);
    return {math::mix(glm::dvec3(start.position), glm::dvec3(end.position), share),
            normal,
            math::mix(start.uv, end.uv, rough),
            {square_to(normal, glm::vec3(math::mix(start.tangent, end.tangent, rough))), start.tangent.w}};
}

Moments Quarry::moments(const Piece& piece) const {
    throw_if_stopped();
    Moments moments;
    for (const auto& [corners, is_fresh] : piece)
        moments.add_cone(position(corners[0]), position(corners[1]), position(corners[2]));
    return moments;
}

std::vector<Piece> Quarry::shells_of(const Piece& piece) const {
    Numbering number(piece.size());
    std::vector<Triangle> triangles;
    triangles.reserve(piece.size());
    for (const auto& [corners, is_fresh] : piece) {
        throw_if_stopped();
        triangles.push_back(
            {number(places_[corners[0]]), number(places_[corners[1]]), number(places_[corners[2]])});
    }
    const std::vector<std::uint32_t> firsts = parts_of(triangles, number.count());
    std::map<std::uint32_t, Piece> by_first;
    for (std::size_t i = 0; i < piece.size(); ++i) by_first[firsts[triangles[i][0]]].push_back(piece[i]);
    std::vector<Piece> shells;
    shells.reserve(by_first.size());
    for (auto& [first, shell] : by_first) shells.push_back(std::move(shell));
    return shells;
}

std::vector<Piece> Quarry::solids_of(const Piece& piece) const {
    std::vector<Piece> solids;
    std::vector<Piece> cavities;
    for (Piece& shell : shells_of(piece))
        (moments(shell).volume > 0 ? solids : cavities).push_back(std::move(shell));
    if (solids.empty()) return {piece};
    for (const Piece& cavity : cavities) {
        Piece* host = &solids.front();
        double least_volume = 1e300;
        for (Piece& solid : solids) {
            const double volume = moments(solid).volume;
            if (volume >= least_volume || !Boundary(facets_of(fragment(solid).mesh))
                                               .encloses(vertices_.positions[cavity[0].corners[0]]))
                continue;
            least_volume = volume;
            host = &solid;
        }
        host->insert(host->end(), cavity.begin(), cavity.end());
    }
    return solids;
}

Fragment Quarry::fragment(Piece piece) const {
    const auto fresh = std::stable_partition(piece.begin(), piece.end(),
                                             [](const PieceFace& face) { return !face.is_fresh; });
    Fragment fragment = {.first_fresh = static_cast<std::size_t>(fresh - piece.begin())};
    Numbering number(piece.size());
    for (const PieceFace& face : piece) {
        throw_if_stopped();
        for (std::uint32_t& corner : fragment.mesh.triangles.emplace_back(face.corners)) {
            const std::uint32_t own = number(corner);
            if (own == fragment.mesh.positions.size()) append(fragment.mesh, vertex(corner), vertices_);
            corner = own;
        }
    }
    return fragment;
}

}  // namespace tafoni::rock
