#include "fill/fitted_model.h"

#include "core/fail.h"
#include "core/vector_math.h"
#include "geometry/closed_figure.h"
#include "geometry/outlines.h"
#include "geometry/primitives.h"

namespace tafoni::fill {
namespace {

constexpr int proxy_outline_sides = 40;
/// Added to each side's distance from the origin, in model units, so that no side shrinks to zero length.
constexpr double proxy_outline_margin = 1e-3;
/// Meshes with more triangles are slow to place.
constexpr std::size_t max_proxy_triangles = 1000;

/// A convex polygon with fixed edge normals (a k-DOP) that contains every LOD, seen from above.
Loop bounding_polygon(const Model& model) {
    const Loop normals = ellipse_loop({1, 1}, proxy_outline_sides);
    std::vector<double> supports(normals.size(), -INFINITY);
    for (const Model::Level& level : model.levels) {
        for (const glm::vec3& position : level.mesh->positions) {
            for (std::size_t i = 0; i < normals.size(); ++i)
                supports[i] =
                    std::max(supports[i], math::dot(from_above(position), normals[i]) + proxy_outline_margin);
        }
    }
    // Each corner is the intersection of two neighbouring support lines.
    Loop corners;
    for (std::size_t i = 0; i < normals.size(); ++i) {
        const std::size_t next = (i + 1) % normals.size();
        const glm::dvec2 across = supports[next] * normals[i] - supports[i] * normals[next];
        corners.push_back(glm::dvec2(-across.y, across.x) / cross(normals[i], normals[next]));
    }
    return corners;
}

}  // namespace

FittedModel::FittedModel(std::shared_ptr<const ShapeModel> model, int dimensions) : model_(std::move(model)) {
    const std::vector<Model::Level>& levels = model_->plain.levels;
    if (dimensions == 1)
        fail(ErrorKind::bad_value, "Only segments fill a line. Give --dim 2 or 3 for rocks.");
    if (levels.empty() || !model_->painted)
        fail(ErrorKind::bad_value, "A shape's model needs a level, and a way to paint it.");
    Figure figure;
    if (dimensions == 2) {
        figure = Outline{{bounding_polygon(model_->plain)}};
        levels_ = levels.size();
    } else {
        while (first_level_ + 1 < levels.size() &&
               levels[first_level_].mesh->triangles.size() > max_proxy_triangles)
            ++first_level_;
        figure = *levels[first_level_].mesh;
    }
    figure = closed_figure(figure, ErrorKind::bad_value);
    const glm::dvec3 origin(0);
    scale_ = 1 / bounding_radius_of(transformed_figure(figure, origin, origin, 1));
    geometry_ = transformed_figure(figure, origin, origin, scale_);
}

std::vector<Model::Level> FittedModel::painted(const Context& context) const {
    const Model model = model_->painted(context);
    std::vector<Model::Level> levels;
    for (std::size_t i = first_level_; i < first_level_ + levels_; ++i) {
        const auto& [mesh, material] = model.levels.at(i);
        levels.push_back({std::make_shared<const Mesh>(transformed(*mesh, {.scale = scale_})), material});
    }
    return levels;
}

}  // namespace tafoni::fill
