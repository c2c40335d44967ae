#include "support/mesh_checks.h"

#include <libqhull_r/qhull_ra.h>
#include <glm/glm.hpp>
#include <glm/gtc/constants.hpp>

#include <map>
#include <numeric>
#include <random>

namespace tafoni::test {
namespace {

using Corners = Soup::value_type;

class Groups {
public:
    explicit Groups(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

    std::size_t of(std::size_t item) {
        while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
        return item;
    }
    void join(std::size_t one, std::size_t other) { parents_[of(one)] = of(other); }
    std::size_t count() {
        std::size_t roots = 0;
        for (std::size_t i = 0; i < parents_.size(); ++i) roots += of(i) == i ? 1 : 0;
        return roots;
    }

private:
    std::vector<std::size_t> parents_;
};

std::string topology_flaws(const Soup& soup) {
    std::map<std::array<double, 3>, std::size_t> numbers;
    std::vector<std::size_t> vertices;
    for (const Corners& face : soup) {
        for (const glm::dvec3& p : face)
            vertices.push_back(numbers.try_emplace({p.x, p.y, p.z}, numbers.size()).first->second);
    }
    const auto next = [](std::size_t corner) { return corner / 3 * 3 + (corner + 1) % 3; };
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> edges;
    for (std::size_t corner = 0; corner < vertices.size(); ++corner) {
        if (!edges.try_emplace({vertices[corner], vertices[next(corner)]}, corner).second)
            return "edge used twice; ";
    }
    Groups fans(vertices.size());
    Groups parts(soup.size());
    for (const auto& [ends, corner] : edges) {
        const auto twin = edges.find({ends.second, ends.first});
        if (twin == edges.end()) return "open; ";
        fans.join(corner, next(twin->second));
        parts.join(corner / 3, twin->second / 3);
    }
    return std::string(fans.count() != numbers.size() ? "pinched; " : "") +
           (parts.count() != 1 ? "in parts; " : "");
}

/// Where the line meets the triangle, as a multiple of `along`. NaN if it misses (Möller and Trumbore, 1997).
double meeting(const glm::dvec3& start, const glm::dvec3& along, const Corners& face) {
    const glm::dvec3 first = face[1] - face[0];
    const glm::dvec3 second = face[2] - face[0];
    const double scale = glm::dot(glm::cross(along, second), first);
    const double u = glm::dot(glm::cross(along, second), start - face[0]) / scale;
    const double v = glm::dot(glm::cross(start - face[0], first), along) / scale;
    const bool is_parallel =
        std::abs(scale) < 1e-12 * glm::length(along) * glm::length(first) * glm::length(second);
    return !is_parallel && u >= 0 && v >= 0 && u + v <= 1
               ? glm::dot(glm::cross(start - face[0], first), second) / scale
               : NAN;
}

bool edge_crosses(const Corners& edges, const Corners& face) {
    for (int i = 0; i < 3; ++i) {
        const glm::dvec3& from = edges[i];
        const glm::dvec3& to = edges[(i + 1) % 3];
        if (std::ranges::count(face, from) + std::ranges::count(face, to) > 0) continue;
        const double share = meeting(from, to - from, face);
        if (share >= 0 && share <= 1) return true;
    }
    return false;
}

bool crosses_itself(const Soup& soup) {
    struct Boxed {
        glm::dvec3 low, high;
        const Corners* face;
    };
    std::vector<Boxed> boxes;
    for (const Corners& f : soup)
        boxes.push_back({glm::min(f[0], glm::min(f[1], f[2])), glm::max(f[0], glm::max(f[1], f[2])), &f});
    std::ranges::sort(boxes, {}, [](const Boxed& box) { return box.low.x; });
    for (auto one = boxes.begin(); one != boxes.end(); ++one) {
        for (auto other = one + 1; other != boxes.end() && other->low.x <= one->high.x; ++other) {
            if (other->low.y > one->high.y || one->low.y > other->high.y || other->low.z > one->high.z ||
                one->low.z > other->high.z)
                continue;
            if (edge_crosses(*one->face, *other->face) || edge_crosses(*other->face, *one->face)) return true;
        }
    }
    return false;
}

bool is_degenerate(const Corners& face) {
    const double longest = std::max(
        {glm::distance(face[0], face[1]), glm::distance(face[1], face[2]), glm::distance(face[2], face[0])});
    return !(glm::length(glm::cross(face[1] - face[0], face[2] - face[0])) > 1e-6 * longest * longest);
}

/// By repeated squaring.
glm::dvec3 strongest_direction(glm::dmat3 matrix) {
    for (int i = 0; i < 40; ++i) {
        matrix /= matrix[0][0] + matrix[1][1] + matrix[2][2];
        matrix *= matrix;
    }
    return glm::normalize(matrix * glm::dvec3(0.53, 0.61, 0.59));
}

/// The ends of the stretches of a line that lie in a solid.
std::vector<double> stretches(const Soup& soup, const glm::dvec3& start, const glm::dvec3& along) {
    std::vector<double> ends;
    for (const Corners& face : soup) {
        if (const double share = meeting(start, along, face); !std::isnan(share)) ends.push_back(share);
    }
    std::ranges::sort(ends);
    return ends;
}

double common_length(const std::vector<double>& ours, const std::vector<double>& theirs) {
    double length = 0;
    for (std::size_t i = 0; i + 1 < ours.size(); i += 2) {
        for (std::size_t j = 0; j + 1 < theirs.size(); j += 2)
            length += std::max(std::min(ours[i + 1], theirs[j + 1]) - std::max(ours[i], theirs[j]), 0.0);
    }
    return length;
}

/// Writes each triangle's chart into the texels whose middles it holds.
Grid<int> chart_map(const Mesh& mesh, int pixels, UvReport& findings) {
    Groups charts(mesh.uvs.size());
    std::map<std::pair<float, float>, std::size_t> firsts;
    for (std::size_t i = 0; i < mesh.uvs.size(); ++i)
        charts.join(i, firsts.try_emplace({mesh.uvs[i].x, mesh.uvs[i].y}, i).first->second);
    for (const auto& [a, b, c] : mesh.triangles) charts.join(a, b), charts.join(a, c);
    Grid<int> map(pixels, pixels, -1);
    for (const Triangle& triangle : mesh.triangles) {
        std::array<glm::dvec2, 3> p;
        for (int i = 0; i < 3; ++i) p[i] = glm::dvec2(mesh.uvs[triangle[i]]) * (1.0 * pixels);
        const auto inside = [&](int i, const glm::dvec2& q) {
            return glm::determinant(glm::dmat2(p[(i + 1) % 3] - p[i], q - p[i])) < 0;
        };
        findings.mirrored += inside(0, p[2]) ? 0 : 1;
        const glm::ivec2 low = glm::max(glm::ivec2(glm::min(p[0], glm::min(p[1], p[2]))), 0);
        const glm::ivec2 high = glm::min(glm::ivec2(glm::max(p[0], glm::max(p[1], p[2]))), pixels - 1);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const glm::dvec2 middle = {x + 0.5, y + 0.5};
                if (!inside(0, middle) || !inside(1, middle) || !inside(2, middle)) continue;
                findings.overlapping +=
                    std::exchange(map(x, y), static_cast<int>(charts.of(triangle[0]))) >= 0 ? 1 : 0;
            }
        }
    }
    return map;
}

}  // namespace

