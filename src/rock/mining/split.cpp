// Each edge is cut once, whichever triangle asks, and one cap closes both sides. So the sides stay closed and
// fit each other exactly.
#include "rock/mining/split.h"

#include "geometry/outlines.h"
#include "geometry/shading.h"
#include "rock/mining/cap.h"
#include "rock/mining/roughen.h"

#include <map>

namespace tafoni::rock {
namespace {

/// Inner points along a cap's width. Between these, they are `finest` apart.
constexpr double most_points_across = 7;
constexpr double fewest_points_across = 2.5;

using Pair = std::pair<std::uint32_t, std::uint32_t>;

/// The middle of the widest gap between vertices within the leeway.
double clear_offset(const Quarry& quarry, const Piece& piece, const Break& how) {
    std::vector<double> heights = {how.offset - how.leeway, how.offset + how.leeway};
    for (const PieceFace& face : piece) {
        for (const std::uint32_t corner : face.corners) {
            const double height = glm::dot(quarry.position(corner), how.normal);
            if (std::abs(height - how.offset) < how.leeway) heights.push_back(height);
        }
    }
    std::ranges::sort(heights);
    std::size_t widest = 1;
    for (std::size_t i = 2; i < heights.size(); ++i) {
        if (heights[i] - heights[i - 1] > heights[widest] - heights[widest - 1]) widest = i;
    }
    return (heights[widest - 1] + heights[widest]) / 2;
}

class Splitter {
public:
    Splitter(Quarry& quarry, const Piece& piece, const Break& how, Dice& dice)
        : quarry_(quarry), how_(how), dice_(dice), offset_(clear_offset(quarry, piece, how)) {
        // Level, so that beds in the fresh stone's maps lie level too.
        const glm::dvec3 right = glm::cross(square_to(how.normal, {0, 1, 0}), how.normal);
        frame_ = {right, glm::cross(how.normal, right), how.normal};
        for (const PieceFace& face : piece) {
            quarry.throw_if_stopped();
            divide(face);
        }
    }

    std::vector<Piece> solids() && {
        const std::vector<Loop> rim = trace_rim();
        if (rim.empty() || !(area_of(rim) > 0) || (made_sliver_ && how_.is_strict)) return {};
        const double width = std::sqrt(area_of(rim));
        const double spacing =
            std::clamp(how_.finest, width / most_points_across, width / fewest_points_across);
        Cap cap = flat_cap(rim, how_.unevenness > 0 ? spacing : 0, quarry_.grain());
        quarry_.throw_if_stopped();
        if (!cap.is_sound && how_.is_strict) return {};
        if (cap.is_sound && cap.points.size() > cap.rim_size)
            roughen(cap, how_.unevenness, walls_within(2 * roughness_reach(cap, how_.unevenness)),
                    Random(dice_.bits()));
        quarry_.throw_if_stopped();
        close_sides(cap, bounds_of(rim));

        if (rim.size() == 1) return {std::move(sides_[0]), std::move(sides_[1])};
        std::vector<Piece> solids = quarry_.solids_of(sides_[0]);
        std::ranges::move(quarry_.solids_of(sides_[1]), std::back_inserter(solids));
        return solids;
    }

private:
    [[nodiscard]] double height(std::uint32_t vertex) const {
        return glm::dot(quarry_.position(vertex), how_.normal) - offset_;
    }

    /// In the cap's frame. A point of the rim is put on the plane, which it misses by rounding.
    [[nodiscard]] glm::dvec3 seen(std::uint32_t vertex) const {
        const glm::dvec3 point = quarry_.position(vertex) * frame_;
        return {point.x, point.y, vertex >= first_cut_ ? 0 : point.z - offset_};
    }

    std::uint32_t cut(std::uint32_t from, std::uint32_t to) {
        if (height(from) > 0) std::swap(from, to);
        const auto [entry, is_new] = cuts_.try_emplace({from, to});
        if (!is_new) return entry->second;
        const Pair places = {quarry_.place_of(from), quarry_.place_of(to)};
        const std::uint32_t place =
            cut_places_.try_emplace(places, quarry_.vertices().positions.size()).first->second;
        return entry->second =
                   quarry_.add(quarry_.between(from, to, height(from) / (height(from) - height(to))), place);
    }

    void divide(const PieceFace& face) {
        const std::array above = {height(face.corners[0]) > 0, height(face.corners[1]) > 0,
                                  height(face.corners[2]) > 0};
        if (above[0] == above[1] && above[1] == above[2]) return sides_[above[0]].push_back(face);
        const int lone = above[1] == above[2] ? 0 : above[0] == above[2] ? 1 : 2;
        const auto [a, b, c] =
            Triangle{face.corners[lone], face.corners[(lone + 1) % 3], face.corners[(lone + 2) % 3]};
        const std::uint32_t ab = cut(a, b);
        const std::uint32_t ca = cut(c, a);
        sides_[above[lone]].push_back({{a, ab, ca}, face.is_fresh});
        const bool from_b = glm::distance(quarry_.position(b), quarry_.position(ca)) <
                            glm::distance(quarry_.position(c), quarry_.position(ab));
        sides_[!above[lone]].push_back({{ab, b, from_b ? ca : c}, face.is_fresh});
        sides_[!above[lone]].push_back({{from_b ? b : ab, c, ca}, face.is_fresh});
        const auto flat = [&](const Triangle& t) {
            return is_flat({quarry_.position(t[0]), quarry_.position(t[1]), quarry_.position(t[2])}, 0);
        };
        const Piece& pair = sides_[!above[lone]];
        made_sliver_ |=
            (flat({a, ab, ca}) || flat(pair.back().corners) || flat(pair[pair.size() - 2].corners)) &&
            !flat(face.corners);
        // As the lower side's cap runs.
        const Pair step = above[lone] ? Pair{ab, ca} : Pair{ca, ab};
        steps_.emplace(quarry_.place_of(step.first), quarry_.place_of(step.second));
    }

