#include "fill/scene.h"

#include "asset/srgb.h"
#include "core/vector_math.h"
#include "core/work.h"
#include "fill/checks.h"
#include "fill/tessellation.h"
#include "fill/top_view.h"
#include "geometry/primitives.h"
#include "geometry/shading.h"
#include "platform/float_mode.h"

#include <fmt/format.h>

#include <map>

namespace tafoni {
namespace {

using fill::ResolvedPlan;

constexpr double bytes_per_node = 200;

/// A level of detail for curved shapes. It is used for shapes whose scale, divided by the container's
/// diagonal, is at least `min_relative_size`.
struct CurveLod {
    double min_relative_size;
    int sides;
};

constexpr auto curve_lods = std::to_array<CurveLod>({{0.02, 64}, {0.006, 32}, {0.002, 16}, {0, 10}});

/// A segment of a 1D filling is shown as a rod. This is the rod's radius over its half-length. On a path, the
/// radius is also limited to half of the path's drawn width.
constexpr double rod_radius = 0.5;
/// A 2D shape is shown as a slab. This is its thickness over its inscribed radius.
constexpr double slab_thickness = 0.5;

/// Builds each shape's node, and caches the meshes and materials that nodes share.
class SceneNodeBuilder {
public:
    SceneNodeBuilder(const Filling& filling, const FillLook& look, const Context& context)
        : context_(context),
          filling_(filling),
          plan_(filling.plan.layout()),
          look_(look),
          colors_(filling, look),
          shrinkage_(plan_.all_balls() ? plan_.float_error() : 0) {}

    /// Rounding to floats must not make shapes overlap. If all shapes are segments, circles or spheres, their
    /// scales are reduced by this many metres. Otherwise it is 0, because the shapes were placed with a
    /// margin for rounding.
    [[nodiscard]] double shrinkage() const { return shrinkage_; }

    Node node_of(std::size_t index) {
        const std::size_t prototype = filling_.placements.prototype(index);
        Transform transform = filling_.placements.transform(index);
        transform.scale -= shrinkage();
        const double relative_size = transform.scale / math::length(plan_.container.box.size());
        const auto lod = std::ranges::find_if(
            curve_lods, [&](const CurveLod& each) { return relative_size >= each.min_relative_size; });
        const std::string name = fmt::format("{}_{}", plan_.prototypes[prototype].name, index);
        if (plan_.prototypes[prototype].model) {
            const auto& [mesh, material] = model_level(prototype, lod - curve_lods.begin());
            return {name, mesh, material, transform};
        }
        const int sides = lod->sides;
        Node node = {name, bent_rod(index, transform, sides), material_of(colors_.of(index)), transform};
        // A bent rod is already rotated and scaled, so its node only translates it.
        if (node.mesh) {
            node.transform = {.translation = transform.translation};
        } else {
            node.mesh = shared_mesh(prototype, sides);
        }
        return node;
    }

private:
    /// A LOD of a prototype's textured model, such as a rock. The model is textured on first use.
    const Model::Level& model_level(std::size_t prototype, std::size_t level) {
        std::vector<Model::Level>& levels = models_[prototype];
        if (levels.empty()) levels = plan_.prototypes[prototype].model->painted(context_);
        return levels[std::min(level, levels.size() - 1)];
    }

    /// In a 1D filling along a path (a user's polyline), a segment gets its own tube mesh if it turns a
    /// corner, or if the shared rod would be wider than the path is drawn. Returns null for any other shape.
    [[nodiscard]] std::shared_ptr<const Mesh> bent_rod(std::size_t index, const Transform& transform,
                                                       int sides) const {
        if (!plan_.params.path.value) return nullptr;
        const double max_radius = line_width(plan_) / 2;
        std::vector<glm::dvec3> points;
        // The ranges of arc length that the segment covers: two if it wraps round a closed path.
        std::vector<Range> intervals = fill::segment_intervals(filling_, index);
        // Shorten both ends by the rounding allowance.
        intervals.front().low = std::min(intervals.front().low + shrinkage(), intervals.front().high);
        intervals.back().high = std::max(intervals.back().high - shrinkage(), intervals.back().low);
        for (const auto& [from, to] : intervals) {
            if (!points.empty()) points.pop_back();
            for (const glm::dvec3& point : plan_.container.polyline.subpath(from, to))
                points.push_back(point - transform.translation);
        }
        points.erase(std::unique(points.begin(), points.end()), points.end());
        if (points.size() <= 2 && rod_radius * transform.scale <= max_radius) return nullptr;
        return std::make_shared<const Mesh>(with_normals(
            tube(points, std::min(rod_radius * transform.scale, max_radius), std::min(sides, 16))));
    }

