#include "relief/seams.h"

namespace tafoni::relief {

void mend_land(std::span<const Chart> charts) {
    for (const Chart& chart : charts) {
        for (const Ghost& ghost : chart.ghosts) {
            const auto at_source = [&](const auto& field) { return field[ghost.source]; };
            copy_node(charts[ghost.owner].child, at_source, ghost.compass, chart.child, ghost.node);
        }
    }
}

}  // namespace tafoni::relief
