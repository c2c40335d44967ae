// A world's landmarks, as they lie on a flat terrain: the world itself, or a planet's landing site. Positions
// are that terrain's X and Z.
#pragma once

#include "terrain/landmarks/landmarks.h"

namespace tafoni::terrain {

class LandmarkMap {
public:
    /// The position of a grid's sample. It increases with both arguments.
    using PositionOf = std::function<glm::dvec2(int column, int row)>;

    /// It has none.
    LandmarkMap() = default;
    LandmarkMap(std::shared_ptr<const Landmarks> landmarks, const Chart& chart)
        : landmarks_(std::move(landmarks)), chart_(chart) {}

    [[nodiscard]] const Landmarks& all() const { return *landmarks_; }
    [[nodiscard]] const Chart& chart() const { return chart_; }

    void prepare(const Rectangle& area, double spacing, const Context& context) const;

    /// Lays the landmarks over a grid of natural ground. `water` may be empty.
    void shape(GridView<float> heights, GridView<relief::WaterSample> water, const PositionOf& position_of,
               double spacing) const;
    /// The marks of a grid's samples, or an empty grid if no landmark is near.
    [[nodiscard]] Grid<CoverMark> marks(Extent<int> size, const PositionOf& position_of, double spacing,
                                        MarkDetail detail = MarkDetail::cover) const;
    [[nodiscard]] bool is_reserved(const glm::dvec2& position, double radius) const;

    /// The natural `reaches` in `area` without the stretches that have been led elsewhere, and the landmarks'
    /// own streams.
    [[nodiscard]] std::vector<Reach> with_streams(std::vector<Reach> reaches, const Rectangle& area,
                                                  double spacing) const;
    /// The middle lines of the roads and the ridges in `area`. They drain no area.
    [[nodiscard]] std::vector<Reach> dry_lines(const Rectangle& area, double spacing) const;
    /// Of the landmarks that reach `area`.
    [[nodiscard]] std::vector<LandmarkReport> reports(const Rectangle& area, double spacing) const;

private:
    [[nodiscard]] Landmarks::Indices shown(const Rectangle& area, const Sampling& sampling) const;
    /// A grid's points, row by row, or none if no landmark shows in it.
    [[nodiscard]] std::vector<glm::dvec3> points_near(Extent<int> size, const PositionOf& position_of,
                                                      const Sampling& sampling) const;
    /// Adds the parts of a landmark's line that lie in `area` and in no lake.
    void add_line(Reach line, std::size_t index, const Rectangle& area, std::vector<Reach>& lines) const;

    std::shared_ptr<const Landmarks> landmarks_;
    Chart chart_;
};

}  // namespace tafoni::terrain
