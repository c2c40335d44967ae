// Impact craters of every size. Each vertex of each level may hold one, about as wide as that level's cells.
// It is laid three levels later, once it can show, and sharpened at the next few.
#pragma once

#include "planet/globe.h"
#include "planet/scale.h"

#include <memory>

namespace tafoni::planet {

class Craters {
public:
    enum class Effect { height, darkness };

    /// `maria`, which may be null, is 1 where lava has buried the older and larger craters.
    Craters(const PlanetParams& params, const Scale& scale, std::shared_ptr<const Globe> maria = {});

    /// Adds what is new at `level` to a region within [0, n] x [0, n].
    void stamp(Effect effect, int level, int sheet, const Region& region, GridView<float> values) const;
    /// Adds all that the globe's level can show.
    void stamp_all(Effect effect, Globe& globe) const;

private:
    struct Crater;
    struct Canvas;

    [[nodiscard]] std::vector<Crater> craters_near(int generation, int sheet, const Region& cells) const;
    [[nodiscard]] double chance_at(int generation, const Vertex& vertex) const;
    void stamp_generation(Effect effect, int generation, bool anew, const Canvas& canvas) const;
    void stamp_crater(Effect effect, const Crater& crater, int generation, bool anew,
                      const Canvas& canvas) const;

    Random random_;
    double chance_;
    double relief_;
    Scale scale_;
    std::shared_ptr<const Globe> maria_;
};

}  // namespace tafoni::planet
