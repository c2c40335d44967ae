// Tests a rock's UV layout, tangents and baked texture maps.
#include <tafoni/render/perspective.h>

#include "rock/rocks.h"
#include "support/errors.h"

#include <glm/glm.hpp>

#include <map>

namespace tafoni::test {
namespace {

/// The filtered RGB value at `uv`, from 0 to 1.
glm::vec3 sample_bilinear(const Image& map, const glm::vec2& uv) {
    const glm::vec2 position = uv * static_cast<float>(map.width()) - 0.5F;
    glm::vec3 sum(0);
    for (const glm::ivec2 step : {glm::ivec2(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
        const glm::ivec2 texel = glm::ivec2(position) + step;
        const glm::vec2 weights = 1.0F - glm::abs(position - glm::vec2(texel));
        const Pixel& pixel = map(texel.x, texel.y);
        sum += glm::vec3(pixel.red, pixel.green, pixel.blue) * (weights.x * weights.y / 255);
    }
    return sum;
}

/// The normal-mapped normal, as glTF defines it.
glm::vec3 shading_normal(const Mesh& mesh, const Image& map, std::size_t vertex, const glm::vec2& uv) {
    const glm::vec3 tangent_space = sample_bilinear(map, uv) * 2.0F - 1.0F;
    const glm::vec3 tangent = mesh.tangents[vertex];
    const glm::vec3& normal = mesh.normals[vertex];
    return glm::normalize(tangent_space.x * tangent +
                          tangent_space.y * mesh.tangents[vertex].w * glm::cross(normal, tangent) +
                          tangent_space.z * normal);
}

/// The mean difference across a UV seam, divided by the mean difference between points one texel apart on one
/// side.
template <class Read>
double seam_contrast(const Mesh& mesh, int pixels, const Read& value_at) {
    std::map<std::array<float, 3>, std::size_t> firsts;
    double across = 0;
    double within = 0;
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const glm::vec3& p = mesh.positions[i];
        const std::size_t other = firsts.try_emplace({p.x, p.y, p.z}, i).first->second;
        if (other == i) continue;
        across += glm::distance(value_at(i, mesh.uvs[i]), value_at(other, mesh.uvs[other]));
        within += glm::distance(value_at(i, mesh.uvs[i]),
                                value_at(i, mesh.uvs[i] + glm::vec2(0.7F / static_cast<float>(pixels))));
    }
    return across / within;
}

TEST(RockMaps, ShowNoSeam) {
    for (const std::string kind : {"default", "sandstone", "asteroid"}) {
        RockParams params = rock_kind(kind);
        params.detail = {{1500}, 256};
        const Rock rock(params);
        const Mesh& mesh = *rock.mesh();
        const Material material = rock.material();
        for (const auto& map : {material.albedo, material.orm})
            EXPECT_LT(
                seam_contrast(mesh, 256,
                              [&](std::size_t, const glm::vec2& uv) { return sample_bilinear(*map, uv); }),
                1)
                << kind;
        EXPECT_LT(seam_contrast(mesh, 256,
                                [&](std::size_t i, const glm::vec2& uv) {
                                    return shading_normal(mesh, *material.normal, i, uv);
                                }),
                  1)
            << kind;
        // Maps painted for another rock do show seams.
        const Material foreign = Rock(params, 1).material();
        EXPECT_GT(seam_contrast(
                      mesh, 256,
                      [&](std::size_t, const glm::vec2& uv) { return sample_bilinear(*foreign.albedo, uv); }),
                  1.5)
            << kind;
    }
}

/// The derivatives of position with respect to u and v, as columns.
glm::mat2x3 uv_jacobian(const Mesh& mesh, const Triangle& triangle) {
    const auto& [a, b, c] = triangle;
    const glm::mat2x3 sides(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]);
    return sides * glm::inverse(glm::mat2(mesh.uvs[b] - mesh.uvs[a], mesh.uvs[c] - mesh.uvs[a]));
}

TEST(RockMaps, HavePaddedChartsThatUseTheSquare) {
    for (const int pixels : {64, 512}) {
        for (const int triangles : {20, 500, 4000}) {
            const UvReport uvs =
                check_uvs(*Rock({.detail = {{triangles}, pixels}}, triangles).mesh(), pixels);
            // Twenty triangles are up to twenty charts, which 64 texels cannot all pad in full.
            EXPECT_GE(uvs.gap, pixels > 64 || triangles > 20 ? 7 : 3) << pixels << " " << triangles;
            EXPECT_GT(uvs.coverage, pixels > 64 && triangles > 20 ? 0.45 : 0.05)
                << pixels << " " << triangles;
        }
    }
}

TEST(RockMaps, SpreadTexelsEvenlyOnLongAndFlatRocks) {
    for (const Proportions axes : {Proportions{1, 0.7, 0.5}, {6, 1, 1}, {1, 0.7, 0.15}}) {
        double blurred = 0;
        double whole = 0;
        for (int index = 0; index < 4; ++index) {
            const Mesh mesh = *Rock({.shape = {.axes = axes}, .detail = {.triangles = {1000}}}, index).mesh();
            const MeshMeasures form = measures_of(soup_of(mesh));
            const double area =
                std::cbrt(36 * std::numbers::pi * form.volume * form.volume) / form.sphericity;
            for (const Triangle& triangle : mesh.triangles) {
                const glm::mat2x3 rates = uv_jacobian(mesh, triangle);
                const auto& [a, b, c] = triangle;
                const double weight = glm::length(glm::cross(mesh.positions[b] - mesh.positions[a],
                                                             mesh.positions[c] - mesh.positions[a])) /
                                      area;
                whole += weight;
                // Compare with a perfect layout, in which the texture's width spans the square root of the
                // area.
                if (std::max(glm::length(rates[0]), glm::length(rates[1])) > 3.5 * std::sqrt(area))
                    blurred += weight;
            }
        }
        EXPECT_LT(blurred / whole, 0.12) << axes.a << ":" << axes.b << ":" << axes.c;
    }
}

TEST(RockMaps, HaveTangentsAlongU) {
    const Mesh mesh = *Rock({.detail = {.triangles = {500}}}).mesh();
    double agreement = 0;
    for (const auto& [a, b, c] : mesh.triangles) {
        const glm::mat2x3 rates = uv_jacobian(mesh, {a, b, c});
        const glm::vec3 tangent = mesh.tangents[a];
        EXPECT_NEAR(glm::dot(tangent, mesh.normals[a]), 0, 1e-3);
        agreement += std::min(
            glm::dot(tangent, glm::normalize(rates[0])),
            glm::dot(glm::cross(mesh.normals[a], tangent) * mesh.tangents[a].w, -glm::normalize(rates[1])));
    }
    EXPECT_GT(agreement / 500, 0.8);
}

Image render_rock(const std::shared_ptr<const Mesh>& mesh, const Material& material) {
    const Node node = {"rock", mesh, std::make_shared<const Material>(material)};
    return render_perspective({{{node}}, Camera{{0.5F, 1.2F, 1.6F}, {0, 0.2F, 0}, 22}, {96, 72}});
}

double mean_difference(const Image& one, const Image& other) {
    double sum = 0;
    for (std::size_t i = 0; i < one.size(); ++i) sum += std::abs(one.data()[i].green - other.data()[i].green);
    return sum / static_cast<double>(one.size());
}

TEST(RockMaps, MakeFiveHundredTrianglesLookLikeTheFullRock) {
    const Rock rock({.detail = {{30000, 500}, 512}});
    const Image full = render_rock(rock.mesh(0), rock.material(0, 256));
    Material coarse = rock.material(1);
    const double mapped = mean_difference(full, render_rock(rock.mesh(1), coarse));
    coarse.normal.reset();
    const double bare = mean_difference(full, render_rock(rock.mesh(1), coarse));
    EXPECT_LT(mapped, 8);
    EXPECT_LT(mapped, 0.75 * bare);
    std::cout << mapped << " against " << bare << " without the normal map\n";
}

TEST(RockMaps, FollowTheDetailAskedFor) {
    const Rock rock({.detail = {{400, 200, 100}, 256}});
    EXPECT_EQ(rock.material(1).albedo->width(), 128);
    EXPECT_EQ(rock.material(2).orm->width(), 128);
    EXPECT_THAT([&] { return rock.material(0, {}, {.memory_budget = 1000}); },
                fails_with(ErrorKind::bad_value, "--pixels 256"));
    EXPECT_EQ(Rock({.detail = {.pixels = 0}}).material().albedo, nullptr);

    const Rock flat(rock_kind("low-poly"));
    EXPECT_EQ(flat.material().normal, nullptr);
    const Mesh& mesh = *flat.mesh();
    for (const auto& [a, b, c] : mesh.triangles) {
        const glm::vec3 normal = glm::normalize(
            glm::cross(mesh.positions[b] - mesh.positions[a], mesh.positions[c] - mesh.positions[a]));
        for (const std::uint32_t vertex : {a, b, c})
            EXPECT_GT(glm::dot(normal, mesh.normals[vertex]), 0.9999);
    }
}

}  // namespace
}  // namespace tafoni::test
