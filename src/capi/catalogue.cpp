// C API: the version, and the lists of generators, of their presets (named sets of parameters) and of their
// layers (named outputs). Each list is read by index, and ends with null.
#include <tafoni/recipe/presets.h>
#include <tafoni/recipe/scatter_recipe.h>

#include "capi/guard.h"
#include "capi/store.h"

#include <map>

using namespace tafoni;
using namespace tafoni::capi;

namespace {

using CatalogueEntries = std::vector<tafoni_entry>;

/// The lists as C structs, each a name and a description. Built once, and kept until the process ends.
struct CatalogueViews {
    CatalogueViews() {
        for (const Generator& generator : tafoni::generators()) {
            generators.push_back({store.text(generator.name), store.text(generator.summary)});
            add_lists_of(generator);
        }
        // Stone scattering is no generator, but has presets of its own.
        add_lists_of(scatter_presets());
    }

    void add_lists_of(const Generator& generator) {
        for (const Preset& preset : presets_of(generator))
            presets[generator.name].push_back({store.text(preset.name), store.text(preset.summary())});
        for (const LayerInfo& layer : generator.layers)
            layers[generator.name].push_back({store.text(layer.name), store.text(layer.help)});
    }

    ViewStore store;  ///< Owns the strings that the entries point to.
    CatalogueEntries generators;
    std::map<std::string_view, CatalogueEntries> presets;  ///< Keyed by generator name.
    std::map<std::string_view, CatalogueEntries> layers;   ///< Keyed by generator name.
};

const CatalogueViews& catalogue() {
    static const CatalogueViews all;
    return all;
}

const tafoni_entry* entry_of(const std::map<std::string_view, CatalogueEntries>& lists, const char* generator,
                             size_t index) {
    const auto list = lists.find(required(generator, "generator"));
    return list == lists.end() ? nullptr : element_or_null(list->second, index);
}

}  // namespace

const char* tafoni_version() {
    return TAFONI_VERSION;
}

const tafoni_entry* tafoni_generator_at(size_t index) {
    return guarded_pointer([&] { return element_or_null(catalogue().generators, index); });
}

const tafoni_entry* tafoni_preset_at(const char* generator, size_t index) {
    return guarded_pointer([&] { return entry_of(catalogue().presets, generator, index); });
}

const tafoni_entry* tafoni_layer_at(const char* generator, size_t index) {
    return guarded_pointer([&] { return entry_of(catalogue().layers, generator, index); });
}
