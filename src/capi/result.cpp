// `guarded` runs a lambda and turns exceptions into status codes. `return_handle` does the same, and gives
// the lambda's result to the caller as a new handle. `required` throws for a null argument.
#include "capi/result.h"

#include "capi/files.h"
#include "capi/guard.h"
#include "capi/views.h"
#include "core/parameter_tools.h"
#include "core/text.h"

#include <algorithm>

using namespace tafoni;
using namespace tafoni::capi;

namespace {

/// Finds a layer by name, or one of a layer's parts (such as a single rock of a set). `what` says which, for
/// error messages.
const Layer& layer_named(const std::vector<Layer>& layers, const char* name, std::string_view what) {
    if (layers.empty()) fail(ErrorKind::bad_value, "This layer has no parts. Ask for the whole of it.");
    // Try an exact match first. `choose` forgives case and takes '_' for '-', so it would never match a part
    // whose name has capitals or '_'.
    const auto exact = std::ranges::find(layers, std::string_view(required(name, what)), &Layer::name);
    if (exact != layers.end()) return *exact;
    std::vector<std::string_view> names(layers.size());
    std::ranges::transform(layers, names.begin(),
                           [](const Layer& layer) -> std::string_view { return layer.name; });
    return layers[choose(name, names, what)];
}

/// Frees the decoded contents of the input files, so that the next run reads them again with its own options.
/// `set` clears the whole input, so its path and hash are put back afterwards.
void drop_decoded_inputs(Parameters& parameters) {
    parameters.visit([](const std::string& /*path*/, const Parameter& parameter, void* member) {
        if (!parameter.type->file) return;
        const InputFile file = *parameter.type->file(member);
        parameter.type->set(member, file.path);
        *parameter.type->file(member) = file;
    });
}

/// A visitor of `Layer::Maker` that computes the layer as a `tafoni_data`.
struct LayerToData {
    const Layer& layer;
    const LayerRequest& request;

    /// A strip at a time if someone is watching the progress, and otherwise in one read.
    template <class T>
    Grid<T> samples_of(const RasterSource<T>& source) const {
        if (!request.context.progress) return read_whole(source, request.context);
        RasterSource<T> in_strips = source;
        in_strips.read = [&](int /*first_row*/, GridView<T> whole, const Context& context) {
            for_each_strip(source, context, layer.name, [&](int row, GridView<T> strip) {
                copy(strip, whole.part(0, row, strip.width, strip.height));
            });
        };
        return read_whole(in_strips, request.context);
    }

    template <class T>
    tafoni_data raster_data(const RasterSource<T>& source) const {
        tafoni_data data = {"grid"};
        add_grid(data, layer.name, samples_of(source), source.place);
        return data;
    }

    template <class T>
    tafoni_data operator()(const LayerMaker<RasterSource<T>>& make) const {
        return raster_data(make(request));
    }

    /// A category map becomes a grid of byte indices, and a fact (a named value) for each category's colour.
    tafoni_data operator()(const LayerMaker<CategoryMap>& make) const {
        const CategoryMap map = make(request);
        const Grid<float> numbers = samples_of(map.indices);
        Grid<std::uint8_t> indices(numbers.width(), numbers.height());
        std::ranges::transform(numbers, indices.begin(),
                               [](float index) { return static_cast<std::uint8_t>(index); });
        tafoni_data data = {"grid"};
        add_grid(data, layer.name, std::move(indices), map.indices.place);
        for (const auto& [name, color] : map.legend)
            add_fact(data, name, color_text({color.red, color.green, color.blue}));
        return data;
    }

    /// Other types are converted if they have a C form, and otherwise rendered to an image.
    template <class T>
    tafoni_data operator()(const LayerMaker<T>& make) const {
        if constexpr (requires { data_of(make(request)); }) {
            return data_of(make(request));
        } else {
            return raster_data(render_to_raster(layer, request));
        }
    }
};

}  // namespace

