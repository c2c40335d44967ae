#include "support/stream_checks.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <map>

namespace tafoni::test {
namespace {

constexpr int n = piece_cells;

/// Counted in pieces, where a tile's key counts in tiles.
TileKey address_of(const Piece& piece) {
    const TileKey& key = piece.tile->key;
    return {key.level, key.x * tile_pieces + piece.first.x / n, key.z * tile_pieces + piece.first.y / n};
}

using Index = std::map<TileKey, const Piece*>;

Index index_of(const Frame& frame) {
    Index index;
    for (const Piece& piece : frame.pieces) index[address_of(piece)] = &piece;
    return index;
}

bool is_in(const Index& index, const Piece& piece) {
    const auto found = index.find(address_of(piece));
    return found != index.end() && found->second->weights == piece.weights;
}

glm::dvec3 vertex_of(const Piece& piece, int column, int row) {
    const auto& w = piece.weights;
    const double weight = (double{w[0]} * (n - column) * (n - row) + double{w[1]} * column * (n - row) +
                           double{w[2]} * (n - column) * row + double{w[3]} * column * row) /
                          (n * n);
    const glm::ivec2 at = piece.first + glm::ivec2(column, row);
    return piece.tile->origin + weight * glm::dvec3(piece.tile->positions(at.x, at.y)) +
           (1 - weight) * glm::dvec3(piece.tile->targets(at.x, at.y));
}

/// On its triangles.
glm::dvec3 point_of(const Piece& piece, const glm::dvec2& at) {
    const glm::ivec2 cell = glm::min(glm::ivec2(at), n - 1);
    const glm::dvec2 share = at - glm::dvec2(cell);
    const double past_diagonal = share.x + share.y - 1;
    const int corner = past_diagonal > 0 ? 1 : 0;
    return std::abs(past_diagonal) * vertex_of(piece, cell.x + corner, cell.y + corner) +
           (corner ? 1 - share.y : share.x) * vertex_of(piece, cell.x + 1, cell.y) +
           (corner ? 1 - share.x : share.y) * vertex_of(piece, cell.x, cell.y + 1);
}

/// Once round, and back to the start.
std::vector<glm::dvec3> rim_of(const Piece& piece) {
    std::vector<glm::dvec3> rim;
    glm::ivec2 at = {0, 0};
    for (const glm::ivec2 step : {glm::ivec2(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
        for (int i = 0; i < n; ++i, at += step) rim.push_back(vertex_of(piece, at.x, at.y));
    }
    rim.push_back(rim.front());
    return rim;
}

bool touch(const Piece& piece, const glm::dvec3& low, const glm::dvec3& high) {
    const double slack = 1e-3 * (piece.high.x - piece.low.x + piece.high.z - piece.low.z);
    for (int axis = 0; axis < 3; ++axis) {
        if (piece.low[axis] - slack > high[axis] || piece.high[axis] + slack < low[axis]) return false;
    }
    return true;
}

/// It looks from the edge `start` on, and leaves that near where it found one within `enough`.
double distance_to(const std::vector<glm::dvec3>& rim, const glm::dvec3& point, double enough,
                   std::size_t& start) {
    const std::size_t edges = rim.size() - 1;
    double least = INFINITY;
    for (std::size_t tried = 0; tried < edges && least > enough; ++tried) {
        const std::size_t i = (start + tried) % edges;
        const glm::dvec3 edge = rim[i + 1] - rim[i];
        const glm::dvec3 off = point - rim[i];
        least = std::min(
            least,
            glm::length(off - edge * std::clamp(glm::dot(off, edge) / glm::dot(edge, edge), 0.0, 1.0)));
        if (least <= enough) start = i + edges - 2;
    }
    return least;
}

class Judge {
public:
    Judge(const View& view, const Datum& datum, double horizon)
        : view_(view),
          datum_(datum),
          horizon_(horizon),
          to_clip_(
              glm::perspective(glm::radians(view.field_of_view), 1.0 * view.width / view.height, 1e-3, 1e9) *
              glm::lookAt(glm::dvec3(0), view.forward, view.up)) {}

    [[nodiscard]] double gap_around(const Piece& piece, const Frame& frame) const {
        const std::vector<glm::dvec3> rim = rim_of(piece);
        const double cell = glm::distance(rim[0], rim[1]);
        const double enough = 1e-4 * cell;
        std::vector<double> gaps(rim.size(), INFINITY);
        for (const Piece& other : frame.pieces) {
            if (&other == &piece || !touch(other, piece.low, piece.high)) continue;
            const std::vector<glm::dvec3> other_rim = rim_of(other);
            std::size_t start = 0;
            for (std::size_t i = 0; i < rim.size(); ++i) {
                if (gaps[i] > enough && touch(other, rim[i], rim[i]))
                    gaps[i] = std::min(gaps[i], distance_to(other_rim, rim[i], enough, start));
            }
        }
        double widest = 0;
        for (std::size_t i = 0; i < rim.size(); ++i) {
            if (datum_.is_sphere() || !is_hidden(rim[i])) widest = std::max(widest, gaps[i]);
        }
        return widest / cell;
    }

    /// From the piece to whichever of `others` is it or holds it.
    [[nodiscard]] double jump_from(const Piece& piece, const Index& others) const {
        const TileKey own = address_of(piece);
        for (int up = 0; up <= own.level; ++up) {
            const auto found = others.find({own.level - up, own.x >> up, own.z >> up});
            if (found == others.end()) continue;
            const glm::dvec2 first = glm::dvec2(own.x & ((1 << up) - 1), own.z & ((1 << up) - 1)) * double{n};
            double most = 0;
            for (int i = 0; i < (n + 1) * (n + 1); ++i) {
                const glm::ivec2 at = {i % (n + 1), i / (n + 1)};
                const glm::dvec2 there = (first + glm::dvec2(at)) / static_cast<double>(1 << up);
                most = std::max(
                    most, pixels_between(vertex_of(piece, at.x, at.y), point_of(*found->second, there)));
            }
            return most;
        }
        return 0;
    }

private:
    [[nodiscard]] bool is_hidden(const glm::dvec3& point) const {
        const glm::dvec3 ray = point - view_.eye;
        if (!datum_.is_sphere()) return glm::length(ray) > horizon_;
        const double lowest = -glm::dot(view_.eye, ray) / glm::dot(ray, ray);
        return lowest > 0 && lowest < 1 && glm::length(view_.eye + ray * lowest) < datum_.radius;
    }

    [[nodiscard]] double pixels_between(const glm::dvec3& a, const glm::dvec3& b) const {
        const glm::dvec4 from = to_clip_ * glm::dvec4(a - view_.eye, 1);
        const glm::dvec4 to = to_clip_ * glm::dvec4(b - view_.eye, 1);
        const auto is_shown = [](const glm::dvec4& clip) {
            return std::max(std::abs(clip.x), std::abs(clip.y)) < clip.w;
        };
        if (!(is_shown(from) && !is_hidden(a)) && !(is_shown(to) && !is_hidden(b))) return 0;
        return glm::length((glm::dvec2(from) / from.w - glm::dvec2(to) / to.w) *
                           glm::dvec2(view_.width, view_.height)) /
               2;
    }

    View view_;
    Datum datum_;
    double horizon_;
    glm::dmat4 to_clip_;
};

}  // namespace

FrameReport check_frame(const Frame& before, const Frame& now, const View& view, const Datum& datum,
                        double horizon) {
    const Judge judge(view, datum, horizon);
    FrameReport findings;
    std::vector<const Piece*> changed;
    for (const auto& [frame, other] :
         {std::pair(&before, index_of(now)), std::pair(&now, index_of(before))}) {
        for (const Piece& piece : frame->pieces) {
            if (is_in(other, piece)) continue;
            changed.push_back(&piece);
            findings.jump = std::max(findings.jump, judge.jump_from(piece, other));
        }
    }
    for (const Piece& piece : now.pieces) {
        if (std::ranges::any_of(changed,
                                [&](const Piece* other) { return touch(piece, other->low, other->high); }))
            findings.gap = std::max(findings.gap, judge.gap_around(piece, now));
    }
    return findings;
}

}  // namespace tafoni::test
