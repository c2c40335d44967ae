#include "scatter/sow.h"

#include "core/fail.h"
#include "core/math.h"

#include <cmath>
#include <numeric>

namespace tafoni::scatter {
namespace {

/// Few enough to stay in the processor's cache, and enough that a plot's margins cost little.
constexpr double plot_candidates = 16000;
/// A plot is not halved if the halves would be so many times the work.
constexpr double most_overhead = 1.25;
constexpr double most_candidates = 4e9;

/// Discs are kept apart by this share, so that no later rounding makes two overlap.
constexpr double clearance = 1 + 1e-9;

enum Trait { along_x = -1, along_y = -2, along_z = -3, size = -4, on_ground = -5, wanted = -6 };

/// By inverting the distribution. A fixed number to a cell would show the grid.
int poisson_count(double chance) {
    static const double none = math::exp(-cell_candidates);
    double term = none;
    int count = 0;
    for (chance -= term; chance > 0 && term > 1e-18; chance -= term) term *= cell_candidates / ++count;
    return count;
}

/// Where fewer are wanted, fewer are lost, and fewer need be drawn to make up for it.
bool is_wanted(const Candidate& candidate, double welcome) {
    if (welcome >= 1 || welcome <= 0) return welcome > 0;
    const double chance = candidate.trait(wanted);
    const double log_boost = std::max(candidate.rank->log_boost, 0.0);
    if (chance >= welcome) return false;
    return chance < welcome * (1 + (welcome - 1) * log_boost) ||
           chance < welcome * math::exp((welcome - 1) * log_boost);
}

std::vector<Candidate> draw(const Space& space, const Rank& rank, const Area& area, double margin,
                            Rules& rules) {
    std::vector<Candidate> drawn;
    for (const Cell& cell : space.cells(area, margin, rank.cell)) {
        if (rules.shuns(rank, cell)) continue;
        const Random random = rank.random.fork("", cell.chart)
                                  .fork("", cell.index.x)
                                  .fork("", cell.index.y)
                                  .fork("", cell.index.z);
        for (int number = poisson_count(random.uniform(0)); number > 0; --number) {
            Candidate candidate = {static_cast<std::int64_t>(random.bits(number) >> 1), &rank};
            const glm::dvec3 within = {candidate.trait(along_x),
                                       space.dimensions() == 3 ? candidate.trait(along_y) : 0,
                                       candidate.trait(along_z)};
            candidate.place = {cell.chart, (glm::dvec3(cell.index) + within) * rank.cell};
            if (space.is_sphere() && candidate.trait(on_ground) >= space.share(candidate.place)) continue;
            candidate.position = space.position(candidate.place);
            if (!space.holds(area, candidate.position, margin)) continue;
            candidate.radius = rank.radius(candidate.trait(size));
            if (is_wanted(candidate, rules.welcome(candidate))) drawn.push_back(candidate);
        }
    }
    return drawn;
}

/// Finds the candidates of one rank that touch a ball.
class Bins {
public:
    Bins(const Space& space, const Area& area, std::span<const Candidate> candidates)
        : area_(area), largest_(candidates.front().rank->largest()), balls_(candidates.size()) {
        for (const Candidate& candidate : candidates) box_.add(area.local(candidate.position));
        const glm::dvec3 size = box_.size() + 2 * largest_;
        const double share = size.x * size.z / static_cast<double>(candidates.size());
        const double side =
            std::max(2 * largest_, space.dimensions() == 2 ? std::sqrt(share) : math::cbrt(share * size.y));
        per_metre_ = {1 / side, space.dimensions() == 2 ? 0 : 1 / side, 1 / side};
        last_ = box_.size() * per_metre_;

        starts_.resize(number_of(last_) + 2);
        const auto number = [&](const Candidate& candidate) {
            return number_of(bin_of(area.local(candidate.position)));
        };
        for (const Candidate& candidate : candidates) ++starts_[number(candidate)];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (std::size_t i = 0; i < candidates.size(); ++i)
            balls_[--starts_[number(candidates[i])]] = {candidates[i].position, candidates[i].radius, i};
    }

    /// Calls `visit(index)` for each.
    template <class Visit>
    void for_each_touching(const Candidate& other, const Visit& visit) const {
        const glm::dvec3 local = area_.local(other.position);
        const double reach = (other.radius + largest_) * search_slack;
        if (glm::any(glm::greaterThan(glm::max(box_.low - local, local - box_.high), glm::dvec3(reach))))
            return;
        const glm::ivec3 first = bin_of(local - reach);
        const glm::ivec3 last = bin_of(local + reach);
        for (int z = first.z; z <= last.z; ++z) {
            for (int y = first.y; y <= last.y; ++y) {
                const std::uint32_t end = starts_[number_of({last.x, y, z}) + 1];
                for (std::uint32_t i = starts_[number_of({first.x, y, z})]; i < end; ++i) {
                    const glm::dvec3 apart = balls_[i].centre - other.position;
                    const double least = (balls_[i].radius + other.radius) * clearance;
                    if (glm::dot(apart, apart) < least * least) visit(balls_[i].index);
                }
            }
        }
    }

private:
    struct Ball {
        glm::dvec3 centre;
        double radius;
        std::size_t index;
    };

