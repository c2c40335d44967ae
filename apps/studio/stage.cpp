// The stage draws the subjects and tiles that makers send it, with the viewer's presenters. api.h describes
// both.
#include "capi/context.h"
#include "capi/guard.h"
#include "capi/views.h"
#include "stream/tile_order.h"
#include "studio/api.h"
#include "studio/parcel.h"
#include "viewer/presenter.h"

#include <glm/gtc/type_ptr.hpp>

namespace tafoni::studio {
namespace {

using viewer::Handover;

constexpr int picture_samples = 4;

void present(std::unique_ptr<viewer::Presenter>& presenter, const viewer::Subject& subject, Handover handover,
             const Context& context) {
    if (presenter && presenter->replace_subject(subject, handover)) {
        if (handover == Handover::new_world) presenter->restart();
        return;
    }
    presenter.reset();
    presenter = make_presenter(subject, {.context = context, .makes_tiles = false, .handover_seconds = 0.8});
}

class Stage {
public:
    void show(std::string_view parcel, Handover handover, const Context& context) {
        auto [subject, lineage] = unpack_subject(parcel);
        if (auto* land = std::get_if<viewer::LandSubject>(&subject.content)) complete(*land, lineage);
        picture_presenter_.reset();
        present(presenter_, subject, handover, context);
    }

    void set_display(Extent<int> pixels, const viewer::DisplaySettings& display) {
        const int samples = viewer::render_quality(display.quality).pixel_samples;
        if (!target_ || target_->pixels() != pixels || target_->samples() != samples)
            target_.emplace(pixels, samples);
        display_ = display;
    }

    tafoni_data step(const viewer::CameraControls& controls, double seconds, bool may_fly_itself,
                     bool draws) {
        tafoni_data facts = {"facts"};
        if (!presenter_ || !target_) return facts;
        // Land holds still, to be clicked on.
        if (!may_fly_itself || presenter_->travel()) presenter_->autopilot() = false;
        presenter_->advance(controls, seconds);
        capi::add_fact(facts, "is-refining", presenter_->refine(target_->pixels(), display_));
        if (draws) {
            presenter_->draw(*target_, display_);
            target_->show();
        }
        capi::add_fact(facts, "position", presenter_->position_text());
        if (const std::optional<viewer::GroundOnScreen> seen = ground()) {
            capi::add_fact(facts, "travel", static_cast<std::int64_t>(*presenter_->travel()));
            capi::add_fact(facts, "clearance", seen->clearance());
            capi::add_fact(facts, "coarseness", seen->frame.coarseness);
        }
        return facts;
    }

    tafoni_data take_order() {
        Streamer* streamer = presenter_ ? presenter_->streamer() : nullptr;
        std::unique_ptr<stream::TileOrder> order = streamer ? streamer->take_order() : nullptr;
        if (!order) return {"table"};
        tafoni_data parcel = data_of_parcel(pack_order({order->job(), lineage_.has_stones}));
        capi::add_fact(parcel, "id", std::int64_t{++last_order_});
        orders_[last_order_] = std::move(order);
        return parcel;
    }

    void deliver(int id, std::string_view parcel) {
        if (const auto order = orders_.extract(id); order && !parcel.empty())
            order.mapped()->fulfil(unpack_tile(parcel));
    }

    Image picture_of(std::string_view parcel, int side, const Context& context) {
        present(picture_presenter_, unpack_subject(parcel).first, Handover::new_world, context);
        const viewer::RenderTarget target({side, side}, picture_samples);
        picture_presenter_->advance({}, 0);
        picture_presenter_->draw(target, {});
        Image picture = target.read();
        for (Pixel& pixel : picture) pixel.alpha = 255;
        return picture;
    }

    [[nodiscard]] viewer::Presenter* presenter() const { return presenter_.get(); }
    [[nodiscard]] std::optional<viewer::GroundOnScreen> ground() const {
        return presenter_ ? presenter_->ground() : std::nullopt;
    }

private:
    /// Gives land what it shares with earlier parcels.
    void complete(viewer::LandSubject& land, const Lineage& lineage) {
        if (!land.textures.empty()) textures_ = land.textures;
        if (!land.models.empty()) models_ = land.models;
        land.textures = textures_;
        if (lineage.has_stones) land.models = models_;
        if (lineage.edited_from == lineage_.version && lineage.has_stones == lineage_.has_stones)
            land.edited_from = surface_;
        surface_ = land.land.surface;
        lineage_ = lineage;
    }

