#pragma once

#include <tafoni/scatter/scatter.h>

#include "core/cache.h"
#include "scatter/kit.h"
#include "scatter/ranks.h"
#include "scatter/welcome.h"

namespace tafoni {

struct Scatter::World {
    struct Layer {
        const ScatterLayer& params;
        scatter::Welcome welcome;
        Coverage coverage;
    };

    World(ScatterParams given, std::shared_ptr<const Surface> ground, std::size_t cache_bytes,
          const Context& context);

    /// Throws an Error of kind `bad_value` unless stones can be asked for there.
    void check(const glm::dvec3& position) const;
    [[nodiscard]] std::shared_ptr<const scatter::Field> field(const scatter::FieldKey& key) const {
        return fields.get(key, [&] { return layers[key.layer].welcome.field(key); });
    }

    /// Those that `sizes` admits, largest first.
    [[nodiscard]] std::vector<Stone> stones_in(const scatter::Area& area, Range sizes,
                                               const Context& context) const;

    ScatterParams params;
    std::shared_ptr<const Surface> surface;
    Datum datum;
    scatter::Space space;
    /// Of the layers, numbered where several share one.
    std::vector<std::string> names;
    std::vector<Layer> layers;
    /// In the order of sowing.
    std::vector<scatter::Rank> ranks;
    scatter::Kit kit;
    mutable Cache<scatter::FieldKey, scatter::Field> fields;
};

}  // namespace tafoni
