#include "terrain/landmarks/unused_keys.h"

#include "terrain/landmarks/landmark_checks.h"

#include <fmt/format.h>

namespace tafoni::terrain {

std::vector<std::string> remarks_on_unused_keys(const Landmark& landmark, std::size_t index) {
    using enum LandmarkKind;
    const Landmark usual;
    const bool is_line = landmark.kind == road || landmark.kind == river;
    const bool is_drawn = !landmark.points.empty() || landmark.path.value;
    std::vector<std::string> remarks;
    const auto remark_if = [&](bool is_unused, std::string_view key) {
        if (is_unused)
            remarks.push_back(
                fmt::format("{} makes no use of its {}.", landmark_title(index, landmark.kind), key));
    };
    remark_if(is_drawn && landmark.at != usual.at, "at, since it has points");
    remark_if(is_drawn && landmark.kind != raise && landmark.size != usual.size,
              is_line ? "size. Give its width" : "size, since it has points");
    remark_if(!is_line && landmark.width != usual.width, "width. Give its size");
    remark_if(is_line && landmark.height, "height");
    remark_if(landmark.kind != road && landmark.grade != usual.grade, "grade");
    return remarks;
}

}  // namespace tafoni::terrain