Soup soup_of(const Mesh& mesh) {
    Soup soup;
    for (const auto& [a, b, c] : mesh.triangles)
        soup.push_back({mesh.positions[a], mesh.positions[b], mesh.positions[c]});
    return soup;
}

std::string flaws_of(const Soup& soup) {
    return topology_flaws(soup) + (volume_of(soup) > 0 ? "" : "faces in; ") +
           (std::ranges::any_of(soup, is_degenerate) ? "degenerate; " : "") +
           (crosses_itself(soup) ? "crosses itself; " : "");
}

MeshMeasures measures_of(const Soup& soup) {
    // Gauss's rule of four points is exact for a tetrahedron's second moments.
    MeshMeasures form = {.centre = glm::dvec3(0), .covariance = glm::dmat3(0)};
    const glm::dvec3 apex = soup[0][0];
    double area = 0;
    for (const auto& [a, b, c] : soup) {
        const double volume = glm::determinant(glm::dmat3(a - apex, b - apex, c - apex)) / 6;
        form.volume += volume;
        area += glm::length(glm::cross(b - a, c - a)) / 2;
        for (const glm::dvec3& corner : {apex, a, b, c}) {
            const glm::dvec3 point = glm::mix((apex + a + b + c) / 4.0, corner, 1 / std::sqrt(5.0));
            form.centre += point * volume / 4.0;
            form.covariance += glm::outerProduct(point, point) * volume / 4.0;
        }
    }
    form.centre /= form.volume;
    form.covariance = form.covariance / form.volume - glm::outerProduct(form.centre, form.centre);
    form.sphericity = std::cbrt(36 * glm::pi<double>() * form.volume * form.volume) / area;

    const glm::dvec3 longest = strongest_direction(form.covariance);
    const glm::dvec3 shortest = strongest_direction(glm::inverse(form.covariance));
    const glm::dmat3 axes(longest, glm::cross(shortest, longest), shortest);
    for (int i = 0; i < 3; ++i) {
        std::vector<double> along;
        for (const Corners& face : soup) {
            for (const glm::dvec3& corner : face) along.push_back(glm::dot(corner, axes[i]));
        }
        form.extents[i] = std::ranges::max(along) - std::ranges::min(along);
        form.standard_deviations[i] = std::sqrt(glm::dot(axes[i], form.covariance * axes[i]));
    }
    std::sort(&form.extents.x, &form.extents.x + 3, std::greater());
    return form;
}

