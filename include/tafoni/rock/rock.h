// Game-ready rocks and asteroids. A voxel shape is evolved, a surface is fitted over it, and that is meshed
// at several levels of detail and textured.
#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/core/context.h>
#include <tafoni/rock/params.h>

#include <memory>
#include <optional>
#include <string>

namespace tafoni {

/// Throws an Error of kind `bad_value` unless rocks can be made from `params`.
void check_rock(const RockParams& params);

/// Rock number `index` of the endless series that its parameters describe. The same parameters and index
/// always give the same meshes and maps. Immutable, cheap to copy and thread-safe.
class Rock {
public:
    /// Builds every level of detail, on the calling thread. Only the context's stop token is used.
    explicit Rock(const RockParams& params, std::int64_t index = 0, const Context& context = {});

    /// The evolved L-system that grew the rock's voxels, as text for `RockShape::genome`.
    [[nodiscard]] std::string genome() const;

    [[nodiscard]] std::size_t levels() const;

    /// One level of detail: closed, facing out and free of self-intersection, with normals, UVs and tangents.
    /// Vertices are split along seams and creases, where the copies have the same position to the last bit.
    [[nodiscard]] std::shared_ptr<const Mesh> mesh(std::size_t level = 0) const;

    /// Bakes the textures of one level of detail, which takes far longer than building the rock. `max_pixels`
    /// caps their width.
    [[nodiscard]] Material material(std::size_t level = 0, std::optional<int> max_pixels = {},
                                    const Context& context = {}) const;

    /// The UV rectangle of the first level's maps that shows freshly broken stone, for `break_mesh`.
    [[nodiscard]] Rectangle fresh_uvs() const;

    /// A mesh of the voxel shape that the rock was fitted over, in the same coordinates as `mesh()`.
    [[nodiscard]] Mesh skeleton() const;

    /// The memory that it holds.
    [[nodiscard]] std::size_t bytes() const;

private:
    struct Built;
    std::shared_ptr<const Built> built_;
};

}  // namespace tafoni
