#include "fill/track.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace tafoni::fill {

Track::Track(std::vector<glm::dvec3> points) : points_(std::move(points)), along_({0}) {
    for (std::size_t i = 1; i < points_.size(); ++i)
        along_.push_back(along_.back() + glm::distance(points_[i - 1], points_[i]));
}

std::size_t Track::edge_at(double along) const {
    return std::upper_bound(along_.begin() + 1, along_.end() - 1, along) - along_.begin() - 1;
}

glm::dvec3 Track::heading_at(double along) const {
    const std::size_t edge = edge_at(along);
    const glm::dvec3 run = points_[edge + 1] - points_[edge];
    return run / glm::length(run);
}

glm::dvec3 Track::point_at(double along) const {
    const std::size_t edge = edge_at(along);
    return points_[edge] + heading_at(along) * (along - along_[edge]);
}

std::vector<glm::dvec3> Track::piece(double from, double to) const {
    std::vector<glm::dvec3> piece = {point_at(from)};
    for (std::size_t corner = edge_at(from) + 1; corner <= edge_at(to); ++corner)
        piece.push_back(points_[corner]);
    piece.push_back(point_at(to));
    piece.erase(std::unique(piece.begin() + 1, piece.end()), piece.end());
    if (piece.size() > 2 && piece[0] == piece[1]) piece.erase(piece.begin());
    return piece;
}

}  // namespace tafoni::fill
