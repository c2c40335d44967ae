#include "pile/resolve.h"

#include "asset/detail.h"
#include "core/fail.h"
#include "core/math.h"
#include "geometry/vectors.h"
#include "pile/stone.h"

#include <algorithm>
#include <cassert>

namespace tafoni::pile {
namespace {

/// In metres, indexed by `RegionKind`: heap, box, wall, arch and sphere.
constexpr std::array<BoxSize, 5> default_region_sizes = {
    {{6, 6, 6}, {4, 2, 3}, {6, 1.4, 0.8}, {5, 3.4, 1.2}, {6, 6, 6}}};
constexpr BoxSize default_outline_size = {12, 1, 12};
/// The thinnest region that the smallest stones fit in, as a fraction of their length.
constexpr double min_region_thickness = 0.35;
/// The thickest wall that gets a coping by default, in lengths of a mid-sized rock.
constexpr double max_coped_thickness = 3;
constexpr std::size_t max_shell_lods = 8;

void resolve_file_region(PileSite& site) {
    const bool is_mesh = std::holds_alternative<Mesh>(*site.region.file.value);
    if (site.path.value)
        fail(ErrorKind::bad_value, "A region from a file cannot follow a path. Give --path \"\" for none.");
    if (!is_mesh && !site.size && is_picture(site.region.file)) site.size = default_outline_size;
    if (!is_mesh && !site.size && !site.height) site.height = default_outline_size.y;
    if (!site.ground.kind && is_mesh) site.ground.kind = GroundKind::none;
    site.faces = site.faces.value_or(is_mesh ? PileFaces::rough : PileFaces::dressed);
}

void resolve_built_in_region(PileSite& site) {
    const RegionKind kind = site.region.kind.value_or(site.path.value ? RegionKind::wall : RegionKind::heap);
    site.region.kind = kind;
    if (site.path.value && (kind == RegionKind::arch || kind == RegionKind::sphere))
        fail(ErrorKind::bad_value,
             "Only a wall or a heap can follow a path. Give --region wall, or --path \"\" for none.");
    // Given only a height, a heap is as wide as its slope (the angle of repose) requires.
    if (!site.size && site.height && kind == RegionKind::heap)
        site.size = BoxSize{std::clamp(2 * *site.height / math::tan(math::radians(site.repose)), 1e-3, 1e7)};
    site.size = site.size.value_or(default_region_sizes[static_cast<int>(kind)]);
    if (!site.ground.kind && kind == RegionKind::sphere) site.ground.kind = GroundKind::none;
    const bool is_loose = kind == RegionKind::heap || kind == RegionKind::sphere;
    site.faces = site.faces.value_or(is_loose ? PileFaces::rough : PileFaces::dressed);
}

void resolve_site(PileSite& site) {
    // An input has a `value` once its file has been read.
    for (const InputFile* unread : {site.region.file.value ? nullptr : &site.region.file.file,
                                    site.ground.file.value ? nullptr : &site.ground.file.file,
                                    site.path.value ? nullptr : &site.path.file}) {
        if (unread && !unread->path.empty())
            fail(ErrorKind::bad_value, "{} has not been read. Call read_inputs first.", unread->path);
    }
    site.region.file.value ? resolve_file_region(site) : resolve_built_in_region(site);
    if (site.ground.file.value) site.ground.kind.reset();
    if (!site.ground.file.value && !site.ground.kind) site.ground.kind = GroundKind::flat;
    // `at` is the region's position. A path, or an unscaled file, keeps its own coordinates by default.
    const bool has_own_position = site.path.value || (!site.size && !is_scaled_mesh(site));
    if (!site.at) site.at = has_own_position ? glm::dvec2(0) : GroundSurface(site.ground).middle();
}

/// Defaults to flat, level, closely fitted stones for dressed faces, and to tumbled ones for rough faces.
void resolve_stones(PileStones& stones, bool is_dressed, double rock_erosion) {
    const auto [smallest, largest] = stones.rock_size;
    if (largest > widest_spread * smallest * (1 + 1e-9))
        fail(ErrorKind::bad_value,
             "rock-size: the largest is more than {:g} times the smallest. Bring them closer, as in "
             "{:g}..{:g}.",
             widest_spread, largest / widest_spread, largest);
    stones.flatness = stones.flatness.value_or(is_dressed ? 0.5 : 0.15);
    stones.jumble = stones.jumble.value_or(is_dressed ? 0.05 : 0.6);
    stones.fit = stones.fit.value_or(is_dressed ? 0.9 : 0.25);
    stones.roundness = stones.roundness.value_or(math::smoothstep(0.4, 1.0, rock_erosion));
    stones.erosion = stones.erosion.value_or(rock_erosion);
}

/// Gives a dressed wall a coping in proportion to its rocks, if one slab of their kind could span the wall.
void resolve_coping(PileSite& site, const PileStones& stones) {
    if (site.coping) return;
    site.coping = 0;
    if (!is_built_in(site, RegionKind::wall) || site.faces != PileFaces::dressed) return;
    const double rock_length = std::sqrt(stones.rock_size.low * stones.rock_size.high);
    if (site.size.value().z <= max_coped_thickness * rock_length)
        site.coping = std::min(rock_length / 2, site.height.value_or(site.size.value().y) / 5);
}

void check_shell_budgets(std::span<const int> budgets) {
    if (budgets.size() == 1 && budgets.front() == 0) return;
    if (budgets.size() > max_shell_lods)
        fail(ErrorKind::bad_value, "shell: {} levels of detail are too many. Give at most {}.",
             budgets.size(), max_shell_lods);
    if (!std::ranges::is_sorted(budgets, std::greater()) || budgets.back() < least_shell_triangles)
        fail(ErrorKind::bad_value,
             "shell: give at least {} triangles for each level of detail, with the largest first, and write "
             "thousands without commas.",
             least_shell_triangles);
}

/// Throws unless a region of the size `room` can hold at least one rock.
void require_room(const glm::dvec3& room, const PileSite& site, const PileStones& stones) {
    const StoneSettings settings(stones);
    // The region must be as long as one rock, and thick enough for the smallest once it is flattened.
    if ((site.path.value ? room.x : max_component(room)) >= stones.rock_size.low &&
        min_component(room) >= min_region_thickness * settings.smallest * settings.scale.y)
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

ResolvedPile resolve_pile(PileParams params, const Context& context) {
    validate(params);
    check_detail(params.detail.triangles, params.detail.pixels);
    check_shell_budgets(params.detail.shell);
    resolve_site(params.site);
    resolve_stones(params.stones, params.site.faces == PileFaces::dressed, params.rock.erosion);
    resolve_coping(params.site, params.stones);
    assert(params.site.at && params.site.faces);
    RegionSolid region(params.site, context);
    require_room(region.size(), params.site, params.stones);
    return {std::move(params), std::move(region)};
}

}  // namespace tafoni::pile
