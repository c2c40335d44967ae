// Warnings about pile parameters that are valid, but may not do what the user meant. A pile's site is its
// region (the solid that rocks fill) and its ground. Batter is the inward lean of a wall's sides, repose the
// slope of a heap's, and ring the thickness of an arch.
#include <tafoni/pile/pile.h>

#include "core/math.h"
#include "pile/resolve.h"
#include "platform/float_mode.h"

#include <fmt/format.h>

#include <algorithm>

namespace tafoni {
namespace {

using Remarks = std::vector<std::string>;

/// Warns of settings that have no effect on this kind of region.
void remark_on_unused(const PileSite& site, Remarks& remarks) {
    const PileSite defaults;
    const bool is_outline =
        site.region.file.value && std::holds_alternative<Outline>(*site.region.file.value);
    const bool has_sides =
        is_outline || pile::is_built_in(site, RegionKind::wall) || pile::is_built_in(site, RegionKind::box);
    if (site.batter != defaults.batter && !has_sides)
        remarks.emplace_back("--batter leans only a wall, a box or an outline.");
    if (site.coping > 0 && !pile::is_built_in(site, RegionKind::wall))
        remarks.emplace_back("--coping tops only a wall.");
    if (site.ring != defaults.ring && !pile::is_built_in(site, RegionKind::arch))
        remarks.emplace_back("--ring shapes only an arch.");
    if (site.repose != defaults.repose && !pile::is_built_in(site, RegionKind::heap))
        remarks.emplace_back("--repose shapes only a heap.");
    const auto is_raised = [](const glm::dvec3& point) { return point.y != 0; };
    if (site.path.value && !site.ground.file.value && std::ranges::any_of(site.path.value->points, is_raised))
        remarks.emplace_back("The path's heights are not used: a pile stands on its --ground.");
}

/// Warns if the region was rescaled, is cut off by the ground's edge, or leans too much to reach its height.
void remark_on_region(const PileSite& site, const pile::RegionSolid& region, Remarks& remarks) {
    const glm::dvec3& size = region.size();
    if (site.region.file.value && site.size && !pile::is_picture(site.region.file))
        remarks.push_back(
            fmt::format("The region is scaled to {:.3g} x {:.3g} x {:.3g} m. To keep its size and place, "
                        "give --size auto.",
                        size.x, size.y, size.z));
    if (region.is_cut_off())
        remarks.emplace_back(
            "The pile ends at the edge of the ground. To keep all of it, move it with --at.");
    const bool leans = site.batter > 0 && (pile::is_built_in(site, RegionKind::wall) ||
                                           pile::is_built_in(site, RegionKind::box));
    const double ridge =
        leans ? std::min(size.x, size.z) / 2 / math::tan(math::radians(site.batter)) : size.y;
    if (ridge < size.y)
        remarks.push_back(fmt::format(
            "The sides meet at a height of {:.3g} m. To go higher, give less --batter, or more depth.",
            ridge));
}

}  // namespace

std::vector<std::string> PilePlan::remarks() const {
    const StandardFloatMode mode;
    const auto& [settled, region] = *resolved_;
    Remarks remarks;
    remark_on_unused(settled.site, remarks);
    remark_on_region(settled.site, region, remarks);
    if (settled.detail.triangles.back() < least_pile_triangles)
        remarks.push_back(
            fmt::format("Some rocks will have more than {} triangles, and up to {}: they need them to keep "
                        "clear of each other.",
                        settled.detail.triangles.back(), least_pile_triangles));
    return remarks;
}

std::vector<std::string> pile_remarks(const PileParams& params) {
    return PilePlan(params).remarks();
}

}  // namespace tafoni
