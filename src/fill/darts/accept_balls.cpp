// Acceptance is in order, so it would keep one thread busy and the rest idle. With balls most of it can be
// done ahead: for each window of darts, every thread takes the balls of earlier windows out of the darts'
// room. That leaves only the window's own balls, which seldom meet.
#include "core/work.h"
#include "fill/darts/accept.h"
#include "fill/darts/newcomers.h"

namespace tafoni::fill {
namespace {

constexpr std::size_t look_ahead = 8;
constexpr std::size_t darts_per_task = 1024;

/// Tells quickly of most points that no ball was added within range.
class Footprints {
public:
    Footprints(const Box& box, double range, std::size_t most_balls)
        : inner_{box.low + range, box.high - range},
          origin_(box.low - 2 * range),
          cells_per_metre_(1 / (2.001 * range)),
          layers_(box.size().y > 0 ? 2 : 1),
          shift_(64 - 5 - std::bit_width(most_balls | 1)),
          words_(std::bit_ceil(most_balls + 1) / 2) {}

    /// Cells are twice the range wide, so all that is in range lies in two along each axis.
    void add(const glm::dvec3& centre) {
        const Cell low((centre - origin_) * cells_per_metre_ - glm::dvec3(0.5, 0.5 * (layers_ - 1), 0.5));
        for (int corner = 0; corner < 4 * layers_; ++corner) {
            const std::size_t bit = hash_of(low + Cell(corner & 1, corner >> 2, corner >> 1 & 1)) >> shift_;
            words_[bit / 64] |= std::uint64_t{1} << bit % 64;
        }
    }

    /// Near the box's sides, a ball's image may be in range.
    [[nodiscard]] bool may_be_near(const glm::dvec3& point) const {
        const std::size_t bit = hash_of(Cell((point - origin_) * cells_per_metre_)) >> shift_;
        const auto is_outer = [&](int axis) {
            return point[axis] < inner_.low[axis] || point[axis] > inner_.high[axis];
        };
        return (words_[bit / 64] >> bit % 64 & 1) != 0 || is_outer(0) || is_outer(2) ||
               (layers_ > 1 && is_outer(1));
    }

private:
    using Cell = glm::vec<3, std::int64_t>;

    Box inner_;
    glm::dvec3 origin_;
    double cells_per_metre_;
    int layers_;
    int shift_;
    std::vector<std::uint64_t> words_;
};

class BallAcceptor {
public:
    BallAcceptor(const Throw& shared, Placements& placements)
        : layout_(shared.layout),
          placements_(placements),
          next_(shared.batch.first),
          end_(shared.end()),
          range_(contact_range(layout_, shared.batch)),
          newcomers_(layout_.container, next_, end_ - next_, range_) {}

    [[nodiscard]] std::size_t next() const { return next_; }

    void narrow(std::span<Dart> darts, const Context& context) const {
        const double least = placements_.scales[std::min(next_ + darts.size(), end_ - 1)];
        parallel_for(context, (darts.size() + darts_per_task - 1) / darts_per_task, [&](std::size_t task) {
            const std::size_t first = task * darts_per_task;
            narrow(darts.subspan(first, std::min(darts_per_task, darts.size() - first)), least);
        });
    }

    /// Returns the last dart tried.
    const Dart& take(std::span<const Dart> darts) {
        Footprints footprints(layout_.container.box, range_, darts.size());
        for (std::size_t i = 0; i < darts.size(); ++i) {
            newcomers_.expect_to_add(darts[std::min(i + look_ahead, darts.size() - 1)].place);
            const Dart& dart = darts[i];
            const double scale = placements_.scales[next_];
            if (dart.room < scale || (footprints.may_be_near(dart.place) && is_blocked(dart, scale)))
                continue;
            placements_.positions[next_] = dart.place;
            newcomers_.add(next_, dart.place);
            footprints.add(dart.place);
            if (++next_ == end_) return dart;
        }
        return darts.back();
    }

private:
    struct Meeting {
        Dart* dart;
        std::size_t ball;
        glm::dvec3 shift;
    };

    /// In three passes, each of which asks for the memory that the next will read.
    void narrow(std::span<Dart> darts, double least_room) const {
        std::vector<Dart*> hopeful(darts.size());
        std::size_t count = 0;
        for (Dart& dart : darts) {
            hopeful[count] = &dart;
            count += dart.room >= least_room ? 1 : 0;
        }
        std::vector<Meeting> meetings;
        meetings.reserve(count);
        for (std::size_t i = 0; i < count; ++i) {
            newcomers_.expect(hopeful[std::min(i + look_ahead, count - 1)]->place);
            newcomers_.any_near(hopeful[i]->place, [&](std::size_t ball, const glm::dvec3& shift) {
                prefetch(&placements_.positions[ball]);
                prefetch(&placements_.scales[ball]);
                meetings.push_back({hopeful[i], ball, shift});
                return false;
            });
        }
        for (const auto& [dart, ball, shift] : meetings)
            dart->room = std::min(dart->room, room_beside(*dart, ball, shift));
    }

    [[nodiscard]] float room_beside(const Dart& dart, std::size_t ball, const glm::dvec3& shift) const {
        return room_within(layout_, glm::distance(placements_.positions[ball] + shift, dart.place) -
                                        placements_.scales[ball]);
    }

    [[nodiscard]] bool is_blocked(const Dart& dart, double scale) const {
        return newcomers_.any_near(dart.place, [&](std::size_t ball, const glm::dvec3& shift) {
            return room_beside(dart, ball, shift) < scale;
        });
    }

    const Layout& layout_;
    Placements& placements_;
    std::size_t next_;
    std::size_t end_;
    double range_;
    Newcomers newcomers_;
};

}  // namespace

Acceptance accept_balls(const Throw& shared, Pool& pool, Placements& placements, const Context& context) {
    BallAcceptor acceptor(shared, placements);
    double time = 1;
    for (std::span<Dart> darts = pool.next_window(context);
         !darts.empty() && acceptor.next() < shared.end();) {
        if (acceptor.next() > shared.batch.first) acceptor.narrow(darts, context);
        darts = pool.next_window(context, [&] {
            const Dart& last = acceptor.take(darts);
            if (acceptor.next() == shared.end()) time = last.moment();
        });
    }
    const std::size_t placed = acceptor.next() - shared.batch.first;
    return {{{placed, time}}, placed};
}

}  // namespace tafoni::fill
