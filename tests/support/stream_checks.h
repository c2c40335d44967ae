// Checks a streamer's frames by their plain data, with none of its code.
#pragma once

#include <tafoni/stream/streamer.h>

namespace tafoni::test {

struct FrameReport {
    /// The farthest that a vertex on a piece's edge lies from every other piece's edge, in its own cells.
    double gap = 0;
    /// The most pixels that a vertex in sight has moved since the frame before, both seen from the new view.
    double jump = 0;
};

/// What has not changed since `before` is taken to be sound. `horizon` is that of a plane.
FrameReport check_frame(const Frame& before, const Frame& now, const View& view, const Datum& datum,
                        double horizon);

}  // namespace tafoni::test
