// Finds the figure in a picture, which may be dark on light, light on dark, opaque on clear, or only
// outlined.
#include "asset/bands.h"
#include "geometry/contours.h"
#include "geometry/outlines.h"
#include "io/figure_readers.h"

#include <algorithm>
#include <array>
#include <utility>

namespace tafoni::io {
namespace {

/// How much of each pixel the figure covers, from 0 to 1.
using Mask = Grid<float>;

/// A mask, and two more while it is filtered.
constexpr double bytes_per_pixel = 3 * sizeof(float);
/// Pixels by which a traced loop may stray: less than a hard edge's stairs, once they are softened.
constexpr double tolerance = 0.3;
/// Square pixels. Smaller islands and holes are dust.
constexpr double least_area = 4;
constexpr std::size_t most_loops = 10000;
/// The difference in cover that is not noise.
constexpr float least_contrast = 0.02F;
/// Ink is an outline if it is thinner than this share of the picture's longer side, or than these pixels, and
/// covers less than this share of what it encloses.
constexpr double thinnest_figure = 0.004;
constexpr double thinnest_pixels = 2;
constexpr double fullest_outline = 0.2;
/// Of the longer side.
constexpr double longest_break = 0.02;

/// In the order of `Ink`.
constexpr auto ink_phrases = std::to_array<std::string_view>(
    {"what is dark", "what is light", "what is opaque", "what the lines enclose"});

float cover_of(const Pixel& pixel, Ink ink) {
    const float opacity = pixel.alpha / 255.0F;
    // Rec. 709's weights, in 256ths.
    const float light =
        static_cast<float>(54 * pixel.red + 183 * pixel.green + 19 * pixel.blue) / (256 * 255);
    return ink == Ink::alpha ? opacity : opacity * (ink == Ink::light ? light : 1 - light);
}

/// Stretched so that the least is 0 and the greatest 1. All 0 if the picture has no contrast.
Mask mask_of(const Image& picture, Ink ink, const Context& context) {
    Mask mask(picture.width(), picture.height());
    parallel_for_samples(
        context, mask, [&](int column, int row) { mask(column, row) = cover_of(picture(column, row), ink); });
    float low = INFINITY;
    float high = -INFINITY;
    for_each_sample(context, mask, [&](float cover) {
        low = std::min(low, cover);
        high = std::max(high, cover);
    });
    transform_samples(context, mask, [&](float cover) {
        return high - low < least_contrast ? 0 : (cover - low) / (high - low);
    });
    return mask;
}

bool covers_border(const Mask& mask) {
    int balance = 0;
    const auto vote = [&](int column, int row) { balance += mask(column, row) > 0.5F ? 1 : -1; };
    for (int column = 0; column < mask.width(); ++column) vote(column, 0), vote(column, mask.height() - 1);
    for (int row = 0; row < mask.height(); ++row) vote(0, row), vote(mask.width() - 1, row);
    return balance > 0;
}

/// The figure is what the border is not.
Ink likely_ink(const Image& picture, const Context& context) {
    const std::size_t clear =
        count_samples(context, picture, [](const Pixel& pixel) { return pixel.alpha < 128; });
    // A background's edges may be a little clear, where they fall between pixels.
    if (std::cmp_greater(clear, 2 * (picture.width() + picture.height()))) return Ink::alpha;
    return covers_border(mask_of(picture, Ink::light, context)) ? Ink::dark : Ink::light;
}

/// Each sample becomes mix(the one before, itself, the one after), along rows and then along columns.
template <class Mix>
Mask filtered(const Mask& mask, const Context& context, const Mix& mix) {
    const auto along = [&](const Mask& from, const glm::ivec2& step) {
        Mask to(from.width(), from.height());
        parallel_for_samples(context, to, [&](int column, int row) {
            to(column, row) =
                mix(from(std::max(column - step.x, 0), std::max(row - step.y, 0)), from(column, row),
                    from(std::min(column + step.x, to.width() - 1), std::min(row + step.y, to.height() - 1)));
        });
        return to;
    };
    return along(along(mask, {1, 0}), {0, 1});
}

std::vector<Loop> loops_of(const Mask& mask, const Context& context) {
    const Mask soft = filtered(mask, context, [](float a, float b, float c) { return (a + 2 * b + c) / 4; });
    std::vector<Loop> loops = trace_contours(soft.view(), 0.5F, context);
    std::erase_if(loops, [](const Loop& loop) { return std::abs(signed_area(loop)) < least_area; });
    if (loops.size() > most_loops) {
        reject("It has {} islands and holes, and the most is {}. Give a clean mask, not a photograph.",
               loops.size(), most_loops);
    }
    for (Loop& loop : loops) loop = simplified(loop, tolerance);
    return oriented(std::move(loops));
}

/// A page cropped to its drawing cuts the tips off curves. This inks the page's edge across such short
/// breaks.
void mend_edge(Mask& mask, const glm::ivec2& start, const glm::ivec2& step, int count) {
    const auto at = [&](int i) -> float& { return mask(start.x + step.x * i, start.y + step.y * i); };
    const double longest = longest_break * std::max(mask.width(), mask.height());
    for (int i = 0, last_inked = -1; i < count; ++i) {
        if (at(i) == 0) continue;
        if (last_inked >= 0 && i - last_inked < longest) {
            for (int between = last_inked; between < i; ++between) at(between) = 1;
        }
        last_inked = i;
    }
}

/// `side` runs down a line that is open, and back. A closed curve is at least this long for its bounds.
bool is_nearly_closed(const Loop& side, const Mask& mask) {
    constexpr double least_length = 1.35;
    constexpr double least_size = 0.05;
    const auto [low, high] = bounds_of({&side, 1});
    const glm::dvec2 size = high - low;
    return std::min(size.x, size.y) > least_size * std::max(mask.width(), mask.height()) &&
           perimeter(side) / 2 > least_length * (size.x + size.y);
}

struct Enclosure {
    std::vector<Loop> loops;
    /// The bounds of a line that would enclose something, but for a gap.
    std::optional<Rectangle> open_line;
};

/// Each closed line has two sides. An outer line keeps its outside, and the line round a hole its inside.
Enclosure enclosed_by_lines(Mask mask, const Context& context) {
    // Hairlines are faint, and broken where they cross between pixels.
    transform_samples(context, mask, [](float cover) { return cover > least_contrast ? 1.0F : 0.0F; });
    for (const int row : {0, mask.height() - 1}) mend_edge(mask, {0, row}, {1, 0}, mask.width());
    for (const int column : {0, mask.width() - 1}) mend_edge(mask, {column, 0}, {0, 1}, mask.height());
    mask = filtered(mask, context, [](float a, float b, float c) { return std::max({a, b, c}); });
    const std::vector<Loop> sides = loops_of(mask, context);
    const std::vector<Nesting> nesting = nesting_of(sides);
    std::vector<bool> is_closed(sides.size());
    for (const Nesting& side : nesting) {
        if (side.parent >= 0) is_closed[side.parent] = true;
    }
    Enclosure enclosure;
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const int depth = nesting[i].depth % 4;
        if ((depth == 0 && is_closed[i]) || depth == 3) enclosure.loops.push_back(sides[i]);
        if (depth % 2 == 0 && !is_closed[i] && is_nearly_closed(sides[i], mask))
            enclosure.open_line = bounds_of({&sides[i], 1});
    }
    enclosure.loops = oriented(std::move(enclosure.loops));
    return enclosure;
}

/// No loops at all count as thin, since hairlines are too faint to trace.
bool are_thin(const std::vector<Loop>& loops, const Image& picture) {
    double length = 0;
    for (const Loop& loop : loops) length += perimeter(loop);
    const double thinnest =
        std::max(thinnest_figure * std::max(picture.width(), picture.height()), thinnest_pixels);
    return 2 * area_of(loops) <= thinnest * length;
}

}  // namespace

