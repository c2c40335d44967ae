// The land that a landmark is planned on: the natural ground, with the forms of any landmarks that lie under
// it.
#pragma once

#include "terrain/height_source.h"
#include "terrain/landmarks/chart.h"
#include "terrain/landmarks/form.h"

#include <map>

namespace tafoni::terrain {

class Drainage;

struct ChartedForm {
    Chart chart;
    SharedForm form;
    std::shared_ptr<const Drainage> drainage;  ///< May be null.
    bool is_stream = false;                    ///< Its spline is a river.
};

class BaseGround {
public:
    /// `source` gives the natural land at the positions of `chart`.
    BaseGround(std::shared_ptr<const HeightSource> source, const LatticeLevels& lattice, const Chart& chart,
               std::vector<ChartedForm> forms);

    [[nodiscard]] const Chart& chart() const { return chart_; }
    /// The widest spacing of the natural land's nodes that is at most `spacing`.
    [[nodiscard]] double node_spacing(double spacing) const;
    /// The window of nodes that covers `area`, at that spacing.
    [[nodiscard]] Window nodes_over(const Rectangle& area, double spacing) const;

    [[nodiscard]] Grid<Spot> read(const Window& window) const;
    /// The natural rivers in the window, and those of the forms.
    [[nodiscard]] std::vector<Reach> streams(const Window& window) const;

private:
    std::shared_ptr<const HeightSource> source_;
    LatticeLevels lattice_;
    Chart chart_;
    std::vector<ChartedForm> forms_;
};

/// A line's positions on another chart.
Reach across_charts(Reach line, const Chart& from, const Chart& to);

/// Shapes spots whose positions are on `chart` by a form that has another.
void shape_across_charts(const ChartedForm& charted, const Chart& chart, std::span<Spot> spots,
                         const Sampling& sampling);

/// Reads base ground along a line that is not known beforehand, a tile at a time.
class BaseGroundProbe {
public:
    BaseGroundProbe(const BaseGround& base_ground, double spacing)
        : base_ground_(base_ground), spacing_(base_ground.node_spacing(spacing)) {}

    [[nodiscard]] double spacing() const { return spacing_; }
    const Spot& node(std::int64_t x, std::int64_t z);
    /// The nearest node's spot, with the position given and the ground's heights there.
    Spot at(const glm::dvec2& position) { return sample_with_gradient(position).first; }
    /// The same, with the ground's rise over run along X and Z.
    std::pair<Spot, glm::dvec2> sample_with_gradient(const glm::dvec2& position);

private:
    const BaseGround& base_ground_;
    double spacing_;
    std::map<std::pair<std::int64_t, std::int64_t>, Grid<Spot>> tiles_;
    decltype(tiles_)::const_iterator last_ = tiles_.end();
};

}  // namespace tafoni::terrain
