// Leaning planes, the *joints*, divide the wall's head into slices. A cope fills its slice from the highest
// point of any stone in the slice up to the wall's height, so it touches that stone and penetrates none.
// Planes are laid out in metres, and converted to tile space to meet the stones.
#include "pile/coping.h"

#include "core/math.h"
#include "core/random_stream.h"
#include "core/vector_math.h"
#include "core/work.h"
#include "geometry/outlines.h"

#include <algorithm>
#include <map>

namespace tafoni::pile {
namespace {

/// As fractions of the coping's height: a cope's thickness along the wall, how far it falls short of the
/// wall's top, and how far it overhangs each face.
constexpr Range cope_thicknesses = {0.28, 0.7};
constexpr Range cope_shortfalls = {0, 0.25};
constexpr Range cope_overhangs = {-0.04, 0.14};
/// Likewise: how far below the head a cope may rest, its least height, and the size of its cut shoulders.
constexpr double max_cope_drop = 0.7;
constexpr double min_cope_height = 0.5;
constexpr Range cope_shoulders = {0.12, 0.42};
/// A cope is at least this fraction of the head's width thick, however low the coping.
constexpr double min_cope_thickness = 0.08;
/// Roughly in radians: how far all joints lean along the wall, and the random tilts of joints and other
/// faces.
constexpr double joint_lean = 0.16;
constexpr double joint_tilt = 0.05;
constexpr double cope_face_tilt = 0.13;
constexpr double cope_tolerance = 1e-7;

/// Finds the items whose X and Z may be within `spacing` of a point.
class PlanGrid {
public:
    explicit PlanGrid(double spacing) : spacing_(spacing) {}

    void add(const glm::dvec3& point, std::size_t item) { cells_[cell_at(point, 4)].push_back(item); }

    [[nodiscard]] std::vector<std::size_t> near(const glm::dvec3& point) const {
        std::vector<std::size_t> items;
        for (int side = 0; side < 9; ++side) {
            const auto cell = cells_.find(cell_at(point, side));
            if (cell != cells_.end()) items.insert(items.end(), cell->second.begin(), cell->second.end());
        }
        return items;
    }

private:
    using PlanCell = std::pair<std::int64_t, std::int64_t>;

    /// One of the 3 x 3 cells round the point. Side 4 is the middle.
    [[nodiscard]] PlanCell cell_at(const glm::dvec3& point, int side) const {
        const glm::i64vec2 cell(glm::floor(from_above(point) / spacing_));
        return {cell.x + side % 3 - 1, cell.y + side / 3 - 1};
    }

    double spacing_;
    std::map<PlanCell, std::vector<std::size_t>> cells_;
};

/// Whether a face of `one` has all of `other` in front of it.
bool has_separating_face(const ConvexStone& one, const ConvexStone& other) {
    return std::ranges::any_of(one.volume.faces(), [&](const Plane& face) {
        return face.height_of(other.volume.farthest_along(-face.normal) + (other.centre - one.centre)) >
               -cope_tolerance;
    });
}

class CopeSetter {
public:
    CopeSetter(PileLayout& layout, const RegionSolid& region, const StoneTiling& tiling,
               const StoneSettings& settings)
        : layout_(layout),
          tiling_(tiling),
          ground_(region.ground()),
          head_(region.head().value()),
          scale_(settings.scale),
          stones_(2 + 2 * (head_.width + head_.coping) / scale_.x),
          neighbours_(stones_) {
        for (std::size_t i = 0; i < layout.stones.size(); ++i) stones_.add(layout.stones[i].centre, i);
    }

    std::vector<Cope> set_all(const Random& random, const Context& context) && {
        const double end = head_.centreline->length() - head_.end_inset;
        const double unit = std::max(head_.coping, min_cope_thickness * head_.width / cope_thicknesses.low);
        RandomStream rng(random);
        double from = head_.end_inset;
        Joint behind = joint_at(from, rng);
        while (from < end) {
            throw_if_stopped(context);
            double to = from + unit * rng.within(cope_thicknesses);
            if (to > end - unit * cope_thicknesses.low) to = end;
            const Joint ahead = joint_at(to, rng);
            // Joints that converge at a corner may leave no room for a cope. The slice then joins the next.
            if (try_set(behind, ahead, rng) || math::distance(behind.point, ahead.point) > unit)
                behind = ahead;
            from = to;
        }
        return std::move(copes_);
    }

private:
    /// A plane across the wall, in metres.
    struct Joint {
        glm::dvec3 point;   ///< On the centreline, half way up the coping.
        glm::dvec3 normal;  ///< Points along the wall.
    };

    /// The highest point of a stone in a slice.
    struct Seat {
        std::size_t stone;
        glm::dvec3 point;
    };

    /// The point of the head's surface over (X, Z).
    [[nodiscard]] glm::dvec3 on_head(const glm::dvec2& position) const {
        return on_ground(position, ground_.height_at(position) + head_.altitude);
    }

