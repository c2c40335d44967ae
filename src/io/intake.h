// What a recipe tells a reader beyond a file and its options, and what it learns beyond the value.
#pragma once

#include <tafoni/io/figures.h>

#include "io/input_file.h"

namespace tafoni::io {

using Notes = std::vector<std::string>;

struct Intake {
    /// The file was saved in a recipe of revision 1, which has to open even if the file is now in doubt.
    bool is_revision_1 = false;
    /// If paths and outlines lie on a ground: that ground.
    std::shared_ptr<const Heightfield> ground;

    Notes notes;
    /// A clause for each way in which Tafoni 0.1 misread the file, such as "it ignored the mask".
    Notes corrections;
    /// Whether reading the file again, with any version of any library, would give the same bits.
    bool is_portable = true;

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
            doubt("{}", error.what());
            return std::nullopt;
        }
    }
};

// The public readers, with an intake.
Reading<Figure> read_figure(const std::filesystem::path& path, const FigureOptions& options, Intake& intake);
Reading<Mesh> read_mesh(const std::filesystem::path& path, Intake& intake);
Reading<Polyline> read_polyline(const std::filesystem::path& path, Intake& intake);
Reading<Image> read_image(const std::filesystem::path& path, Intake& intake);

}  // namespace tafoni::io
