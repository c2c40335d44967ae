// The pile pipeline, after Peytavie and others (2009): select stones from an aperiodic tiling, prune the
// unsupported ones, group the rest into shared shapes, and erode and mesh each shape on demand.
//
// Stones are made in tile space, where the largest is 1 long; `settings.scale` converts that to metres. A
// shape is the geometry that identical stones share, and a placement is one instance of it. Each stone is
// textured from a swatch: one of several flat samples of rock in the pile's texture atlas.
#include <tafoni/pile/pile.h>

#include "asset/detail.h"
#include "core/fail.h"
#include "core/math.h"
#include "core/vector_math.h"
#include "core/work.h"
#include "geometry/vectors.h"
#include "pile/collider.h"
#include "pile/coping.h"
#include "pile/culling.h"
#include "pile/erosion.h"
#include "pile/preview.h"
#include "pile/resolve.h"
#include "pile/shapes.h"
#include "pile/shell.h"
#include "pile/shell_maps.h"
#include "pile/stone_mesh.h"
#include "pile/support.h"
#include "platform/float_mode.h"

#include <cassert>
#include <numeric>

namespace tafoni {
namespace {

using namespace pile;

/// The crease angle for smooth shading, from no erosion to full.
constexpr Range crease_degrees = {32, 75};
/// The fraction of its swatch that a stone spans is (size / largest size)^coverage_exponent. An exponent
/// under 1 gives small stones a finer grain than large ones, while they still show whole features of the
/// texture.
constexpr double coverage_exponent = 0.6;
/// Memory estimates: for a triangle with its part of the vertices, and for a scene node with its name.
constexpr double mesh_bytes_per_triangle = 75;
constexpr double bytes_per_node = 160;
/// Roughly the most distinct triangles in a preview, or among the rocks that a shell is made from.
constexpr double max_traced_triangles = 4e6;
/// A pile that lies farther from the world's origin than this many of its own diagonals gets a local origin,
/// so that its float coordinates stay precise.
constexpr double max_origin_distance_in_diagonals = 64;
constexpr std::size_t shapes_per_report = 2048;

Random pile_random(const PileParams& params) {
    return Random(params.seed).fork("pile");
}

/// Zero-padded to one length within a pile, so that the names sort in order.
std::string rock_name(std::size_t index, std::size_t count) {
    return fmt::format("rock_{:0{}}", index, std::max<std::size_t>(std::to_string(count - 1).size(), 4));
}

int swatch_of(const ConvexStone& stone) {
    return static_cast<int>(stone.id % rock::swatch_count);
}

/// Whether the material has the maps that `pile_material` gives, and a shell is baked from.
bool is_swatch_atlas(const Material& material) {
    const auto is_square = [](const std::shared_ptr<const Image>& map) {
        return map && map->width() >= 2 && map->width() == map->height();
    };
    return is_square(material.albedo) && is_square(material.orm) &&
           (!material.normal || is_square(material.normal));
}

}  // namespace

PilePlan::PilePlan(PileParams params, const Context& context) {
    const StandardFloatMode mode;
    resolved_ = std::make_shared<const ResolvedPile>(resolve_pile(std::move(params), context));
}

const PileParams& PilePlan::params() const {
    return resolved_->params;
}

PileParams settled_pile(PileParams params) {
    return PilePlan(std::move(params)).params();
}

/// The immutable data that copies of a `Pile` share.
struct Pile::Built {
    Built(ResolvedPile resolved, const Context& context)
        : params(std::move(resolved.params)),
          settings(params.stones),
          region(std::move(resolved.region)),
          tiling(settings, pile_random(params)) {
        const bool is_dressed = params.site.faces == PileFaces::dressed;
        // A heap on the ground has stray stones round it. Its outer stones must also look balanced, unless it
        // is dressed, which means that its stones are cut flush with its faces.
        const bool is_loose_heap = is_built_in(params.site, RegionKind::heap) && region.ground().exists();
        PileLayout layout =
            lay_out(region, {is_dressed, is_loose_heap ? params.site.strays : 0}, settings, tiling, context);
        const std::size_t selected_count = layout.stones.size();
        const auto part_of = [&](const LayoutStone& stone) {
            return params.site.every_part ? region.part_at(stone.centroid() * settings.scale) : 0;
        };
        prune(layout, {region.ground().exists(), is_loose_heap && !is_dressed, part_of}, tiling);
        left_out = selected_count - layout.stones.size();
        if (layout.stones.empty()) fail_empty();
        if (region.head())
            copes = set_copes(layout, region, tiling, settings, pile_random(params).fork("coping"), context);
        ShapeTable found = find_shapes(layout, tiling, context);
        append_copes(copes, layout, found);
        shapes = std::move(found.all);
        placements.prototypes = std::move(found.indices);
        record_placements(layout);
    }

