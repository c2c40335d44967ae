// A kit is a set of numbered rocks (its members) generated from the same parameters. This builds their
// meshes, fragments and textures on demand, and keeps them in LRU caches.
#pragma once

#include <tafoni/recipe/rock_recipe.h>
#include <tafoni/rock/rock.h>

#include "core/cache.h"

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
class RockKit {
public:
    RockKit(RockRecipe recipe, const Context& context);

    [[nodiscard]] const RockRecipe& recipe() const { return recipe_; }
    /// Whether output files get numbered names, such as rock_003, in place of plain ones, such as mesh.
    [[nodiscard]] bool is_numbered() const {
        return recipe_.kit.count > 1 || recipe_.kit.first || recipe_.kit.name != KitParams{}.name;
    }
    [[nodiscard]] std::string name_of(int member) const;
    /// The number of levels of detail.
    [[nodiscard]] std::size_t levels() const {
        return recipe_.kit.mesh.value ? 1 : recipe_.rock.detail.triangles.size();
    }

    /// A member, made now unless it is cached. `member` counts from 0, whatever the first rock's number.
    std::shared_ptr<const KitRock> at(int member, const Context& context);

    /// Calls `visit` with the first `count` members, on any threads, each with a context for its own use.
    void for_each(int count, const Context& context,
                  const std::function<void(int member, const Context& member_context)>& visit) const;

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
