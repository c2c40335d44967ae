// Places a batch of balls (circles or spheres of nearly one size) by dart throwing: each ball, in order,
// takes the earliest dart (random trial position) at which it fits. A dart's free radius is that of the
// largest ball known to fit there, and a ball's scale is its radius.
//
// Acceptance is sequential, but most of the work can be done ahead in parallel. Darts arrive in windows (runs
// of a few thousand, in order). All threads first shrink a window's free radii to allow for the balls
// accepted in earlier windows. The sequential pass then has only the window's own balls to avoid, which
// seldom collide.
#include "core/vector_math.h"
#include "core/work.h"
#include "fill/darts/accept.h"
#include "fill/darts/spatial_hash.h"

#include <cassert>

namespace tafoni::fill {
namespace {

constexpr std::size_t dart_prefetch_distance = 8;
constexpr std::size_t darts_per_task = 1024;

/// A Bloom filter of grid cells, which shows quickly for most points that no ball was added within range.
class ProximityBitmap {
public:
    ProximityBitmap(const Box& box, double range, std::size_t max_balls)
        : inner_{box.low + range, box.high - range},
          origin_(box.low - 2 * range),
          cells_per_metre_(1 / (cell_width_in_ranges * range)),
          layers_(box.size().y > 0 ? 2 : 1),
          hash_shift_(64 - log2_bits_per_ball - std::bit_width(max_balls | 1)),
          words_(std::bit_ceil(max_balls + 1) / 2) {}

    /// Marks every cell in range of `centre`. Cells are twice the range wide, so that is two along each axis.
    void add(const glm::dvec3& centre) {
        const CellIndex low((centre - origin_) * cells_per_metre_ -
                            glm::dvec3(0.5, 0.5 * (layers_ - 1), 0.5));
        for (int corner = 0; corner < 4 * layers_; ++corner) {
            const std::size_t bit =
                hash_cell(low + CellIndex(corner & 1, corner >> 2, corner >> 1 & 1)) >> hash_shift_;
            words_[bit / 64] |= std::uint64_t{1} << bit % 64;
        }
    }

    /// Always true near the sides of the box, where a ball's periodic image may be in range.
    [[nodiscard]] bool may_be_near(const glm::dvec3& point) const {
        const std::size_t bit = hash_cell(CellIndex((point - origin_) * cells_per_metre_)) >> hash_shift_;
        const auto is_near_side = [&](int axis) {
            return point[axis] < inner_.low[axis] || point[axis] > inner_.high[axis];
        };
        return (words_[bit / 64] >> bit % 64 & 1) != 0 || is_near_side(0) || is_near_side(2) ||
               (layers_ > 1 && is_near_side(1));
    }

private:
    using CellIndex = glm::vec<3, std::int64_t>;

    /// Slightly over 2, so that despite rounding, the range around a ball spans at most two cells per axis.
    static constexpr double cell_width_in_ranges = 2.001;
    static constexpr int log2_bits_per_ball = 5;

    Box inner_;  ///< The box, less a border as wide as the range.
    glm::dvec3 origin_;
    double cells_per_metre_;
    int layers_;                        ///< Cells marked along Y: 1 in 2D and 2 in 3D.
    int hash_shift_;                    ///< Reduces a 64-bit hash to a bit index.
    std::vector<std::uint64_t> words_;  ///< The bits: at least 32 per ball.
};

/// Places the balls of one batch, a window of darts at a time.
class BallAcceptor {
public:
    BallAcceptor(const BatchState& state, Placements& placements)
        : plan_(state.plan),
          placements_(placements),
          next_ball_(state.batch.first),
          end_ball_(state.end()),
          contact_range_(contact_range(plan_, state.batch)),
          batch_hash_(plan_.container, next_ball_, end_ball_ - next_ball_, contact_range_) {}

    /// The index of the next ball to place.
    [[nodiscard]] std::size_t next() const { return next_ball_; }

    /// Reduces the darts' free radii to allow for the balls accepted so far in this batch.
    void shrink_free_radii(std::span<Dart> darts, const Context& context) const {
        // The smallest ball that these darts could be asked to hold.
        const double min_scale = placements_.scales[std::min(next_ball_ + darts.size(), end_ball_ - 1)];
        parallel_for(context, (darts.size() + darts_per_task - 1) / darts_per_task, [&](std::size_t task) {
            const std::size_t first = task * darts_per_task;
            shrink_free_radii(darts.subspan(first, std::min(darts_per_task, darts.size() - first)),
                              min_scale);
        });
    }

