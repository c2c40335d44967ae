// A kit is a set of numbered rocks (its members) generated from the same parameters. This builds their
// meshes, fragments and textures on demand, and keeps them in LRU caches.
#pragma once

#include <tafoni/recipe/rock_recipe.h>
#include <tafoni/rock/rock.h>

#include "core/cache.h"
#include "product/kit_layers.h"

#include <tuple>

namespace tafoni {

/// A triangle's memory, with its part of the vertices and their attributes.
inline constexpr int bytes_per_rock_triangle = 60;

/// One member of a kit.
struct KitRock {
    std::string name;
    /// Unset if the user's own mesh replaces the rock.
    std::optional<Rock> rock;
    std::shared_ptr<const Mesh> whole;  ///< The unbroken mesh, at the finest level of detail.
    /// The fragments or, if the rock is not broken, one node for `whole`. They have no material yet.
    std::vector<Node> pieces;

    [[nodiscard]] std::size_t bytes() const;
};

/// The rocks of a recipe, made when they are first asked for and kept while there is room.
class RockKit : public Kit {
public:
    RockKit(RockRecipe recipe, const Context& context);

    [[nodiscard]] const RockRecipe& recipe() const { return recipe_; }
    /// The number of levels of detail.
    [[nodiscard]] std::size_t levels() const {
        return recipe_.kit.mesh.value ? 1 : recipe_.rock.detail.triangles.size();
    }

    /// A member, made now unless it is cached. `member` counts from 0, whatever the first rock's number.
    std::shared_ptr<const KitRock> at(int member, const Context& context);

    /// A member's pieces with their material, whose textures are at most `max_pixels` wide.
    std::vector<Node> textured(int member, const Context& context, std::optional<int> max_pixels = {});
    /// One level of detail of a member, unbroken, with its material.
    Node textured_level(int member, std::size_t level, const Context& context,
                        std::optional<int> max_pixels = {});
    /// A convex hull for each of a member's pieces.
    std::vector<Node> colliders(int member, const Context& context);

private:
    [[nodiscard]] KitRock make(int member, const Context& context) const;

    /// A material with the `bytes()` that `Cache` needs.
    struct CachedMaterial {
        Material material;

        [[nodiscard]] std::size_t bytes() const;
    };

    RockRecipe recipe_;
    Cache<int, KitRock> members_;
    /// Keyed by member, level of detail and texture width. Meshes, fragments, texture files and the preview
    /// share them.
    Cache<std::tuple<int, std::size_t, int>, CachedMaterial> materials_;
};

}  // namespace tafoni
