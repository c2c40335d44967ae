// Rocks and asteroids, ready for a game.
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

/// One rock of the endless kit that its parameters describe. The same parameters and index always give the
/// same meshes and maps. It never changes, is cheap to copy, and may be used from any number of threads.
class Rock {
public:
    /// Builds every level of detail, on the calling thread. Of the context it heeds only the stop token.
    explicit Rock(const RockParams& params, std::int64_t index = 0, const Context& context = {});

    /// As `RockShape::genome` takes it.
    [[nodiscard]] std::string genome() const;

    [[nodiscard]] std::size_t levels() const;

    /// Closed, facing out and free of self-intersection, with normals, UVs and tangents. Vertices are split
    /// along seams and creases, where the copies have the same position to the last bit.
    [[nodiscard]] std::shared_ptr<const Mesh> mesh(std::size_t level = 0) const;

    /// Paints the maps of one level, which takes far longer than building the rock. `most_pixels` caps their
    /// width.
    [[nodiscard]] Material material(std::size_t level = 0, std::optional<int> most_pixels = {},
                                    const Context& context = {}) const;

    /// The part of the first level's maps that shows freshly broken stone, for `break_mesh`.
    [[nodiscard]] Rectangle fresh_uvs() const;

    /// The faces of the voxels that the rock grew from, turned and placed as it is.
    [[nodiscard]] Mesh skeleton() const;

    /// The memory that it holds.
    [[nodiscard]] std::size_t bytes() const;

private:
    struct Built;
    std::shared_ptr<const Built> built_;
};

}  // namespace tafoni
