#include "viewer/footing.h"

#include "asset/tile_look.h"
#include "geometry/meshes.h"

#include <glm/geometric.hpp>

#include <cmath>

namespace tafoni::viewer {
namespace {

constexpr double above_all_ground = 120000;
constexpr double body_radius = 0.4;
/// A stone of a smaller radius is stepped over.
constexpr double least_boulder_radius = 0.5;
constexpr double boulder_girth = 0.75;  ///< Of its bounding sphere.
/// No obstacle's middle lies farther from a walker whom it touches.
constexpr double obstacle_reach = 12;
/// Rise over run, over one stride: what cannot be climbed, and what is better avoided.
constexpr double steepest_climb = 1.2;
constexpr double steepest_stroll = 0.6;
constexpr double stride_length = 0.8;

double obstacle_radius_of(const Model& model) {
    if (!model.is_plant()) return boulder_girth;
    // A log is stepped over.
    const glm::dvec3 size = bounds_of(*model.collider).size();
    if (size.x > size.y) return 0;
    // A trunk's prism may lean, so only its foot counts.
    double radius = 0;
    for (const glm::vec3& corner : model.collider->positions) {
        if (corner.y < 0.02F) radius = std::max<double>(radius, std::hypot(corner.x, corner.z));
    }
    return model.collider->triangles.empty() ? 0 : radius;
}

double distance_to_piece(const Piece& piece, const glm::dvec3& point) {
    return Box{piece.low, piece.high}.distance_to(point);
}

}  // namespace

Footing::Footing(const Datum& datum, std::span<const Model> models)
    : datum_(datum), obstacle_radii_(models.size()) {
    std::ranges::transform(models, obstacle_radii_.begin(), obstacle_radius_of);
    for (const Model& model : models) is_plant_.push_back(model.is_plant());
}

std::optional<double> Footing::height_at(const Frame& frame, const glm::dvec3& position) const {
    const std::optional<double> drop =
        cast_ray(frame, datum_.at_height(position, above_all_ground), -datum_.vertical_at(position));
    return drop ? std::optional(above_all_ground - *drop) : std::nullopt;
}

double Footing::water_depth_at(const Frame& frame, const glm::dvec3& point) {
    // The vertices within two cells are averaged, so that the depth changes smoothly.
    double sum = 0;
    double total = 1e-9;
    for (const Piece& piece : frame.pieces) {
        if (piece.tile->water.size() == 0 || distance_to_piece(piece, point) > 0.01) continue;
        const double reach = 2 * glm::distance(piece.vertex(0, 0), piece.vertex(1, 0));
        for (int i = 0; i < (piece_cells + 1) * (piece_cells + 1); ++i) {
            const glm::ivec2 at = {i % (piece_cells + 1), i / (piece_cells + 1)};
            const double weight = std::max(reach - glm::distance(piece.vertex(at.x, at.y), point), 0.0);
            const double root = piece.tile->water(piece.first.x + at.x, piece.first.y + at.y).alpha /
                                double{water_code_scale};
            sum += weight * root * root;
            total += weight;
        }
    }
    return sum / total;
}

glm::dvec3 Footing::way_out(const Frame& frame, const glm::dvec3& point) const {
    const glm::dvec3 up = datum_.vertical_at(point);
    glm::dvec3 move(0);
    for (const Piece& piece : frame.pieces) {
        if (distance_to_piece(piece, point) > obstacle_reach) continue;
        for (const TileStone& each : piece.stones()) {
            const Transform& transform = each.stone.transform;
            const double radius = obstacle_radii_[each.stone.model] * transform.scale;
            if (radius <= (is_plant_[each.stone.model] ? 0 : least_boulder_radius)) continue;
            glm::dvec3 away = point + move - transform.translation;
            away -= up * glm::dot(away, up);
            const double distance = glm::length(away);
            if (distance > 0) move += away * (std::max(radius + body_radius - distance, 0.0) / distance);
        }
    }
    return move;
}

glm::dvec3 Footing::after_step(const Frame& frame, const glm::dvec3& from, const glm::dvec3& step) const {
    const double length = glm::length(step);
    if (length == 0) return from;
    // A long step is taken in parts, so that it passes through no trunk.
    constexpr double most_parts = 16;
    const auto parts = static_cast<int>(std::min(std::ceil(length / body_radius), most_parts));
    glm::dvec3 to = from;
    for (int i = 0; i < parts; ++i) {
        to += step / static_cast<double>(parts);
        to += way_out(frame, to);
    }
    const double run = std::max(length, stride_length);
    const std::optional<double> ahead = height_at(frame, from + step * (run / length));
    return ahead && *ahead - datum_.height_of(from) > steepest_climb * run ? from : to;
}

double Footing::hindrance(const Frame& frame, const glm::dvec3& from, const glm::dvec3& heading) const {
    double sum = 0;
    double height = datum_.height_of(from);
    double behind = 0;
    for (const double distance : {0.8, 1.6, 2.6, 4.0, 7.0}) {
        const double before =
            std::exchange(height, height_at(frame, from + heading * distance).value_or(height));
        const glm::dvec3 point = datum_.at_height(from + heading * distance, height);
        const double slope = std::abs(height - before) / (distance - std::exchange(behind, distance));
        sum += 3 * glm::length(way_out(frame, point)) + std::max(slope - steepest_stroll, 0.0) +
               std::min(water_depth_at(frame, point), 1.0);
    }
    return sum;
}

}  // namespace tafoni::viewer
