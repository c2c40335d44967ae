// What a recipe tells a reader beyond a file and its options, and what it learns beyond the value.
#pragma once

#include <tafoni/core/context.h>
#include <tafoni/io/figures.h>

#include "io/input_file.h"

#include <limits>

namespace tafoni::io {

using Notes = std::vector<std::string>;

/// The stage that decoding a file reports.
inline constexpr std::string_view reading_stage = "reading the input";

struct Intake {
    /// The file was saved in a recipe of revision 1, which has to open even if the file is now in doubt.
    bool is_revision_1 = false;
    /// If paths and outlines lie on a ground: that ground.
    std::shared_ptr<const Heightfield> ground;
    /// The public readers take none, and are bound only by the limits of each format.
    Context context = {.memory_budget = std::numeric_limits<std::size_t>::max()};
    /// Of the budget: what earlier inputs hold, and what this one has claimed.
    double held_bytes = 0;

    Notes notes;
    /// A clause for each way in which Tafoni 0.1 misread the file, such as "it ignored the mask".
    Notes corrections;
    /// Whether reading the file again, with any version of any library, would give the same bits.
    bool is_portable = true;

    /// Refuses the file unless the budget has room for so many more bytes.
    void require_room(double bytes) const;
    /// The same for bytes that are then held.
    void claim(double bytes);
    /// Claims and reads a whole file. One of over `most` bytes is rejected unread.
    std::string claimed_file(const std::filesystem::path& path, std::size_t most);

    /// Refuses an ambiguous file. If it has to open, the caller goes on with the likeliest reading.
    template <class... Args>
    void doubt(fmt::format_string<Args...> format, Args&&... args) {
        const std::string message = fmt::format(format, std::forward<Args>(args)...);
        if (!is_revision_1) reject("{}", message);
        notes.push_back("A new recipe would refuse it. " + message);
        is_portable = false;
    }

    /// Returns read(), which gives an optional. What it refuses is in doubt, and then there is nothing.
    template <class Read>
    auto unless_doubtful(const Read& read) -> decltype(read()) {
        try {
            return read();
        } catch (const Error& error) {
            if (error.kind() == ErrorKind::cancelled) throw;
            doubt("{}", error.what());
            return std::nullopt;
        }
    }
};

template <class T>
double bytes_of(const Grid<T>& grid) {
    return static_cast<double>(sizeof(T) * grid.size());
}

// The public readers, with an intake.
Reading<Figure> read_figure(const std::filesystem::path& path, const FigureOptions& options, Intake& intake);
Reading<Mesh> read_mesh(const std::filesystem::path& path, Intake& intake);
Reading<Polyline> read_polyline(const std::filesystem::path& path, Intake& intake);
Reading<Image> read_image(const std::filesystem::path& path, Intake& intake);

}  // namespace tafoni::io