    [[noreturn]] void fail_empty() const {
        if (region.ground().exists() && params.site.region.file.value && !region.follows_ground() &&
            !is_scaled_mesh(params.site))
            fail(ErrorKind::bad_value,
                 "No rock of the region stands on the ground. Give it a --size, which sets it there, or "
                 "--ground none.");
        fail(ErrorKind::bad_value,
             "No rock fits in the region. Give a larger --size, or a smaller --rock-size.");
    }

    /// Converts the layout to placements and contacts in metres.
    void record_placements(const PileLayout& layout) {
        assert(placements.prototypes.size() == layout.stones.size());
        for (const StoneShape& shape : shapes) {
            double radius = 0;
            for (const Polytope::Corner& corner : shape.volume().corners())
                radius = std::max(radius, math::length((corner.point - shape.centroid()) * settings.scale));
            radii.push_back(radius);
            placements.prototype_names.push_back(rock_name(shape.first, layout.stones.size()));
        }
        for (std::uint32_t i = 0; i < layout.stones.size(); ++i) {
            placements.positions.push_back(layout.stones[i].centroid() * settings.scale);
            placements.scales.push_back(radii[placements.prototypes[i]]);
            if (layout.stones[i].is_outer()) outer_rocks.push_back(i);
        }
        contacts.reserve(layout.links.size());
        for (const ContactLink& link : layout.links)
            contacts.push_back({link.a, link.b, link.point * settings.scale});
    }

    /// The world position that scenes are relative to.
    [[nodiscard]] glm::dvec3 origin() const {
        const Box& box = region.bounds();
        const bool is_far =
            math::length(box.centre()) > max_origin_distance_in_diagonals * math::length(box.size());
        return is_far ? glm::floor(box.centre()) : glm::dvec3(0);
    }

    /// Erodes one shape, and centres it on its uneroded centroid.
    [[nodiscard]] Polytope eroded_shape(std::size_t index, int triangles) const {
        assert(index < shapes.size());
        const StoneShape& shape = shapes[index];
        const Random random(shape.stone->id);
        Polytope stone =
            eroded(shape.volume(), shape.contacts, settings.erosion, triangles, random.fork("erode"));
        stone.move(-shape.centroid());
        return stone;
    }

    /// Meshes the eroded `stone` of a shape, scaled into the unit ball.
    [[nodiscard]] Mesh mesh(std::size_t index, const Polytope& stone) const {
        const StoneShape& shape = shapes[index];
        const Random random(shape.stone->id);
        const double crease =
            params.rock.flat ? 0 : math::mix(crease_degrees.low, crease_degrees.high, settings.erosion);
        const double coverage =
            math::pow(std::min(2 * radii[index] / settings.scale.x, 1.0), coverage_exponent);
        return mesh_stone(stone,
                          {settings.scale / radii[index], shape.stone->up, math::cos(math::radians(crease)),
                           rock::swatch_at(swatch_of(*shape.stone)), coverage},
                          random.fork("charts"));
    }

    /// The distinct shapes of these rocks, in order of first use.
    [[nodiscard]] std::vector<std::uint32_t> shapes_among(std::span<const std::uint32_t> rocks) const {
        std::vector<bool> seen(shapes.size());
        std::vector<std::uint32_t> indices;
        for (const std::uint32_t rock : rocks) {
            const std::uint32_t index = placements.prototypes[rock];
            if (!seen[index]) indices.push_back(index);
            seen[index] = true;
        }
        return indices;
    }

    /// Meshes the shapes in `wanted`. The result is indexed by shape, with null for the others.
    [[nodiscard]] std::vector<std::shared_ptr<const Mesh>> meshes(std::span<const std::uint32_t> wanted,
                                                                  int triangles,
                                                                  const Context& context) const {
        std::vector<std::shared_ptr<const Mesh>> shape_meshes(shapes.size());
        parallel_stage(context, "eroding", wanted.size(), shapes_per_report, [&](std::size_t i) {
            shape_meshes[wanted[i]] =
                std::make_shared<const Mesh>(mesh(wanted[i], eroded_shape(wanted[i], triangles)));
        });
        return shape_meshes;
    }

    static void require_memory_to_mesh(std::size_t shape_count, std::size_t rocks, int triangles,
                                       const Context& context) {
        require_memory(context,
                       mesh_bytes_per_triangle * triangles * static_cast<double>(shape_count) +
                           bytes_per_node * static_cast<double>(rocks),
                       fmt::format("Meshing {} shapes with --triangles {}", shape_count, triangles));
    }

    /// The finest level of detail's budget for each of these rocks, lowered if they have very many shapes.
    [[nodiscard]] int affordable_triangles(std::span<const std::uint32_t> rocks) const {
        const double budget_per_shape =
            max_traced_triangles / static_cast<double>(shapes_among(rocks).size() + 1);
        return static_cast<int>(std::min<double>(budget_per_shape, params.detail.triangles.front()));
    }