    std::unique_ptr<viewer::Presenter> presenter_;
    std::unique_ptr<viewer::Presenter> picture_presenter_;
    std::optional<viewer::RenderTarget> target_;
    viewer::DisplaySettings display_;
    std::map<int, std::unique_ptr<stream::TileOrder>> orders_;  ///< Those that makers have, by their ids.
    int last_order_ = 0;

    /// Of the latest land.
    Lineage lineage_;
    std::weak_ptr<const Surface> surface_;
    std::vector<GroundTexture> textures_;
    std::vector<Model> models_;
};

Stage& stage() {
    static Stage only;
    return only;
}

}  // namespace
}  // namespace tafoni::studio

using namespace tafoni;
using namespace tafoni::capi;
using namespace tafoni::studio;

tafoni_status tafoni_stage_show(const char* parcel, size_t size, int handover,
                                const tafoni_context* context) {
    return guarded([&] {
        stage().show({parcel, size}, static_cast<Handover>(handover), CallContext(context).context);
    });
}

tafoni_status tafoni_stage_set_display(int width, int height, int quality, double pixel_error,
                                       double sun_azimuth, double sun_elevation) {
    return guarded([&] {
        stage().set_display({width, height}, {.quality = static_cast<cli::Quality>(quality),
                                              .sun = {sun_azimuth, sun_elevation},
                                              .pixel_error = static_cast<float>(pixel_error)});
    });
}

tafoni_status tafoni_stage_set_travel(int travel) {
    return guarded([&] {
        if (stage().ground()) *stage().presenter()->travel() = static_cast<viewer::Travel>(travel);
    });
}

tafoni_status tafoni_stage_restart(bool shows_window) {
    return guarded([&] {
        if (viewer::Presenter* presenter = stage().presenter())
            shows_window ? presenter->show_window() : presenter->restart();
    });
}

tafoni_status tafoni_stage_step(const double* controls, double seconds, bool may_fly_itself, bool draws,
                                tafoni_data** facts) {
    return return_handle(facts, [&] {
        return stage().step({glm::make_vec3(controls), glm::make_vec2(controls + 3), controls[5],
                             glm::make_vec2(controls + 6)},
                            seconds, may_fly_itself, draws);
    });
}

tafoni_status tafoni_stage_take_order(tafoni_data** parcel) {
    return return_handle(parcel, [] { return stage().take_order(); });
}

tafoni_status tafoni_stage_deliver(int id, const char* parcel, size_t size) {
    return guarded([&] { stage().deliver(id, {parcel, size}); });
}

tafoni_status tafoni_stage_project(double* places, size_t count) {
    return guarded([&] {
        const std::optional<viewer::GroundOnScreen> ground = stage().ground();
        for (double* place = places; place != places + 2 * count; place += 2) {
            const glm::dvec2 pixel =
                (ground ? ground->pixel_of(glm::make_vec2(place)) : std::nullopt).value_or(glm::dvec2(NAN));
            place[0] = pixel.x;
            place[1] = pixel.y;
        }
    });
}

tafoni_status tafoni_stage_pick(double x, double y, int kind, tafoni_data** facts) {
    return return_handle(facts, [&] {
        tafoni_data found = {"facts"};
        const std::optional<viewer::GroundOnScreen> ground = stage().ground();
        if (!ground) return found;
        if (const std::optional<glm::dvec2> place = ground->place_under({x, y})) {
            add_fact(found, "place", std::vector{place->x, place->y});
            add_fact(found, "size", ground->size_for(static_cast<LandmarkKind>(kind), *place));
        }
        return found;
    });
}

tafoni_status tafoni_stage_picture(const char* parcel, size_t size, int side, const tafoni_context* context,
                                   tafoni_data** picture) {
    return return_handle(picture, [&] {
        tafoni_data data = {"grid"};
        add_grid(data, "picture", stage().picture_of({parcel, size}, side, CallContext(context).context));
        return data;
    });
}
