#include "scatter/hard_core.h"

#include "core/fail.h"
#include "core/math.h"
#include "core/vector_math.h"

#include <cassert>
#include <cmath>
#include <numeric>

namespace tafoni::scatter {
namespace {

/// A chunk with more candidates than this is halved. This many fit in the CPU cache, and still far outnumber
/// those in the margin that must be sampled around each chunk.
constexpr double max_chunk_candidates = 16000;
/// A chunk is not halved if that would multiply the work by more than this.
constexpr double max_split_overhead = 1.25;
constexpr double max_query_candidates = 4e9;

/// Discs are kept this factor further apart than touching, so that no later rounding makes two overlap.
constexpr double separation_factor = 1 + 1e-9;

/// Indices for `Candidate::uniform`.
enum SamplerRandomIndex {
    random_x = -1,
    random_y = -2,
    random_z = -3,
    random_radius = -4,
    random_area_thinning = -5,
    random_density_thinning = -6
};

/// A cell's Poisson-distributed candidate count, by inverting the CDF at `u`. A fixed count would make the
/// grid visible.
int poisson_count(double u) {
    static const double probability_of_zero = math::exp(-candidates_per_cell);
    double term = probability_of_zero;
    int count = 0;
    for (u -= term; u > 0 && term > 1e-18; u -= term) term *= candidates_per_cell / ++count;
    return count;
}

/// Random thinning, to reduce the density of accepted candidates to the fraction d = `relative_density`. At
/// full density, a class generates k candidates for each one accepted. Sparser candidates collide less and
/// need less of that oversampling, so
///   P(survival) = d * k^(d - 1).
bool survives_thinning(const Candidate& candidate, double relative_density) {
    if (relative_density >= 1 || relative_density <= 0) return relative_density > 0;
    const double u = candidate.uniform(random_density_thinning);
    const double log_oversampling = std::max(candidate.size_class->log_oversampling, 0.0);
    if (u >= relative_density) return false;
    // The first test is a lower bound of the second, and mostly saves the exponential.
    return u < relative_density * (1 + (relative_density - 1) * log_oversampling) ||
           u < relative_density * math::exp((relative_density - 1) * log_oversampling);
}

/// The class's candidates that lie within `margin` metres of the query and pass the filter.
std::vector<Candidate> generate_candidates(const SamplingDomain& domain, const SizeClass& size_class,
                                           const QueryBox& query, double margin, CandidateFilter& filter) {
    std::vector<Candidate> candidates;
    for (const ChartCell& cell : domain.cells(query, margin, size_class.cell_size)) {
        if (filter.rejects_cell(size_class, cell)) continue;
        const Random random = size_class.random.fork("", cell.chart)
                                  .fork("", cell.index.x)
                                  .fork("", cell.index.y)
                                  .fork("", cell.index.z);
        for (int ordinal = poisson_count(random.uniform(0)); ordinal > 0; --ordinal) {
            // The shift keeps the id non-negative.
            Candidate candidate = {static_cast<std::int64_t>(random.bits(ordinal) >> 1), &size_class};
            const glm::dvec3 offset = {candidate.uniform(random_x),
                                       domain.dimensions() == 3 ? candidate.uniform(random_y) : 0,
                                       candidate.uniform(random_z)};
            candidate.point = {cell.chart, (glm::dvec3(cell.index) + offset) * size_class.cell_size};
            // Thin by the chart's distortion of area, so that the density on the sphere is uniform.
            if (domain.is_sphere() &&
                candidate.uniform(random_area_thinning) >= domain.area_scale(candidate.point))
                continue;
            candidate.position = domain.position(candidate.point);
            if (!domain.contains(query, candidate.position, margin)) continue;
            candidate.radius = size_class.radius(candidate.uniform(random_radius));
            if (survives_thinning(candidate, filter.relative_density(candidate)))
                candidates.push_back(candidate);
        }
    }
    return candidates;
}

/// A uniform grid over the candidates of one size class, which finds those that touch a ball. Its cells are
/// called bins, and lie along the query's axes. On a surface there is one layer of them.
class CandidateGrid {
public:
    CandidateGrid(const SamplingDomain& domain, const QueryBox& query, std::span<const Candidate> candidates)
        : query_(query), max_radius_(candidates.front().size_class->max_radius()), balls_(candidates.size()) {
        for (const Candidate& candidate : candidates) box_.add(query.local(candidate.position));
        const glm::dvec3 size = box_.size() + 2 * max_radius_;
        // A bin holds about one candidate, but is at least one diameter wide.
        const double area_per_candidate = size.x * size.z / static_cast<double>(candidates.size());
        const double side =
            std::max(2 * max_radius_, domain.dimensions() == 2 ? std::sqrt(area_per_candidate)
                                                               : math::cbrt(area_per_candidate * size.y));
        bins_per_metre_ = {1 / side, domain.dimensions() == 2 ? 0 : 1 / side, 1 / side};
        last_bin_ = box_.size() * bins_per_metre_;

        // Counting sort of the candidates by bin.
        bin_starts_.resize(bin_index(last_bin_) + 2);
        const auto bin_index_of = [&](const Candidate& candidate) {
            return bin_index(bin_of(query.local(candidate.position)));
        };
        for (const Candidate& candidate : candidates) ++bin_starts_[bin_index_of(candidate)];
        std::partial_sum(bin_starts_.begin(), bin_starts_.end(), bin_starts_.begin());
        for (std::size_t i = 0; i < candidates.size(); ++i)
            balls_[--bin_starts_[bin_index_of(candidates[i])]] = {candidates[i].position,
                                                                  candidates[i].radius, i};
        assert(bin_starts_.front() == 0 && bin_starts_.back() == candidates.size());
    }

