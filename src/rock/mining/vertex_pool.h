// The vertex storage shared by all the pieces of a mesh that is being fractured.
#pragma once

#include <tafoni/rock/mining.h>

#include "geometry/moments.h"

namespace tafoni::rock {

struct PieceFace {
    Triangle corners;
    /// True if a fracture made this face.
    bool is_fresh = false;
};

/// A closed solid, as triangles that index a `VertexPool`.
using MeshPiece = std::vector<PieceFace>;

/// The vertices of a mesh and of every piece cut from it. Vertices at the same position share a *weld id*,
/// which is the index of one of them.
class VertexPool {
public:
    /// Takes a closed mesh, which may face either way.
    VertexPool(const Mesh& mesh, const Context& context);

    /// Throws if the caller has cancelled the work. Every pass over a piece calls this, since one split of a
    /// large mesh takes seconds.
    void throw_if_stopped() const;

    /// The original mesh, as one piece.
    [[nodiscard]] const MeshPiece& whole() const { return whole_; }
    [[nodiscard]] const Mesh& vertices() const { return vertices_; }
    [[nodiscard]] std::uint32_t weld_id_of(std::uint32_t vertex) const { return weld_ids_[vertex]; }
    /// A vertex's position relative to `origin()`, the centre of the mesh's bounds, for precision.
    [[nodiscard]] glm::dvec3 position(std::uint32_t vertex) const {
        return glm::dvec3(vertices_.positions[vertex]) - origin_;
    }
    [[nodiscard]] const glm::dvec3& origin() const { return origin_; }
    /// Points closer than this may coincide when rounded to 32-bit floats.
    [[nodiscard]] double float_tolerance() const { return float_tolerance_; }

    struct Vertex {
        glm::vec3 position;
        glm::vec3 normal;
        glm::vec2 uv;
        glm::vec4 tangent;
    };

    /// Appends a vertex, with only the attributes that the mesh has, and returns its index. Without a
    /// `weld_id` it gets a new one.
    std::uint32_t add(const Vertex& vertex, std::optional<std::uint32_t> weld_id = {});
    [[nodiscard]] Vertex interpolate(std::uint32_t from, std::uint32_t to, double t) const;

    /// The piece's volume, and its first and second moments about `origin()`.
    [[nodiscard]] Moments moments(const MeshPiece& piece) const;

    /// The connected solids of a piece. A cavity stays with the solid that encloses it.
    [[nodiscard]] std::vector<MeshPiece> solids_of(const MeshPiece& piece) const;

    /// Copies a piece into a mesh of its own, with the fresh faces last.
    [[nodiscard]] Fragment fragment(MeshPiece piece) const;

private:
    [[nodiscard]] Vertex vertex(std::uint32_t index) const;
    /// The connected surfaces of a piece, including those of cavities.
    [[nodiscard]] std::vector<MeshPiece> shells_of(const MeshPiece& piece) const;

    const Context& context_;
    Mesh vertices_;  ///< Has no triangles: the pieces hold those.
    std::vector<std::uint32_t> weld_ids_;
    MeshPiece whole_;
    glm::dvec3 origin_;
    double float_tolerance_;
};

}  // namespace tafoni::rock