    [[nodiscard]] Joint joint_at(double distance, RandomStream& rng) const {
        // A chord as long as the wall is wide fans the copes out round a corner.
        const Centreline& line = *head_.centreline;
        const glm::dvec3 chord =
            on_head(line.point_at(distance + head_.width)) - on_head(line.point_at(distance - head_.width));
        const glm::dvec3 along = chord == glm::dvec3(0) ? glm::dvec3(1, 0, 0) : math::normalize(chord);
        return {on_head(line.point_at(distance)) + glm::dvec3(0, head_.coping / 2, 0),
                rng.tilted(math::normalize(along + glm::dvec3(0, joint_lean, 0)), joint_tilt)};
    }

    /// A plane in metres, converted to tile space about `centre`, which is in metres too.
    [[nodiscard]] Plane tile_plane(const glm::dvec3& point, const glm::dvec3& normal,
                                   const glm::dvec3& centre) const {
        return Plane::through((point - centre) / scale_, math::normalize(normal * scale_));
    }

    /// `sides` and the result are relative to `centre`. `bed` is the lowest plane that a cope may rest on.
    [[nodiscard]] std::optional<Seat> find_seat(std::span<const Plane> sides, Plane bed,
                                                const glm::dvec3& centre) const {
        std::optional<Seat> seat;
        for (const std::size_t index : stones_.near(centre)) {
            const LayoutStone& entry = layout_.stones[index];
            const Polytope& volume =
                entry.remnant ? entry.remnant->volume : layout_.stone_of(entry, tiling_).volume;
            const glm::dvec3 offset = entry.centre - centre;
            const auto is_outside = [&](const Plane& plane) {
                return plane.height_of(volume.farthest_along(-plane.normal) + offset) > 0;
            };
            if (is_outside(bed) || std::ranges::any_of(sides, is_outside)) continue;
            for (std::size_t face = 0; face < volume.faces().size(); ++face) {
                Polygon polygon = volume.polygon(face);
                for (glm::dvec3& point : polygon) point += offset;
                for (const Plane& side : sides) clip(polygon, side);
                for (const glm::dvec3& point : polygon) {
                    if (bed.height_of(point) < 0)
                        bed = Plane::through(point, bed.normal), seat = {index, point};
                }
            }
        }
        return seat;
    }

    /// Shapes the cope between two joints and adds it. Returns false if nothing holds it, or something is in
    /// its way.
    bool try_set(const Joint& behind, const Joint& ahead, RandomStream& rng) {
        if (from_above(ahead.point) == from_above(behind.point)) return false;
        const glm::dvec3 middle = (behind.point + ahead.point) / 2.0;
        const glm::dvec3 along = math::normalize(ahead.point - behind.point);
        const glm::dvec2 sideways = math::normalize(glm::dvec2(-along.z, along.x)) * (head_.width / 2);
        const glm::dvec3 across =
            math::normalize(on_head(from_above(middle) + sideways) - on_head(from_above(middle) - sideways));
        const glm::dvec3 up = math::normalize(math::cross(across, along));
        const auto height_plane = [&](double height, const glm::dvec3& normal) {
            return tile_plane(middle + glm::dvec3(0, (height - 0.5) * head_.coping, 0), normal, middle);
        };
        const auto end_plane = [&](double sign) {
            const double reach = head_.width / 2 + head_.coping * rng.within(cope_overhangs);
            return tile_plane(middle + across * (sign * reach), rng.tilted(across * sign, cope_face_tilt),
                              middle);
        };
        const std::array sides = {tile_plane(behind.point, -behind.normal, middle),
                                  tile_plane(ahead.point, ahead.normal, middle), end_plane(-1), end_plane(1)};
        const Plane lowest = height_plane(-max_cope_drop, -up);
        const std::optional<Seat> seat = find_seat(sides, lowest, middle / scale_);
        if (!seat) return false;
        const double seat_height = math::dot(seat->point * scale_, up) / (up.y * head_.coping) + 0.5;
        const double top = std::max(1 - rng.within(cope_shortfalls), seat_height + min_cope_height);
        const double min_edge = min_edge_fraction * (head_.width + head_.coping) / (2 * scale_.x);
        std::optional<Polytope> volume =
            Polytope::box({sides[0], sides[1], Plane::through(seat->point, lowest.normal),
                           height_plane(top, up), sides[2], sides[3]},
                          min_edge);
        if (!volume) return false;
        cut_shoulders(*volume, up, across, min_edge, rng);
        if (volume->height_of(seat->point) > cope_tolerance) return false;
        const glm::dvec3 centroid = volume->moments().centre();
        volume->move(-centroid);
        Cope cope = {{middle / scale_ + centroid, volume->radius(), *volume, sides[1].normal, rng.bits()}};
        if (!is_clear(cope.stone)) return false;
        rest_on(cope, seat->stone, {seat->point - centroid, lowest.normal});
        lean_on_previous(cope, {(behind.point - middle) / scale_ - centroid, sides[0].normal});
        neighbours_.add(cope.stone.centre, copes_.size());
        copes_.push_back(std::move(cope));
        return true;
    }

