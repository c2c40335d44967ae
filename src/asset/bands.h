// Loops over a large grid that can run in parallel and be cancelled. The grid is split into bands of whole
// rows, in a way that does not depend on the thread count, and a stop request is checked before each band.
#pragma once

#include <tafoni/core/context.h>

#include "asset/region.h"
#include "core/work.h"

#include <vector>

namespace tafoni {

/// Splits the region into bands of whole rows, north to south, of about a quarter of a million nodes (grid
/// points) each.
std::vector<Region> bands_of(const Region& region, int min_rows = 1);

template <class T>
Region region_of(const Grid<T>& grid) {
    return {0, 0, grid.width(), grid.height()};
}

void for_each_band(const Context& context, const Region& region,
                   const std::function<void(const Region&)>& body);

/// Calls `make(band)` for each band in parallel, and returns the results in the bands' order.
template <class Make>
auto map_bands(const Context& context, const Region& region, const Make& make) {
    const std::vector<Region> bands = bands_of(region);
    std::vector<decltype(make(region))> results(bands.size());
    parallel_for(context, bands.size(), [&](std::size_t i) { results[i] = make(bands[i]); });
    return results;
}

/// Calls `visit(x, z)` for each node, in any order.
template <class Visit>
void parallel_for_nodes(const Context& context, const Region& region, const Visit& visit) {
    for_each_band(context, region, [&](const Region& band) { for_each_node(band, visit); });
}

/// Calls `visit(column, row)` for each of the grid's samples, in any order.
template <class T, class Visit>
void parallel_for_samples(const Context& context, const Grid<T>& grid, const Visit& visit) {
    parallel_for_nodes(context, region_of(grid), [&](std::int64_t column, std::int64_t row) {
        visit(static_cast<int>(column), static_cast<int>(row));
    });
}

/// The samples of one of the grid's bands.
template <class AnyGrid>
auto samples_in(AnyGrid& grid, const Region& band) {
    return std::span(grid.row(static_cast<int>(band.z)).data(), band.size());
}

/// Calls `visit(sample)` in order, on this thread.
template <class AnyGrid, class Visit>
void for_each_sample(const Context& context, AnyGrid& grid, const Visit& visit) {
    for (const Region& band : bands_of(region_of(grid))) {
        throw_if_stopped(context);
        for (auto& sample : samples_in(grid, band)) visit(sample);
    }
}

/// Replaces each sample with `change(sample)`.
template <class T, class Change>
void transform_samples(const Context& context, Grid<T>& grid, const Change& change) {
    for_each_band(context, region_of(grid), [&](const Region& band) {
        for (T& sample : samples_in(grid, band)) sample = change(sample);
    });
}

template <class T, class Predicate>
std::size_t count_samples(const Context& context, const Grid<T>& grid, const Predicate& holds) {
    const auto count_in = [&](const Region& band) {
        return std::ranges::count_if(samples_in(grid, band), holds);
    };
    std::size_t count = 0;
    for (const auto part : map_bands(context, region_of(grid), count_in)) count += part;
    return count;
}

/// The first sample for which `holds(sample)`, or null.
template <class T, class Predicate>
const T* find_sample(const Context& context, const Grid<T>& grid, const Predicate& holds) {
    for (const Region& band : bands_of(region_of(grid))) {
        throw_if_stopped(context);
        const std::span<const T> samples = samples_in(grid, band);
        if (const auto found = std::ranges::find_if(samples, holds); found != samples.end()) return &*found;
    }
    return nullptr;
}

}  // namespace tafoni
