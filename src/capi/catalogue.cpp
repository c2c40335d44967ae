#include <tafoni/recipe/presets.h>
#include <tafoni/recipe/scatter_recipe.h>

#include "capi/guard.h"
#include "capi/store.h"

#include <map>

using namespace tafoni;
using namespace tafoni::capi;

namespace {

using Entries = std::vector<tafoni_entry>;

struct Catalogue {
    Catalogue() {
        for (const Generator& generator : tafoni::generators()) {
            generators.push_back({store.text(generator.name), store.text(generator.summary)});
            add_lists_of(generator);
        }
        add_lists_of(scatter_presets());
    }

    void add_lists_of(const Generator& generator) {
        for (const Preset& preset : presets_of(generator))
            presets[generator.name].push_back({store.text(preset.name), store.text(preset.summary())});
        for (const LayerInfo& layer : generator.layers)
            layers[generator.name].push_back({store.text(layer.name), store.text(layer.help)});
    }

    Store store;
    Entries generators;
    std::map<std::string_view, Entries> presets;
    std::map<std::string_view, Entries> layers;
};

const Catalogue& catalogue() {
    static const Catalogue all;
    return all;
}

const tafoni_entry* entry_of(const std::map<std::string_view, Entries>& lists, const char* generator,
                             size_t index) {
    const auto list = lists.find(required(generator, "generator"));
    return list == lists.end() ? nullptr : element(list->second, index);
}

}  // namespace

const char* tafoni_version() {
    return TAFONI_VERSION;
}

const tafoni_entry* tafoni_generator_at(size_t index) {
    return found([&] { return element(catalogue().generators, index); });
}

const tafoni_entry* tafoni_preset_at(const char* generator, size_t index) {
    return found([&] { return entry_of(catalogue().presets, generator, index); });
}

const tafoni_entry* tafoni_layer_at(const char* generator, size_t index) {
    return found([&] { return entry_of(catalogue().layers, generator, index); });
}
