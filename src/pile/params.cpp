// Parses the one-word forms of a pile's region and ground, as in `--region wall` or `--region statue.obj`,
// and lists the rock parameters that a pile accepts.
#include <tafoni/pile/params.h>

#include "core/describe.h"
#include "core/text.h"

namespace tafoni {
namespace {

/// Turns a word into a setting of the member `file` if it is a path, and otherwise of `kind`, whose choices
/// are those of the schema's first parameter. `what` names the option in an error message.
ShorthandParts kind_or_file(std::string_view word, const Schema& schema, std::string_view what) {
    if (names_a_file(word)) return {{"file", std::string(word)}};
    const std::vector<std::string_view>& kinds = schema.parameters.front().choices;
    return {{"kind", std::string(kinds[choose(word, kinds, what)])}};
}

}  // namespace

ShorthandParts PileRegion::expand(std::string_view word) {
    return kind_or_file(word, schema(), "region");
}

ShorthandParts PileGround::expand(std::string_view word) {
    return word == "auto" ? ShorthandParts() : kind_or_file(word, schema(), "ground");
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
        // These shape a single rock's outline. In a pile, the rock's neighbours do that.
        std::erase_if(all.parameters, [](const Parameter& parameter) {
            return parameter.name == "jointing" || parameter.name == "chips" || parameter.name == "lobes";
        });
        return all;
    }();
    return table;
}

}  // namespace tafoni
