#include "fill/scene.h"

#include "asset/srgb.h"
#include "core/float_mode.h"
#include "core/work.h"
#include "fill/checks.h"
#include "fill/symbols.h"
#include "fill/view.h"
#include "geometry/primitives.h"
#include "geometry/shading.h"

#include <fmt/core.h>

#include <map>

namespace tafoni {
namespace {

using fill::Layout;

constexpr double bytes_per_node = 200;

/// Curves get more sides as a shape takes more of the container's diagonal.
struct Detail {
    double least_share;
    int sides;
};

constexpr auto details = std::to_array<Detail>({{0.02, 64}, {0.006, 32}, {0.002, 16}, {0, 10}});

/// A rod's radius over half its length, unless that would make it wider than a path is drawn.
constexpr double rod_radius = 0.5;
/// A flat shape's thickness over its core's radius.
constexpr double slab_thickness = 0.5;

/// Makes each shape's node, and each mesh and material once.
class NodeMaker {
public:
    NodeMaker(const Filling& filling, const FillLook& look, const Context& context)
        : context_(context),
          filling_(filling),
          layout_(filling.plan.layout()),
          look_(look),
          colors_(filling, look),
          shrinkage_(layout_.is_round() ? layout_.float_error() : 0) {}

    /// What balls lose of their radius, so that rounding makes no overlap. Other shapes were placed with that
    /// room.
    [[nodiscard]] double shrinkage() const { return shrinkage_; }

    Node node_of(std::size_t index) {
        const std::size_t prototype = filling_.placements.prototype(index);
        Transform transform = filling_.placements.transform(index);
        transform.scale -= shrinkage();
        const double share = transform.scale / glm::length(layout_.container.box.size());
        const auto* detail =
            std::ranges::find_if(details, [&](const Detail& each) { return share >= each.least_share; });
        const std::string name = fmt::format("{}_{}", layout_.prototypes[prototype].name, index);
        if (layout_.prototypes[prototype].model) {
            const auto& [mesh, material] = model_level(prototype, detail - details.begin());
            return {name, mesh, material, transform};
        }
        const int sides = detail->sides;
        Node node = {name, bent_rod(index, transform, sides), material_of(colors_.of(index)), transform};
        if (node.mesh) {
            node.transform = {.translation = transform.translation};
        } else {
            node.mesh = shared_mesh(prototype, sides);
        }
        return node;
    }

private:
    const Model::Level& model_level(std::size_t prototype, std::size_t level) {
        std::vector<Model::Level>& levels = models_[prototype];
        if (levels.empty()) levels = layout_.prototypes[prototype].model->painted(context_);
        return levels[std::min(level, levels.size() - 1)];
    }

    /// Null for any shape but a segment that turns a corner of its path, or is too long for the usual rod.
    [[nodiscard]] std::shared_ptr<const Mesh> bent_rod(std::size_t index, const Transform& transform,
                                                       int sides) const {
        if (!layout_.params.path.value) return nullptr;
        const double widest = line_width(layout_) / 2;
        std::vector<glm::dvec3> points;
        std::vector<Range> stretches = fill::stretches_of(filling_, index);
        stretches.front().low = std::min(stretches.front().low + shrinkage(), stretches.front().high);
        stretches.back().high = std::max(stretches.back().high - shrinkage(), stretches.back().low);
        for (const auto& [from, to] : stretches) {
            if (!points.empty()) points.pop_back();
            for (const glm::dvec3& point : layout_.container.track.piece(from, to))
                points.push_back(point - transform.translation);
        }
        points.erase(std::unique(points.begin(), points.end()), points.end());
        if (points.size() <= 2 && rod_radius * transform.scale <= widest) return nullptr;
        return std::make_shared<const Mesh>(
            with_normals(tube(points, std::min(rod_radius * transform.scale, widest), std::min(sides, 16))));
    }

    std::shared_ptr<const Mesh> shared_mesh(std::size_t index, int sides) {
        const fill::Prototype& prototype = layout_.prototypes[index];
        const bool curved = std::holds_alternative<fill::Ellipsoid>(prototype.form) ||
                            std::holds_alternative<fill::Ring>(prototype.form) || prototype.is_round();
        std::shared_ptr<const Mesh>& mesh = meshes_[{index, curved ? sides : 0}];
        if (mesh) return mesh;
        const double thickness = slab_thickness * prototype.core.radius * std::max(look_.relief, 0.01);
        return mesh = std::make_shared<const Mesh>(mesh_of(prototype.form, layout_.dimensions, sides,
                                                           layout_.dimensions == 1 ? rod_radius : thickness));
    }

    std::shared_ptr<const Material> material_of(Color color) {
        // An image has too many colours for each to be a material, so a channel keeps 16 levels.
        if (look_.color_image.value) {
            for (std::uint8_t* channel : {&color.red, &color.green, &color.blue})
                *channel = (*channel + 8) / 17 * 17;
        }
        const std::string name = color_text(color).substr(1);
        std::shared_ptr<const Material>& material = materials_[name];
        if (!material)
            material = std::make_shared<const Material>(Material{name, {light_of(color), 1}, 0.6F});
        return material;
    }

    const Context& context_;
    const Filling& filling_;
    const Layout& layout_;
    const FillLook& look_;
    fill::ShapeColors colors_;
    double shrinkage_;
    std::map<std::pair<std::size_t, int>, std::shared_ptr<const Mesh>> meshes_;
    std::map<std::string, std::shared_ptr<const Material>> materials_;
    std::map<std::size_t, std::vector<Model::Level>> models_;
};

}  // namespace

Scene fill::scene_of(const Filling& filling, const FillLook& look, const Context& context,
                     std::size_t most_shapes, std::size_t most_vertices) {
    fill::check_look(filling.plan, look);
    const std::size_t count = std::min(filling.placements.size(), most_shapes);
    require_memory(context, bytes_per_node * static_cast<double>(count),
                   fmt::format("A mesh of {} shapes", count));
    NodeMaker maker(filling, look, context);
    Scene scene = {.origin = filling.plan.layout().mesh_origin()};
    std::size_t vertices = 0;
    for (std::size_t index = 0; index < count && filling.placements.scales[index] > 2 * maker.shrinkage();
         ++index) {
        throw_if_stopped(context);
        Node node = maker.node_of(index);
        node.transform.translation -= scene.origin;
        vertices += node.mesh->positions.size();
        if (vertices > most_vertices && index > 0) break;
        scene.nodes.push_back(std::move(node));
    }
    return scene;
}

Scene fill_scene(const Filling& filling, const FillLook& look, std::optional<std::size_t> most_vertices,
                 const Context& context) {
    const StandardFloatMode mode;
    // No closed mesh has fewer than four vertices.
    const std::size_t cap = most_vertices.value_or(fill::any_number);
    return fill::scene_of(filling, look, context, cap / 4 + 1, cap);
}

}  // namespace tafoni
