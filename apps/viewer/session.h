#pragma once

#include <tafoni/output/save.h>

#include "cli/view_request.h"
#include "viewer/subject.h"

#include <chrono>
#include <deque>
#include <future>
#include <map>

namespace tafoni::viewer {

struct Notice {
    std::string text;
    bool is_error = false;
};

/// The recipe that is being viewed, and the work that is done on it in the background. Nothing here waits or
/// throws: what goes wrong becomes a notice.
class Session {
public:
    /// `shown` is what the request's job gave. `listener` hears each notice, on the caller's thread.
    Session(cli::ViewRequest request, const Recipe& shown, std::function<void(const Notice&)> listener = {});
    /// Cancels what is being made, and finishes what is being written.
    ~Session();
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    /// As the user has set it, which may be ahead of what is shown.
    [[nodiscard]] const Recipe& recipe() const { return recipe_; }
    void change(const Setting& setting);
    /// Keeps the seed and the inputs. An empty name stands for the defaults.
    void use_preset(std::string_view name);

    /// Writes the recipe as it now stands, or layers of it, after what was asked for before. A recipe
    /// replaces no file that the session has not read or written as it is.
    void write(const Output& output);
    /// Runs `work`, and makes a notice of what it returns or throws.
    void attempt(const std::function<std::string()>& work);

    /// Says it once, however often it is called.
    void complain(const std::string& text);

    /// Call it every frame. Gives each new subject once.
    std::optional<Subject> poll();

    [[nodiscard]] bool is_making() const { return is_stale_ || making_.valid(); }
    [[nodiscard]] bool is_writing() const { return writing_.valid() || !writes_.empty(); }
    [[nodiscard]] const Notice& notice() const { return notice_; }

private:
    using Clock = std::chrono::steady_clock;

    void tell(Notice notice);
    void watch_file();
    void begin_writing();
    void finish_writing();
    void begin_making();
    std::optional<Subject> finish_making();

    cli::ViewRequest request_;
    std::function<void(const Notice&)> listener_;
    Recipe recipe_;
    Recipe last_good_;
    Notice notice_;
    /// Of the files that it has read or written, as they were then.
    std::map<std::filesystem::path, std::filesystem::file_time_type> known_times_;

    /// The recipe has changed since making last began.
    bool is_stale_ = false;
    bool is_from_file_ = false;
    std::stop_source stop_;
    Clock::time_point began_;
    std::future<Subject> making_;

    std::deque<std::pair<Recipe, Output>> writes_;
    std::filesystem::path target_;
    std::future<std::string> writing_;
};

}  // namespace tafoni::viewer
