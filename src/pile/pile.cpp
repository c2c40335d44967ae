#include <tafoni/pile/pile.h>

#include "core/fail.h"
#include "core/float_mode.h"
#include "core/math.h"
#include "core/work.h"
#include "pile/collider.h"
#include "pile/erosion.h"
#include "pile/plan.h"
#include "pile/shapes.h"
#include "pile/stage.h"
#include "pile/stone_mesh.h"
#include "pile/support.h"
#include "rock/detail.h"

#include <numeric>

namespace tafoni {
namespace {

using namespace pile;

/// Faces are shaded apart where they meet at more than so many degrees, from no erosion to full.
constexpr Range creases = {32, 75};
/// The smallest stones span the share of a swatch that their size is, to this power. Under 1 it gives them
/// finer grain than the large ones, but whole features of the stone.
constexpr double coverage_exponent = 0.6;
/// With its share of the vertices, and for a node with its name.
constexpr double bytes_per_triangle = 75;
constexpr double bytes_per_node = 160;
/// A picture has at most about so many distinct triangles.
constexpr double most_triangles_in_shot = 4e6;
/// A pile this many of its own diagonals from the origin is meshed about a nearer point, to spare its floats.
constexpr double far_in_diagonals = 64;
constexpr std::size_t shapes_per_report = 2048;

Random random_of(const PileParams& params) {
    return Random(params.seed).fork("pile");
}

/// All of one pile are as long, so that they sort in order.
std::string rock_name(std::size_t number, std::size_t count) {
    return fmt::format("rock_{:0{}}", number, std::max<std::size_t>(std::to_string(count - 1).size(), 4));
}

int swatch_of(const Stone& stone) {
    return static_cast<int>(stone.id % rock::swatch_count);
}

}  // namespace

PileParams settled_pile(PileParams params, const Context& context) {
    const StandardFloatMode mode;
    return plan_of(std::move(params), context).params;
}

struct Pile::Built {
    Built(Plan plan, const Context& context)
        : params(std::move(plan.params)),
          masonry(params.stones),
          region(std::move(plan.region)),
          tiling(masonry, random_of(params)) {
        const bool is_dressed = params.site.faces == PileFaces::dressed;
        const bool is_tipped = is(params.site, RegionKind::heap) && region.ground().exists();
        Layout layout =
            lay_out(region, {is_dressed, is_tipped ? params.site.strays : 0}, masonry, tiling, context);
        const std::size_t chosen = layout.stones.size();
        const auto part_of = [&](const Laid& stone) {
            return params.site.every_part ? region.part_at(stone.centroid() * masonry.scale) : 0;
        };
        prune(layout, {region.ground().exists(), is_tipped && !is_dressed, part_of}, tiling);
        left_out = chosen - layout.stones.size();
        if (layout.stones.empty()) refuse_empty();
        Shapes found = find_shapes(layout, tiling, context);
        shapes = std::move(found.all);
        placements.prototypes = std::move(found.numbers);
        record(layout);
    }

    [[noreturn]] void refuse_empty() const {
        if (region.ground().exists() && params.site.region.file.value && !region.stands() &&
            !is_scaled_mesh(params.site))
            fail(ErrorKind::bad_value,
                 "No rock of the region stands on the ground. Give it a --size, which sets it there, or "
                 "--ground none.");
        fail(ErrorKind::bad_value,
             "No rock fits in the region. Give a larger --size, or a smaller --rock-size.");
    }

    void record(const Layout& layout) {
        for (const Shape& shape : shapes) {
            double radius = 0;
            for (const Polytope::Corner& corner : shape.volume().corners())
                radius = std::max(radius, glm::length((corner.point - shape.centroid()) * masonry.scale));
            radii.push_back(radius);
            placements.prototype_names.push_back(rock_name(shape.first, layout.stones.size()));
        }
        for (std::uint32_t i = 0; i < layout.stones.size(); ++i) {
            placements.positions.push_back(layout.stones[i].centroid() * masonry.scale);
            placements.scales.push_back(radii[placements.prototypes[i]]);
            if (layout.stones[i].is_outer()) outer.push_back(i);
        }
        contacts.reserve(layout.links.size());
        for (const Link& link : layout.links)
            contacts.push_back({link.a, link.b, link.point * masonry.scale});
    }

    [[nodiscard]] glm::dvec3 origin() const {
        const Box& box = region.bounds();
        const bool is_far = glm::length(box.centre()) > far_in_diagonals * glm::length(box.size());
        return is_far ? glm::floor(box.centre()) : glm::dvec3(0);
    }

    [[nodiscard]] Mesh mesh(std::size_t number, int triangles) const {
        const Shape& shape = shapes[number];
        const Random random(shape.stone->id);
        Polytope stone =
            eroded(shape.volume(), shape.contacts, masonry.erosion, triangles, random.fork("erode"));
        stone.move(-shape.centroid());
        const double crease = params.rock.flat ? 0 : math::mix(creases.low, creases.high, masonry.erosion);
        const double coverage =
            math::pow(std::min(2 * radii[number] / masonry.scale.x, 1.0), coverage_exponent);
        return mesh_of(stone,
                       {masonry.scale / radii[number], shape.stone->up, math::cos(math::radians(crease)),
                        rock::swatch_at(swatch_of(*shape.stone)), coverage},
                       random.fork("charts"));
    }

