#include "pile/form.h"

#include "core/fail.h"
#include "core/math.h"
#include "core/text.h"
#include "geometry/closed_figure.h"
#include "geometry/outlines.h"
#include "pile/spine.h"

#include <glm/common.hpp>

#include <algorithm>

namespace tafoni::pile {
namespace {

/// A heap's top is rounded over this share of its radius.
constexpr double summit_rounding = 0.12;
/// Down a slope, a heap runs out to at most this many times its radius.
constexpr double longest_runout = 2.5;

glm::dvec3 size_of(const PileSite& site) {
    const BoxSize& size = site.size.value();
    return {size.x, site.height.value_or(size.y), size.z};
}

Box box_round(const Rectangle& area, double margin, double height) {
    return {on_ground(area.low - margin), on_ground(area.high + margin, height)};
}

Box box_on(const glm::dvec3& foot, const glm::dvec3& size) {
    return {on_ground(from_above(foot - size / 2.0)), on_ground(from_above(foot + size / 2.0), size.y)};
}

/// The path if there is one, and otherwise a straight line about the middle.
std::shared_ptr<const Spine> spine_of(const PileSite& site, const glm::dvec2& half_line) {
    const glm::dvec2 at = site.at.value();
    if (!site.path.value) return std::make_shared<const Spine>(std::vector{at - half_line, at + half_line});
    std::vector<glm::dvec2> points;
    for (const glm::dvec3& point : site.path.value->points) points.push_back(at + from_above(point));
    return std::make_shared<const Spine>(std::move(points));
}

/// The depth behind a side that leans in by `batter` degrees, from the distance inside its foot.
auto leaning_side(double batter) {
    return [sine = math::sin(math::radians(batter)), cosine = math::cos(math::radians(batter))](
               double inside, double height) { return inside * cosine - height * sine; };
}

/// A height that is asked for by name is reached by making the whole heap larger.
glm::dvec3 heap_size(const PileSite& site) {
    const auto [x, y, z] = site.size.value();
    const double summit = (site.path.value ? z : std::min(x, z)) / 2 * math::tan(math::radians(site.repose));
    const double growth = std::max(site.height.value_or(0) / std::min(y, summit), 1.0);
    return size_of(site) * glm::dvec3(growth, 1, growth);
}

Form heap_of(const PileSite& site, const Ground& ground) {
    const glm::dvec3 size = heap_size(site);
    const double radius = (site.path.value ? size.z : std::min(size.x, size.z)) / 2;
    const auto spine = spine_of(site, from_above(size) / 2.0 - radius * (1 - 1e-4));
    const double height = std::min(size.y, radius * math::tan(math::radians(site.repose)));
    const double runout = ground.is_flat() ? 0 : (longest_runout - 1) * radius;
    const auto side = leaning_side(90 - site.repose);
    const auto depth = [=](const glm::dvec3& point, double under) {
        const glm::dvec2 nearest = spine->bearing_of(from_above(point)).nearest;
        const double away = glm::length(on_ground(from_above(point) - nearest, summit_rounding * radius));
        const double level = point.y - ground.height_at(nearest);
        return std::min({side(radius - away, level), size.y - level,
                         side(longest_runout * radius - away, point.y - under)});
    };
    return {depth,
            {site.path.value ? spine->length() : size.x, height, size.z},
            box_round(spine->bounds(), radius + runout, height),
            true,
            runout};
}

Form wall_of(const PileSite& site) {
    const glm::dvec3 size = size_of(site);
    const auto spine = spine_of(site, {size.x / 2, 0});
    const auto side = leaning_side(site.batter);
    const auto depth = [=](const glm::dvec3& point, double under) {
        const auto [nearest, across, to_end] = spine->bearing_of(from_above(point));
        return std::min(side(std::min(size.z / 2 - across, to_end), point.y - under),
                        size.y + under - point.y);
    };
    const Box bounds = site.path.value ? box_round(spine->bounds(), size.z / 2, size.y)
                                       : box_on(on_ground(site.at.value()), size);
    return {depth, {spine->length(), size.y, size.z}, bounds};
}

/// No more than the distance to the ellipsoid.
template <int axes>
double depth_in_ellipsoid(const glm::vec<axes, double>& point, const glm::vec<axes, double>& radii) {
    return (1 - glm::length(point / radii)) * *std::min_element(&radii[0], &radii[0] + axes);
}

/// For a form that keeps its shape whatever the ground does.
glm::dvec3 foot_of(const PileSite& site, const Ground& ground) {
    return on_ground(site.at.value(), ground.height_at(site.at.value()));
}

/// Half a ring on two legs, or half of a flattened one if there is no height for legs.
Form arch_of(const PileSite& site, const Ground& ground) {
    const glm::dvec3 size = size_of(site);
    const glm::dvec3 foot = foot_of(site, ground);
    const glm::dvec2 outer = {size.x / 2, std::min(size.x / 2, size.y)};
    const glm::dvec2 inner = outer - std::min(site.ring * size.x, 0.9 * outer.y);
    const auto depth = [=](const glm::dvec3& point, double /*under*/) {
        const glm::dvec3 own = point - foot;
        const glm::dvec2 in_ring = {own.x, std::max(own.y - size.y + outer.y, 0.0)};
        return std::min({depth_in_ellipsoid(in_ring, outer), -depth_in_ellipsoid(in_ring, inner),
                         size.z / 2 - std::abs(own.z)});
    };
    return {depth, size, box_on(foot, size)};
}

Form sphere_of(const PileSite& site, const Ground& ground) {
    const glm::dvec3 radii = size_of(site) / 2.0;
    // It sinks in a little, or it would stand on a point.
    const glm::dvec3 centre = foot_of(site, ground) + glm::dvec3(0, ground.exists() ? 0.8 * radii.y : 0, 0);
    const auto depth = [=](const glm::dvec3& point, double /*under*/) {
        return depth_in_ellipsoid(point - centre, radii);
    };
    return {depth, 2.0 * radii, {centre - radii, centre + radii}, false};
}

template <class Facet>
double depth_within(const Boundary<Facet>& boundary, const glm::dvec3& point) {
    return boundary.nearest(point).distance * (boundary.encloses(point) ? 1 : -1);
}

Form form_of(Outline outline, const PileSite& site, const Ground& /*ground*/, const Context& context) {
    const Rectangle own = bounds_of(outline.loops);
    const glm::dvec2 fits = site.size ? from_above(size_of(site)) / (own.high - own.low) : glm::dvec2(1);
    const glm::dvec2 pivot = site.size ? (own.low + own.high) / 2.0 : glm::dvec2(0);
    for (Loop& loop : outline.loops) {
        for (glm::dvec2& corner : loop)
            corner = (corner - pivot) * std::min(fits.x, fits.y) + site.at.value();
    }
    const double height = site.size ? size_of(site).y : site.height.value();
    const auto edges = std::make_shared<const Boundary<Segment>>(facets_of(outline.loops), context);
    const auto side = leaning_side(site.batter);
    const auto depth = [=](const glm::dvec3& point, double under) {
        return std::min(side(depth_within(*edges, on_ground(from_above(point))), point.y - under),
                        height + under - point.y);
    };
    const Box bounds = box_round(bounds_of(outline.loops), 0, height);
    std::vector<std::uint32_t> loop_of;
    for (std::uint32_t loop = 0; loop < outline.loops.size(); ++loop)
        loop_of.insert(loop_of.end(), outline.loops[loop].size(), loop);
    const auto part_at = [=](const glm::dvec3& point) {
        return loop_of[edges->nearest(on_ground(from_above(point))).facet];
    };
    return {.depth = depth, .size = bounds.size(), .bounds = bounds, .part_at = part_at};
}

Form form_of(const Mesh& mesh, const PileSite& site, const Ground& ground, const Context& context) {
    const Box own = bounds_of(mesh);
    double scale = 1;
    glm::dvec3 origin = on_ground(site.at.value());
    if (is_scaled_mesh(site)) {
        const glm::dvec3 fits =
            site.size ? size_of(site) / own.size() : glm::dvec3(*site.height / own.size().y);
        scale = std::min({fits.x, fits.y, fits.z});
        const glm::dvec3 pivot =
            ground.exists() ? on_ground(from_above(own.centre()), own.low.y) : own.centre();
        origin = foot_of(site, ground) - pivot * scale;
    }
    const auto faces = std::make_shared<const Boundary<Face>>(facets_of(mesh), context);
    const auto depth = [=](const glm::dvec3& point, double /*under*/) {
        return scale * depth_within(*faces, (point - origin) / scale);
    };
    const std::vector<std::uint32_t> vertex_parts = parts_of(mesh.triangles, mesh.positions.size());
    std::vector<std::uint32_t> part_of(mesh.triangles.size());
    std::ranges::transform(mesh.triangles, part_of.begin(),
                           [&](const Triangle& triangle) { return vertex_parts[triangle[0]]; });
    const auto part_at = [=](const glm::dvec3& point) {
        return part_of[faces->nearest((point - origin) / scale).facet];
    };
    return {.depth = depth,
            .size = own.size() * scale,
            .bounds = {origin + own.low * scale, origin + own.high * scale},
            .stands = false,
            .part_at = part_at};
}

Figure closed_region(const FigureInput& input, const Context& context) {
    try {
        return closed_figure(*input.value, ErrorKind::bad_input, context);
    } catch (const Error& error) {
        if (input.file.path.empty() || error.kind() == ErrorKind::cancelled) throw;
        fail(error.kind(), "{}: {}", input.file.path, error.what());
    }
}

}  // namespace

bool is(const PileSite& site, RegionKind kind) {
    return !site.region.file.value && site.region.kind == kind;
}

bool is_picture(const FigureInput& input) {
    const std::string extension = extension_of(input.file.path);
    return std::holds_alternative<Outline>(*input.value) &&
           (extension == ".svg" || extension == ".png" || extension == ".jpg" || extension == ".jpeg");
}

bool is_scaled_mesh(const PileSite& site) {
    return site.region.file.value && std::holds_alternative<Mesh>(*site.region.file.value) &&
           (site.size || site.height);
}

Form form_of(const PileSite& site, const Ground& ground, const Context& context) {
    if (site.region.file.value)
        return std::visit([&](const auto& figure) { return form_of(figure, site, ground, context); },
                          closed_region(site.region.file, context));
    switch (site.region.kind.value()) {
        case RegionKind::heap:
            return heap_of(site, ground);
        case RegionKind::arch:
            return arch_of(site, ground);
        case RegionKind::sphere:
            return sphere_of(site, ground);
        default:
            return wall_of(site);
    }
}

}  // namespace tafoni::pile
