// Traces the outline of the shape (the "figure") in an image, as closed polygons in pixels. The image becomes
// a coverage mask, which is blurred and contoured at 0.5. `Ink` says which pixels make up the shape: dark,
// light or opaque ones. For a line drawing (`Ink::lines`), the shape is the area that the lines enclose.
#include "asset/bands.h"
#include "geometry/contours.h"
#include "geometry/outlines.h"
#include "io/figure_readers.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <utility>

namespace tafoni::io {
namespace {

/// The fraction of each pixel that the figure covers.
using CoverageMask = Grid<float>;

/// Working memory: one mask, and two more while it is filtered.
constexpr double trace_bytes_per_pixel = 3 * sizeof(float);
/// The tolerance for simplifying a loop, in pixels. It is smaller than the steps of an aliased edge after
/// blurring.
constexpr double trace_tolerance = 0.3;
/// In square pixels. Smaller islands and holes are discarded as specks.
constexpr double min_loop_area = 4;
constexpr std::size_t max_traced_loops = 10000;
/// Differences in coverage below this are noise.
constexpr float min_contrast = 0.02F;
/// Ink counts as lines if its mean width <= max(fraction * the image's longer side, pixels).
constexpr double max_line_width_fraction = 0.004;
constexpr double max_line_width_pixels = 2;
/// In a line drawing, the ink also covers less than this fraction of the area that it encloses.
constexpr double max_line_fill_fraction = 0.2;
/// The longest gap that is closed along the image's border, as a fraction of its longer side.
constexpr double max_border_gap_fraction = 0.02;

/// Descriptions for messages, in the order of `Ink`.
constexpr auto ink_phrases = std::to_array<std::string_view>(
    {"what is dark", "what is light", "what is opaque", "what the lines enclose"});

float ink_coverage(const Pixel& pixel, Ink ink) {
    const float opacity = pixel.alpha / 255.0F;
    // Rec. 709 luma weights, in 256ths.
    const float light =
        static_cast<float>(54 * pixel.red + 183 * pixel.green + 19 * pixel.blue) / (256 * 255);
    return ink == Ink::alpha ? opacity : opacity * (ink == Ink::light ? light : 1 - light);
}

/// The ink's coverage, stretched to span 0 to 1. All 0 if the image has no contrast.
CoverageMask coverage_mask(const Image& picture, Ink ink, const Context& context) {
    CoverageMask mask(picture.width(), picture.height());
    parallel_for_samples(context, mask, [&](int column, int row) {
        mask(column, row) = ink_coverage(picture(column, row), ink);
    });
    float low = INFINITY;
    float high = -INFINITY;
    for_each_sample(context, mask, [&](float coverage) {
        low = std::min(low, coverage);
        high = std::max(high, coverage);
    });
    transform_samples(context, mask, [&](float coverage) {
        return high - low < min_contrast ? 0 : (coverage - low) / (high - low);
    });
    return mask;
}

/// Whether the mask covers most of the image's border.
bool covers_border(const CoverageMask& mask) {
    int balance = 0;
    const auto vote = [&](int column, int row) { balance += mask(column, row) > 0.5F ? 1 : -1; };
    for (int column = 0; column < mask.width(); ++column) vote(column, 0), vote(column, mask.height() - 1);
    for (int row = 0; row < mask.height(); ++row) vote(0, row), vote(mask.width() - 1, row);
    return balance > 0;
}

/// Guesses the ink by taking the image's border as the background.
Ink likely_ink(const Image& picture, const Context& context) {
    const std::size_t transparent =
        count_samples(context, picture, [](const Pixel& pixel) { return pixel.alpha < 128; });
    // An opaque image may have one transparent ring of edge pixels, so require more than that.
    if (std::cmp_greater(transparent, 2 * (picture.width() + picture.height()))) return Ink::alpha;
    return covers_border(coverage_mask(picture, Ink::light, context)) ? Ink::dark : Ink::light;
}

/// A separable three-tap filter: applies mix(previous, current, next) along rows and then along columns.
template <class Mix>
CoverageMask separable_filter(const CoverageMask& mask, const Context& context, const Mix& mix) {
    const auto along = [&](const CoverageMask& from, const glm::ivec2& step) {
        CoverageMask to(from.width(), from.height());
        parallel_for_samples(context, to, [&](int column, int row) {
            to(column, row) =
                mix(from(std::max(column - step.x, 0), std::max(row - step.y, 0)), from(column, row),
                    from(std::min(column + step.x, to.width() - 1), std::min(row + step.y, to.height() - 1)));
        });
        return to;
    };
    return along(along(mask, {1, 0}), {0, 1});
}

/// Blurs the mask, traces its contours at 0.5, and simplifies them.
std::vector<Loop> trace_loops(const CoverageMask& mask, const Context& context) {
    const CoverageMask blurred =
        separable_filter(mask, context, [](float a, float b, float c) { return (a + 2 * b + c) / 4; });
    std::vector<Loop> loops = trace_contours(blurred.view(), 0.5F, context);
    std::erase_if(loops, [](const Loop& loop) { return std::abs(signed_area(loop)) < min_loop_area; });
    if (loops.size() > max_traced_loops) {
        reject("It has {} islands and holes, and the most is {}. Give a clean mask, not a photograph.",
               loops.size(), max_traced_loops);
    }
    for (Loop& loop : loops) loop = simplified(loop, trace_tolerance);
    return oriented(std::move(loops));
}

/// Closes short gaps in the ink along one edge of the image, where a tight crop has cut through a curve. The
/// edge is `count` pixels from `start`, in the direction `step`.
void close_border_gaps(CoverageMask& mask, const glm::ivec2& start, const glm::ivec2& step, int count) {
    const auto at = [&](int i) -> float& { return mask(start.x + step.x * i, start.y + step.y * i); };
    const double max_gap = max_border_gap_fraction * std::max(mask.width(), mask.height());
    for (int i = 0, last_inked = -1; i < count; ++i) {
        if (at(i) == 0) continue;
        if (last_inked >= 0 && i - last_inked < max_gap) {
            for (int between = last_inked; between < i; ++between) at(between) = 1;
        }
        last_inked = i;
    }
}

/// Whether an open line nearly forms a loop: length > min_length_ratio * (width + height) of its bounds. That
/// ratio is at most 1 for a straight line, and pi / 2 for a circle. `contour` runs along the line and back,
/// so the length is half its perimeter. Tiny lines are ignored.
bool is_nearly_closed(const Loop& contour, const CoverageMask& mask) {
    constexpr double min_length_ratio = 1.35;
    constexpr double min_size_fraction = 0.05;
    const auto [low, high] = bounds_of({&contour, 1});
    const glm::dvec2 size = high - low;
    return std::min(size.x, size.y) > min_size_fraction * std::max(mask.width(), mask.height()) &&
           perimeter(contour) / 2 > min_length_ratio * (size.x + size.y);
}

struct EnclosedAreas {
    std::vector<Loop> loops;
    /// The bounds of a line that would be closed but for a gap.
    std::optional<Rectangle> open_line;
};

/// Finds the areas that a line drawing encloses. A closed line has a contour on each side. The contour
/// further from the enclosed area is kept, so that the line itself is part of the shape.
EnclosedAreas enclosed_by_lines(CoverageMask mask, const Context& context) {
    // Hairlines are faint and broken where they cross between pixels, so threshold low and then dilate.
    transform_samples(context, mask, [](float coverage) { return coverage > min_contrast ? 1.0F : 0.0F; });
    for (const int row : {0, mask.height() - 1}) close_border_gaps(mask, {0, row}, {1, 0}, mask.width());
    for (const int column : {0, mask.width() - 1})
        close_border_gaps(mask, {column, 0}, {0, 1}, mask.height());
    mask = separable_filter(mask, context, [](float a, float b, float c) { return std::max({a, b, c}); });
    const std::vector<Loop> contours = trace_loops(mask, context);
    const std::vector<Nesting> nesting = nesting_of(contours);
    assert(nesting.size() == contours.size());
    // A line is closed if its outer contour has another contour inside it.
    std::vector<bool> is_closed(contours.size());
    for (const Nesting& contour : nesting) {
        if (contour.parent >= 0) is_closed[contour.parent] = true;
    }
    EnclosedAreas enclosure;
    for (std::size_t i = 0; i < contours.size(); ++i) {
        // Depths 0 and 1 are the two contours of an outer line, and 2 and 3 those of a hole's.
        const int depth = nesting[i].depth % 4;
        if ((depth == 0 && is_closed[i]) || depth == 3) enclosure.loops.push_back(contours[i]);
        if (depth % 2 == 0 && !is_closed[i] && is_nearly_closed(contours[i], mask))
            enclosure.open_line = bounds_of({&contours[i], 1});
    }
    enclosure.loops = oriented(std::move(enclosure.loops));
    return enclosure;
}

/// Whether the loops' mean width is that of a line. No loops at all count as thin, since hairlines are too
/// faint to trace.
bool are_thin(const std::vector<Loop>& loops, const Image& picture) {
    double length = 0;
    for (const Loop& loop : loops) length += perimeter(loop);
    const double max_width = std::max(max_line_width_fraction * std::max(picture.width(), picture.height()),
                                      max_line_width_pixels);
    return 2 * area_of(loops) <= max_width * length;  // The mean width of a ribbon is 2 * area / perimeter.
}

}  // namespace

Outline trace_picture(const Image& picture, std::optional<Ink> ink, ReadState& state) {
    constexpr std::string_view stage = "tracing the picture";
    const Context& context = state.context;
    state.check_budget(trace_bytes_per_pixel * static_cast<double>(picture.size()));
    report_progress(context, stage, 0);
    Ink chosen_ink = ink && *ink != Ink::lines ? *ink : likely_ink(picture, context);
    CoverageMask mask = coverage_mask(picture, chosen_ink, context);
    report_progress(context, stage, 0.4);
    Outline outline = {trace_loops(mask, context), {{0, 0}, {picture.width(), picture.height()}}};
    // Treat the image as a line drawing if the user says so, or if the ink is thin and encloses a much larger
    // area than it covers.
    if (ink ? ink == Ink::lines : are_thin(outline.loops, picture)) {
        report_progress(context, stage, 0.7);
        auto [enclosed, open_line] = enclosed_by_lines(std::move(mask), context);
        const bool is_line_drawing =
            ink || area_of(outline.loops) < max_line_fill_fraction * area_of(enclosed);
        if (open_line && (is_line_drawing || outline.loops.empty())) {
            const glm::dvec2 percent = 100.0 / outline.canvas.high;
            state.reject_or_warn(
                "The line that spans {:.0f}% to {:.0f}% of its width and {:.0f}% to {:.0f}% of its height is "
                "open, and encloses nothing. Close its gap, or delete it.",
                open_line->low.x * percent.x, open_line->high.x * percent.x, open_line->low.y * percent.y,
                open_line->high.y * percent.y);
        }
        if (is_line_drawing) {
            outline.loops = std::move(enclosed);
            chosen_ink = Ink::lines;
        }
    }
    const std::string_view phrase = ink_phrases[static_cast<int>(chosen_ink)];
    if (outline.loops.empty())
        reject("It shows no figure{}. Draw one against a plain background, or set its ink.",
               ink ? fmt::format(" in {}", phrase) : "");
    if (!ink)
        state.notes.push_back(
            fmt::format("The figure was taken to be {}. If that is wrong, set its ink.", phrase));
    return outline;
}

}  // namespace tafoni::io
