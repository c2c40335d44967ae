// Includes Embree 4 if it is installed, or else Embree 3, and hides the difference between their ray queries.
#pragma once

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

namespace tafoni::render {

/// Finds the nearest hit, and writes it to `ray_hit`.
inline void embree_intersect(RTCScene scene, RTCRayHit& ray_hit) {
#if RTC_VERSION_MAJOR >= 4
    rtcIntersect1(scene, &ray_hit);
#else
    RTCIntersectContext query;
    rtcInitIntersectContext(&query);
    rtcIntersect1(scene, &query, &ray_hit);
#endif
}

/// Makes `ray.tfar` negative if the ray hits anything.
inline void embree_occluded(RTCScene scene, RTCRay& ray) {
#if RTC_VERSION_MAJOR >= 4
    rtcOccluded1(scene, &ray);
#else
    RTCIntersectContext query;
    rtcInitIntersectContext(&query);
    rtcOccluded1(scene, &query, &ray);
#endif
}

}  // namespace tafoni::render
