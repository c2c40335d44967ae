// An editable half-edge structure for triangle meshes.
#pragma once

#include <tafoni/asset/scene.h>

#include <span>
#include <vector>

namespace tafoni {

/// Half-edge 3t + k runs from corner k of triangle t to the next corner.
class HalfEdges {
public:
    using Edge = std::uint32_t;
    static constexpr std::uint32_t none = ~0U;

    HalfEdges(std::span<const Triangle> triangles, std::size_t vertices);

    static Edge next(Edge edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
    static Edge previous(Edge edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }

    /// The number of half-edges, including those of collapsed triangles.
    [[nodiscard]] Edge size() const { return starts_.size(); }
    [[nodiscard]] std::uint32_t from(Edge edge) const { return starts_[edge]; }
    [[nodiscard]] std::uint32_t to(Edge edge) const { return starts_[next(edge)]; }
    /// The third corner of the edge's triangle.
    [[nodiscard]] std::uint32_t apex(Edge edge) const { return starts_[previous(edge)]; }
    /// The same edge in the neighbouring triangle, or `none` on a border.
    [[nodiscard]] Edge twin(Edge edge) const { return twins_[edge]; }
    /// The next edge, anticlockwise, that leaves the same vertex.
    [[nodiscard]] Edge next_around_vertex(Edge edge) const { return twins_[previous(edge)]; }

    /// Makes an inner edge the other diagonal of its two triangles.
    void flip(Edge edge);
    /// Puts a new vertex on an inner edge, which adds two triangles.
    void split(Edge edge, std::uint32_t vertex);
    /// Puts a new vertex inside the edge's triangle, which adds two triangles.
    void split_triangle(Edge edge, std::uint32_t vertex);
    /// Merges the edge's end into its start, which removes two triangles. Neither may lie on a border.
    void collapse(Edge edge);

    [[nodiscard]] std::vector<Triangle> triangles() const;

private:
    /// Makes two half-edges twins. `other` may be `none`.
    void join(Edge one, Edge other);
    /// Splits the edge's own triangle, and returns the edge's second half.
    Edge split_side(Edge edge, std::uint32_t vertex);

    /// Each half-edge's start vertex. `none` at 3t marks triangle t as removed.
    std::vector<std::uint32_t> starts_;
    std::vector<Edge> twins_;
};

}  // namespace tafoni
