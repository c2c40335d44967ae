#include "capi/files.h"

#include <tafoni/output/bake.h>
#include <tafoni/output/inputs.h>

#include "capi/guard.h"
#include "capi/settings.h"
#include "capi/views.h"
#include "core/describe.h"
#include "io/sketch.h"
#include "output/choices/choices.h"
#include "output/layer_pictures.h"
#include "output/names.h"
#include "platform/utf8.h"

namespace tafoni::capi {
namespace {

/// The settings of `tafoni_bake`. The schema names each member, so that a `tafoni_setting` can refer to it.
struct BakeSettings {
    BakeOptions options;
    std::string shard = "0/1";  ///< "I/N": write only part I, from 0, of N.
    bool is_dry_run = false;

    static const Schema& schema() {
        static const Schema table = join({section(&BakeSettings::options, ""),
                                          {{describe(&BakeSettings::shard, {.name = "shard"}),
                                            describe(&BakeSettings::is_dry_run, {.name = "dry-run"})}}});
        return table;
    }
};

std::vector<double> ends_of(const Range& range) {
    return {range.low, range.high};
}

}  // namespace

void read_files(Recipe& recipe, const CallContext& call) {
    read_inputs(recipe.parameters, call.remark, call.context);
    choose_again(recipe, call.remark, call.context);
}

Recipe settled_recipe_of(const tafoni_result& result, const CallContext& call) {
    return settled_recipe(result.made_from.recipe, result.product.settled(call.context));
}

void shrink_to_sketch(Heightfield& field, int samples) {
    field = io::as_sketch(std::move(field), samples, {});
}

void fit_to_target(Recipe& recipe, const Target& target, const CallContext& call) {
    fit_window(recipe, target, call.remark);
}

RasterSource<Pixel> render_to_raster(const Layer& layer, const LayerRequest& request) {
    return render_layer(layer, request);
}

tafoni_data save_files(const tafoni_result& result, std::span<const char* const> outputs, bool force,
                       const CallContext& call) {
    std::vector<Output> parsed;
    for (const char* output : outputs)
        parsed.emplace_back(parse_output(required(output, "outputs"))).force = force;
    if (parsed.empty()) parsed.push_back(new_folder_for(result.made_from.recipe));
    const Delivery delivery = save_for(result.made_from.target.as<Target>(), result.made_from.recipe,
                                       result.product, parsed, call.context, call.remark);
    tafoni_data report = {"facts"};
    std::size_t item = 0;
    for (const SavedFile& file : delivery.files) {
        add_fact(report, "layer", file.layer, ++item);
        add_fact(report, "path", to_utf8(file.path), item);
        add_fact(report, "bytes", static_cast<std::int64_t>(file.bytes), item);
        if (file.range) add_fact(report, "range", ends_of(*file.range), item);
    }
    if (delivery.guide) report.text = report.store.text(guide_text(*delivery.guide));
    return report;
}

tafoni_data bake_files(const Recipe& recipe, const char* folder, const tafoni_setting* settings,
                       std::size_t count, const CallContext& call) {
    const auto chosen = options_from<BakeSettings>(settings, count);
    const Shard shard = parse_shard(chosen.shard);
    const Bake bake(recipe, path_from_utf8(folder), chosen.options, call.context, call.remark);
    const BakePlan plan = bake.plan(shard);
    const BakeReport done = chosen.is_dry_run ? BakeReport{} : bake.run(shard);
    tafoni_data report = {"facts"};
    add_fact(report, "levels", ends_of(plan.levels));
    add_fact(report, "spacing", plan.spacing);
    add_fact(report, "tiles", plan.tiles);
    add_fact(report, "missing", plan.missing);
    add_fact(report, "estimated-bytes", plan.bytes);
    add_fact(report, "written", done.tiles);
    add_fact(report, "bytes", done.bytes);
    add_fact(report, "complete", done.is_complete);
    return report;
}

}  // namespace tafoni::capi