    [[nodiscard]] std::vector<std::uint32_t> all_rocks() const {
        std::vector<std::uint32_t> all(placements.size());
        std::iota(all.begin(), all.end(), 0);
        return all;
    }

    /// A tracer of `rocks`, in that order, relative to `origin()`.
    [[nodiscard]] RockTracer tracer(std::span<const std::uint32_t> rocks, int triangles,
                                    const Context& context) const {
        const std::vector<std::uint32_t> wanted = shapes_among(rocks);
        require_memory_to_mesh(wanted.size(), 2 * rocks.size(), triangles, context);
        std::vector<std::shared_ptr<const TracedShape>> traced_shapes(shapes.size());
        parallel_stage(context, "eroding", wanted.size(), shapes_per_report, [&](std::size_t i) {
            const std::uint32_t shape = wanted[i];
            const Polytope stone = eroded_shape(shape, triangles);
            traced_shapes[shape] =
                std::make_shared<const TracedShape>(stone, settings.scale / radii[shape], mesh(shape, stone));
        });
        const glm::dvec3 offset = origin();
        std::vector<TracedRock> traced;
        traced.reserve(rocks.size());
        for (const std::uint32_t rock : rocks)
            traced.push_back({traced_shapes[placements.prototypes[rock]], placements.positions[rock] - offset,
                              placements.scales[rock]});
        return {std::move(traced), context};
    }

    /// The outer rocks, less those that others hide when each has `triangles`.
    [[nodiscard]] std::vector<std::uint32_t> unhidden_rocks(int triangles, const Context& context) const {
        if (!params.detail.cull || outer_rocks.empty()) return outer_rocks;
        std::vector<std::uint32_t> rocks =
            visible_rocks(tracer(outer_rocks, triangles, context), region, origin(), context);
        for (std::uint32_t& rock : rocks) rock = outer_rocks[rock];
        return rocks.empty() ? outer_rocks : rocks;
    }

    [[nodiscard]] PileMeasures measures() const {
        std::vector<double> volumes;
        volumes.reserve(shapes.size());
        for (const StoneShape& shape : shapes) volumes.push_back(shape.volume().moments().volume);
        double volume = 0;
        for (const std::uint32_t shape : placements.prototypes) volume += volumes[shape];
        const glm::dvec3& scale = settings.scale;
        return {volume * scale.x * scale.y * scale.z, min_component(region.size()), scale.x};
    }

    /// A node for each of `rocks`. Without a `material`, each rock gets the plain colour of its swatch.
    [[nodiscard]] Scene scene(std::span<const std::uint32_t> rocks, int triangles,
                              const std::shared_ptr<const Material>& material, const Context& context) const {
        const std::vector<std::uint32_t> wanted = shapes_among(rocks);
        require_memory_to_mesh(wanted.size(), rocks.size(), triangles, context);
        const auto shape_meshes = meshes(wanted, triangles, context);
        std::vector<std::shared_ptr<const Material>> materials(rock::swatch_count, material);
        for (int i = 0; i < rock::swatch_count && !material; ++i)
            materials[i] = std::make_shared<const Material>(
                rock::plain_swatch(params.rock.stone, i, pile_random(params)));

        Scene result = {.origin = origin()};
        result.nodes.reserve(rocks.size());
        for (const std::uint32_t rock : rocks) {
            const std::uint32_t shape = placements.prototypes[rock];
            result.nodes.push_back({rock_name(rock, placements.size()), shape_meshes[shape],
                                    materials[swatch_of(*shapes[shape].stone)], placements.transform(rock)});
            result.nodes.back().transform.translation -= result.origin;
        }
        return result;
    }

