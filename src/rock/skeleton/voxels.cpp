#include "rock/skeleton/voxels.h"

#include "core/vector_math.h"
#include "geometry/meshes.h"
#include "rock/skeleton/implosion.h"

#include <bit>
#include <cassert>

namespace tafoni::rock {
namespace {

using VoxelRows = std::vector<std::uint64_t>;
using RowsByRule = std::array<VoxelRows, 1 + rule_count>;

/// The rows of a block whose cells are `half` voxels across, given the rows of each symbol in `parts`.
VoxelRows assemble_rows(const RuleBlock& block, const RowsByRule& parts, int half) {
    VoxelRows rows(4 * half * half);
    for (int cell = 0; cell < 8; ++cell) {
        const VoxelRows& part = parts[block[cell]];
        // Cells are numbered x + 2y + 4z. Y and Z select the rows to write, and X shifts the bits in them.
        const int corner = (cell >> 1 & 1) * half + (cell >> 2) * half * 2 * half;
        for (int i = 0; i < std::ssize(part); ++i)
            rows[corner + i % half + i / half * 2 * half] |= part[i] << (cell & 1) * half;
    }
    return rows;
}

/// The rows of the whole grid without implosion, built by doubling from single voxels.
VoxelRows expanded_rows(const Genome& genome) {
    RowsByRule parts = {{{}, {1}, {1}, {1}, {1}}};
    for (int half = 1; half < octant_side; half *= 2) {
        const RowsByRule smaller = parts;
        for (int rule = 1; rule <= rule_count; ++rule)
            parts[rule] = assemble_rows(genome[rule], smaller, half);
    }
    return assemble_rows(genome[0], parts, octant_side);
}

/// The rows of the whole grid, from eight imploded octants that are mirrored into place.
VoxelRows imploded_rows(const Genome& genome) {
    // Converts a distance from the centre plane to a grid index, on the upper or the lower side.
    const auto coordinate = [](int outwards, int upper) {
        return upper ? octant_side + outwards : octant_side - 1 - outwards;
    };
    VoxelRows rows(Voxels::side * Voxels::side);
    for (int cell = 0; cell < 8; ++cell) {
        if (genome[0][cell] == 0) continue;
        const ImplodedOctant octant = implode(genome, genome[0][cell]);
        for (int i = 0; i < octant_side * octant_side; ++i) {
            const int length = octant.lengths[i];
            // The row is a run of `length` bits, from the grid's centre plane towards +X or -X.
            rows[coordinate(i % octant_side, cell & 2) +
                 coordinate(i / octant_side, cell & 4) * Voxels::side] |=
                ((std::uint64_t{1} << length) - 1) << (cell & 1 ? octant_side : octant_side - length);
        }
    }
    return rows;
}

/// A mask in which each bit is set with probability `sixteenths` / 16. It combines four random words, which
/// for speed are four rotations of `bits`.
std::uint64_t bernoulli_mask(std::uint64_t bits, int sixteenths) {
    assert(sixteenths >= 0 && sixteenths < 16);
    std::uint64_t mask = 0;
    // For each binary digit, lowest first, OR takes the probability p to (1 + p) / 2, and AND to p / 2.
    for (int digit = 0; digit < 4; ++digit, bits = std::rotl(bits, 17))
        mask = sixteenths >> digit & 1 ? mask | bits : mask & bits;
    return mask;
}

/// Appends the quad on the `sign` side of a cell along `axis`, facing outwards.
void add_voxel_face(Mesh& mesh, const glm::ivec3& cell, int axis, int sign) {
    const glm::mat3 unit_axes(1);
    const glm::vec3 corner = glm::vec3(cell - octant_side) + unit_axes[axis] * (sign > 0 ? 1.0F : 0.0F);
    const glm::vec3 u = unit_axes[(axis + (sign > 0 ? 1 : 2)) % 3];
    const glm::vec3 v = unit_axes[(axis + (sign > 0 ? 2 : 1)) % 3];
    const std::uint32_t first = mesh.positions.size();
    mesh.positions.insert(mesh.positions.end(), {corner, corner + u, corner + u + v, corner + v});
    mesh.triangles.insert(mesh.triangles.end(),
                          {{first, first + 1, first + 2}, {first, first + 2, first + 3}});
}

}  // namespace

Voxels::Voxels(const Genome& genome, bool imploded)
    : rows_(imploded ? imploded_rows(genome) : expanded_rows(genome)) {}

std::size_t Voxels::count() const {
    std::size_t count = 0;
    for (const std::uint64_t cells : rows_) count += std::popcount(cells);
    return count;
}

Moments Voxels::moments() const {
    Moments moments;
    for (int i = 0; i < side * side; ++i) {
        if (rows_[i] == 0) continue;
        // Over a run of solid cells from x = a to b, the integrals of 1, 2x and 3x² are b - a, b² - a² and b³
        // - a³. `sums` totals those over the row's runs.
        glm::ivec3 sums(0);
        // Subtract the terms for the start of each run (`end` is 0), and add those for its end (1). `rest`
        // has a bit for each start or end, and `rest &= rest - 1` clears the lowest.
        for (const int end : {0, 1}) {
            for (std::uint64_t rest = rows_[i] & ~(end ? rows_[i] >> 1 : rows_[i] << 1); rest != 0;
                 rest &= rest - 1) {
                const int x = std::countr_zero(rest) + end - octant_side;
                sums += glm::ivec3(x, x * x, x * x * x) * (2 * end - 1);
            }
        }
        const double length = sums.x;
        const Moments bar = {
            length, {sums.y / 2.0, 0, 0}, {sums.z / 3.0, 0, 0, 0, length / 12, 0, 0, 0, length / 12}};
        moments +=
            bar.translated(glm::dvec3(0, glm::dvec2(glm::ivec2(i % side, i / side) - octant_side) + 0.5));
    }
    return moments;
}

std::uint64_t Voxels::exposed(int y, int z, int axis, int sign) const {
    const std::uint64_t cells = row(y, z);
    if (axis == 0) return cells & ~(sign > 0 ? cells >> 1 : cells << 1);
    return cells & ~(axis == 1 ? row(y + sign, z) : row(y, z + sign));
}

void Voxels::erode(const glm::dvec3& probabilities, const Random& random) {
    const glm::ivec3 sixteenths = glm::min(glm::floor(probabilities * 16.0 + 0.5), 15.0);
    VoxelRows remaining = rows_;
    for (int i = 0; i < side * side; ++i) {
        std::uint64_t bits = rows_[i] != 0 ? random.bits(i) : 0;
        // Faces 0 to 2 are +X, +Y and +Z, and 3 to 5 their opposites. Each gets a rotation of the row's bits.
        for (int face = 0; face < 6 && remaining[i] != 0; ++face, bits = std::rotl(bits, 5)) {
            const std::uint64_t exposed_cells = exposed(i % side, i / side, face % 3, face < 3 ? 1 : -1);
            if (exposed_cells != 0)
                remaining[i] &= ~(exposed_cells & bernoulli_mask(bits, sixteenths[face % 3]));
        }
    }
    rows_ = std::move(remaining);
}

std::vector<glm::dvec3> Voxels::samples(std::size_t max_count) const {
    assert(max_count > 0);
    const double stride = std::max(static_cast<double>(count()) / static_cast<double>(max_count), 1.0);
    // Jittered (stratified) sampling, since a fixed stride would alias with the rows.
    const Random random(0);
    std::vector<glm::dvec3> points;
    // Both of these count solid cells in storage order.
    int next_sample = 0;
    int cells_before_row = 0;
    for (int i = 0; i < side * side; ++i) {
        const int length = std::popcount(rows_[i]);
        while (next_sample < cells_before_row + length) {
            std::uint64_t rest = rows_[i];
            // Clear the lower set bits, so that the lowest one left is the sampled cell.
            for (int skipped = cells_before_row; skipped < next_sample; ++skipped) rest &= rest - 1;
            points.push_back(
                glm::dvec3(glm::ivec3(std::countr_zero(rest), i % side, i / side) - octant_side) + 0.5);
            next_sample = static_cast<int>(stride * static_cast<double>(points.size()) +
                                           (stride - 1) * random.uniform(i));
        }
        cells_before_row += length;
    }
    return points;
}

Mesh Voxels::mesh() const {
    Mesh mesh;
    for (int i = 0; i < side * side; ++i) {
        for (int face = 0; face < 6; ++face) {
            const int sign = face < 3 ? 1 : -1;
            for (std::uint64_t rest = exposed(i % side, i / side, face % 3, sign); rest != 0;
                 rest &= rest - 1)
                add_voxel_face(mesh, {std::countr_zero(rest), i % side, i / side}, face % 3, sign);
        }
    }
    return welded(mesh);
}

}  // namespace tafoni::rock
