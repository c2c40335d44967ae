// The kernels reduce only by minimum and maximum, so they give the same bits at every vector width.
#include "pile/plane_set.h"

#include "core/widest_vector.h"

#include <algorithm>
#include <cassert>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pile/plane_set.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {

/// The dot products of a vector with the normals that start at `x`, in rows `stride` long.
HWY_INLINE Floats dot_normals(const float* x, std::size_t stride, const glm::vec3& vector) {
    return load(x) * splat(vector.x) + load(x + stride) * splat(vector.y) +
           load(x + 2 * stride) * splat(vector.z);
}

float plane_height_kernel(const float* rows, std::size_t stride, const glm::vec3& point) {
    Floats highest = splat(-1e30F);
    for (const float* x = rows; x < rows + stride; x += lanes)
        highest = hn::Max(highest, dot_normals(x, stride, point) - load(x + 3 * stride));
    return hn::GetLane(hn::MaxOfLanes(floats, highest));
}

void clip_line_kernel(const float* rows, std::size_t stride, const glm::vec3& origin,
                      const glm::vec3& direction, glm::vec2& span) {
    Floats enter = splat(-1e30F);
    Floats leave = splat(1e30F);
    for (const float* x = rows; x < rows + stride; x += lanes) {
        const Floats rate = dot_normals(x, stride, direction);
        // A line parallel to a plane is treated as leaving it very slowly, which avoids dividing by zero.
        const Floats distance = (load(x + 3 * stride) - dot_normals(x, stride, origin)) /
                                hn::IfThenElse(rate == splat(0), splat(1e-20F), rate);
        const Mask is_entry = rate < splat(0);
        enter = hn::IfThenElse(is_entry, hn::Max(enter, distance), enter);
        leave = hn::IfThenElse(is_entry, leave, hn::Min(leave, distance));
    }
    span = {hn::GetLane(hn::MaxOfLanes(floats, enter)), hn::GetLane(hn::MinOfLanes(floats, leave))};
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {
namespace {

HWY_EXPORT(plane_height_kernel);
HWY_EXPORT(clip_line_kernel);

}  // namespace

namespace pile {

PlaneSet::PlaneSet(std::span<const Plane> planes) : count_(planes.size()) {
    assert(!planes.empty());
    const std::size_t stride = (count_ + widest_vector - 1) / widest_vector * widest_vector;
    rows_.resize(4 * stride);
    for (std::size_t i = 0; i < stride; ++i) {
        const Plane& plane = planes[std::min(i, count_ - 1)];
        for (int axis = 0; axis < 3; ++axis)
            rows_[axis * stride + i] = static_cast<float>(plane.normal[axis]);
        rows_[3 * stride + i] = static_cast<float>(plane.offset);
    }
}

float PlaneSet::height_of(const glm::vec3& point) const {
    return HWY_DYNAMIC_DISPATCH(plane_height_kernel)(rows_.data(), rows_.size() / 4, point);
}

glm::vec2 PlaneSet::clip_line(const glm::vec3& origin, const glm::vec3& direction) const {
    glm::vec2 span(0);
    HWY_DYNAMIC_DISPATCH(clip_line_kernel)(rows_.data(), rows_.size() / 4, origin, direction, span);
    return span;
}

std::size_t PlaneSet::plane_at(const glm::vec3& point) const {
    const std::size_t stride = rows_.size() / 4;
    std::size_t best = 0;
    float highest = -1e30F;
    for (std::size_t i = 0; i < count_; ++i) {
        const float* x = rows_.data() + i;
        const float height = x[0] * point.x + x[stride] * point.y + x[2 * stride] * point.z - x[3 * stride];
        if (height > highest) highest = height, best = i;
    }
    return best;
}

}  // namespace pile
}  // namespace tafoni
#endif