Outline trace_picture(const Image& picture, std::optional<Ink> ink, Intake& intake) {
    constexpr std::string_view stage = "tracing the picture";
    const Context& context = intake.context;
    intake.require_room(bytes_per_pixel * static_cast<double>(picture.size()));
    report_progress(context, stage, 0);
    Ink taken = ink && *ink != Ink::lines ? *ink : likely_ink(picture, context);
    Mask mask = mask_of(picture, taken, context);
    report_progress(context, stage, 0.4);
    Outline outline = {loops_of(mask, context), {{0, 0}, {picture.width(), picture.height()}}};
    if (ink ? ink == Ink::lines : are_thin(outline.loops, picture)) {
        report_progress(context, stage, 0.7);
        auto [enclosed, open_line] = enclosed_by_lines(std::move(mask), context);
        const bool are_outlines = ink || area_of(outline.loops) < fullest_outline * area_of(enclosed);
        if (open_line && (are_outlines || outline.loops.empty())) {
            const glm::dvec2 percent = 100.0 / outline.canvas.high;
            intake.doubt(
                "The line that spans {:.0f}% to {:.0f}% of its width and {:.0f}% to {:.0f}% of its height is "
                "open, and "
                "encloses nothing. Close its gap, or delete it.",
                open_line->low.x * percent.x, open_line->high.x * percent.x, open_line->low.y * percent.y,
                open_line->high.y * percent.y);
        }
        if (are_outlines) {
            outline.loops = std::move(enclosed);
            taken = Ink::lines;
        }
    }
    const std::string_view phrase = ink_phrases[static_cast<int>(taken)];
    if (outline.loops.empty())
        reject("It shows no figure{}. Draw one against a plain background, or set its ink.",
               ink ? fmt::format(" in {}", phrase) : "");
    if (!ink)
        intake.notes.push_back(
            fmt::format("The figure was taken to be {}. If that is wrong, set its ink.", phrase));
    return outline;
}

}  // namespace tafoni::io
