// The channels that lead water round a landmark, and out of it.
#pragma once

#include "terrain/landmarks/channel.h"
#include "terrain/landmarks/drainage_grid.h"

namespace tafoni::terrain {

struct Diversions {
    std::vector<Channel> channels;
    /// The stretches of streams that the channels replace.
    std::vector<Corridor> abandoned;
    std::vector<Diagnostic> diagnostics;
    double inflow_width = 0;  ///< Of the largest stream that is led into the landmark's lake.
};

/// Each adds to `diversions`, and digs its channels in the grid.
///
/// Leads the `streams` that the landmark blocks round it, back to their own beds.
void divert_streams(std::vector<Reach> streams, DrainageGrid& grid, Diversions& diversions);
/// Leads an outflow to water, or else to lower ground at the margin's edge. If it ends on dry ground, returns
/// that end.
std::optional<RiverPoint> lead_out(const Outflow& outflow, DrainageGrid& grid, Diversions& diversions);
/// Opens the dry valleys that the landmark dams, where a pond would reach beyond the margin.
void open_dry_valleys(DrainageGrid& grid, Diversions& diversions);

/// Whether a position lies beside an abandoned stretch, and not before its start or beyond its end.
bool is_alongside(Corridor::Cursor& cursor, const Corridor& stretch, const glm::dvec2& position);
/// Takes the river out of such spots.
void dry_up(const Corridor& abandoned, std::span<Spot> spots, double spacing);

}  // namespace tafoni::terrain
