// What a landmark does to the water round it, so that the land still drains: streams go round it, its own
// water leaves it, and the hollows that it closes fill up. No height changes beyond its margin.
#pragma once

#include "core/lazy.h"
#include "terrain/landmarks/diversions.h"
#include "terrain/landmarks/hollows.h"

namespace tafoni::terrain {

/// An outflow runs on over the natural ground for at most this many metres, until it meets other water.
inline constexpr double longest_runnel = 1000;

class Drainage {
public:
    /// `land_drains` tells whether the natural land has no hollows of its own, which would be filled too.
    Drainage(SharedForm form, const BaseGround& base_ground, bool land_drains);
    Drainage(const Drainage&) = delete;
    Drainage& operator=(const Drainage&) = delete;

    /// The spots have the landmark's form already.
    void shape(std::span<Spot> spots, const Sampling& sampling) const;
    /// Floods the bedless stream in which its outflow runs on beyond the margin.
    void wet_runnel(std::span<Spot> spots, const Sampling& sampling) const;

    /// The streams that it adds, which run downhill.
    [[nodiscard]] std::vector<Reach> streams() const;
    /// The reaches without the stretches that it has led elsewhere. They were traced at `spacing`, on the
    /// chart `theirs`, and the landmark's is `own`.
    [[nodiscard]] std::vector<Reach> undiverted(std::span<const Reach> reaches, const Chart& theirs,
                                                const Chart& own, double spacing) const;
    /// Whether one of its streams lies within `radius`.
    [[nodiscard]] bool has_water_near(const glm::dvec2& position, double radius) const;
    /// Rectangles round the water that it adds beyond the margin.
    [[nodiscard]] std::vector<Rectangle> runnel_areas() const;
    [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return diversions_.diagnostics; }

private:
    void drain_area(const BaseGround& base_ground, bool land_drains);
    void drain_line(const BaseGround& base_ground, bool land_drains);
    void run_on(const RiverPoint& start, const BaseGround& base_ground);
    void dig(std::span<Spot> spots, const Sampling& sampling) const;
    /// How far the ground at a position may be changed: 1, fading to 0 at the margin's edge.
    [[nodiscard]] std::function<double(const glm::dvec2&)> margin_shares() const;
    /// Applies `change` to the unpaved spots in `area`, and undoes it beyond the margin.
    void within_margin(std::span<Spot> spots, const Rectangle& area,
                       const std::function<void(std::span<Spot>)>& change) const;

    SharedForm form_;
    Diversions diversions_;
    /// Beyond the margin an outflow has no bed of its own, and is a film of water on the ground.
    std::optional<Corridor> runnel_;
    /// For each of the form's areas. A long road's are worked out only where it is seen.
    std::vector<Lazy<Hollows, std::nullptr_t>> hollows_;
    RectangleTree areas_;
};

}  // namespace tafoni::terrain
