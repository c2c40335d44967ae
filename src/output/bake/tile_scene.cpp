#include "output/bake/tile_scene.h"

#include <glm/gtc/quaternion.hpp>

namespace tafoni::bake {
namespace {

/// On the coarsest levels of a sphere, a skirt keeps within this share of the radius.
constexpr double deepest_skirt = 0.05;

/// The part of a tile's samples that is shown, by column and row of its own.
class Samples {
public:
    Samples(const Ground& ground, const TileKey& key)
        : look_(ground.surface().look(ground.surface_key(key))),
          datum_(ground.surface().datum()),
          spacing_(ground.spacing(key.level)) {
        const auto [first, last] = ground.samples_in(key, mesh_stride);
        first_ = first;
        cells_ = last - first;
        if (datum_.is_sphere()) return;
        const glm::dvec2 corner = ground.place_of(key).origin;
        corner_ = glm::dvec3(corner.x, 0, corner.y) - ground.centre();
    }

    [[nodiscard]] glm::ivec2 cells() const { return cells_; }

    [[nodiscard]] double skirt_depth() const {
        const double depth = error_samples * spacing_;
        return datum_.is_sphere() ? std::min(depth, deepest_skirt * datum_.radius) : depth;
    }

    [[nodiscard]] glm::dvec3 vertical(const glm::ivec2& at) const {
        return datum_.is_sphere() ? sample(look_.verticals, at) : glm::dvec3(0, 1, 0);
    }

    [[nodiscard]] glm::dvec3 position(const glm::ivec2& at) const {
        const double height = sample(look_.heights, at);
        if (datum_.is_sphere()) return vertical(at) * (datum_.radius + height);
        return corner_ + glm::dvec3((first_.x + at.x) * spacing_, height, (first_.y + at.y) * spacing_);
    }

    [[nodiscard]] glm::dvec3 normal(const glm::ivec2& at) const {
        const Pixel& pixel = sample(look_.normals, at);
        return glm::normalize(glm::dvec3(pixel.red, pixel.green, pixel.blue) - 127.5);
    }

    [[nodiscard]] Image color() const {
        Image image(look_.color.view().part(first_.x, first_.y, cells_.x + 1, cells_.y + 1));
        for (Pixel& pixel : image) pixel.alpha = 255;
        return image;
    }

private:
    template <class T>
    [[nodiscard]] const T& sample(const Grid<T>& grid, const glm::ivec2& at) const {
        return grid(first_.x + at.x, first_.y + at.y);
    }

    TileLook look_;
    Datum datum_;
    double spacing_;
    glm::ivec2 first_ = {0, 0};
    glm::ivec2 cells_ = {0, 0};
    glm::dvec3 corner_ = {0, 0, 0};
};

/// Y is up in the middle, and X runs along the rows.
Transform frame_of(const Samples& samples) {
    const glm::ivec2 middle = samples.cells() / 2;
    const glm::dvec3 up = samples.vertical(middle);
    const glm::dvec3 along =
        samples.position({samples.cells().x, middle.y}) - samples.position({0, middle.y});
    const glm::dvec3 down = glm::normalize(glm::cross(along, up));
    return {samples.position(middle), glm::quat_cast(glm::dmat3(glm::cross(up, down), up, down))};
}

/// Around the edge, with the tile on the right as seen from above, and back to the start.
std::vector<glm::ivec2> rim_of(const glm::ivec2& cells) {
    std::vector<glm::ivec2> rim = {{0, 0}};
    for (const glm::ivec2 step : {glm::ivec2(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
        for (int i = 0; i < (step.x != 0 ? cells.x : cells.y); i += mesh_stride)
            rim.push_back(rim.back() + step * mesh_stride);
    }
    return rim;
}

Mesh mesh_of(const Samples& samples, const Transform& frame) {
    const glm::ivec2 cells = samples.cells();
    const glm::dmat3 axes = glm::mat3_cast(frame.rotation);
    Mesh mesh;
    const auto add_vertex = [&](const glm::ivec2& at, double depth) {
        mesh.positions.emplace_back(
            (samples.position(at) - samples.vertical(at) * depth - frame.translation) * axes);
        mesh.normals.emplace_back(samples.normal(at) * axes);
        mesh.uvs.emplace_back((glm::dvec2(at) + 0.5) / glm::dvec2(cells + 1));
        return static_cast<std::uint32_t>(mesh.positions.size() - 1);
    };
    const auto add_quad = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
        mesh.triangles.insert(mesh.triangles.end(), {{a, c, b}, {b, c, d}});
    };
    const auto columns = static_cast<std::uint32_t>(cells.x / mesh_stride + 1);
    for (int row = 0; row <= cells.y; row += mesh_stride) {
        for (int column = 0; column <= cells.x; column += mesh_stride) {
            const std::uint32_t last = add_vertex({column, row}, 0);
            if (row > 0 && column > 0) add_quad(last - columns - 1, last - columns, last - 1, last);
        }
    }
    const auto top_of = [&](const glm::ivec2& at) { return (at.y * columns + at.x) / mesh_stride; };
    const std::vector<glm::ivec2> rim = rim_of(cells);
    for (std::size_t i = 0; i < rim.size(); ++i) {
        const std::uint32_t hem = add_vertex(rim[i], samples.skirt_depth());
        if (i > 0) add_quad(hem - 1, hem, top_of(rim[i - 1]), top_of(rim[i]));
    }
    return mesh;
}

}  // namespace

Scene tile_scene(const Ground& ground, const TileKey& key) {
    const Samples samples(ground, key);
    const Transform frame = frame_of(samples);
    const Material material = {.name = "ground", .albedo = std::make_shared<const Image>(samples.color())};
    return {{{"ground", std::make_shared<const Mesh>(mesh_of(samples, frame)),
              std::make_shared<const Material>(material), frame}},
            ground.centre()};
}

}  // namespace tafoni::bake
