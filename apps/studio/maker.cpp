// A maker generates a subject and its tiles, for the stage to draw. api.h describes both.
#include <tafoni/scatter/layers.h>

#include "capi/guard.h"
#include "capi/recipe.h"
#include "capi/views.h"
#include "scatter/suitability_filter.h"
#include "studio/api.h"
#include "studio/parcel.h"
#include "viewer/edited_subject.h"
#include "viewer/ground_on_screen.h"

namespace tafoni::studio {
namespace {

/// Enough for the window's outline to follow the ground.
constexpr int outline_steps = 12;
constexpr int most_scenery_shapes = 2;
constexpr int most_scenery_pixels = 512;

/// The places round the window, two numbers each, from its north-west corner.
std::vector<double> window_outline(const Land& land) {
    const auto [low, high] = bounds_of(land.window);
    const std::array<glm::dvec2, 5> corners = {low, {high.x, low.y}, high, {low.x, high.y}, low};
    std::vector<double> places;
    for (int i = 0; i < 4 * outline_steps; ++i) {
        const glm::dvec2 point = glm::mix(corners[i / outline_steps], corners[i / outline_steps + 1],
                                          static_cast<double>(i % outline_steps) / outline_steps);
        const glm::dvec2 place = viewer::place_of(land.point_at(point), land.surface->datum());
        places.insert(places.end(), {place.x, place.y});
    }
    return places;
}

/// Text that is the same for scatters with the same models. It is empty for no scatter.
std::string models_key(const std::optional<ScatterParams>& params) {
    if (!params) return "";
    std::string key;
    for (const Entry& entry : Parameters(*params).entries())
        key += to_text(*entry.parameter, entry.value) + ' ';
    return key;
}

std::optional<ScatterParams> scatter_params_of(const Land& land) {
    if (land.scatter) return land.scatter->params();
    return land.scenery ? std::optional(land.scenery(Impostors::with)) : std::nullopt;
}

/// Scenery is never exported, so it can have fewer shapes and smaller textures.
void lighten_scenery(Land& land) {
    if (!land.scenery) return;
    land.scenery = [full = land.scenery](Impostors impostors) {
        ScatterParams params = full(impostors);
        for (ScatterLayer& layer : params.layers) {
            layer.look.shapes = std::min(layer.look.shapes, most_scenery_shapes);
            for (ScatterPlant& species : layer.plants)
                species.plant.detail.pixels = std::min(species.plant.detail.pixels, most_scenery_pixels);
        }
        return params;
    };
}

class Maker {
public:
    tafoni_data prepare(const Recipe& recipe, int version, const capi::CallContext& call) {
        const bool is_edit = subject_ && viewer::differs_only_in_landmarks(*subject_, recipe);
        if (!is_edit) subject_.reset();
        subject_ = is_edit ? viewer::edited_subject(*subject_, recipe, call.context)
                           : viewer::make_bare_subject(recipe, {.orbit = true}, call.context);
        lineage_ = {version, is_edit ? std::optional(lineage_.version) : std::nullopt};
        has_scenery_ = has_scenery_ && is_edit;
        std::ranges::for_each(subject_->remarks, call.remark);

        tafoni_data facts = {"facts"};
        capi::add_fact(facts, "is-edit", is_edit);
        if (!std::holds_alternative<viewer::LandSubject>(subject_->content)) return facts;
        if (!is_edit) lighten_scenery(land().land);
        describe_land(facts);
        return facts;
    }

    void add_scenery(const Context& context) {
        if (has_scenery_) return;
        viewer::add_scenery(land(), lender_ ? &*lender_ : nullptr, context);
        lender_ = land().land.scatter;
        has_scenery_ = true;
    }

    std::string pack(bool has_stones, bool with_textures, bool with_models, const Context& context) {
        if (!std::holds_alternative<viewer::LandSubject>(subject_.value().content))
            return pack_subject(*subject_, {});
        if (has_stones) add_scenery(context);
        viewer::Subject subject = subject_.value();
        auto& dressed = std::get<viewer::LandSubject>(subject.content);
        const Scatter* scatter = has_stones && dressed.land.scatter ? &*dressed.land.scatter : nullptr;
        if (with_textures) dressed.textures = dressed.land.textures(context);
        if (with_models && scatter) dressed.models = painted_models(*scatter, context);
        // The stage's streamer has no scatter to tell it how far from a change the stones may move.
        const double reach = scatter ? scatter::ground_reach(scatter->world()) : 0;
        for (SurfaceBox& box : dressed.changed) box = {box.low - reach, box.high + reach};
        lineage_.has_stones = scatter != nullptr;
        std::string parcel = pack_subject(subject, lineage_);
        // A further parcel of this version has the same ground.
        lineage_.edited_from = lineage_.version;
        land().changed.clear();
        return parcel;
    }

    stream::SharedTile make_tile(const Order& order, const Context& context) {
        if (order.has_stones) add_scenery(context);
        const Land& made = land().land;
        const stream::TileSource source = {made.surface, order.has_stones ? made.scatter : std::nullopt,
                                           true};
        return std::make_shared<stream::MeasuredTile>(
            stream::make_tile(source, order.job.key, order.job.parent.get()));
    }

private:
    viewer::LandSubject& land() { return std::get<viewer::LandSubject>(subject_.value().content); }

    void describe_land(tafoni_data& facts) {
        const Land& made = land().land;
        const std::string key = models_key(scatter_params_of(made));
        const Window& window = made.window;
        capi::add_fact(facts, "models", key);
        capi::add_fact(facts, "has-models",
                       made.scatter || (lender_ && models_key(lender_->params()) == key));
        capi::add_fact(facts, "has-window", subject_.value().recipe.makes_window());
        capi::add_fact(facts, "outline", window_outline(made));
        capi::add_fact(facts, "origin", std::vector{window.origin.x, window.origin.y});
        capi::add_fact(facts, "samples", std::vector<double>{1.0 * window.width, 1.0 * window.height});
        capi::add_fact(facts, "spacing", window.spacing);
    }

    std::optional<viewer::Subject> subject_;
    Lineage lineage_;
    bool has_scenery_ = false;
    std::optional<Scatter> lender_;  ///< The last scenery, whose models the next may share.
};

Maker& maker() {
    static Maker only;
    return only;
}

}  // namespace
}  // namespace tafoni::studio

using namespace tafoni::capi;
using namespace tafoni::studio;

tafoni_status tafoni_maker_prepare(const tafoni_recipe* recipe, int version, const tafoni_context* context,
                                   tafoni_data** facts) {
    return return_handle(facts,
                         [&] { return maker().prepare(recipe->recipe, version, CallContext(context)); });
}

tafoni_status tafoni_maker_add_scenery(const tafoni_context* context) {
    return guarded([&] { maker().add_scenery(CallContext(context).context); });
}

tafoni_status tafoni_maker_pack(bool has_stones, bool with_textures, bool with_models,
                                const tafoni_context* context, tafoni_data** parcel) {
    return return_handle(parcel, [&] {
        return data_of_parcel(
            maker().pack(has_stones, with_textures, with_models, CallContext(context).context));
    });
}

tafoni_status tafoni_maker_make_tile(const char* order, size_t size, const tafoni_context* context,
                                     tafoni_data** parcel) {
    return return_handle(parcel, [&] {
        return data_of_parcel(
            pack_tile(maker().make_tile(unpack_order({order, size}), CallContext(context).context)));
    });
}