    PileParams params;
    StoneSettings settings;
    RegionSolid region;  ///< The solid that the rocks fill.
    StoneTiling tiling;
    std::vector<Cope> copes;  ///< The stones of a wall's coping, which the tiling does not hold.
    std::vector<StoneShape> shapes;
    /// The bounding radius of each shape, in metres.
    std::vector<double> radii;
    Placements placements;  ///< A placement's prototype is its index in `shapes`.
    std::vector<PileContact> contacts;
    /// The indices of the rocks that may be visible.
    std::vector<std::uint32_t> outer_rocks;
    std::size_t left_out = 0;  ///< The number of stones pruned as unsupported.
};

Pile::Pile(const PileParams& params, const Context& context) {
    const StandardFloatMode mode;
    built_ = std::make_shared<const Built>(resolve_pile(params, context), context);
}

Pile Pile::from_plan(const PilePlan& plan, const Context& context) {
    const StandardFloatMode mode;
    return Pile(std::make_shared<const Built>(*plan.resolved_, context));
}

const Placements& Pile::placements() const {
    return built_->placements;
}

std::span<const PileContact> Pile::contacts() const {
    return built_->contacts;
}

std::size_t Pile::shapes() const {
    return built_->shapes.size();
}

std::size_t Pile::inner_shapes() const {
    return std::ranges::count(built_->shapes, nullptr, &StoneShape::remnant);
}

std::size_t Pile::left_out() const {
    return built_->left_out;
}

Mesh Pile::mesh(std::size_t shape, int triangles) const {
    const StandardFloatMode mode;
    validate(PileDetail{{triangles}});
    if (shape >= shapes())
        fail(ErrorKind::bad_value, "The pile has no shape {}. Ask for one from 0 to {}.", shape,
             shapes() - 1);
    return built_->mesh(shape, built_->eroded_shape(shape, triangles));
}

Scene Pile::scene(int triangles, const std::shared_ptr<const Material>& material,
                  const Context& context) const {
    const StandardFloatMode mode;
    validate(PileDetail{{triangles}});
    return built_->scene(built_->all_rocks(), triangles, material, context);
}

Scene Pile::outer_scene(int triangles, const std::shared_ptr<const Material>& material,
                        const Context& context) const {
    const StandardFloatMode mode;
    validate(PileDetail{{triangles}});
    return built_->scene(built_->unhidden_rocks(triangles, context), triangles, material, context);
}

Scene Pile::shell(int triangles, const std::shared_ptr<const Material>& material, int pixels,
                  const Context& context) const {
    const StandardFloatMode mode;
    validate(PileDetail{.pixels = pixels, .shell = {triangles}});
    if (triangles < least_shell_triangles)
        fail(ErrorKind::bad_value, "A shell of {} triangles is too small. Give at least {}.", triangles,
             least_shell_triangles);
    check_detail({}, pixels);
    const bool has_maps = pixels > 0 && material;
    if (has_maps && !is_swatch_atlas(*material))
        fail(ErrorKind::bad_value,
             "A shell is baked from square albedo and ORM maps. Give it pile_material's.");
    const std::vector<std::uint32_t> rocks = built_->all_rocks();
    const RockTracer tracer = built_->tracer(rocks, built_->affordable_triangles(rocks), context);
    const glm::dvec3 origin = built_->origin();
    const GroundSurface& ground = built_->region.ground();
    const AltitudeFunction altitude = [&](const glm::dvec3& point) {
        return ground.exists() ? ground.altitude_of(origin + point) : 1e20;
    };
    Mesh mesh = shell_mesh(tracer.rocks(), altitude, built_->measures(), triangles,
                           pixels > 0 ? pixels : PileDetail().pixels, context);
    Material surface = has_maps
                           ? bake_shell(mesh, tracer, *material, pixels, ground.exists(), context)
                           : rock::plain_swatch(built_->params.rock.stone, 0, pile_random(built_->params));
    return {{{"pile_shell", std::make_shared<const Mesh>(std::move(mesh)),
              std::make_shared<const Material>(std::move(surface))}},
            origin};
}

Scene Pile::collider(const Context& context) const {
    const StandardFloatMode mode;
    const glm::dvec3& scale = built_->settings.scale;
    std::vector<ColliderRock> rocks;
    for (std::size_t rock = 0; rock < placements().size(); ++rock) {
        const glm::dvec3& centre = placements().positions[rock];
        const StoneShape& shape = built_->shapes[placements().prototypes[rock]];
        rocks.push_back(
            {centre, placements().scales[rock], &shape.volume(), centre - shape.centroid() * scale});
    }
    Scene scene = {.origin = built_->origin()};
    for (Mesh& hull : collider_hulls(std::move(rocks), built_->region, scale, scene.origin, context))
        scene.nodes.push_back({fmt::format("pile_collider_{:03}", scene.nodes.size()),
                               std::make_shared<const Mesh>(std::move(hull))});
    return scene;
}

/// The scene and camera for a perspective preview, with only the outer rocks.
Shot Pile::shot(const std::shared_ptr<const Material>& material, const Context& context) const {
    const StandardFloatMode mode;
    const std::vector<std::uint32_t>& rocks = built_->outer_rocks;
    const int triangles = built_->affordable_triangles(rocks);
    return preview_shot(built_->scene(rocks, triangles, material, context), built_->region.ground());
}

std::shared_ptr<const Material> pile_material(const PileParams& params, const Context& context) {
    const StandardFloatMode mode;
    validate(params);
    check_detail(params.detail.triangles, params.detail.pixels);
    if (params.detail.pixels == 0) return nullptr;
    Material material = rock::bake_swatches(params.rock.relief, params.rock.stone, params.detail.pixels,
                                            params.rock.flat, pile_random(params), context);
    material.name = "pile";
    return std::make_shared<const Material>(std::move(material));
}

}  // namespace tafoni
