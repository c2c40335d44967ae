#include "geometry/half_edges.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace tafoni {

HalfEdges::HalfEdges(std::span<const Triangle> triangles, std::size_t vertices)
    : twins_(3 * triangles.size(), none) {
    starts_.resize(twins_.size());
    for (std::size_t i = 0; i < triangles.size(); ++i) std::ranges::copy(triangles[i], &starts_[3 * i]);
    // For each vertex, a linked list of its outgoing edges that had no twin when they were added. `latest`
    // holds the heads, and `earlier` the links.
    std::vector<Edge> latest(vertices, none);
    std::vector<Edge> earlier(size());
    for (Edge edge = 0; edge < size(); ++edge) {
        Edge other = latest[to(edge)];
        while (other != none && (to(other) != from(edge) || twins_[other] != none)) other = earlier[other];
        if (other != none) {
            join(edge, other);
        } else {
            earlier[edge] = std::exchange(latest[from(edge)], edge);
        }
    }
}

void HalfEdges::join(Edge one, Edge other) {
    twins_[one] = other;
    if (other != none) twins_[other] = one;
}

void HalfEdges::flip(Edge edge) {
    const Edge other = twin(edge);
    assert(other != none);
    const Edge beyond = twin(previous(edge));
    const Edge other_beyond = twin(previous(other));
    // Each of the two half-edges takes over an outer side of the other triangle, and the half-edges before
    // them become the new diagonal.
    starts_[edge] = apex(other);
    starts_[other] = apex(edge);
    join(edge, other_beyond);
    join(other, beyond);
    join(previous(edge), previous(other));
}

HalfEdges::Edge HalfEdges::split_side(Edge edge, std::uint32_t vertex) {
    const Edge added = size();
    starts_.insert(starts_.end(), {vertex, to(edge), apex(edge)});
    twins_.resize(size(), none);
    starts_[next(edge)] = vertex;
    join(added + 1, twin(next(edge)));
    join(added + 2, next(edge));
    return added;
}

void HalfEdges::split(Edge edge, std::uint32_t vertex) {
    const Edge other = twin(edge);
    assert(other != none);
    join(other, split_side(edge, vertex));
    join(edge, split_side(other, vertex));
}

void HalfEdges::split_triangle(Edge edge, std::uint32_t vertex) {
    const Triangle base = {from(edge), to(edge), vertex};
    // Split as if the vertex lay on the edge, and then add the triangle between the old edge and the vertex.
    const Edge outside = twin(edge);
    const Edge second_half = split_side(edge, vertex);
    const Edge added = size();
    starts_.insert(starts_.end(), base.begin(), base.end());
    twins_.resize(size(), none);
    join(added, outside);
    join(added + 1, second_half);
    join(added + 2, edge);
}

void HalfEdges::collapse(Edge edge) {
    const Edge other = twin(edge);
    assert(other != none);
    for (Edge spoke = next_around_vertex(other); spoke != other; spoke = next_around_vertex(spoke))
        starts_[spoke] = from(edge);
    // Close the gap that each removed triangle leaves, by joining the neighbours of its other two sides.
    for (const Edge side : {edge, other}) {
        join(twin(next(side)), twin(previous(side)));
        starts_[side - side % 3] = none;
    }
}

std::vector<Triangle> HalfEdges::triangles() const {
    std::vector<Triangle> triangles;
    triangles.reserve(size() / 3);
    for (Edge edge = 0; edge < size(); edge += 3) {
        if (starts_[edge] != none) triangles.push_back({starts_[edge], starts_[edge + 1], starts_[edge + 2]});
    }
    return triangles;
}

}  // namespace tafoni