    /// Empty if two of its corners are too near to tell apart.
    std::vector<Loop> trace_rim() {
        std::vector<Loop> loops;
        while (!steps_.empty()) {
            Loop& loop = loops.emplace_back();
            for (auto step = steps_.begin(); step != steps_.end();) {
                const auto [from, to] = *step;
                if (glm::distance(seen(from), seen(to)) < 2 * quarry_.grain()) return {};
                loop.emplace_back(seen(from));
                cap_places_.push_back(from);
                steps_.erase(step);
                step = steps_.lower_bound(to);
                if (step != steps_.end() && step->first != to) break;
            }
            if (loop.size() < 3) return {};
        }
        return loops;
    }

    [[nodiscard]] std::vector<Face> walls_within(double reach) const {
        std::vector<Face> walls;
        for (const Piece& side : sides_) {
            for (const auto& [corners, is_fresh] : side) {
                const auto is_near = [&](std::uint32_t corner) { return std::abs(height(corner)) < reach; };
                if (std::ranges::any_of(corners, is_near))
                    walls.push_back({seen(corners[0]), seen(corners[1]), seen(corners[2])});
            }
        }
        return walls;
    }

    [[nodiscard]] std::vector<glm::dvec3> normals_of(const Cap& cap) const {
        std::vector<glm::dvec3> normals(cap.points.size(), {0, 0, 1e-9 * cap.area});
        for (const auto& [a, b, c] : cap.triangles) {
            const glm::dvec3 normal =
                glm::cross(cap.points[b] - cap.points[a], cap.points[c] - cap.points[a]);
            for (const std::uint32_t corner : {a, b, c}) normals[corner] += normal;
        }
        for (glm::dvec3& normal : normals) normal = frame_ * glm::normalize(normal);
        return normals;
    }

    void close_sides(const Cap& cap, const Rectangle& bounds) {
        const std::vector<glm::dvec3> normals = normals_of(cap);
        const glm::dvec2 room = how_.uvs.high - how_.uvs.low;
        const glm::dvec2 size = bounds.high - bounds.low;
        const double scale = std::min({how_.uvs_per_metre, room.x / size.x, room.y / size.y});
        const glm::dvec2 middle = how_.uvs.low + size * scale / 2.0 +
                                  (room - size * scale) * glm::dvec2{dice_.uniform(), dice_.uniform()};
        for (const double facing : {1, -1}) {
            const std::uint32_t first = quarry_.vertices().positions.size();
            for (std::uint32_t i = 0; i < cap.points.size(); ++i) {
                if (i == cap_places_.size()) cap_places_.push_back(first + i);
                const glm::dvec3& point = cap.points[i];
                const glm::vec3 position =
                    i < cap.rim_size
                        ? quarry_.vertices().positions[cap_places_[i]]
                        : glm::vec3(quarry_.origin() + frame_ * (point + glm::dvec3(0, 0, offset_)));
                const glm::dvec2 uv = middle + (glm::dvec2(point) - (bounds.low + bounds.high) / 2.0) *
                                                   glm::dvec2(facing, -1) * scale;
                quarry_.add(
                    {position, normals[i] * facing, uv, {square_to(normals[i], frame_[0]) * facing, 1}},
                    cap_places_[i]);
            }
            for (const auto& [a, b, c] : cap.triangles)
                sides_[facing < 0].push_back(
                    {{first + a, first + (facing > 0 ? b : c), first + (facing > 0 ? c : b)}, true});
        }
    }

    Quarry& quarry_;
    const Break& how_;
    Dice& dice_;
    double offset_;
    glm::dmat3 frame_;
    std::size_t first_cut_ = quarry_.vertices().positions.size();
    /// Below the plane, and above it.
    std::array<Piece, 2> sides_;
    /// By the vertices, and by the places, at an edge's ends.
    std::map<Pair, std::uint32_t> cuts_;
    std::map<Pair, std::uint32_t> cut_places_;
    /// From each place on the rim to the next.
    std::multimap<std::uint32_t, std::uint32_t> steps_;
    std::vector<std::uint32_t> cap_places_;
    bool made_sliver_ = false;
};

}  // namespace

std::vector<Piece> split(Quarry& quarry, const Piece& piece, const Break& how, Dice& dice) {
    return Splitter(quarry, piece, how, dice).solids();
}

}  // namespace tafoni::rock
