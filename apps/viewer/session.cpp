#include "viewer/session.h"

#include <tafoni/output/inputs.h>
#include <tafoni/recipe/presets.h>

#include <fmt/format.h>

namespace tafoni::viewer {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// Outdated work is let finish if it is quick, so that a slider shows results while it is dragged.
constexpr auto patience = 500ms;

/// The least there is, while the file is missing.
fs::file_time_type time_of(const fs::path& file) {
    std::error_code ignored;
    return fs::last_write_time(file, ignored);
}

template <class T>
bool is_done(const std::future<T>& future) {
    return future.valid() && future.wait_for(0s) == std::future_status::ready;
}

std::string written(Recipe recipe, const Output& output, const Context& context) {
    read_inputs(recipe.parameters);
    save(recipe, recipe.generator->make(recipe.parameters, context), {output}, context);
    return fmt::format("Wrote {}", output.path.string());
}

}  // namespace

Session::Session(cli::ViewRequest request, const Recipe& shown, std::function<void(const Notice&)> listener)
    : request_(std::move(request)),
      listener_(std::move(listener)),
      recipe_(shown),
      last_good_(shown),
      file_time_(time_of(request_.file)) {}

Session::~Session() {
    stop_.request_stop();
    for (auto& writing : writing_) attempt([&] { return writing.get(); });
}

void Session::tell(Notice notice) {
    notice_ = std::move(notice);
    if (listener_ && !notice_.text.empty()) listener_(notice_);
}

void Session::attempt(const std::function<std::string()>& work) {
    try {
        tell({work()});
    } catch (const std::exception& error) {
        tell({error.what(), true});
    }
}

void Session::change(const Setting& setting) {
    attempt([&] {
        recipe_.parameters.apply({&setting, 1});
        is_stale_ = true;
        is_from_file_ = false;
        return "";
    });
}

void Session::use_preset(std::string_view name) {
    attempt([&] {
        const Generator& generator = *recipe_.generator;
        Parameters parameters = name.empty() ? generator.defaults : preset_parameters(generator, name);
        std::string input;
        for (const auto& [path, parameter, value] : recipe_.parameters.entries()) {
            const Kind kind = parameter->type->kind;
            if (path != parameter->name) {
                if (!input.empty()) parameters.set(path, value);
                continue;
            }
            input = kind == Kind::input ? std::get<std::string>(value) : "";
            if (kind == Kind::seed || !input.empty()) parameters.set(path, value);
        }
        recipe_.parameters = std::move(parameters);
        is_stale_ = true;
        is_from_file_ = false;
        return "";
    });
}

void Session::write(const Output& output) {
    writing_.push_back(std::async(std::launch::async, written, recipe_, output, request_.context));
}

void Session::watch_file() {
    const fs::file_time_type time = time_of(request_.file);
    // An editor may remove the file before it writes it anew.
    if (time == file_time_ || time == fs::file_time_type::min()) return;
    file_time_ = time;
    attempt([&] {
        recipe_ = request_.read_job().recipe;
        is_stale_ = true;
        is_from_file_ = true;
        return fmt::format("Read {} again", request_.file);
    });
}

void Session::begin_making() {
    is_stale_ = false;
    stop_ = {};
    began_ = Clock::now();
    Context context = request_.context;
    context.stop = stop_.get_token();
    making_ = std::async(std::launch::async, make_subject, recipe_, context);
}

std::optional<Subject> Session::finish_making() {
    try {
        Subject subject = making_.get();
        last_good_ = subject.recipe;
        if (!subject.remarks.empty()) tell({fmt::to_string(fmt::join(subject.remarks, "\n"))});
        return subject;
    } catch (const std::exception& error) {
        if (is_stale_) return std::nullopt;
        tell({error.what(), true});
        // A wrong value in the panel stays there, since the next change may put it right.
        if (is_from_file_) recipe_ = last_good_;
        return std::nullopt;
    }
}

std::optional<Subject> Session::poll() {
    for (auto& writing : writing_) {
        if (is_done(writing)) attempt([&] { return writing.get(); });
    }
    std::erase_if(writing_, [](const auto& writing) { return !writing.valid(); });
    if (!request_.file.empty()) watch_file();

    std::optional<Subject> subject = is_done(making_) ? finish_making() : std::nullopt;
    if (is_stale_ && !making_.valid()) begin_making();
    if (is_stale_ && Clock::now() - began_ > patience) stop_.request_stop();
    return subject;
}

}  // namespace tafoni::viewer
