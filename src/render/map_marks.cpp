#include "render/map_marks.h"

#include "render/lettering.h"
#include "render/map_ticks.h"

#include <glm/common.hpp>

#include <array>

namespace tafoni::render {
namespace {

/// A smaller picture has no room for marks.
constexpr Extent<int> least_marked_pixels = {200, 128};

/// Marks are dark where the ground's luma, out of 255, is above this, as on snow and pale sand.
constexpr int pale_ground_luma = 175;

bool lies_on_pale_ground(const Image& picture, std::span<const Stroke> strokes) {
    const glm::ivec2 last = {picture.width() - 1, picture.height() - 1};
    std::int64_t sum = 0;
    for (const auto& [from, to] : strokes) {
        const glm::ivec2 middle = glm::clamp(glm::ivec2((from + to) / 2.0), glm::ivec2(0), last);
        const Pixel& ground = picture(middle.x, middle.y);
        sum += (2 * ground.red + 7 * ground.green + ground.blue) / 10;
    }
    return sum > pale_ground_luma * std::ssize(strokes);
}

/// White with a dark halo, or the reverse.
void draw_mark(Image& picture, std::span<const Stroke> strokes, Pen pen) {
    if (lies_on_pale_ground(picture, strokes)) std::swap(pen.color, pen.halo_color);
    draw_strokes(picture, strokes, pen);
}

/// Draws the marks, whose sizes are all multiples of the height of a digit. Labels come first, and the
/// crosses of the grid keep clear of them.
class MapMarker {
public:
    explicit MapMarker(Image& picture)
        : picture_(picture),
          last_(picture.width() - 1, picture.height() - 1),
          digit_(digit_height(last_)),
          pen_{.width = 0.14 * digit_, .halo = 0.5 + 0.1 * digit_} {}

    [[nodiscard]] int digit() const { return digit_; }

    /// In the lower right corner, with its caption above it.
    void draw_scale_bar(const ScaleBar& bar) {
        const glm::ivec2 end = last_ - 3 * digit_ / 2;
        const glm::ivec2 start = end - glm::ivec2(bar.pixels, 0);
        const glm::ivec2 serif = {0, 2 * digit_ / 5};
        const Lettering caption(bar.label, digit_);
        const int centred = start.x + (bar.pixels - caption.width()) / 2;
        const glm::ivec2 corner = {std::min(centred, end.x - caption.width()), end.y - 2 * digit_};
        std::vector<Stroke> strokes = caption.at(corner);
        strokes.insert(strokes.end(), {{start, end}, {start, start - serif}, {end, end - serif}});
        // On a planet it lies among ice floes, which only a wide halo subdues.
        draw_mark(picture_, strokes, {.width = pen_.width, .halo = 1.7 * pen_.halo});
        labels_.push_back({{std::min(start.x, corner.x), corner.y}, end});
    }

    /// Labels those ticks of the top edge that have room. The first has the axis's name.
    void label_columns(std::span<const Tick> columns, std::string name) {
        for (const Tick& column : columns) {
            const Lettering label(name + column.label, digit_);
            if (try_to_draw(label, {column.pixel - label.width() / 2, 4 * digit_ / 3})) name.clear();
        }
    }

    /// Likewise for the left edge. A label stands above its tick, which beside it would read as a minus sign.
    void label_rows(std::span<const Tick> rows, std::string name) {
        for (const Tick& row : rows) {
            if (try_to_draw({name + row.label, digit_}, {2 * digit_ / 3, row.pixel - 3 * digit_ / 2 - 1}))
                name.clear();
        }
    }

    /// A tick at each end of every grid line, and a cross where two lines meet.
    void draw_grid(std::span<const Tick> columns, std::span<const Tick> rows) {
        const int tick = 2 * digit_ / 3;
        for (const Tick& column : columns) {
            draw_line({column.pixel, 0}, {column.pixel, tick});
            draw_line({column.pixel, last_.y - tick}, {column.pixel, last_.y});
        }
        for (const Tick& row : rows) {
            draw_line({0, row.pixel}, {2 * tick, row.pixel});
            draw_line({last_.x - tick, row.pixel}, {last_.x, row.pixel});
            for (const Tick& column : columns) draw_cross({column.pixel, row.pixel});
        }
    }

private:
    struct PixelBox {
        glm::ivec2 low;
        glm::ivec2 high;
    };

    /// Large pictures are looked at reduced, so their lettering is larger.
    static int digit_height(const glm::ivec2& last) {
        const int side = std::min(std::max(last.x, last.y), 3 * std::min(last.x, last.y));
        if (side < 1400) return side < 700 ? 8 : 10;
        return side < 2800 ? 15 : 27;
    }

    /// Whether the box is `margin` pixels inside the picture, and a digit's height from every label.
    [[nodiscard]] bool is_clear(const PixelBox& box, int margin) const {
        const auto is_near = [&](const PixelBox& label) {
            const glm::ivec2 gap = glm::max(label.low - box.high, box.low - label.high);
            return std::max(gap.x, gap.y) < digit_;
        };
        const glm::ivec2 room = glm::min(box.low, last_ - box.high);
        return std::min(room.x, room.y) >= margin && std::ranges::none_of(labels_, is_near);
    }

    bool try_to_draw(const Lettering& label, const glm::ivec2& corner) {
        const PixelBox box = {corner, corner + glm::ivec2(label.width(), digit_)};
        if (!is_clear(box, digit_ / 2)) return false;
        draw_mark(picture_, label.at(corner), pen_);
        labels_.push_back(box);
        return true;
    }

    void draw_line(const glm::ivec2& from, const glm::ivec2& to) {
        draw_mark(picture_, std::array{Stroke{from, to}}, pen_);
    }

    void draw_cross(const glm::ivec2& at) {
        if (!is_clear({at, at}, 3 * digit_)) return;
        const glm::ivec2 across = {2 * digit_ / 5, 0};
        const glm::ivec2 down = {0, across.x};
        draw_mark(picture_, std::array{Stroke{at - across, at + across}, Stroke{at - down, at + down}},
                  {.width = 0.6 * pen_.width, .halo = 0.6 * pen_.halo});
    }

    Image& picture_;
    glm::ivec2 last_;  ///< The last column and row.
    int digit_;
    Pen pen_;
    std::vector<PixelBox> labels_;
};

}  // namespace

void draw_map_marks(Image& picture, const ReliefMap& map) {
    if (picture.width() < least_marked_pixels.width || picture.height() < least_marked_pixels.height) return;
    MapMarker marker(picture);
    const MapTicks ticks = map_ticks(map, {picture.width(), picture.height()}, marker.digit());
    marker.draw_scale_bar(ticks.scale_bar);
    marker.label_columns(ticks.columns, map.is_whole_planet ? "lon " : "X = ");
    marker.label_rows(ticks.rows, map.is_whole_planet ? "lat " : "Z = ");
    marker.draw_grid(ticks.columns, ticks.rows);
}

}  // namespace tafoni::render
