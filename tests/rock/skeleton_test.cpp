// Tests SpeedRock's stages (rewriting, implosion, erosion and evolution), partly against a naive reference
// that moves one cell at a time.
#include "rock/skeleton/evolve.h"
#include "rock/skeleton/measure.h"
#include "rock/skeleton/voxels.h"
#include "support/errors.h"

#include <glm/glm.hpp>

namespace tafoni::rock {
namespace {

constexpr int grid_side = Voxels::side;
using DenseVoxels = std::vector<std::uint8_t>;

glm::ivec3 cell_at(int index) {
    return {index % grid_side, index / grid_side % grid_side, index / grid_side / grid_side};
}

/// The reference L-system expansion.
DenseVoxels rewritten(const Genome& genome) {
    DenseVoxels cells(grid_side * grid_side * grid_side);
    for (int i = 0; i < grid_side * grid_side * grid_side; ++i) {
        const glm::ivec3 cell = cell_at(i);
        int symbol = 0;
        for (int bit = 5; bit == 5 || (bit >= 0 && symbol != 0); --bit)
            symbol = genome[symbol][(cell.x >> bit & 1) + 2 * (cell.y >> bit & 1) + 4 * (cell.z >> bit & 1)];
        cells[i] = symbol != 0;
    }
    return cells;
}

/// The reference implosion, along the axis whose index step is `stride`.
void slide_inwards(DenseVoxels& cells, int stride) {
    for (int i = 0; i < grid_side * grid_side * grid_side; ++i) {
        const int coordinate = i / stride % grid_side;
        if (coordinate != grid_side / 2 && coordinate != grid_side / 2 - 1) continue;
        const int outwards = coordinate == grid_side / 2 ? stride : -stride;
        for (int from = 0, to = 0; from < grid_side / 2; ++from) {
            if (cells[i + from * outwards]) std::swap(cells[i + from * outwards], cells[i + to++ * outwards]);
        }
    }
}

void expect_same_voxels(const Genome& genome, bool imploded, const DenseVoxels& cells) {
    const Voxels voxels(genome, imploded);
    int differing = 0;
    Moments sums;
    Box box;
    for (int i = 0; i < grid_side * grid_side * grid_side; ++i) {
        differing += voxels.is_solid(cell_at(i)) != (cells[i] != 0);
        if (!cells[i]) continue;
        const glm::dvec3 middle = glm::dvec3(cell_at(i)) - 31.5;
        sums += {1, middle, glm::outerProduct(middle, middle) + glm::dmat3(1.0 / 12)};
        box.add(middle);
    }
    EXPECT_EQ(differing, 0);
    const SkeletonMeasures measures = measure(genome, imploded);
    for (const Moments& moments : {measures.moments, voxels.moments()}) {
        EXPECT_EQ(moments.volume, sums.volume);
        EXPECT_LT(glm::distance(moments.first, sums.first), 1e-3);
        for (int i = 0; i < 3; ++i) EXPECT_LT(glm::distance(moments.second[i], sums.second[i]), 1e-2);
    }
    EXPECT_EQ(measures.extents(), box.size() + 1.0);
}

TEST(Skeleton, ExpandsAndImplodesAsCellByCell) {
    RandomStream rng(Random(1));
    for (int i = 0; i < 4; ++i) {
        const Genome genome = random_genome(rng);
        SCOPED_TRACE(genome_text(genome));
        DenseVoxels cells = rewritten(genome);
        expect_same_voxels(genome, false, cells);
        for (const int stride : {1, grid_side, grid_side * grid_side}) slide_inwards(cells, stride);
        expect_same_voxels(genome, true, cells);
    }
}

TEST(Skeleton, ErodesEdgesFasterThanFacesAndNeverTheInside) {
    Voxels cube(parse_genome("11111111-11111111-00000000-00000000-00000000"), true);
    cube.erode(glm::dvec3(0.25), Random(1));
    std::array<double, 4> lost{};
    for (int i = 0; i < grid_side * grid_side * grid_side; ++i) {
        const glm::ivec3 bare = glm::equal(cell_at(i) % (grid_side - 1), glm::ivec3(0));
        lost[bare.x + bare.y + bare.z] += cube.is_solid(cell_at(i)) ? 0 : 1;
    }
    EXPECT_EQ(lost[0], 0);
    EXPECT_NEAR(lost[1] / (6 * 62 * 62), 0.25, 0.02);
    EXPECT_NEAR(lost[2] / (12 * 62), 1 - 0.75 * 0.75, 0.06);
}

TEST(Evolution, BeatsRandomSearchGivenAsManyEvaluations) {
    constexpr int trials = 24;
    int wins = 0;
    double evolved_sum = 0;
    double random_sum = 0;
    for (int seed = 0; seed < trials; ++seed) {
        RandomStream rng(Random(seed).fork("search"));
        const double breadth = rng.between(0.4, 1);
        const ShapeGoal goal = {
            {1, breadth, breadth * rng.between(0.3, 1)}, rng.uniform(), rng.uniform(), seed % 4 != 0};
        const EvolutionResult evolved = evolve(goal, Random(seed));
        double best = 1e9;
        for (int i = 0; i < evolved.evaluations; ++i) best = std::min(best, misfit(random_genome(rng), goal));
        wins += misfit(evolved.genome, goal) < best;
        evolved_sum += misfit(evolved.genome, goal);
        random_sum += best;
    }
    EXPECT_GE(wins, 2 * trials / 3);
    EXPECT_LT(evolved_sum, 0.7 * random_sum);
    std::cout << wins << " wins, misfit " << evolved_sum / trials << " against " << random_sum / trials
              << "\n";
}

TEST(Genome, IsReadAsItIsPrintedOrPasted) {
    const std::string text = "12341234-12041230-21103412-34013420-11223344";
    EXPECT_EQ(genome_text(parse_genome(text)), text);
    EXPECT_EQ(genome_text(parse_genome(" 12341234, 12041230, 21103412 34013420/11223344 ")), text);
    EXPECT_THAT([&] { parse_genome(text + "1"); }, test::fails_with(ErrorKind::bad_value, "41 digits"));
    EXPECT_THAT([] { parse_genome("12345678"); }, test::fails_with(ErrorKind::bad_value, "digits 0 to 4"));
    EXPECT_THAT([] { parse_genome("11111111-22222222-00000000-33333333-44444444"); },
                test::fails_with(ErrorKind::bad_value, "nothing solid"));
}

}  // namespace
}  // namespace tafoni::rock
