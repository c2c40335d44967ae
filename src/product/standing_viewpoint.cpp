// Searches a window for the best view from standing height.
#include <tafoni/core/random.h>

#include "core/math.h"
#include "core/work.h"
#include "geometry/outlines.h"
#include "product/viewpoint.h"

#include <algorithm>

namespace tafoni {
namespace {

constexpr int standpoint_headings = 16;
constexpr int survey_side = 129;
constexpr double foreground_depth = 12;
constexpr double near_ground_depth = 250;
/// In degrees: the sun clears the land on its side by the first, unless it would have to rise above the
/// second.
constexpr double sun_clearance = 8;
constexpr double highest_sun = 58;

double degrees_of(double slope) {
    return math::atan(slope) / math::radians(1);
}

/// The ground around a point, at three scales.
class Surroundings {
public:
    /// The finest scale spans `side` metres.
    Surroundings(const Terrain& terrain, const glm::dvec2& middle, double side, const Context& context)
        : middle_(middle) {
        spacings_[0] = std::ldexp(1.0, std::ilogb(std::max(side / (survey_side - 1), 2.0)) + 1);
        spacings_[1] = 4 * spacings_[0];
        spacings_[2] = std::max(16 * spacings_[0], 256.0);
        parallel_for(context, grids_.size(), [&](std::size_t i) {
            grids_[i] = terrain.survey(
                {.corner = on_ground(corner_of(i)), .spacing = spacings_[i], .side = survey_side});
        });
    }

    [[nodiscard]] double spacing() const { return spacings_[0]; }
    /// The nearest node of the finest scale.
    [[nodiscard]] glm::dvec2 snapped(const glm::dvec2& place) const {
        return glm::floor(place / spacing() + 0.5) * spacing();
    }

    [[nodiscard]] const Habitat& at(const glm::dvec2& place) const {
        for (std::size_t i = 0;; ++i) {
            const glm::dvec2 node = glm::floor((place - corner_of(i)) / spacings_[i] + 0.5);
            const glm::dvec2 within = glm::clamp(node, 0.0, survey_side - 1.0);
            if (within == node || i + 1 == grids_.size())
                return grids_[i](static_cast<int>(within.x), static_cast<int>(within.y));
        }
    }

private:
    [[nodiscard]] glm::dvec2 corner_of(std::size_t scale) const {
        return (glm::floor(middle_ / spacings_[scale]) - (survey_side - 1) / 2.0) * spacings_[scale];
    }

