// Matern type II hard-core sampling: random placement of discs or balls so that none overlap, by random
// access on an unbounded domain. It positions stones and asteroids.
//
// Size classes (narrow ranges of radius) are sampled in turn, largest first. For each class:
//   1. Each cell of a grid generates random candidates, seeded by a hash of the cell's index.
//   2. Candidates that touch an accepted one of an earlier class are rejected.
//   3. Each survivor is accepted if it touches no survivor of higher priority.
// The result at a point thus depends only on nearby candidates, and any box can be sampled on its own.
#pragma once

#include "core/work.h"
#include "scatter/domain.h"
#include "scatter/size_classes.h"

#include <algorithm>
#include <utility>

namespace tafoni::scatter {

/// Search radii are multiplied by this, so that neither rounding nor a sphere's curvature hides a neighbour.
inline constexpr double search_slack = 1.001;

/// A randomly generated disc or ball, which may or may not be accepted.
struct Candidate {
    /// A hash, which is also the priority: of two overlapping candidates, the higher id wins.
    std::int64_t id;
    const SizeClass* size_class;
    ChartPoint point;     ///< The centre in the flat coordinates (the chart) that the grid lies on.
    glm::dvec3 position;  ///< The centre in world space, in metres.
    double radius;        ///< In metres.

    /// The candidate's own random numbers in [0, 1). Negative indices are reserved for the sampler.
    [[nodiscard]] double uniform(int index) const { return size_class->random.uniform(index, id); }
};

/// Thins candidates by position. The base class accepts all. One thread uses a filter at a time.
class CandidateFilter {
public:
    virtual ~CandidateFilter() = default;

    /// An early out: true only if the relative density is 0 throughout the cell.
    virtual bool rejects_cell(const SizeClass& /*size_class*/, const ChartCell& /*cell*/) { return false; }
    /// The fraction of the size class's full density that is wanted at the candidate, from 0 to 1.
    virtual double relative_density(const Candidate& /*candidate*/) { return 1; }
};

/// The accepted candidates whose centres lie in `query`. `classes` must be ordered largest first.
std::vector<Candidate> sample_hard_core(const SamplingDomain& domain, std::span<const SizeClass> classes,
                                        const QueryBox& query, CandidateFilter& filter);

/// Throws an Error of kind `bad_value` unless `sizes` is a valid range for a query.
void check_sizes(const Range& sizes);

/// Splits a query into chunks: smaller boxes that are each a short task. Throws an Error of kind `bad_value`
/// if the query would generate too many candidates.
std::vector<QueryBox> split_into_chunks(const SamplingDomain& domain, std::span<const SizeClass> classes,
                                        const QueryBox& query);

/// Runs `sample_chunk(chunk)` on each chunk in parallel, and joins the results, largest first. An `Item` has
/// an id and a transform.
template <class Item, class SampleChunk>
std::vector<Item> collect_from_chunks(std::span<const QueryBox> chunks, const Context& context,
                                      const SampleChunk& sample_chunk) {
    constexpr std::size_t chunks_per_report = 64;
    std::vector<std::vector<Item>> parts(chunks.size());
    std::size_t count = 0;
    for (std::size_t first = 0; first < chunks.size(); first += chunks_per_report) {
        const std::size_t batch = std::min(chunks_per_report, chunks.size() - first);
        if (first > 0)
            report_progress(context, "scattering",
                            static_cast<double>(first) / static_cast<double>(chunks.size()));
        parallel_for(context, batch,
                     [&](std::size_t i) { parts[first + i] = sample_chunk(chunks[first + i]); });
        for (std::size_t i = 0; i < batch; ++i) count += parts[first + i].size();
        // Three times the items' own size, since they are held in `parts` and then copied into one array.
        require_memory(context, 3.0 * sizeof(Item) * static_cast<double>(count),
                       "Scattering this many, which a larger smallest size would cure,");
    }
    std::vector<Item> items;
    items.reserve(count);
    for (std::vector<Item>& part : parts)
        std::ranges::move(std::exchange(part, {}), std::back_inserter(items));
    std::ranges::sort(items, [](const Item& a, const Item& b) {
        return a.transform.scale != b.transform.scale ? a.transform.scale > b.transform.scale : a.id < b.id;
    });
    return items;
}

}  // namespace tafoni::scatter
