#pragma once

#include <tafoni/rock/mining.h>

#include "geometry/moments.h"

namespace tafoni::rock {

struct PieceFace {
    Triangle corners;
    bool is_fresh = false;
};

/// A closed solid, over the vertices of its quarry.
using Piece = std::vector<PieceFace>;

/// The vertices of a mesh and of all that is cut from it. Vertices at one position have one *place*, which is
/// the number of one of them.
class Quarry {
public:
    /// Takes a closed mesh, which may face either way.
    Quarry(const Mesh& mesh, const Context& context);

    /// Every pass over a piece calls this, since one break of a large mesh takes seconds.
    void throw_if_stopped() const;

    [[nodiscard]] const Piece& whole() const { return whole_; }
    [[nodiscard]] const Mesh& vertices() const { return vertices_; }
    [[nodiscard]] std::uint32_t place_of(std::uint32_t vertex) const { return places_[vertex]; }
    /// From the middle of the mesh, where doubles are finest.
    [[nodiscard]] glm::dvec3 position(std::uint32_t vertex) const {
        return glm::dvec3(vertices_.positions[vertex]) - origin_;
    }
    [[nodiscard]] const glm::dvec3& origin() const { return origin_; }
    /// Points nearer than this may become one in 32-bit floats.
    [[nodiscard]] double grain() const { return grain_; }

    struct Vertex {
        glm::vec3 position;
        glm::vec3 normal;
        glm::vec2 uv;
        glm::vec4 tangent;
    };

    /// Keeps only the attributes that the mesh has. Without a `place`, it is at a new one.
    std::uint32_t add(const Vertex& vertex, std::optional<std::uint32_t> place = {});
    [[nodiscard]] Vertex between(std::uint32_t from, std::uint32_t to, double share) const;

    [[nodiscard]] Moments moments(const Piece& piece) const;

    /// The connected solids of a piece. A cavity stays with the solid round it.
    [[nodiscard]] std::vector<Piece> solids_of(const Piece& piece) const;

    [[nodiscard]] Fragment fragment(Piece piece) const;

private:
    [[nodiscard]] Vertex vertex(std::uint32_t number) const;
    [[nodiscard]] std::vector<Piece> shells_of(const Piece& piece) const;

    const Context& context_;
    Mesh vertices_;
    std::vector<std::uint32_t> places_;
    Piece whole_;
    glm::dvec3 origin_;
    double grain_;
};

}  // namespace tafoni::rock