    /// Places balls at the darts where they fit, in order. Returns the last dart tried.
    const Dart& accept_window(std::span<const Dart> darts) {
        assert(!darts.empty() && next_ball_ < end_ball_);
        ProximityBitmap nearby(plan_.container.box, contact_range_, darts.size());
        for (std::size_t i = 0; i < darts.size(); ++i) {
            batch_hash_.prefetch_add(darts[std::min(i + dart_prefetch_distance, darts.size() - 1)].position);
            const Dart& dart = darts[i];
            const double scale = placements_.scales[next_ball_];
            if (dart.free_radius < scale || (nearby.may_be_near(dart.position) && is_blocked(dart, scale)))
                continue;
            placements_.positions[next_ball_] = dart.position;
            batch_hash_.add(next_ball_, dart.position);
            nearby.add(dart.position);
            if (++next_ball_ == end_ball_) return dart;
        }
        return darts.back();
    }

private:
    /// A dart, and a ball that may be in range of it once translated by the periodic `shift`.
    struct NearPair {
        Dart* dart;
        std::size_t ball;
        glm::dvec3 shift;
    };

    /// Works in three passes, so that each can prefetch the memory that the next will read: keep the darts
    /// that can hold `min_scale`, list the balls near each, and measure the distances.
    void shrink_free_radii(std::span<Dart> darts, double min_scale) const {
        std::vector<Dart*> viable(darts.size());
        std::size_t count = 0;
        // Branchless compaction: every dart is written, but only a viable one advances the count.
        for (Dart& dart : darts) {
            viable[count] = &dart;
            count += dart.free_radius >= min_scale ? 1 : 0;
        }
        std::vector<NearPair> pairs;
        pairs.reserve(count);
        for (std::size_t i = 0; i < count; ++i) {
            batch_hash_.prefetch_query(viable[std::min(i + dart_prefetch_distance, count - 1)]->position);
            batch_hash_.any_near(viable[i]->position, [&](std::size_t ball, const glm::dvec3& shift) {
                prefetch(&placements_.positions[ball]);
                prefetch(&placements_.scales[ball]);
                pairs.push_back({viable[i], ball, shift});
                return false;
            });
        }
        for (const auto& [dart, ball, shift] : pairs)
            dart->free_radius = std::min(dart->free_radius, free_radius_beside(*dart, ball, shift));
    }

    [[nodiscard]] float free_radius_beside(const Dart& dart, std::size_t ball,
                                           const glm::dvec3& shift) const {
        return free_radius_from(plan_, math::distance(placements_.positions[ball] + shift, dart.position) -
                                           placements_.scales[ball]);
    }

    [[nodiscard]] bool is_blocked(const Dart& dart, double scale) const {
        return batch_hash_.any_near(dart.position, [&](std::size_t ball, const glm::dvec3& shift) {
            return free_radius_beside(dart, ball, shift) < scale;
        });
    }

    const ResolvedPlan& plan_;
    Placements& placements_;
    std::size_t next_ball_;
    std::size_t end_ball_;
    double contact_range_;         ///< The farthest apart that two balls' centres can be and still collide.
    BatchSpatialHash batch_hash_;  ///< The balls accepted so far in this batch.
};

}  // namespace

AcceptResult accept_balls(const BatchState& state, DartQueue& queue, Placements& placements,
                          const Context& context) {
    assert(state.plan.prototypes.size() == 1 && state.plan.all_balls());
    BallAcceptor acceptor(state, placements);
    // The fraction of the darts that was used up.
    double fraction_used = 1;
    for (std::span<Dart> darts = queue.next_window(context);
         !darts.empty() && acceptor.next() < state.end();) {
        if (acceptor.next() > state.batch.first) acceptor.shrink_free_radii(darts, context);
        // Accept this window while the next is being sorted.
        darts = queue.next_window(context, [&] {
            const Dart& last = acceptor.accept_window(darts);
            if (acceptor.next() == state.end()) fraction_used = last.unit_time();
        });
    }
    const std::size_t placed = acceptor.next() - state.batch.first;
    return {.per_prototype = {{placed, fraction_used}}, .placed = placed};
}

}  // namespace tafoni::fill
