// The parameters of a plant. docs/parameters.md gives the limits of each member.
#pragma once

#include <tafoni/core/params.h>

namespace tafoni {

/// How a plant is built, which chooses the method that grows it.
enum class GrowthForm {
    spreading,  ///< Limbs that compete for room in the crown: broadleaves, pines and shrubs.
    whorled,    ///< Tiers of branches on one straight trunk: spruces and firs.
    rosette,    ///< Fronds that arch from one point: palms and ferns.
    columnar,   ///< Leafless columns with arms: cacti.
    tussock,    ///< Blades that rise from the ground: grasses and reeds.
};

/// The shape of a mature plant that grew in the open. Fractions are of its height.
struct PlantShape {
    GrowthForm form = GrowthForm::spreading;
    Range mature_height = {14, 19};  ///< Metres.
    double width = 0.8;              ///< Of the crown.
    double crown_base = 0.2;
    double widest = 0.4;        ///< Where the crown is widest, from its base (0) to its top (1).
    double crown_taper = 0.15;  ///< The crown's top, from a dome (0) to a cone (1).
    double clumping = 0.6;      ///< From an even crown to separate masses of leaves.
    double leader = 0.45;       ///< How high the trunk runs before it divides.
    int stems = 1;              ///< Trunks, fronds, arms or tufts, according to the form.
    double trunk_diameter = 0.04;
    double flare = 0.5;  ///< How much wider the trunk is at the ground.
    double crookedness = 0.4;
    double branch_angle = 30;  ///< Degrees above level at which the branches or fronds start.
    double droop = 0.1;

    static const Schema& schema();
};

enum class LeafKind { oval, lobed, toothed, feathery, needles, tufts, palm, fern, blades, reed };

/// Leaves are drawn on cards. Each card shows a spray: a leafy twig, a frond, or a tuft of blades.
struct PlantFoliage {
    LeafKind leaf = LeafKind::oval;
    double spray_length = 1.2;  ///< The length in metres of a tree's or shrub's spray.
    double leaf_size = 0.09;    ///< As a fraction of the spray.
    double leafiness = 1;       ///< Multiplies the number of sprays.
    Color leaf_color = {0x5a, 0x7a, 0x34};
    Color autumn_color = {0xc0, 0x86, 0x2c};
    bool evergreen = false;

    static const Schema& schema();
    friend bool operator==(const PlantFoliage&, const PlantFoliage&) = default;
};

enum class BarkKind { furrowed, plated, scaly, papery, ringed, ribbed };

struct PlantBark {
    BarkKind bark = BarkKind::furrowed;
    Color bark_color = {0x74, 0x68, 0x5a};
    /// These multiply the bark's colour at the foot of the trunk, and on thin branches.
    Color foot_tint = {0xd8, 0xe0, 0xcc};
    Color twig_tint = {0xd0, 0xc8, 0xc0};

    static const Schema& schema();
    friend bool operator==(const PlantBark&, const PlantBark&) = default;
};

enum class Season { spring, summer, autumn, winter };
enum class PlantState { living, dead, fallen };

/// What differs between plants of one species.
struct PlantLife {
    double age = 1;       ///< 1 is mature.
    double crowding = 0;  ///< From grown in the open (0) to grown in a dense stand (1).
    Season season = Season::summer;
    PlantState state = PlantState::living;

    static const Schema& schema();
};

struct PlantDetail {
    /// The budget of each level of detail, finest first.
    std::vector<int> triangles = {16000, 4000, 800};
    /// Whether a last level follows these, of a few planes with pictures of the plant.
    bool impostor = true;
    int pixels = 1024;  ///< The textures' size, or 0 for none.

    static const Schema& schema();
};

/// A species: what a plant preset sets.
struct PlantKind {
    std::string family;  ///< A word added to the seed, so that two presets share no shape.
    PlantShape shape;
    PlantFoliage foliage;
    PlantBark bark;
    PlantDetail detail;

    static const Schema& schema();
};

struct PlantParams {
    Seed seed = 1;
    /// Metres, to which each plant is scaled. By default it has the height of its age.
    std::optional<Range> height;
    PlantLife life;
    PlantKind kind;

    static const Schema& schema();
};

}  // namespace tafoni