tafoni_status tafoni_make(const tafoni_recipe* recipe, const tafoni_context* context,
                          tafoni_result** result) {
    return return_handle(result, [&] {
        const CallContext call(context);
        tafoni_recipe ready = {required(recipe, "recipe")->with_inputs(call), recipe->target,
                               recipe->heights};
        fit_to_target(ready.recipe, ready.target.as<Target>(), call);
        Product product = ready.recipe.generator->make(ready.recipe.parameters, call.context);
        for (const std::string& remark : product.remarks) call.remark(remark);
        return tafoni_result{std::move(ready), std::move(product)};
    });
}

void tafoni_result_free(tafoni_result* result) {
    delete result;
}

tafoni_status tafoni_result_layer(const tafoni_result* result, const char* layer, const char* part,
                                  const tafoni_context* context, tafoni_data** data) {
    return return_handle(data, [&] {
        const CallContext call(context);
        const Layer& whole = layer_named(required(result, "result")->product.layers, layer, "layer");
        // `refusal` is the error message for a layer that cannot be made with these parameters.
        if (!whole.refusal.empty()) throw Error(ErrorKind::bad_value, whole.refusal);
        const Layer& wanted = part ? layer_named(whole.parts, part, "part") : whole;
        return std::visit(LayerToData{wanted, {.context = call.context, .remark = call.remark}}, wanted.make);
    });
}

const char* tafoni_result_part_at(const tafoni_result* result, const char* layer, size_t index) {
    return guarded_pointer([&]() -> const char* {
        const Layer* part = element_or_null(
            layer_named(required(result, "result")->product.layers, layer, "layer").parts, index);
        return part ? part->name.c_str() : nullptr;
    });
}

tafoni_status tafoni_result_facts(const tafoni_result* result, const tafoni_context* context,
                                  tafoni_data** data) {
    return return_handle(data, [&] {
        const Outcome outcome = required(result, "result")->product.outcome(CallContext(context).context);
        tafoni_data answer = {"facts"};
        // Facts about the whole result have item number 0. Those about each of several objects count from 1.
        for (const Fact& fact : outcome.facts) add_fact(answer, fact.name, fact.value);
        if (!outcome.shortfall.empty()) add_fact(answer, "shortfall", outcome.shortfall);
        for (std::size_t item = 0; item < outcome.items.size(); ++item) {
            for (const Fact& fact : outcome.items[item]) add_fact(answer, fact.name, fact.value, item + 1);
        }
        return answer;
    });
}

tafoni_status tafoni_result_recipe(const tafoni_result* result, const tafoni_context* context,
                                   tafoni_recipe** recipe) {
    return return_handle(recipe, [&] {
        tafoni_recipe settled = required(result, "result")->made_from;
        settled.recipe = settled_recipe_of(*result, CallContext(context));
        drop_decoded_inputs(settled.recipe.parameters);
        return settled;
    });
}

tafoni_status tafoni_result_save(const tafoni_result* result, const char* const* outputs, size_t count,
                                 const tafoni_context* context, tafoni_data** files) {
    return return_optional_report(files, [&] {
        return save_files(*required(result, "result"), required(outputs, count, "outputs"), false,
                          CallContext(context));
    });
}

tafoni_status tafoni_result_force_save(const tafoni_result* result, const char* const* outputs, size_t count,
                                       const tafoni_context* context, tafoni_data** files) {
    return return_optional_report(files, [&] {
        return save_files(*required(result, "result"), required(outputs, count, "outputs"), true,
                          CallContext(context));
    });
}

tafoni_status tafoni_bake(const tafoni_recipe* recipe, const char* folder, const tafoni_setting* settings,
                          size_t count, const tafoni_context* context, tafoni_data** report) {
    return return_optional_report(report, [&] {
        const CallContext call(context);
        return bake_files(required(recipe, "recipe")->with_inputs(call), required(folder, "folder"), settings,
                          count, call);
    });
}