    /// Knocks off the cope's two upper corners, each with a steep cut and a shallow one, to round its top.
    void cut_shoulders(Polytope& volume, const glm::dvec3& up, const glm::dvec3& across, double min_edge,
                       RandomStream& rng) const {
        for (const double slope : {-1.3, 1.3, -0.35, 0.35}) {
            const glm::dvec3 normal =
                rng.tilted(math::normalize(up + across * slope), cope_face_tilt) * scale_;
            const double depth =
                std::min(head_.coping, head_.width) * rng.within(cope_shoulders) * std::abs(slope) / 1.3;
            volume.cut(
                {math::normalize(normal), (volume.support_along(normal) - depth) / math::length(normal)},
                min_edge);
        }
    }

    /// Whether the cope keeps out of the ground and of the other copes, which it may meet at a corner.
    [[nodiscard]] bool is_clear(const ConvexStone& stone) const {
        for (const std::size_t other : neighbours_.near(stone.centre)) {
            if (!has_separating_face(stone, copes_[other].stone) &&
                !has_separating_face(copes_[other].stone, stone))
                return false;
        }
        if (!ground_.exists()) return true;
        for (Polygon& facet : ground_.facets_under({from_above((stone.centre - stone.radius) * scale_),
                                                    from_above((stone.centre + stone.radius) * scale_)})) {
            for (glm::dvec3& point : facet) point = point / scale_ - stone.centre;
            for (const Plane& face : stone.volume.faces()) clip(facet, face);
            if (!facet.empty()) return false;
        }
        return true;
    }

    /// Records a contact of the cope that is about to be added with the stone or cope `other`.
    void link(Cope& cope, std::size_t other, const StoneContact& contact) {
        cope.contacts.push_back(contact);
        layout_.links.push_back({static_cast<std::int32_t>(layout_.stones.size() + copes_.size()),
                                 static_cast<std::int32_t>(other), cope.stone.centre + contact.point,
                                 static_cast<float>(contact.normal.y)});
    }

    /// The stone gets a remnant, and so a shape of its own, whose erosion spares the new contact.
    void rest_on(Cope& cope, std::size_t stone, const StoneContact& contact) {
        link(cope, stone, contact);
        LayoutStone& entry = layout_.stones[stone];
        Remnant remnant = entry.remnant ? *entry.remnant : Remnant{layout_.stone_of(entry, tiling_).volume};
        remnant.coping_contacts.push_back(
            {cope.stone.centre - entry.centre + contact.point, -contact.normal});
        entry.remnant = std::make_shared<const Remnant>(std::move(remnant));
    }

    /// Adds the contact in the joint behind the cope, if the point lies on both copes.
    void lean_on_previous(Cope& cope, const StoneContact& contact) {
        if (copes_.empty()) return;
        Cope& previous = copes_.back();
        const glm::dvec3 on_previous = cope.stone.centre - previous.stone.centre + contact.point;
        if (std::abs(cope.stone.volume.height_of(contact.point)) > cope_tolerance ||
            std::abs(previous.stone.volume.height_of(on_previous)) > cope_tolerance)
            return;
        link(cope, layout_.stones.size() + copes_.size() - 1, contact);
        previous.contacts.push_back({on_previous, -contact.normal});
    }

    PileLayout& layout_;
    const StoneTiling& tiling_;
    const GroundSurface& ground_;
    const WallHead& head_;
    glm::dvec3 scale_;
    PlanGrid stones_;
    PlanGrid neighbours_;  ///< Of the copes.
    std::vector<Cope> copes_;
};

}  // namespace

std::vector<Cope> set_copes(PileLayout& layout, const RegionSolid& region, const StoneTiling& tiling,
                            const StoneSettings& settings, const Random& random, const Context& context) {
    return CopeSetter(layout, region, tiling, settings).set_all(random, context);
}

void append_copes(std::span<const Cope> copes, PileLayout& layout, ShapeTable& shapes) {
    for (const Cope& cope : copes) {
        // As a remnant, a cope does not count among the tiling's shapes.
        const auto remnant = std::make_shared<const Remnant>(Remnant{cope.stone.volume});
        shapes.indices.push_back(shapes.all.size());
        shapes.all.push_back(
            {&cope.stone, remnant, cope.contacts, static_cast<std::uint32_t>(layout.stones.size())});
        layout.stones.push_back({.centre = cope.stone.centre, .remnant = remnant, .depth = 0});
    }
}

}  // namespace tafoni::pile
