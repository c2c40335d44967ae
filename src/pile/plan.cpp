#include "pile/plan.h"

#include "core/fail.h"
#include "core/math.h"
#include "geometry/vectors.h"
#include "pile/stone.h"
#include "rock/detail.h"

namespace tafoni::pile {
namespace {

/// By `RegionKind`.
constexpr std::array<BoxSize, 5> usual_sizes = {
    {{6, 6, 6}, {4, 2, 3}, {6, 1.4, 0.8}, {5, 3.4, 1.2}, {6, 6, 6}}};
constexpr BoxSize usual_outline_size = {12, 1, 12};
/// Small stones fit in a region as thin as this share of their length.
constexpr double thinnest_region = 0.35;

void settle_figure(PileSite& site) {
    const bool is_mesh = std::holds_alternative<Mesh>(*site.region.file.value);
    if (site.path.value)
        fail(ErrorKind::bad_value, "A region from a file cannot follow a path. Give --path \"\" for none.");
    if (!is_mesh && !site.size && is_picture(site.region.file)) site.size = usual_outline_size;
    if (!is_mesh && !site.size && !site.height) site.height = usual_outline_size.y;
    if (!site.ground.kind && is_mesh) site.ground.kind = GroundKind::none;
    site.faces = site.faces.value_or(is_mesh ? PileFaces::rough : PileFaces::dressed);
}

void settle_built_in(PileSite& site) {
    const RegionKind kind = site.region.kind.value_or(site.path.value ? RegionKind::wall : RegionKind::heap);
    site.region.kind = kind;
    if (site.path.value && (kind == RegionKind::arch || kind == RegionKind::sphere))
        fail(ErrorKind::bad_value,
             "Only a wall or a heap can follow a path. Give --region wall, or --path \"\" for none.");
    if (!site.size && site.height && kind == RegionKind::heap)
        site.size = BoxSize{std::clamp(2 * *site.height / math::tan(math::radians(site.repose)), 1e-3, 1e7)};
    site.size = site.size.value_or(usual_sizes[static_cast<int>(kind)]);
    if (!site.ground.kind && kind == RegionKind::sphere) site.ground.kind = GroundKind::none;
    const bool is_tipped = kind == RegionKind::heap || kind == RegionKind::sphere;
    site.faces = site.faces.value_or(is_tipped ? PileFaces::rough : PileFaces::dressed);
}

void settle_site(PileSite& site) {
    for (const InputFile* unread : {site.region.file.value ? nullptr : &site.region.file.file,
                                    site.ground.file.value ? nullptr : &site.ground.file.file,
                                    site.path.value ? nullptr : &site.path.file}) {
        if (unread && !unread->path.empty())
            fail(ErrorKind::bad_value, "{} has not been read. Call read_inputs first.", unread->path);
    }
    site.region.file.value ? settle_figure(site) : settle_built_in(site);
    if (site.ground.file.value) site.ground.kind.reset();
    if (!site.ground.file.value && !site.ground.kind) site.ground.kind = GroundKind::flat;
    const bool has_own_place = site.path.value || (!site.size && !is_scaled_mesh(site));
    if (!site.at) site.at = has_own_place ? glm::dvec2(0) : Ground(site.ground).middle();
}

void settle_stones(PileStones& stones, bool is_dressed, double rocks_erosion) {
    const auto [smallest, largest] = stones.rock_size;
    if (largest > widest_spread * smallest * (1 + 1e-9))
        fail(ErrorKind::bad_value,
             "rock-size: the largest is more than {:g} times the smallest. Bring them closer, as in "
             "{:g}..{:g}.",
             widest_spread, largest / widest_spread, largest);
    stones.flatness = stones.flatness.value_or(is_dressed ? 0.5 : 0.15);
    stones.jumble = stones.jumble.value_or(is_dressed ? 0.05 : 0.6);
    stones.fit = stones.fit.value_or(is_dressed ? 0.9 : 0.25);
    stones.roundness = stones.roundness.value_or(math::smoothstep(0.4, 1.0, rocks_erosion));
    stones.erosion = stones.erosion.value_or(rocks_erosion);
}

void require_room(const glm::dvec3& room, const PileSite& site, const PileStones& stones) {
    const Masonry masonry(stones);
    if ((site.path.value ? room.x : most_of(room)) >= stones.rock_size.low &&
        least_of(room) >= thinnest_region * masonry.smallest * masonry.scale.y)
        return;
    if (site.path.value && room.x < stones.rock_size.low)
        fail(ErrorKind::bad_value,
             "The path, {:.3g} m long, is shorter than one rock. If it is in degrees, save it with its "
             "coordinate system.",
             room.x);
    fail(ErrorKind::bad_value,
         "The region, {:.3g} x {:.3g} x {:.3g} m, is smaller than one rock of {:g} m. Give a larger --size, "
         "or a smaller --rock-size.",
         room.x, room.y, room.z, stones.rock_size.low);
}

}  // namespace

Plan plan_of(PileParams params, const Context& context) {
    validate(params);
    rock::check_detail(params.detail.triangles, params.detail.pixels);
    settle_site(params.site);
    settle_stones(params.stones, params.site.faces == PileFaces::dressed, params.rock.erosion);
    Region region(params.site, context);
    require_room(region.size(), params.site, params.stones);
    return {std::move(params), std::move(region)};
}

}  // namespace tafoni::pile
