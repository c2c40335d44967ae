#include "output/bake/tile_scene.h"

#include "core/vector_math.h"

#include <cassert>

namespace tafoni::bake {
namespace {

/// The deepest skirt on a sphere, as a fraction of its radius. Only the coarsest levels reach it.
constexpr double max_skirt_fraction = 0.05;

/// The samples of a tile that fall within the rectangle being exported. `index` is a (column, row) counted
/// from the first of them. Positions are in metres from the source's centre, in world axes.
class TileSamples {
public:
    TileSamples(const BakeSource& source, const TileKey& key)
        : rasters_(source.surface().look(source.surface_key(key))),
          datum_(source.surface().datum()),
          spacing_(source.spacing(key.level)) {
        const auto [first, last] = source.samples_in(key, mesh_stride);
        first_ = first;
        cells_ = last - first;
        if (datum_.is_sphere()) return;
        const glm::dvec2 corner = source.georeference_of(key).origin;
        corner_ = glm::dvec3(corner.x, 0, corner.y) - source.centre();
    }

    [[nodiscard]] glm::ivec2 cells() const { return cells_; }

    [[nodiscard]] double skirt_depth() const {
        const double depth = geometric_error_samples * spacing_;
        return datum_.is_sphere() ? std::min(depth, max_skirt_fraction * datum_.radius) : depth;
    }

    /// The unit vector that points up at a sample.
    [[nodiscard]] glm::dvec3 vertical(const glm::ivec2& index) const {
        return datum_.is_sphere() ? sample(rasters_.verticals, index) : glm::dvec3(0, 1, 0);
    }

    [[nodiscard]] glm::dvec3 position(const glm::ivec2& index) const {
        const double height = sample(rasters_.heights, index);
        if (datum_.is_sphere()) return vertical(index) * (datum_.radius + height);
        return corner_ + glm::dvec3((first_.x + index.x) * spacing_, height, (first_.y + index.y) * spacing_);
    }

    [[nodiscard]] glm::dvec3 normal(const glm::ivec2& index) const {
        // Each byte encodes a component from -1 to 1.
        const Pixel& pixel = sample(rasters_.normals, index);
        return math::normalize(glm::dvec3(pixel.red, pixel.green, pixel.blue) - 127.5);
    }

    [[nodiscard]] Image color() const {
        Image image(rasters_.color.view().part(first_.x, first_.y, cells_.x + 1, cells_.y + 1));
        for (Pixel& pixel : image) pixel.alpha = 255;
        return image;
    }

private:
    template <class T>
    [[nodiscard]] const T& sample(const Grid<T>& grid, const glm::ivec2& index) const {
        return grid(first_.x + index.x, first_.y + index.y);
    }

    TileLook rasters_;               ///< The whole tile's heights, colours, normals and verticals.
    Datum datum_;                    ///< The plane or sphere that heights are measured from.
    double spacing_;                 ///< Metres between samples.
    glm::ivec2 first_ = {0, 0};      ///< The first exported sample's column and row in the whole tile.
    glm::ivec2 cells_ = {0, 0};      ///< The exported columns and rows of cells.
    glm::dvec3 corner_ = {0, 0, 0};  ///< On a plane: the position of the whole tile's sample (0, 0).
};

/// The tile's local frame: the origin is at its middle, Y is the vertical there, and X runs along the rows.
Transform tile_frame(const TileSamples& samples) {
    const glm::ivec2 middle = samples.cells() / 2;
    const glm::dvec3 up = samples.vertical(middle);
    const glm::dvec3 x_direction =
        samples.position({samples.cells().x, middle.y}) - samples.position({0, middle.y});
    const glm::dvec3 z_axis = math::normalize(math::cross(x_direction, up));
    return {samples.position(middle), math::quaternion_of(glm::dmat3(math::cross(up, z_axis), up, z_axis))};
}

/// The border vertices as a closed loop, clockwise as seen from above.
std::vector<glm::ivec2> border_loop(const glm::ivec2& cells) {
    std::vector<glm::ivec2> border = {{0, 0}};
    for (const glm::ivec2 step : {glm::ivec2(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
        for (int i = 0; i < (step.x != 0 ? cells.x : cells.y); i += mesh_stride)
            border.push_back(border.back() + step * mesh_stride);
    }
    return border;
}

Mesh tile_mesh(const TileSamples& samples, const Transform& frame) {
    const glm::ivec2 cells = samples.cells();
    assert(cells.x % mesh_stride == 0 && cells.y % mesh_stride == 0);
    const glm::dmat3 axes = math::rotation_matrix(frame.rotation);
    Mesh mesh;
    const auto add_vertex = [&](const glm::ivec2& index, double depth) {
        // Multiplying by `axes` on the right applies the inverse rotation, from world axes to the frame's.
        mesh.positions.emplace_back(
            (samples.position(index) - samples.vertical(index) * depth - frame.translation) * axes);
        mesh.normals.emplace_back(samples.normal(index) * axes);
        // Each sample maps to the centre of its texel.
        mesh.uvs.emplace_back((glm::dvec2(index) + 0.5) / glm::dvec2(cells + 1));
        return static_cast<std::uint32_t>(mesh.positions.size() - 1);
    };
    // a and b are the quad's first row, and c and d its second.
    const auto add_quad = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
        mesh.triangles.insert(mesh.triangles.end(), {{a, c, b}, {b, c, d}});
    };
    // The grid.
    const auto columns = static_cast<std::uint32_t>(cells.x / mesh_stride + 1);
    for (int row = 0; row <= cells.y; row += mesh_stride) {
        for (int column = 0; column <= cells.x; column += mesh_stride) {
            const std::uint32_t last = add_vertex({column, row}, 0);
            if (row > 0 && column > 0) add_quad(last - columns - 1, last - columns, last - 1, last);
        }
    }
    // The skirt: a strip that hangs straight down from the border. `grid_vertex_at` indexes the grid vertex
    // above.
    const auto grid_vertex_at = [&](const glm::ivec2& index) {
        return (index.y * columns + index.x) / mesh_stride;
    };
    const std::vector<glm::ivec2> border = border_loop(cells);
    for (std::size_t i = 0; i < border.size(); ++i) {
        const std::uint32_t bottom = add_vertex(border[i], samples.skirt_depth());
        if (i > 0) add_quad(bottom - 1, bottom, grid_vertex_at(border[i - 1]), grid_vertex_at(border[i]));
    }
    return mesh;
}

}  // namespace

Scene tile_scene(const BakeSource& source, const TileKey& key) {
    const TileSamples samples(source, key);
    const Transform frame = tile_frame(samples);
    const Material material = {.name = "ground", .albedo = std::make_shared<const Image>(samples.color())};
    return {{{"ground", std::make_shared<const Mesh>(tile_mesh(samples, frame)),
              std::make_shared<const Material>(material), frame}},
            source.centre()};
}

}  // namespace tafoni::bake