    /// Calls `visit(index)` for each candidate that overlaps `other`.
    template <class Visit>
    void for_each_touching(const Candidate& other, const Visit& visit) const {
        const glm::dvec3 local = query_.local(other.position);
        const double search_radius = (other.radius + max_radius_) * search_slack;
        if (glm::any(
                glm::greaterThan(glm::max(box_.low - local, local - box_.high), glm::dvec3(search_radius))))
            return;
        const glm::ivec3 first = bin_of(local - search_radius);
        const glm::ivec3 last = bin_of(local + search_radius);
        for (int z = first.z; z <= last.z; ++z) {
            for (int y = first.y; y <= last.y; ++y) {
                const std::uint32_t end = bin_starts_[bin_index({last.x, y, z}) + 1];
                for (std::uint32_t i = bin_starts_[bin_index({first.x, y, z})]; i < end; ++i) {
                    const glm::dvec3 offset = balls_[i].centre - other.position;
                    const double min_distance = (balls_[i].radius + other.radius) * separation_factor;
                    if (math::dot(offset, offset) < min_distance * min_distance) visit(balls_[i].index);
                }
            }
        }
    }

private:
    struct Ball {
        glm::dvec3 centre;
        double radius;
        std::size_t index;  ///< Into the candidates that the constructor was given.
    };

    [[nodiscard]] glm::ivec3 bin_of(const glm::dvec3& local) const {
        return glm::clamp((local - box_.low) * bins_per_metre_, glm::dvec3(0), glm::dvec3(last_bin_));
    }
    [[nodiscard]] std::size_t bin_index(const glm::ivec3& bin) const {
        return (static_cast<std::size_t>(bin.z) * (last_bin_.y + 1) + bin.y) * (last_bin_.x + 1) + bin.x;
    }

    const QueryBox& query_;
    double max_radius_;
    Box box_;  ///< Around the candidates' centres, in the query's axes.
    glm::dvec3 bins_per_metre_;
    glm::ivec3 last_bin_;  ///< The highest bin coordinate along each axis.
    /// Bin i holds the `balls_` from entry i of this up to entry i + 1.
    std::vector<std::uint32_t> bin_starts_;
    std::vector<Ball> balls_;
};

/// For each class, the width in metres of the margin around a query in which it must be sampled too. Large
/// objects just outside the query can block smaller candidates inside it.
std::vector<double> class_margins(std::span<const SizeClass> classes) {
    std::vector<double> margins(classes.size());
    double later_margin = 0;
    for (std::size_t i = classes.size(); i-- > 0;) {
        const double radius = classes[i].max_radius() * search_slack;
        margins[i] = later_margin > 0 ? later_margin + radius : 0;
        // A candidate within the margin can be rejected by another of its class up to two radii further out,
        // and that one extends one more radius.
        later_margin = margins[i] + 3 * radius;
    }
    return margins;
}

/// Halves a query recursively until each chunk generates few enough candidates.
class ChunkSplitter {
public:
    ChunkSplitter(const SamplingDomain& domain, std::span<const SizeClass> classes)
        : dimensions_(domain.dimensions()), classes_(classes), margins_(class_margins(classes)) {}

