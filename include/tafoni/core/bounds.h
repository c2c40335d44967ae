// Ranges, extents and ratios, as parameters hold them.
#pragma once

namespace tafoni {

/// A closed interval, written LOW..HIGH.
struct Range {
    double low = 0;
    double high = 0;

    friend bool operator==(const Range&, const Range&) = default;
};

/// A count or a length along X and along Z, written N or WxH.
template <class T>
struct Extent {
    T width = 0;
    T height = width;

    friend bool operator==(const Extent&, const Extent&) = default;
};

/// The sides of a box, written N, XxZ or XxYxZ. With XxZ, Y is the shorter of the two.
struct BoxSize {
    double x = 0;
    double y = x;
    double z = x;

    friend bool operator==(const BoxSize&, const BoxSize&) = default;
};

/// Three lengths of which only the ratios matter, written A:B:C.
struct Proportions {
    double a = 1;
    double b = 1;
    double c = 1;

    friend bool operator==(const Proportions&, const Proportions&) = default;
};

}  // namespace tafoni
