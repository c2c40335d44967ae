// The name, help text and limits of each parameter of a plant.
#include <tafoni/plant/params.h>

#include "core/describe.h"

namespace tafoni {
namespace {

constexpr Range plant_heights = {0.05, 120};

}  // namespace

const Schema& PlantShape::schema() {
    using Self = PlantShape;
    static const Schema table = {{
        describe(&Self::form, {.name = "form",
                               .help = "How it grows",
                               .choices = {"spreading", "whorled", "rosette", "columnar", "tussock"}}),
        describe(&Self::mature_height, {.name = "mature-height",
                                        .help = "Its height at an age of 1",
                                        .unit = Unit::metres,
                                        .limits = plant_heights,
                                        .single = true}),
        describe(&Self::width, {.name = "width", .help = "Crown's width over height", .limits = {0.1, 3}}),
        describe(&Self::crown_base, {.name = "crown-base",
                                     .help = "Fraction of the height that is below the crown",
                                     .limits = {0, 0.9}}),
        describe(&Self::widest, {.name = "widest",
                                 .help = "Where the crown is widest, from its base to its top",
                                 .limits = {0.05, 0.95}}),
        describe(&Self::crown_taper,
                 {.name = "crown-taper", .help = "Crown's top, from a dome to a cone", .limits = {0, 1}}),
        describe(&Self::clumping, {.name = "clumping",
                                   .help = "From an even crown to separate masses of leaves",
                                   .limits = {0, 1}}),
        describe(&Self::leader, {.name = "leader",
                                 .help = "Fraction of the height that the trunk runs before it divides",
                                 .limits = {0, 1}}),
        describe(&Self::stems, {.name = "stems",
                                .help = "Trunks, or branches in a whorl, fronds, arms or tufts",
                                .limits = {1, 64}}),
        describe(&Self::trunk_diameter,
                 {.name = "trunk-diameter", .help = "Trunk's diameter over height", .limits = {0.004, 0.2}}),
        describe(&Self::flare,
                 {.name = "flare", .help = "How much wider the trunk is at the ground", .limits = {0, 1.5}}),
        describe(&Self::crookedness,
                 {.name = "crookedness", .help = "From straight to gnarled or leaning", .limits = {0, 1}}),
        describe(&Self::branch_angle, {.name = "branch-angle",
                                       .help = "Degrees above level at which branches or fronds start",
                                       .limits = {-30, 89}}),
        describe(&Self::droop, {.name = "droop", .help = "From stiff to hanging", .limits = {0, 1}}),
    }};
    return table;
}

const Schema& PlantFoliage::schema() {
    using Self = PlantFoliage;
    static const Schema table = {{
        describe(&Self::leaf, {.name = "leaf",
                               .help = "Kind of leaf",
                               .choices = {"oval", "lobed", "toothed", "feathery", "needles", "tufts", "palm",
                                           "fern", "blades", "reed"}}),
        describe(&Self::spray_length,
                 {.name = "spray-length",
                  .help = "Length of the leafy twig that each card of a tree or shrub shows",
                  .unit = Unit::metres,
                  .limits = {0.05, 5}}),
        describe(&Self::leaf_size,
                 {.name = "leaf-size", .help = "A leaf's length over that twig's", .limits = {0.02, 0.3}}),
        describe(&Self::leafiness,
                 {.name = "leafiness", .help = "Multiplies the number of those twigs", .limits = {0.1, 3}}),
        describe(&Self::leaf_color, {.name = "leaf-color", .help = "In summer"}),
        describe(&Self::autumn_color, {.name = "autumn-color", .help = "In autumn, unless it is evergreen"}),
        describe(&Self::evergreen, {.name = "evergreen", .help = "Keep the leaves green all year"}),
    }};
    return table;
}

const Schema& PlantBark::schema() {
    using Self = PlantBark;
    static const Schema table = {{
        describe(&Self::bark, {.name = "bark",
                               .help = "Kind of bark",
                               .choices = {"furrowed", "plated", "scaly", "papery", "ringed", "ribbed"}}),
        describe(&Self::bark_color, {.name = "bark-color", .help = "The bark's mean colour"}),
        describe(&Self::foot_tint, {.name = "foot-tint", .help = "Multiplies it low on the trunk"}),
        describe(&Self::twig_tint, {.name = "twig-tint", .help = "Multiplies it on thin branches"}),
    }};
    return table;
}

const Schema& PlantLife::schema() {
    using Self = PlantLife;
    static const Schema table = {{
        describe(&Self::age, {.name = "age",
                              .help = "From a sapling, through 1 for mature, to a veteran",
                              .limits = {0.1, 3}}),
        describe(&Self::crowding, {.name = "crowding",
                                   .help = "From grown in the open to tall and bare in a dense stand",
                                   .limits = {0, 1}}),
        describe(&Self::season, {.name = "season",
                                 .help = "Sets the leaves",
                                 .choices = {"spring", "summer", "autumn", "winter"}}),
        describe(&Self::state, {.name = "state",
                                .help = "Alive, standing dead, or lying on the ground",
                                .choices = {"living", "dead", "fallen"}}),
    }};
    return table;
}

const Schema& PlantDetail::schema() {
    using Self = PlantDetail;
    static const Schema table = {{
        describe(&Self::triangles, {.name = "triangles",
                                    .help = "Most triangles in each level of detail, finest first",
                                    .limits = {20, 200000}}),
        describe(&Self::impostor,
                 {.name = "impostor", .help = "Add a last level, of a few planes with the plant's picture"}),
        describe(&Self::pixels, {.name = "pixels",
                                 .help = "Size of the textures: 0 for none, or at least 64",
                                 .limits = {0, 4096}}),
    }};
    return table;
}

const Schema& PlantKind::schema() {
    using Self = PlantKind;
    static const Schema table = join({
        {{describe(&Self::family, {.name = "family",
                                   .help = "A word added to the seed, so that two presets share no shape"})}},
        section(&Self::shape, "Shape"),
        section(&Self::foliage, "Foliage"),
        section(&Self::bark, "Bark"),
        section(&Self::detail, "Detail"),
    });
    return table;
}

const Schema& PlantParams::schema() {
    using Self = PlantParams;
    static const Schema table = join({
        {{describe(&Self::seed, {.name = "seed", .help = "A 64-bit number or any word"}),
          describe(&Self::height, {.name = "height",
                                   .help = "Scales each plant to this; by default, its age decides",
                                   .unit = Unit::metres,
                                   .limits = plant_heights,
                                   .single = true})}},
        section(&Self::life, "Life"),
        section(&Self::kind, "Shape"),
    });
    return table;
}

}  // namespace tafoni