    [[nodiscard]] std::vector<std::uint32_t> shapes_among(std::span<const std::uint32_t> rocks) const {
        std::vector<bool> seen(shapes.size());
        std::vector<std::uint32_t> numbers;
        for (const std::uint32_t rock : rocks) {
            const std::uint32_t number = placements.prototypes[rock];
            if (!seen[number]) numbers.push_back(number);
            seen[number] = true;
        }
        return numbers;
    }

    /// By shape, and null for those that are not `wanted`.
    [[nodiscard]] std::vector<std::shared_ptr<const Mesh>> meshes(std::span<const std::uint32_t> wanted,
                                                                  int triangles,
                                                                  const Context& context) const {
        std::vector<std::shared_ptr<const Mesh>> made(shapes.size());
        parallel_stage(context, "eroding", wanted.size(), shapes_per_report, [&](std::size_t i) {
            made[wanted[i]] = std::make_shared<const Mesh>(mesh(wanted[i], triangles));
        });
        return made;
    }

    [[nodiscard]] Scene scene(std::span<const std::uint32_t> rocks, int triangles,
                              const std::shared_ptr<const Material>& material, const Context& context) const {
        const std::vector<std::uint32_t> wanted = shapes_among(rocks);
        require_memory(context,
                       bytes_per_triangle * triangles * static_cast<double>(wanted.size()) +
                           bytes_per_node * static_cast<double>(rocks.size()),
                       fmt::format("Meshing {} shapes with --triangles {}", wanted.size(), triangles));
        const auto made = meshes(wanted, triangles, context);
        std::vector<std::shared_ptr<const Material>> materials(rock::swatch_count, material);
        for (int i = 0; i < rock::swatch_count && !material; ++i)
            materials[i] =
                std::make_shared<const Material>(rock::plain_swatch(params.rock.stone, i, random_of(params)));

        Scene result = {.origin = origin()};
        result.nodes.reserve(rocks.size());
        for (const std::uint32_t rock : rocks) {
            const std::uint32_t shape = placements.prototypes[rock];
            result.nodes.push_back({rock_name(rock, placements.size()), made[shape],
                                    materials[swatch_of(*shapes[shape].stone)], placements.transform(rock)});
            result.nodes.back().transform.translation -= result.origin;
        }
        return result;
    }

    PileParams params;
    Masonry masonry;
    Region region;
    Tiling tiling;
    std::vector<Shape> shapes;
    /// Of each shape, in metres.
    std::vector<double> radii;
    Placements placements;
    std::vector<PileContact> contacts;
    /// The rocks that may be seen.
    std::vector<std::uint32_t> outer;
    std::size_t left_out = 0;
};

Pile::Pile(const PileParams& params, const Context& context) {
    const StandardFloatMode mode;
    built_ = std::make_shared<const Built>(plan_of(params, context), context);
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
    return std::ranges::count(built_->shapes, nullptr, &Shape::remnant);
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
    return built_->mesh(shape, triangles);
}

Scene Pile::scene(int triangles, const std::shared_ptr<const Material>& material,
                  const Context& context) const {
    const StandardFloatMode mode;
    validate(PileDetail{{triangles}});
    std::vector<std::uint32_t> all(placements().size());
    std::iota(all.begin(), all.end(), 0);
    return built_->scene(all, triangles, material, context);
}

Scene Pile::outer_scene(int triangles, const std::shared_ptr<const Material>& material,
                        const Context& context) const {
    const StandardFloatMode mode;
    validate(PileDetail{{triangles}});
    return built_->scene(built_->outer, triangles, material, context);
}

Scene Pile::collider(const Context& context) const {
    const StandardFloatMode mode;
    const glm::dvec3& scale = built_->masonry.scale;
    std::vector<Lump> lumps;
    for (std::size_t rock = 0; rock < placements().size(); ++rock) {
        const glm::dvec3& centre = placements().positions[rock];
        const Shape& shape = built_->shapes[placements().prototypes[rock]];
        lumps.push_back(
            {centre, placements().scales[rock], &shape.volume(), centre - shape.centroid() * scale});
    }
    Scene scene = {.origin = built_->origin()};
    for (Mesh& hull : hulls_of(std::move(lumps), built_->region, scale, scene.origin, context))
        scene.nodes.push_back({fmt::format("pile_collider_{:03}", scene.nodes.size()),
                               std::make_shared<const Mesh>(std::move(hull))});
    return scene;
}

Shot Pile::shot(const std::shared_ptr<const Material>& material, const Context& context) const {
    const StandardFloatMode mode;
    const std::vector<std::uint32_t>& rocks = built_->outer;
    const double affordable =
        most_triangles_in_shot / static_cast<double>(built_->shapes_among(rocks).size() + 1);
    const int triangles =
        static_cast<int>(std::min<double>(affordable, built_->params.detail.triangles.front()));
    return staged(built_->scene(rocks, triangles, material, context), built_->region.ground());
}

std::shared_ptr<const Material> pile_material(const PileParams& params, const Context& context) {
    const StandardFloatMode mode;
    validate(params);
    rock::check_detail(params.detail.triangles, params.detail.pixels);
    if (params.detail.pixels == 0) return nullptr;
    Material material = rock::paint_swatches(params.rock.relief, params.rock.stone, params.detail.pixels,
                                             params.rock.flat, random_of(params), context);
    material.name = "pile";
    return std::make_shared<const Material>(std::move(material));
}

}  // namespace tafoni