    [[nodiscard]] glm::ivec3 bin_of(const glm::dvec3& local) const {
        return glm::clamp((local - box_.low) * per_metre_, glm::dvec3(0), glm::dvec3(last_));
    }
    [[nodiscard]] std::size_t number_of(const glm::ivec3& bin) const {
        return (static_cast<std::size_t>(bin.z) * (last_.y + 1) + bin.y) * (last_.x + 1) + bin.x;
    }

    const Area& area_;
    double largest_;
    Box box_;
    glm::dvec3 per_metre_;
    glm::ivec3 last_;
    std::vector<std::uint32_t> starts_;
    std::vector<Ball> balls_;
};

/// How far around an area each rank must be known, for the later ones to be right within it.
std::vector<double> margins_of(std::span<const Rank> ranks) {
    std::vector<double> margins(ranks.size());
    double reach = 0;
    for (std::size_t i = ranks.size(); i-- > 0;) {
        const double radius = ranks[i].largest() * search_slack;
        margins[i] = reach > 0 ? reach + radius : 0;
        reach = margins[i] + 3 * radius;
    }
    return margins;
}

/// Cuts areas into plots, by the candidates that sowing them would draw.
class Plotter {
public:
    Plotter(const Space& space, std::span<const Rank> ranks)
        : dimensions_(space.dimensions()), ranks_(ranks), margins_(margins_of(ranks)) {}

    /// However thin the area, whole cells are drawn, and those of its margins too.
    [[nodiscard]] double candidates_in(const Area& area) const {
        double sum = 0;
        for (std::size_t i = 0; i < ranks_.size(); ++i) {
            const glm::dvec3 cells =
                (area.box.size() + 2 * (margins_[i] + 2 * ranks_[i].largest())) / ranks_[i].cell + 1.0;
            sum += cell_candidates * cells.x * cells.z * (dimensions_ == 3 ? cells.y : 1);
        }
        return sum;
    }

    void split(const Area& area, std::vector<Area>& plots) const {
        const glm::dvec3 size = area.box.size();
        int axis = size.x >= size.z ? 0 : 2;
        if (dimensions_ == 3 && size.y > size[axis]) axis = 1;
        std::array halves = {area, area};
        halves[0].box.high[axis] = halves[1].box.low[axis] = area.box.centre()[axis];
        const double whole = candidates_in(area);
        if (whole <= plot_candidates || 2 * candidates_in(halves[0]) > most_overhead * whole)
            return plots.push_back(area);
        for (const Area& half : halves) split(half, plots);
    }

private:
    int dimensions_;
    std::span<const Rank> ranks_;
    std::vector<double> margins_;
};

}  // namespace

std::vector<Candidate> sow(const Space& space, std::span<const Rank> ranks, const Area& area, Rules& rules) {
    const std::vector<double> margins = margins_of(ranks);
    std::vector<Candidate> kept;
    for (std::size_t i = 0; i < ranks.size(); ++i) {
        const std::vector<Candidate> drawn =
            draw(space, ranks[i], area, margins[i] + 2 * search_slack * ranks[i].largest(), rules);
        if (drawn.empty()) continue;
        const Bins bins(space, area, drawn);
        std::vector<std::uint8_t> is_barred(drawn.size());
        for (const Candidate& earlier : kept)
            bins.for_each_touching(earlier, [&](std::size_t index) { is_barred[index] = 1; });
        for (std::size_t index = 0; index < drawn.size(); ++index) {
            const Candidate& candidate = drawn[index];
            if (is_barred[index] || !space.holds(area, candidate.position, margins[i])) continue;
            bool wins = true;
            bins.for_each_touching(candidate, [&](std::size_t rival) {
                wins = wins && (is_barred[rival] || drawn[rival].id <= candidate.id);
            });
            if (wins) kept.push_back(candidate);
        }
    }
    std::erase_if(kept,
                  [&](const Candidate& candidate) { return !space.holds(area, candidate.position, 0); });
    return kept;
}

void check_sizes(const Range& sizes) {
    if (!(sizes.low >= 0 && sizes.low <= sizes.high))
        fail(ErrorKind::bad_value, "{}..{} is no range of sizes. Give the smaller first, and none below 0.",
             sizes.low, sizes.high);
}

std::vector<Area> plots_of(const Space& space, std::span<const Rank> ranks, const Area& area) {
    std::vector<Area> plots;
    if (ranks.empty()) return plots;
    const Plotter plotter(space, ranks);
    if (const double candidates = plotter.candidates_in(area); !(candidates <= most_candidates)) {
        fail(ErrorKind::bad_value,
             "That would try {:.2g} places, and the most is {:.0g}. Ask for a smaller region, or a larger "
             "smallest size.",
             candidates, most_candidates);
    }
    plotter.split(area, plots);
    return plots;
}

}  // namespace tafoni::scatter
