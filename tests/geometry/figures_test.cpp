// Tests contours, triangulation, primitives, distance queries and horizons.
#include "geometry/contours.h"
#include "geometry/facet_bvh.h"
#include "geometry/horizons.h"
#include "geometry/outlines.h"
#include "geometry/primitives.h"
#include "geometry/shading.h"
#include "geometry/triangulate.h"

#include <gtest/gtest.h>
#include <glm/geometric.hpp>

#include <numbers>

namespace tafoni {
namespace {

Grid<float> random_samples(int seed, int side) {
    const Random random(seed);
    Grid<float> samples(side, side);
    for (int i = 0; i < side * side; ++i) samples.data()[i] = static_cast<float>(random.uniform(i));
    return samples;
}

TEST(Contours, EncloseExactlyTheSamplesAboveTheLevel) {
    for (int seed = 0; seed < 20; ++seed) {
        const Grid<float> samples = random_samples(seed, 12);
        const std::vector<Loop> loops = trace_contours(samples.view(), 0.4F);
        EXPECT_EQ(loops, oriented(loops));
        const FacetBvh boundary(facets_of(loops));
        for (int i = 0; i < 144; ++i) {
            const glm::ivec2 sample = {i % 12, i / 12};
            ASSERT_EQ(boundary.encloses(on_ground(glm::dvec2(sample) + 0.5)), samples.data()[i] > 0.4F);
        }
    }
}

TEST(Triangles, CoverAnOutlineWithHolesOnceEach) {
    for (int seed = 0; seed < 60; ++seed) {
        Grid<float> samples = random_samples(seed, 14);
        // Many corners then lie in line.
        if (seed % 2 == 0)
            std::ranges::transform(samples, samples.begin(), [](float x) { return x > 0.35F ? 0.7F : 0; });
        const std::vector<Loop> loops = trace_contours(samples.view(), 0.35F);
        std::vector<glm::dvec2> corners;
        for (const Loop& loop : loops) corners.insert(corners.end(), loop.begin(), loop.end());
        double area = 0;
        for (const auto& [a, b, c] : triangulate(loops))
            area += std::abs(signed_area({corners[a], corners[b], corners[c]}));
        EXPECT_NEAR(area, area_of(loops), 1e-9) << seed;
    }
}

TEST(Primitives, AreClosedAndHaveTheirVolumes) {
    constexpr double pi = std::numbers::pi;
    const std::vector<glm::dvec3> line = {{0, 0, 0}, {0, 2, 0}, {0, 5, 0}};
    const std::vector<std::pair<Mesh, double>> solids = {{icosphere(4), 4 * pi / 3},
                                                         {box_mesh({1, 2, 3}), 48},
                                                         {tetrahedron(), 8 / (9 * std::sqrt(3))},
                                                         {torus_mesh(2, 1, 128), 4 * pi * pi},
                                                         {tube(line, 1, 64), 5 * pi}};
    for (const auto& [mesh, volume] : solids) {
        const EdgeDefects defects = find_edge_defects(welded(with_normals(mesh)));
        EXPECT_EQ(defects.open_edges + defects.flipped_edges, 0);
        EXPECT_NEAR(signed_volume(mesh) / volume, 0.998, 0.0021);
    }
}

TEST(Boundaries, AgreeWithTheTorusThatTheyStandFor) {
    const FacetBvh torus(facets_of(torus_mesh(2, 1, 64)));
    const Random random(1);
    for (int i = 0; i < 2000; ++i) {
        // Half of the rays run through the mesh's own edges and corners.
        const glm::dvec3 point = glm::dvec3(random.uniform(i, 0) - 0.5, i % 2 * (random.uniform(i, 1) - 0.5),
                                            (i >> 1 & 1) * (random.uniform(i, 2) - 0.5)) *
                                 7.0;
        const double exact = glm::length(glm::dvec2(glm::length(from_above(point)) - 2, point.y)) - 1;
        const double distance = torus.nearest(point).distance;
        ASSERT_NEAR(torus.encloses(point) ? -distance : distance, exact, 0.012);
        ASSERT_TRUE(torus.comes_within(point, distance * 1.001) &&
                    !torus.comes_within(point, distance * 0.999));
    }
}

TEST(Horizons, OfATileDoNotDependOnWhereItIsCut) {
    const Heightfield relief = {random_samples(1, 40), {.spacing = 0.3}};
    Heightfield rolled = relief;
    for (int i = 0; i < 1600; ++i)
        rolled.heights((i % 40 + 13) % 40, (i / 40 + 7) % 40) = relief.heights.data()[i];
    for (const bool wraps : {true, false}) {
        std::vector<float> first(40);
        std::vector<float> second(40);
        Horizons(relief, wraps).sky_visibility(0, first);
        Horizons(rolled, wraps).sky_visibility(7, second);
        std::rotate(second.begin(), second.begin() + 13, second.end());
        EXPECT_EQ(first == second, wraps);
        EXPECT_EQ(Horizons(relief, wraps).normal(0, 0) == Horizons(rolled, wraps).normal(13, 7), wraps);
    }
}

}  // namespace
}  // namespace tafoni
