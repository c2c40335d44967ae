// What makes a pile light enough for a game: its shell, and the culling of hidden rocks.
#include "pile/piles.h"
#include "support/errors.h"

#include <glm/geometric.hpp>

#include <map>
#include <set>

namespace tafoni::test {
namespace {

struct SoupHit {
    double distance = 1e300;
    std::size_t soup = 0;
    std::size_t triangle = 0;
    glm::vec3 weights = {0, 0, 0};
};

/// The nearest triangle along a ray, by brute force (Möller and Trumbore).
SoupHit cast_at_soups(std::span<const Soup> soups, const glm::dvec3& origin, const glm::dvec3& direction) {
    SoupHit hit;
    for (std::size_t soup = 0; soup < soups.size(); ++soup) {
        for (std::size_t i = 0; i < soups[soup].size(); ++i) {
            const auto& [a, b, c] = soups[soup][i];
            const glm::dvec3 p = glm::cross(direction, c - a);
            const glm::dvec3 q = glm::cross(origin - a, b - a);
            const glm::dvec3 tuv =
                glm::dvec3(glm::dot(c - a, q), glm::dot(origin - a, p), glm::dot(direction, q)) /
                glm::dot(b - a, p);
            if (tuv.x > 0 && tuv.x < hit.distance && tuv.y >= 0 && tuv.z >= 0 && tuv.y + tuv.z <= 1)
                hit = {tuv.x, soup, i, {1 - tuv.y - tuv.z, tuv.y, tuv.z}};
        }
    }
    return hit;
}

/// The world normal that a renderer would shade the hit with.
glm::vec3 shaded_normal_at(const Node& node, const SoupHit& hit) {
    const Mesh& mesh = *node.mesh;
    const Triangle& corners = mesh.triangles[hit.triangle];
    const auto blend = [&](const auto& values) {
        return values[corners[0]] * hit.weights.x + values[corners[1]] * hit.weights.y +
               values[corners[2]] * hit.weights.z;
    };
    const glm::vec3 normal = glm::normalize(blend(mesh.normals));
    if (!node.material->normal) return normal;
    const Image& map = *node.material->normal;
    const glm::ivec2 texel(blend(mesh.uvs) * static_cast<float>(map.width()));
    const Pixel& code = map(texel.x, texel.y);
    const glm::vec3 tangent(blend(mesh.tangents));
    return glm::normalize(glm::mat3(tangent, glm::cross(normal, tangent), normal) *
                          (glm::vec3(code.red, code.green, code.blue) - 127.5F));
}

/// The number of directed edges that lack exactly one opposite.
int unpaired_edges(const Soup& soup) {
    std::map<std::array<double, 6>, int> counts;
    for (const auto& triangle : soup) {
        for (int i = 0; i < 3; ++i) {
            const glm::dvec3& a = triangle[i];
            const glm::dvec3& b = triangle[(i + 1) % 3];
            counts[{a.x, a.y, a.z, b.x, b.y, b.z}] += 1;
            counts[{b.x, b.y, b.z, a.x, a.y, a.z}] += 1000;
        }
    }
    return static_cast<int>(
        std::ranges::count_if(counts, [](const auto& edge) { return edge.second != 1001; }));
}

TEST(PileShell, IsClosedWithinItsBudgetAndWrapsTheRocksInEveryRegion) {
    PileParams ring = small_pile(RegionKind::wall, {1, 0.8, 0.6});
    ring.site.path.value =
        std::make_shared<const Polyline>(Polyline{{{0, 0, 0}, {3, 0, 0}, {0, 0, 3}, {0, 0, 0}}});
    PileParams slope = small_pile(RegionKind::heap, BoxSize{2.5});
    Grid<float> heights(2, 2, 900);
    heights(1, 0) = heights(1, 1) = 903;
    slope.site.ground.file.value = std::make_shared<const Heightfield>(Heightfield{heights, {.spacing = 12}});
    for (const PileParams& params :
         {ring, slope, small_pile(RegionKind::arch, {4, 3, 1}), small_pile(RegionKind::sphere, BoxSize{2})}) {
        const Pile pile(params);
        const Scene scene = pile.shell(600, nullptr, 512);
        ASSERT_EQ(scene.nodes.size(), 1);
        const Soup shell = soups_of(scene).front();
        EXPECT_EQ(shell.size(), 600);
        EXPECT_EQ(unpaired_edges(shell), 0);
        EXPECT_GT(mean_of(pile.placements().positions,
                          [&](const glm::dvec3& centre) { return holds(shell, centre); }),
                  0.95);
        double rock_volume = 0;
        for (const Soup& rock : soups_of(pile.scene(60))) rock_volume += volume_of(rock);
        EXPECT_LT(volume_of(shell), 2.2 * rock_volume);
        const UvReport uvs = check_uvs(*scene.nodes.front().mesh, 512);
        EXPECT_EQ(uvs.outside + uvs.mirrored + uvs.overlapping, 0);
        EXPECT_GE(uvs.gap, 3);
        EXPECT_GT(uvs.coverage, 0.35);
        EXPECT_EQ(unpaired_edges(soups_of(pile.shell(least_shell_triangles)).front()), 0);
    }
}

TEST(PileShell, ShowsTheRocksWhereTheyAreAndFacingAsTheyDo) {
    PileParams params = small_pile(RegionKind::wall, {2.5, 1, 0.6});
    params.rock.flat = true;
    params.detail = {.triangles = {60}, .pixels = 64};
    const Pile pile(params);
    const Scene rocks = pile.scene(60);
    const Scene shell = pile.shell(400, pile_material(params), 256);
    const std::vector<Soup> rock_soups = soups_of(rocks);
    const std::vector<Soup> shell_soups = soups_of(shell);
    std::vector<double> gaps;
    std::vector<double> cosines;
    for (int i = 0; i < 400; ++i) {
        const glm::dvec3 eye = {2 * Random(1).uniform(i) - 1, 0.1 + 0.7 * Random(2).uniform(i), 5};
        const SoupHit on_rock = cast_at_soups(rock_soups, eye, {0, 0, -1});
        const SoupHit on_shell = cast_at_soups(shell_soups, eye, {0, 0, -1});
        ASSERT_LT(on_shell.distance, 5);
        if (on_rock.distance > 5) continue;
        gaps.push_back(std::abs(on_rock.distance - on_shell.distance));
        cosines.push_back(glm::dot(shaded_normal_at(rocks.nodes[on_rock.soup], on_rock),
                                   shaded_normal_at(shell.nodes.front(), on_shell)));
    }
    std::ranges::sort(gaps);
    std::ranges::sort(cosines);
    EXPECT_LT(gaps[gaps.size() / 2], 0.025);
    EXPECT_GT(cosines[cosines.size() / 2], 0.998);
}

TEST(PileShell, ALongWallKeepsItsEndsOnTheLeastBudget) {
    PileParams params = small_pile(RegionKind::wall, {100, 1.4, 0.8});
    params.detail.triangles = {20};
    const Scene scene = Pile(params).shell(50, nullptr, 0);
    const auto [west, east] = std::ranges::minmax(scene.nodes.front().mesh->positions, {},
                                                  [](const glm::vec3& at) { return at.x; });
    EXPECT_GT(east.x - west.x, 98);
}

TEST(PileShell, RefusesBadBudgetsAndKeepsToItsMemory) {
    for (const std::vector<int>& budgets : {std::vector{5, 0}, {100, 500}, {500, 0}, {20}})
        EXPECT_THAT([&] { settled_pile({.detail = {.shell = budgets}}); },
                    fails_with(ErrorKind::bad_value, "shell: "));
    const Pile pile(small_pile(RegionKind::heap, BoxSize{2}));
    EXPECT_THAT([&] { return pile.shell(0); }, fails_with(ErrorKind::bad_value, "at least 50"));
    EXPECT_THAT([&] { return pile.shell(100, std::make_shared<const Material>()); },
                fails_with(ErrorKind::bad_value, "pile_material"));
    EXPECT_THAT([&] { return pile.shell(50000, nullptr, 0, {.memory_budget = 8 << 20}); },
                fails_with(ErrorKind::bad_value, "--shell"));
}

TEST(PileCulling, DropsManyRocksButHardlyAnyThatAViewerSees) {
    PileParams params = {.site = {.size = BoxSize{4}}};
    const Pile pile(params);
    std::set<std::string> kept;
    for (const Node& node : pile.outer_scene(60).nodes) kept.insert(node.name);
    params.detail.cull = false;
    EXPECT_LT(kept.size(), 0.9 * static_cast<double>(Pile(params).outer_scene(60).nodes.size()));

    const Scene all = pile.scene(60);
    const std::vector<Soup> soups = soups_of(all);
    int lost = 0;
    for (int i = 0; i < 400; ++i) {
        const glm::dvec3 eye = {20 * Random(1).uniform(i) - 10, 1.7 + i % 8, 20 * Random(2).uniform(i) - 10};
        const glm::dvec3 target = {3 * Random(3).uniform(i) - 1.5, 0, 3 * Random(4).uniform(i) - 1.5};
        const SoupHit hit = cast_at_soups(soups, eye, target - eye);
        if (hit.distance < 1 && !kept.contains(all.nodes[hit.soup].name)) ++lost;
    }
    EXPECT_LE(lost, 1);
}

}  // namespace
}  // namespace tafoni::test
