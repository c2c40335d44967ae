// Checks of a pile's meshes and contacts that share no code with the library.
#pragma once

#include "support/overlaps.h"

#include <functional>

namespace tafoni::test {

struct ContactPoint {
    int a = 0;
    int b = 0;  ///< -1 for the ground.
    glm::dvec3 point;
};

std::vector<ContactPoint> read_contacts(const std::filesystem::path& path);

/// The height at X and Z. Empty for no ground.
using GroundHeight = std::function<double(double x, double z)>;

inline double flat_ground(double /*x*/, double /*z*/) {
    return 0;
}

struct PileFaults {
    int flawed = 0;       ///< Rocks that are not closed manifolds.
    int overlapping = 0;  ///< Pairs of rocks.
    int buried = 0;       ///< Rocks that reach below the ground.
    int loose = 0;        ///< Contacts that are not on both surfaces.
    int unjoined = 0;     ///< Rocks with no chain to the ground or, without one, to the first rock.

    friend bool operator==(const PileFaults&, const PileFaults&) = default;
    friend std::ostream& operator<<(std::ostream& out, const PileFaults& faults) {
        return out << faults.flawed << " flawed, " << faults.overlapping << " overlapping, " << faults.buried
                   << " buried, " << faults.loose << " loose, " << faults.unjoined << " unjoined";
    }
};

/// It allows only for the rounding of 32-bit floats.
PileFaults check_pile(const std::vector<Soup>& rocks, const std::vector<ContactPoint>& contacts,
                      const GroundHeight& ground);

/// A contact between two rocks counts for each.
double contacts_per_rock(const std::vector<ContactPoint>& contacts, std::size_t rocks);

double distance_to(const Soup& soup, const glm::dvec3& point);

}  // namespace tafoni::test
