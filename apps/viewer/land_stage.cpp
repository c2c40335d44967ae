#include <tafoni/planet/planet.h>

#include "core/text.h"
#include "viewer/flight.h"
#include "viewer/futures.h"
#include "viewer/land_painter.h"

#include <fmt/core.h>

namespace tafoni::viewer {
namespace {

/// A plane is drawn bent, which brings into view what lies up to this many degrees outside it.
constexpr double bend_allowance = 2;
/// Metres. The shader's own grain takes over below it.
constexpr double finest_spacing = 0.1;
/// A texel may span so many times the pixels by which the ground's shape may be off.
constexpr double texel_per_error = 1.75;
/// Ground this many times too coarse is better replaced at once than blended.
constexpr double hopeless_coarseness = 6;
/// Changed land replaces the old once it is nearly as fine, or after so many seconds.
constexpr double passable_coarseness = 2;
constexpr double longest_wait = 1.5;
/// How often a recorded frame may move its camera to suit finer ground.
constexpr int most_refits = 8;

/// Fine enough for the tiles to carry the smallest stone.
double finest_spacing_for(const Land& land) {
    return land.scatter ? std::min(finest_spacing, land.scatter->sizes().low / stone_samples / 2)
                        : finest_spacing;
}

/// Land, and its tiles.
struct Stream {
    Stream(Country given, const Context& context)
        : country(std::move(given)),
          streamer(country.land.surface, {.memory_budget = context.memory_budget / 3,
                                          .workers = std::clamp(context.executor->concurrency() - 1, 1, 16),
                                          .horizon = LandPainter::horizon,
                                          .finest_spacing = finest_spacing_for(country.land),
                                          .scatter = country.land.scatter}) {}

    void update(View view, bool waits) {
        // The farther the ground is from what it should be, the faster it may get there.
        view.jump = frame->coarseness > hopeless_coarseness ? INFINITY : std::max(frame->coarseness, 1.0);
        view.field_of_view += bend_allowance;
        frame = waits ? &streamer.settle(view) : &streamer.update(view);
    }

    static inline const Frame nothing;
    Country country;
    Streamer streamer;
    const Frame* frame = &nothing;
};

/// Lands with the same one are alike enough for the camera to stay where it is.
auto likeness_of(const Subject& subject) {
    return std::pair(subject.recipe.parameters.get("seed").value,
                     std::get<Country>(subject.content).land.surface->datum().radius);
}

/// The directions where a flight is bound, from which the sun is placed.
struct Bearings {
    glm::dvec3 heading;
    glm::dvec3 up;
};

Bearings bearings_of(const Country& country) {
    return {country.heading, country.land.surface->datum().vertical_at(country.land.place)};
}

std::string length_text(double metres) {
    return std::abs(metres) < 10000 ? fmt::format("{:.1f} m", metres)
                                    : fmt::format("{:.0f} km", metres / 1000);
}

class LandStage final : public Stage {
public:
    LandStage(const Subject& subject, const StageOptions& options)
        : options_(options),
          likeness_(likeness_of(subject)),
          shown_(std::make_unique<Stream>(std::get<Country>(subject.content), options.context)),
          bearings_(bearings_of(shown_->country)),
          flight_(shown_->country, options.pace) {
        painter_.stones().load(shown_->country.models);
    }

    bool take(const Subject& subject) override {
        if (!std::holds_alternative<Country>(subject.content) || likeness_of(subject) != likeness_)
            return false;
        if (!next_) next_since_ = time_;
        retire(std::exchange(next_,
                             std::make_unique<Stream>(std::get<Country>(subject.content), options_.context)));
        return true;
    }

    void advance(const Controls& controls, double seconds) override {
        time_ += seconds;
        flight_.advance(controls, seconds, *shown_->frame);
    }

    void draw(const Canvas& canvas, const Display& display) override {
        View view = view_for(canvas, display);
        shown_->update(view, options_.waits);
        // A recording's steps may be so long that the last frame knew little of this ground.
        for (int round = 0; options_.waits && round < most_refits && flight_.refit(*shown_->frame); ++round) {
            view = view_for(canvas, display);
            shown_->update(view, true);
        }
        if (next_) catch_up(view);
        const LandPainter::Sight sight = {view, display.sun(bearings_.heading, bearings_.up),
                                          flight_.clearance(), time_};
        painter_.draw(canvas, *shown_->frame, sight, shown_->country.land, display);
    }

    bool& autopilot() override { return flight_.autopilot; }

    void restart() override {
        bearings_ = bearings_of(shown_->country);
        flight_ = Flight(shown_->country, options_.pace);
    }

    [[nodiscard]] std::string place() const override {
        const glm::dvec3 eye = flight_.pose().eye;
        const std::string above = length_text(flight_.clearance());
        if (!shown_->country.land.surface->datum().is_sphere())
            return fmt::format("{:.0f},{:.0f}, {} up", eye.x, eye.z, above);
        const LatLon below = lat_lon_of(eye);
        return fmt::format("{:.4f},{:.4f}, {} up", below.latitude, below.longitude, above);
    }

    [[nodiscard]] std::string summary() const override {
        const Frame& frame = *shown_->frame;
        const auto drawn = std::ranges::count_if(frame.pieces, &Piece::in_view);
        const StonePainter& stones = painter_.stones();
        return fmt::format("{} tiles in {}, {} to come\n{} triangles{}", frame.tiles,
                           bytes_text(static_cast<double>(frame.bytes)), frame.pending,
                           2 * drawn * piece_cells * piece_cells + stones.triangles(),
                           stones.stones() > 0 ? fmt::format("\n{} stones", stones.stones()) : "");
    }

private:
    [[nodiscard]] View view_for(const Canvas& canvas, const Display& display) const {
        const auto [eye, forward, up] = flight_.pose();
        const auto [width, height] = canvas.pixels();
        return {eye,
                forward,
                up,
                flying_field_of_view,
                width,
                height,
                display.pixel_error,
                texel_per_error * display.pixel_error};
    }

    void catch_up(const View& view) {
        View cut = view;
        cut.jump = INFINITY;
        next_->frame = &next_->streamer.update(cut);
        const bool is_due =
            next_->frame->coarseness < passable_coarseness || time_ - next_since_ > longest_wait;
        if (!is_due || !std::isfinite(next_->frame->coarseness)) return;
        retire(std::exchange(shown_, std::move(next_)));
        painter_.stones().load(shown_->country.models);
    }

    /// Ending its workers and freeing its tiles would stall a frame.
    void retire(std::unique_ptr<Stream> stream) {
        std::erase_if(retiring_, is_done<void>);
        retiring_.push_back(
            std::async(std::launch::async, [old = std::move(stream)]() mutable { old.reset(); }));
    }

    StageOptions options_;
    std::pair<Value, double> likeness_;
    std::unique_ptr<Stream> shown_;
    std::unique_ptr<Stream> next_;
    double next_since_ = 0;
    std::vector<std::future<void>> retiring_;
    /// Those of the flight's beginning, so that the sun stays put whatever place changed land finds scenic.
    Bearings bearings_;
    Flight flight_;
    LandPainter painter_;
    double time_ = 0;
};

}  // namespace

std::unique_ptr<Stage> make_land_stage(const Subject& subject, const StageOptions& options) {
    return std::make_unique<LandStage>(subject, options);
}

}  // namespace tafoni::viewer
