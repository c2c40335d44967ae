// Looks up the embedded presets, and applies them to a generator's defaults.
#include <tafoni/recipe/presets.h>

#include "core/fail.h"
#include "core/text.h"
#include "platform/utf8.h"
#include "recipe/document.h"
#include "recipe/embedded_presets.h"
#include "recipe/settings.h"

#include <algorithm>

namespace tafoni {

std::string_view Preset::summary() const {
    return text.starts_with('#') ? trim(text.substr(1, text.find('\n') - 1)) : "";
}

std::vector<Preset> presets_of(const Generator& generator) {
    std::vector<Preset> presets = embedded_presets();
    std::erase_if(presets, [&](const Preset& preset) { return preset.generator != generator.name; });
    std::sort(presets.begin(), presets.end(),
              [](const Preset& a, const Preset& b) { return a.name < b.name; });
    return presets;
}

std::vector<std::string_view> preset_names(const Generator& generator) {
    std::vector<std::string_view> names;
    for (const Preset& preset : presets_of(generator)) names.push_back(preset.name);
    return names;
}

Parameters preset_parameters(const Generator& generator, std::string_view name) {
    const std::vector<Preset> presets = presets_of(generator);
    if (presets.empty()) {
        fail(ErrorKind::bad_value, "Unknown preset '{}': {} has no presets.", name, generator.name);
    }
    const Preset& preset = presets[choose(name, preset_names(generator), "preset")];

    Parameters parameters = generator.defaults;
    const std::string file = fmt::format("presets/{}/{}.toml", preset.generator, preset.name);
    apply_document(parameters, parse_document(preset.text, path_from_utf8(file)));
    return parameters;
}

}  // namespace tafoni