double hull_volume(const Soup& soup) {
    Soup points = soup;
    const auto state = std::make_unique<qhT>();
    qh_zero(state.get(), stderr);
    std::string options = "qhull Pp";
    if (qh_new_qhull(state.get(), 3, static_cast<int>(3 * points.size()), &points[0][0].x, False,
                     options.data(), nullptr, stderr) != 0)
        throw std::runtime_error("Qhull failed");
    qh_getarea(state.get(), state->facet_list);
    const double volume = state->totvol;
    std::array<int, 2> left{};
    qh_freeqhull(state.get(), False);
    qh_memfreeshort(state.get(), left.data(), &left[1]);
    return volume;
}

double overlap_fraction(const Soup& first, const Soup& second) {
    std::mt19937 random(1);
    std::normal_distribution<double> normal;
    double whole = 0;
    double shared = 0;
    for (int line = 0; line < 40; ++line) {
        // Off the faces, since a line that runs along one magnifies its rounding.
        glm::dvec3 start(0);
        for (int corner = 0; corner < 6; ++corner) start += first[random() % first.size()][corner % 3] / 6.0;
        const glm::dvec3 along = glm::normalize(glm::dvec3{normal(random), normal(random), normal(random)});
        const std::vector<double> ours = stretches(first, start, along);
        const std::vector<double> theirs = stretches(second, start, along);
        whole += common_length(ours, ours);
        shared += common_length(ours, theirs);
    }
    return shared / whole;
}

double intersection_over_union(const Soup& first, const Soup& second) {
    double reach = 0;
    for (const Corners& face : first) reach = std::max(reach, 1.2 * glm::length(face[0]));
    constexpr int across = 20;
    double both = 0;
    double each = 0;
    const auto place = [&](int line) { return (line + 0.47) * (2 * reach / across) - reach; };
    for (int column = 0; column < across; ++column) {
        const auto slice_of = [x = place(column)](Soup soup) {
            std::erase_if(soup, [x](const Corners& face) {
                return std::max({face[0].x, face[1].x, face[2].x}) < x ||
                       std::min({face[0].x, face[1].x, face[2].x}) > x;
            });
            return soup;
        };
        const std::array slices = {slice_of(first), slice_of(second)};
        for (int row = 0; row < across; ++row) {
            const glm::dvec3 start = {place(column), place(0), place(row)};
            const std::vector<double> ours = stretches(slices[0], start, {0, 1, 0});
            const std::vector<double> theirs = stretches(slices[1], start, {0, 1, 0});
            both += common_length(ours, theirs);
            each += common_length(ours, ours) + common_length(theirs, theirs);
        }
    }
    return both / (each - both);
}

UvReport check_uvs(const Mesh& mesh, int pixels) {
    UvReport findings;
    for (const glm::vec2& uv : mesh.uvs) findings.outside += uv == glm::clamp(uv, 0.0F, 1.0F) ? 0 : 1;
    const Grid<int> map = chart_map(mesh, pixels, findings);
    for (int i = 0; i < pixels * pixels; ++i) {
        const glm::ivec2 texel = {i % pixels, i / pixels};
        const int own = map(texel.x, texel.y);
        if (own < 0) continue;
        findings.coverage += 1.0 / pixels / pixels;
        for (const glm::ivec2 way : {glm::ivec2(1, 0), {0, 1}, {1, 1}, {-1, 1}}) {
            for (int step = 1; step <= findings.gap; ++step) {
                const glm::ivec2 other = glm::clamp(texel + way * step, 0, pixels - 1);
                if (map(other.x, other.y) == own) break;
                if (map(other.x, other.y) >= 0) findings.gap = step - 1;
            }
        }
    }
    return findings;
}

}  // namespace tafoni::test
