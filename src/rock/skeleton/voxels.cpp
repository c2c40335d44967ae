#include "rock/skeleton/voxels.h"

#include "geometry/meshes.h"
#include "rock/skeleton/implosion.h"

#include <bit>

namespace tafoni::rock {
namespace {

using Rows = std::vector<std::uint64_t>;
using RowsByRule = std::array<Rows, 1 + rule_count>;

/// A block whose cells are `half` across and hold `parts`.
Rows assembled(const Block& block, const RowsByRule& parts, int half) {
    Rows rows(4 * half * half);
    for (int cell = 0; cell < 8; ++cell) {
        const Rows& part = parts[block[cell]];
        const int corner = (cell >> 1 & 1) * half + (cell >> 2) * half * 2 * half;
        for (int i = 0; i < std::ssize(part); ++i)
            rows[corner + i % half + i / half * 2 * half] |= part[i] << (cell & 1) * half;
    }
    return rows;
}

Rows expanded_rows(const Genome& genome) {
    RowsByRule parts = {{{}, {1}, {1}, {1}, {1}}};
    for (int half = 1; half < octant_side; half *= 2) {
        const RowsByRule smaller = parts;
        for (int rule = 1; rule <= rule_count; ++rule) parts[rule] = assembled(genome[rule], smaller, half);
    }
    return assembled(genome[0], parts, octant_side);
}

Rows imploded_rows(const Genome& genome) {
    const auto place = [](int outwards, int upper) {
        return upper ? octant_side + outwards : octant_side - 1 - outwards;
    };
    Rows rows(Voxels::side * Voxels::side);
    for (int cell = 0; cell < 8; ++cell) {
        if (genome[0][cell] == 0) continue;
        const Heap heap = implode(genome, genome[0][cell]);
        for (int i = 0; i < octant_side * octant_side; ++i) {
            const int length = heap.lengths[i];
            rows[place(i % octant_side, cell & 2) + place(i / octant_side, cell & 4) * Voxels::side] |=
                ((std::uint64_t{1} << length) - 1) << (cell & 1 ? octant_side : octant_side - length);
        }
    }
    return rows;
}

/// Each bit is set with a chance of `sixteenths` in 16. Turning one word stands in for drawing four.
std::uint64_t sparse_bits(std::uint64_t bits, int sixteenths) {
    std::uint64_t sparse = 0;
    for (int digit = 0; digit < 4; ++digit, bits = std::rotl(bits, 17))
        sparse = sixteenths >> digit & 1 ? sparse | bits : sparse & bits;
    return sparse;
}

void add_face(Mesh& mesh, const glm::ivec3& cell, int axis, int sign) {
    const glm::mat3 steps(1);
    const glm::vec3 corner = glm::vec3(cell - octant_side) + steps[axis] * (sign > 0 ? 1.0F : 0.0F);
    const glm::vec3 u = steps[(axis + (sign > 0 ? 1 : 2)) % 3];
    const glm::vec3 v = steps[(axis + (sign > 0 ? 2 : 1)) % 3];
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
        // The integrals along X of 1, 2x and 3x², from the ends of each run of cells.
        glm::ivec3 sums(0);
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
        moments += bar.moved(glm::dvec3(0, glm::dvec2(glm::ivec2(i % side, i / side) - octant_side) + 0.5));
    }
    return moments;
}

std::uint64_t Voxels::exposed(int y, int z, int axis, int sign) const {
    const std::uint64_t cells = row(y, z);
    if (axis == 0) return cells & ~(sign > 0 ? cells >> 1 : cells << 1);
    return cells & ~(axis == 1 ? row(y + sign, z) : row(y, z + sign));
}

void Voxels::erode(const glm::dvec3& chances, const Random& random) {
    const glm::ivec3 sixteenths = glm::min(glm::floor(chances * 16.0 + 0.5), 15.0);
    Rows left = rows_;
    for (int i = 0; i < side * side; ++i) {
        std::uint64_t bits = rows_[i] != 0 ? random.bits(i) : 0;
        for (int face = 0; face < 6 && left[i] != 0; ++face, bits = std::rotl(bits, 5)) {
            const std::uint64_t bare = exposed(i % side, i / side, face % 3, face < 3 ? 1 : -1);
            if (bare != 0) left[i] &= ~(bare & sparse_bits(bits, sixteenths[face % 3]));
        }
    }
    rows_ = std::move(left);
}

std::vector<glm::dvec3> Voxels::samples(std::size_t most) const {
    const double stride = std::max(static_cast<double>(count()) / static_cast<double>(most), 1.0);
    // Each is drawn from its own stretch of the cells, so that they do not fall into step with the rows.
    const Random random(0);
    std::vector<glm::dvec3> points;
    int wanted = 0;
    int passed = 0;
    for (int i = 0; i < side * side; ++i) {
        const int length = std::popcount(rows_[i]);
        while (wanted < passed + length) {
            std::uint64_t rest = rows_[i];
            for (int skipped = passed; skipped < wanted; ++skipped) rest &= rest - 1;
            points.push_back(
                glm::dvec3(glm::ivec3(std::countr_zero(rest), i % side, i / side) - octant_side) + 0.5);
            wanted = static_cast<int>(stride * static_cast<double>(points.size()) +
                                      (stride - 1) * random.uniform(i));
        }
        passed += length;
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
                add_face(mesh, {std::countr_zero(rest), i % side, i / side}, face % 3, sign);
        }
    }
    return welded(mesh);
}

}  // namespace tafoni::rock
