// Small test lands, and the drainage checks that relief's tests share.
#pragma once

#include "relief/pipeline.h"

#include <gtest/gtest.h>

#include <functional>

namespace tafoni::test {

/// Runs each test on a square lattice and on one of triangles.
class OnEachLattice : public testing::TestWithParam<int> {
protected:
    static relief::Neighbourhood neighbourhood() {
        return GetParam() == 6 ? relief::six_neighbours : relief::eight_neighbours;
    }

    /// Unrouted ground, with sea wherever it is below 0.
    static relief::LandGrid land_of(const Region& region, const std::function<double(int x, int z)>& height);
};

/// A level that uses every stage.
relief::LevelParams busy_level(int depth = 1, float cell = 100);

/// White noise from -1 to 1.
double test_noise(int x, int z);

/// Dry nodes of `part` from which water could not reach the sea or the edge of `part` without rising.
int count_depressions(const relief::LandGrid& land, const Region& part);

/// Nodes of `part` whose receiver is higher, that are dry and have no receiver, or that are dry and lead out
/// of the drainage network.
int count_bad_steps(const relief::LandGrid& land, const Region& part);

}  // namespace tafoni::test
