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

const Layer& layer_named(const std::vector<Layer>& layers, const char* name, std::string_view what) {
    if (layers.empty()) fail(ErrorKind::bad_value, "This layer has no parts. Ask for the whole of it.");
    // A part is named after its file, whose capitals and '_' `choose` would never match.
    const auto exact = std::ranges::find(layers, std::string_view(required(name, what)), &Layer::name);
    if (exact != layers.end()) return *exact;
    std::vector<std::string_view> names(layers.size());
    std::ranges::transform(layers, names.begin(),
                           [](const Layer& layer) -> std::string_view { return layer.name; });
    return layers[choose(name, names, what)];
}

/// Keeps their paths and hashes. They are read anew, by whatever options are set meanwhile.
void forget_inputs(Parameters& parameters) {
    for (const std::string& input : input_paths(parameters)) {
        const InputFile file = parameters.input_file(input);
        parameters.set(input, file.path);
        parameters.input_file(input) = file;
    }
}

/// Computes a layer, whatever its type.
struct Computing {
    const Layer& layer;
    const LayerRequest& request;

    template <class T>
    tafoni_data whole(const RasterSource<T>& source) const {
        tafoni_data data = {"grid"};
        add_grid(data, layer.name, read_whole(source, request.context), source.place);
        return data;
    }

    template <class T>
    tafoni_data operator()(const LayerMaker<RasterSource<T>>& make) const {
        return whole(make(request));
    }

    tafoni_data operator()(const LayerMaker<CategoryMap>& make) const {
        const CategoryMap map = make(request);
        const Grid<float> numbers = read_whole(map.indices, request.context);
        Grid<std::uint8_t> indices(numbers.width(), numbers.height());
        std::ranges::transform(numbers, indices.begin(),
                               [](float index) { return static_cast<std::uint8_t>(index); });
        tafoni_data data = {"grid"};
        add_grid(data, layer.name, std::move(indices), map.indices.place);
        for (const auto& [name, color] : map.legend)
            add_fact(data, name, color_text({color.red, color.green, color.blue}));
        return data;
    }

    template <class T>
    tafoni_data operator()(const LayerMaker<T>& make) const {
        if constexpr (requires { data_of(make(request)); }) {
            return data_of(make(request));
        } else {
            return whole(draw(layer, request));
        }
    }
};

}  // namespace

tafoni_status tafoni_make(const tafoni_recipe* recipe, const tafoni_context* context,
                          tafoni_result** result) {
    return hand_over(result, [&] {
        const Call call(context);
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
    return hand_over(data, [&] {
        const Call call(context);
        const Layer& whole = layer_named(required(result, "result")->product.layers, layer, "layer");
        if (!whole.refusal.empty()) throw Error(ErrorKind::bad_value, whole.refusal);
        const Layer& wanted = part ? layer_named(whole.parts, part, "part") : whole;
        return std::visit(Computing{wanted, {.context = call.context, .remark = call.remark}}, wanted.make);
    });
}

const char* tafoni_result_part_at(const tafoni_result* result, const char* layer, size_t index) {
    return found([&]() -> const char* {
        const Layer* part =
            element(layer_named(required(result, "result")->product.layers, layer, "layer").parts, index);
        return part ? part->name.c_str() : nullptr;
    });
}

tafoni_status tafoni_result_facts(const tafoni_result* result, const tafoni_context* context,
                                  tafoni_data** data) {
    return hand_over(data, [&] {
        const Outcome outcome = required(result, "result")->product.outcome(Call(context).context);
        tafoni_data made = {"facts"};
        for (const Fact& fact : outcome.facts) add_fact(made, fact.name, fact.value);
        if (!outcome.shortfall.empty()) add_fact(made, "shortfall", outcome.shortfall);
        for (std::size_t item = 0; item < outcome.items.size(); ++item) {
            for (const Fact& fact : outcome.items[item]) add_fact(made, fact.name, fact.value, item + 1);
        }
        return made;
    });
}

tafoni_status tafoni_result_recipe(const tafoni_result* result, const tafoni_context* context,
                                   tafoni_recipe** recipe) {
    return hand_over(recipe, [&] {
        tafoni_recipe settled = required(result, "result")->made_from;
        settled.recipe = settled_of(*result, Call(context));
        forget_inputs(settled.recipe.parameters);
        return settled;
    });
}

tafoni_status tafoni_result_save(const tafoni_result* result, const char* const* outputs, size_t count,
                                 const tafoni_context* context, tafoni_data** files) {
    return offer(files, [&] {
        return save_files(*required(result, "result"), required(outputs, count, "outputs"), false,
                          Call(context));
    });
}

tafoni_status tafoni_result_force_save(const tafoni_result* result, const char* const* outputs, size_t count,
                                       const tafoni_context* context, tafoni_data** files) {
    return offer(files, [&] {
        return save_files(*required(result, "result"), required(outputs, count, "outputs"), true,
                          Call(context));
    });
}

tafoni_status tafoni_bake(const tafoni_recipe* recipe, const char* folder, const tafoni_setting* settings,
                          size_t count, const tafoni_context* context, tafoni_data** report) {
    return offer(report, [&] {
        const Call call(context);
        return bake_files(required(recipe, "recipe")->with_inputs(call), required(folder, "folder"), settings,
                          count, call);
    });
}