    /// The mesh that all instances of the prototype `index` share at this number of sides.
    std::shared_ptr<const Mesh> shared_mesh(std::size_t index, int sides) {
        const fill::Prototype& prototype = plan_.prototypes[index];
        const bool curved = std::holds_alternative<fill::Ellipsoid>(prototype.geometry) ||
                            std::holds_alternative<fill::Ring>(prototype.geometry) || prototype.is_ball();
        std::shared_ptr<const Mesh>& mesh = meshes_[{index, curved ? sides : 0}];
        if (mesh) return mesh;
        const double thickness = slab_thickness * prototype.inscribed.radius * std::max(look_.relief, 0.01);
        return mesh = std::make_shared<const Mesh>(mesh_of(prototype.geometry, plan_.dimensions, sides,
                                                           plan_.dimensions == 1 ? rod_radius : thickness));
    }

    std::shared_ptr<const Material> material_of(Color color) {
        // An image has too many colours for each to be a material, so channels are quantised to 16 levels.
        constexpr int level_step = 255 / 15;
        if (look_.color_image.value) {
            for (std::uint8_t* channel : {&color.red, &color.green, &color.blue})
                *channel = (*channel + level_step / 2) / level_step * level_step;
        }
        const std::string name = color_text(color).substr(1);
        std::shared_ptr<const Material>& material = materials_[name];
        if (!material)
            material = std::make_shared<const Material>(Material{name, {linear_rgb(color), 1}, 0.6F});
        return material;
    }

    const Context& context_;
    const Filling& filling_;
    const ResolvedPlan& plan_;
    const FillLook& look_;
    fill::ShapeColors colors_;
    double shrinkage_;
    /// These three are caches: by prototype and number of sides, by hex colour, and by prototype.
    std::map<std::pair<std::size_t, int>, std::shared_ptr<const Mesh>> meshes_;
    std::map<std::string, std::shared_ptr<const Material>> materials_;
    std::map<std::size_t, std::vector<Model::Level>> models_;
};

}  // namespace

Scene fill::scene_of(const Filling& filling, const FillLook& look, const Context& context,
                     std::size_t max_shapes, std::size_t max_vertices) {
    fill::check_look(filling.plan, look);
    const std::size_t count = std::min(filling.placements.size(), max_shapes);
    require_memory(context, bytes_per_node * static_cast<double>(count),
                   fmt::format("A mesh of {} shapes", count));
    SceneNodeBuilder builder(filling, look, context);
    Scene scene = {.origin = filling.plan.layout().mesh_origin()};
    std::size_t vertices = 0;
    // Stop at the first shape that shrinking would reduce by half or more.
    for (std::size_t index = 0; index < count && filling.placements.scales[index] > 2 * builder.shrinkage();
         ++index) {
        throw_if_stopped(context);
        Node node = builder.node_of(index);
        node.transform.translation -= scene.origin;
        vertices += node.mesh->positions.size();
        if (vertices > max_vertices && index > 0) break;
        scene.nodes.push_back(std::move(node));
    }
    return scene;
}

Scene fill_scene(const Filling& filling, const FillLook& look, std::optional<std::size_t> max_vertices,
                 const Context& context) {
    const StandardFloatMode mode;
    // No closed mesh has fewer than four vertices.
    const std::size_t cap = max_vertices.value_or(fill::unlimited);
    return fill::scene_of(filling, look, context, cap / 4 + 1, cap);
}

}  // namespace tafoni
