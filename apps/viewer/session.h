// The viewer's editing session. It holds the recipe (a generator and its parameters) that the user is
// editing, and reloads the recipe's file when that changes on disk.
//
// Two kinds of job run on background threads, and `poll` starts and collects both. One regenerates the
// subject (the terrain, belt or model to show) after each edit. The other saves recipes and exports files.
#pragma once

#include <tafoni/output/save.h>

#include "cli/view_request.h"
#include "viewer/edited_subject.h"

#include <chrono>
#include <deque>
#include <future>
#include <map>

namespace tafoni::viewer {

/// A status message for the user.
struct Notice {
    std::string text;
    bool is_error = false;
};

/// No method blocks or throws: a failure becomes a `Notice`.
class Session {
public:
    /// `request` holds the command line's options, and `shown` is the subject already on screen. `listener`
    /// receives each notice on the caller's thread.
    Session(cli::ViewRequest request, const Subject& shown, std::function<void(const Notice&)> listener = {});
    /// Cancels the subject being made, and finishes the files being written.
    ~Session();
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    /// The recipe as the user has set it, which may be newer than the subject on screen.
    [[nodiscard]] const Recipe& recipe() const { return recipe_; }
    /// Sets one parameter. The next `poll` starts or schedules a new subject.
    void change(const Setting& setting);
    /// Replaces the parameters with a preset's, but keeps the seed, the input files and the landmarks. An
    /// empty name selects the defaults.
    void use_preset(std::string_view name);

    /// The recipe's landmarks, or null if its generator has none.
    [[nodiscard]] const std::vector<Landmark>* landmarks() { return landmarks_in(recipe_.parameters); }
    /// Replaces them. Changes in a row that have the same `gesture`, such as one drag, are undone together.
    void change_landmarks(std::vector<Landmark> landmarks, const std::string& gesture);
    /// Each undoes or redoes any change to the recipe, if there is one.
    void undo() { step_history(undone_by_, redone_by_); }
    void redo() { step_history(redone_by_, undone_by_); }

    /// Queues one output for writing: either the recipe itself, or an export such as a mesh or a height map.
    /// Saving the recipe never overwrites a file that another program has created or changed.
    void write(const Output& output);
    /// Runs `work`, and posts its result or its exception as a notice.
    void attempt(const std::function<std::string()>& work);

    /// Posts an error notice, unless the current notice has the same text.
    void report_error(const std::string& text);

    /// Call this every frame. Returns each newly made subject once.
    std::optional<Subject> poll();

    /// Whether a new subject is being generated, or is about to be.
    [[nodiscard]] bool is_making() const { return is_stale_ || generating_.valid(); }
    [[nodiscard]] bool is_writing() const { return writing_.valid() || !writes_.empty(); }
    [[nodiscard]] const Notice& notice() const { return notice_; }

private:
    using Clock = std::chrono::steady_clock;

    void post(Notice notice);
    /// Adopts a changed recipe, and remembers the last for `undo`.
    void commit(Recipe recipe, const std::string& gesture);
    void step_history(std::deque<Recipe>& from, std::deque<Recipe>& to);
    void reload_if_file_changed();
    void begin_writing();
    void finish_writing();
    void begin_generating();
    std::optional<Subject> finish_generating();

    cli::ViewRequest request_;
    std::function<void(const Notice&)> listener_;
    Recipe recipe_;
    /// The last subject that was made. Its recipe is restored if a reloaded file fails to generate.
    Subject last_made_;
    /// The recipes that `undo` and `redo` return to, the nearest last.
    std::deque<Recipe> undone_by_;
    std::deque<Recipe> redone_by_;
    std::string gesture_;  ///< Of the last change.
    Notice notice_;
    /// The modification time of each file when the session last read or wrote it.
    std::map<std::filesystem::path, std::filesystem::file_time_type> known_write_times_;

    /// The recipe has changed since `begin_generating` last ran.
    bool is_stale_ = false;
    bool is_from_file_ = false;  ///< The last change came from the file, and not from the panel.
    std::stop_source stop_;      ///< Cancels `generating_`.
    Clock::time_point generation_started_;
    std::future<Subject> generating_;

    std::deque<std::pair<Recipe, Output>> writes_;  ///< Queued, and not yet begun.
    std::filesystem::path write_path_;              ///< The path that `writing_` writes.
    std::future<std::string> writing_;              ///< Yields the message for the user.
};

}  // namespace tafoni::viewer
