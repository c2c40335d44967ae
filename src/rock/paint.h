#pragma once

#include <tafoni/asset/scene.h>
#include <tafoni/rock/params.h>

#include "rock/skin/fields.h"
#include "rock/skin/samples.h"

namespace tafoni::rock {

/// The lie of the ground at each sample, which only its neighbours can tell.
struct Slopes {
    /// The upward part of the normal, once the rock is posed.
    Channel upness;
    /// -1 in a sharp groove, 0 on a flat, and 1 on a sharp ridge.
    Channel curvature;
};

struct Coat {
    /// Linear.
    Vectors albedo;
    Channel occlusion;
    Channel roughness;
    Channel metalness;
};

/// Colours a rock: first its minerals, and then what weather and life have put on them.
class Painter {
public:
    Painter(const RockStone& stone, const Bedding& bedding, Dice dice);

    /// The stone without maps.
    [[nodiscard]] Material plain() const;

    [[nodiscard]] Coat fresh(const Samples& samples, const Slopes& slopes) const;
    [[nodiscard]] Coat weathered(const Samples& samples, const Slopes& slopes) const;

private:
    struct Vein {
        glm::vec3 normal;
        float offset;
        float width;
    };

    [[nodiscard]] Coat minerals(const Samples& samples, const Channel& dapple) const;
    void add_crystals(const Samples& samples, Coat& coat) const;
    void add_veins(const Samples& samples, const Channel& mottle, const Channel& dapple, Coat& coat) const;
    void add_ore(const Channel& mottle, const Channel& dapple, Coat& coat) const;
    void add_stain(const Samples& samples, const Slopes& slopes, const Channel& dapple, Coat& coat) const;
    void add_lichen(const Samples& samples, const Slopes& slopes, const Channel& dapple, Coat& coat) const;

    RockStone stone_;
    glm::vec3 tint_;
    Octaves mottles_;
    Octaves bands_;
    Octaves dapples_;
    Octaves stains_;
    Octaves colonies_;
    std::array<Lattice, 2> crystals_;
    std::array<Lattice, 2> rosettes_;
    std::vector<Vein> veins_;
};

}  // namespace tafoni::rock
