#include <tafoni/pile/params.h>

#include "core/text.h"

namespace tafoni {
namespace {

Shorthand::Parts kind_or_file(std::string_view word, const Schema& schema, std::string_view what) {
    if (names_a_file(word)) return {{"file", std::string(word)}};
    const std::vector<std::string_view>& kinds = schema.parameters.front().choices;
    return {{"kind", std::string(kinds[choose(word, kinds, what)])}};
}

}  // namespace

Shorthand::Parts PileRegion::expand(std::string_view word) {
    return kind_or_file(word, schema(), "region");
}

Shorthand::Parts PileGround::expand(std::string_view word) {
    return word == "auto" ? Shorthand::Parts() : kind_or_file(word, schema(), "ground");
}

const Schema& PileRock::schema() {
    static const Schema table = [] {
        Schema all = join({
            {{describe(&PileRock::erosion, {.name = "erosion",
                                            .help = "What --erosion and --roundness follow by default",
                                            .limits = {0, 1}}),
              describe(&PileRock::flat,
                       {.name = "flat", .help = "Shade each face flat, with no normal map"})}},
            section(&PileRock::relief, ""),
            section(&PileRock::stone, ""),
        });
        // These shape a single rock's outline, which in a pile its neighbours do.
        std::erase_if(all.parameters, [](const Parameter& parameter) {
            return parameter.name == "jointing" || parameter.name == "chips" || parameter.name == "lobes";
        });
        return all;
    }();
    return table;
}

}  // namespace tafoni
