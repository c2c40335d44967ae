#pragma once

#include <tafoni/rock/params.h>

#include "rock/skin/fields.h"
#include "rock/skin/samples.h"

namespace tafoni::rock {

/// As `Bedding` has it.
inline double elongation_of(const RockRelief& relief) {
    return 1 + 11 * relief.foliation * relief.foliation;
}

/// The detail of a face: fields that fill space, so that they have no seam.
class Relief {
public:
    Relief(const RockRelief& params, const Bedding& bedding, Dice dice);

    /// `normals` need only be roughly right.
    void apply(const Vectors& normals, Samples& samples) const;

private:
    struct Bed {
        float top;
        float softness;
    };

    void add_facets(const Vectors& points, Samples& samples) const;
    void add_strata(const Vectors& normals, const Channel& wander, Samples& samples) const;
    void add_cracks(const Vectors& points, const Channel& patches, Samples& samples) const;
    void add_pits(const Vectors& points, const Channel& patches, Samples& samples) const;

    RockRelief params_;
    Bedding bedding_;
    std::array<Octaves, 2> warp_;
    Octaves lumps_;
    Octaves patches_;
    std::vector<Lattice> facets_;
    Lattice cracks_;
    std::array<Lattice, 2> pits_;
    std::vector<Bed> beds_;
};

}  // namespace tafoni::rock