    /// Estimates the candidates that sampling the query generates, including those in its margins.
    [[nodiscard]] double candidates_in(const QueryBox& query) const {
        double sum = 0;
        for (std::size_t i = 0; i < classes_.size(); ++i) {
            const glm::dvec3 cells = (query.box.size() + 2 * (margins_[i] + 2 * classes_[i].max_radius())) /
                                         classes_[i].cell_size +
                                     1.0;
            sum += candidates_per_cell * cells.x * cells.z * (dimensions_ == 3 ? cells.y : 1);
        }
        return sum;
    }

    void split(const QueryBox& query, std::vector<QueryBox>& chunks) const {
        const glm::dvec3 size = query.box.size();
        int axis = size.x >= size.z ? 0 : 2;
        if (dimensions_ == 3 && size.y > size[axis]) axis = 1;
        std::array halves = {query, query};
        halves[0].box.high[axis] = halves[1].box.low[axis] = query.box.centre()[axis];
        const double whole = candidates_in(query);
        if (whole <= max_chunk_candidates || 2 * candidates_in(halves[0]) > max_split_overhead * whole)
            return chunks.push_back(query);
        for (const QueryBox& half : halves) split(half, chunks);
    }

private:
    int dimensions_;
    std::span<const SizeClass> classes_;
    std::vector<double> margins_;
};

}  // namespace

std::vector<Candidate> sample_hard_core(const SamplingDomain& domain, std::span<const SizeClass> classes,
                                        const QueryBox& query, CandidateFilter& filter) {
    assert(std::ranges::is_sorted(classes, std::greater(), &SizeClass::half_octave));
    const std::vector<double> margins = class_margins(classes);
    std::vector<Candidate> accepted;
    for (std::size_t i = 0; i < classes.size(); ++i) {
        const std::vector<Candidate> candidates = generate_candidates(
            domain, classes[i], query, margins[i] + 2 * search_slack * classes[i].max_radius(), filter);
        if (candidates.empty()) continue;
        const CandidateGrid grid(domain, query, candidates);
        // Reject the candidates that touch an accepted one of an earlier class.
        std::vector<std::uint8_t> is_blocked(candidates.size());
        for (const Candidate& earlier : accepted)
            grid.for_each_touching(earlier, [&](std::size_t index) { is_blocked[index] = 1; });
        // Accept each survivor that has the highest id among the survivors that it touches.
        for (std::size_t index = 0; index < candidates.size(); ++index) {
            const Candidate& candidate = candidates[index];
            if (is_blocked[index] || !domain.contains(query, candidate.position, margins[i])) continue;
            bool wins = true;
            grid.for_each_touching(candidate, [&](std::size_t rival) {
                wins = wins && (is_blocked[rival] || candidates[rival].id <= candidate.id);
            });
            if (wins) accepted.push_back(candidate);
        }
    }
    std::erase_if(accepted,
                  [&](const Candidate& candidate) { return !domain.contains(query, candidate.position, 0); });
    return accepted;
}

void check_sizes(const Range& sizes) {
    if (!(sizes.low >= 0 && sizes.low <= sizes.high))
        fail(ErrorKind::bad_value, "{}..{} is no range of sizes. Give the smaller first, and none below 0.",
             sizes.low, sizes.high);
}

std::vector<QueryBox> split_into_chunks(const SamplingDomain& domain, std::span<const SizeClass> classes,
                                        const QueryBox& query) {
    std::vector<QueryBox> chunks;
    if (classes.empty()) return chunks;
    const ChunkSplitter splitter(domain, classes);
    if (const double candidates = splitter.candidates_in(query); !(candidates <= max_query_candidates)) {
        fail(ErrorKind::bad_value,
             "That would try {:.2g} places, and the most is {:.0g}. Ask for a smaller region, or a larger "
             "smallest size.",
             candidates, max_query_candidates);
    }
    splitter.split(query, chunks);
    return chunks;
}

}  // namespace tafoni::scatter
