// The state that a file reader shares with its caller. The memory budget and progress callback go in, and
// notes about the file come out.
//
// The caller is usually loading an input file of a recipe, which is the saved settings of a run. Tafoni 0.1
// accepted some ambiguous files and misread others. Its recipes ("revision 1") must still open, and their
// users are told why a result has changed.
#pragma once

#include <tafoni/core/context.h>
#include <tafoni/io/figures.h>

#include "io/input_file.h"

#include <limits>

namespace tafoni::io {

using Notes = std::vector<std::string>;

/// The name of the progress stage for decoding a file.
inline constexpr std::string_view reading_stage = "reading the input";

struct ReadState {
    /// The file belongs to a recipe of revision 1, which must still open even if the file is ambiguous.
    bool is_revision_1 = false;
    /// The terrain with which georeferenced paths and outlines are aligned, if there is one.
    std::shared_ptr<const Heightfield> ground;
    /// The `guide` of the terrain or the planet that the file is the elevation of, if it is that.
    std::optional<double> guide;
    /// Progress, cancellation and the memory budget. The budget is unlimited by default, since the public
    /// readers take no Context; only each format's own limits then bound memory.
    Context context = {.memory_budget = std::numeric_limits<std::size_t>::max()};
    /// The part of the memory budget in use, by earlier inputs and by this one.
    double held_bytes = 0;

    /// Sentences for the user about what was assumed, converted or skipped.
    Notes notes;
    /// The clauses collected by `note_misreading_in_v0_1`.
    Notes corrections;
    /// Whether reading the file again, with any version of any library, would give the same bits. If not, a
    /// saved recipe keeps a copy of the value that was read.
    bool is_portable = true;

    /// Throws unless the memory budget has room for `bytes` more.
    void check_budget(double bytes) const;
    /// Checks the budget, and adds `bytes` to `held_bytes`.
    void reserve_memory(double bytes);
    /// Reads a whole file against the budget. One larger than `max_bytes` is rejected without being read.
    std::string load_file(const std::filesystem::path& path, std::size_t max_bytes);

    /// Records a way in which Tafoni 0.1 misread the file, as a clause such as "it ignored the mask".
    void note_misreading_in_v0_1(std::string clause) { corrections.push_back(std::move(clause)); }

    /// Rejects an ambiguous file. For a recipe of revision 1 it only adds a note, and the caller goes on with
    /// the likeliest interpretation.
    template <class... Args>
    void reject_or_warn(fmt::format_string<Args...> format, Args&&... args) {
        const std::string message = fmt::format(format, std::forward<Args>(args)...);
        if (!is_revision_1) reject("{}", message);
        notes.push_back("A new recipe would refuse it. " + message);
        is_portable = false;
    }

    /// Returns read(), which gives an optional. An Error from `read` goes to `reject_or_warn`; if that only
    /// warns, the result is empty.
    template <class Read>
    auto try_or_warn(const Read& read) -> decltype(read()) {
        try {
            return read();
        } catch (const Error& error) {
            if (error.kind() == ErrorKind::cancelled) throw;
            reject_or_warn("{}", error.what());
            return std::nullopt;
        }
    }
};

template <class T>
double bytes_of(const Grid<T>& grid) {
    return static_cast<double>(sizeof(T) * grid.size());
}

// The public readers of <tafoni/io/figures.h>, with a ReadState. A figure is a 2D outline or a closed mesh.
Reading<Figure> read_figure(const std::filesystem::path& path, const FigureOptions& options,
                            ReadState& state);
Reading<Mesh> read_mesh(const std::filesystem::path& path, ReadState& state);

/// A mesh with the vertex attributes and submeshes of its file. The material is null if the file names none.
struct MeshWithMaterial {
    Mesh mesh;
    std::shared_ptr<const Material> material;
};
Reading<MeshWithMaterial> read_mesh_with_material(const std::filesystem::path& path, ReadState& state);
Reading<Polyline> read_polyline(const std::filesystem::path& path, ReadState& state);
Reading<Image> read_image(const std::filesystem::path& path, ReadState& state);

}  // namespace tafoni::io