    glm::dvec2 middle_;
    std::array<double, 3> spacings_;
    std::array<Grid<Habitat>, 3> grids_;
};

/// What is seen along one heading.
struct Prospect {
    double appeal = 0;
    double skyline = -90;  ///< In degrees above level.
};

/// A view appeals by how much of the picture lies in the middle and far distance, most of all as water or
/// woods.
Prospect prospect_from(const Surroundings& land, const glm::dvec2& place, double heading) {
    const double eye = land.at(place).ground.height + eye_height;
    const glm::dvec2 direction = heading_vector(heading);
    Prospect prospect = {.skyline = -16};
    double distance = std::max(land.spacing(), 6.0);
    double water = 0;  // The degrees of it that show.
    double near_skyline = prospect.skyline;
    while (distance < 16000) {
        const Habitat& there = land.at(place + direction * distance);
        const double elevation =
            degrees_of((there.ground.height + wood_height * there.canopy - eye) / distance);
        const double shown = std::min(elevation, 16.0) - prospect.skyline;
        const double interest = there.is_wet ? 1.5 : there.canopy > 0.5F && distance < 600 ? 1.2 : 1;
        if (shown > 0 && there.is_wet) water += shown;
        if (shown > 0)
            prospect.appeal += std::sqrt(shown) * interest * math::smoothstep(15.0, 250.0, distance);
        prospect.skyline = std::max(prospect.skyline, elevation);
        if (distance < near_ground_depth) near_skyline = prospect.skyline;
        distance *= 1.25;
    }
    prospect.appeal += 3.5 * std::sqrt(std::min(water, 5.0));
    // A picture needs a foreground, which a brink has not.
    const double drop = eye - land.at(place + direction * foreground_depth).ground.height;
    prospect.appeal -= 0.4 * std::max(degrees_of(drop / foreground_depth) - 14, 0.0);
    // Nor has the water's edge.
    prospect.appeal -= land.at(place + direction * (foreground_depth / 2)).is_wet ? 4 : 0;
    // Reeds would hide water that is close ahead and hardly lower.
    const Habitat& beyond = land.at(place + direction * (1.5 * foreground_depth));
    prospect.appeal -= beyond.is_wet && land.at(place).soil > 0.5F && eye - beyond.ground.height < 5 ? 3 : 0;
    // A slope close ahead fills the picture with one material.
    prospect.appeal -= land.at(place).soil < 0.5F ? 0.5 * std::max(near_skyline + 5, 0.0) : 0;
    // Land that towers out of the picture hides the sky.
    prospect.appeal -= 0.6 * std::max(prospect.skyline - 14, 0.0);
    return prospect;
}

/// Each place has its own hour of the day: the sun's azimuth from the camera's heading, and its elevation.
glm::dvec2 usual_sun_at(const glm::dvec2& place) {
    constexpr std::array<glm::dvec2, 6> suns = {
        {{-100, 30}, {100, 24}, {-100, 17}, {-56, 12}, {100, 9}, {-78, 5}}};
    const glm::i64vec2 cell = glm::floor(place / 4000.0);
    return suns[static_cast<std::size_t>(suns.size() * Random(0).fork("hour").uniform(cell.x, cell.y))];
}

/// The best of the headings from a place, each judged with its neighbours, which the picture shows too.
std::pair<double, Viewpoint> best_view_from(const Surroundings& land, const glm::dvec2& place) {
    constexpr double step = 360.0 / standpoint_headings;
    const glm::dvec2 sun = usual_sun_at(place);
    std::array<Prospect, standpoint_headings> prospects;
    for (int i = 0; i < standpoint_headings; ++i) prospects[i] = prospect_from(land, place, i * step);
    std::pair<double, Viewpoint> best = {-INFINITY, {place}};
    for (int i = 0; i < standpoint_headings; ++i) {
        const auto turned = [&](int steps) {
            return prospects[(i + standpoint_headings + steps) % standpoint_headings];
        };
        // A foreground that lies in a mountain's shadow is dull, and so is the light of noon.
        const int to_sun = static_cast<int>(std::floor(sun.x / step));
        const double least_sun = std::max(turned(to_sun).skyline, turned(to_sun + 1).skyline) + sun_clearance;
        const double appeal = turned(-1).appeal + 1.5 * turned(0).appeal + turned(1).appeal -
                              20 * math::smoothstep(35.0, 70.0, least_sun);
        if (appeal > best.first)
            best = {appeal,
                    {.place = place,
                     .heading = i * step,
                     .pitch = std::clamp(0.6 * prospects[i].skyline - 8, -12.0, 8.0),
                     .sun = {sun.x, std::clamp(least_sun, sun.y, highest_sun)}}};
    }
    return best;
}

/// The best view from a grid of places in `area`.
Viewpoint best_standpoint(const Surroundings& land, const Rectangle& area) {
    constexpr int places = 22;
    std::pair<double, Viewpoint> best = {-INFINITY, {}};
    for (int i = 0; i < places * places; ++i) {
        const glm::dvec2 share = (glm::dvec2(glm::ivec2(i % places, i / places)) + 0.5) / double{places};
        const glm::dvec2 place =
            glm::clamp(land.snapped(area.low + (area.high - area.low) * share), area.low, area.high);
        const Habitat& footing = land.at(place);
        auto view = best_view_from(land, place);
        view.first -= (footing.is_wet ? 100 : 0) + 15 * footing.canopy + 13 * (1 - footing.soil) +
                      25 * math::smoothstep(0.97F, 0.8F, footing.ground.normal.y);
        if (view.first > best.first) best = view;
    }
    return best.second;
}

}  // namespace

Viewpoint standing_viewpoint(const Terrain& terrain, const Window& window, const PictureParams& params,
                             const Context& context) {
    /// An area this wide is searched at the scale of trees and rocks.
    constexpr double close_side = 500;
    if (const std::optional<glm::dvec2> camera = camera_place(params)) {
        const glm::dvec2 place = *camera;
        return overridden(
            params.look ? Viewpoint{}
                        : best_view_from(Surroundings(terrain, place, close_side, context), place).second,
            params);
    }
    const Rectangle whole = bounds_of(window);
    for (Rectangle area = whole;;) {
        const double side = std::max(area.high.x - area.low.x, area.high.y - area.low.y);
        const Viewpoint best =
            best_standpoint(Surroundings(terrain, (area.low + area.high) / 2.0, side, context), area);
        if (side <= close_side) return overridden(best, params);
        area = {glm::max(best.place - side / 16, whole.low), glm::min(best.place + side / 16, whole.high)};
    }
}

}  // namespace tafoni
