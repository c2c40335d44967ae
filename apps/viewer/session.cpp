#include "viewer/session.h"

#include <tafoni/output/choices.h>
#include <tafoni/output/inputs.h>
#include <tafoni/recipe/presets.h>

#include "core/paths.h"
#include "viewer/futures.h"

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

/// What the user is to be told of it.
std::string written(Recipe recipe, const Output& output, const Context& context) {
    std::string text = fmt::format("Wrote {}", output.path.string());
    read_inputs(recipe.parameters, {}, context);
    choose_again(recipe, {}, context);
    const Product product = recipe.generator->make(recipe.parameters, context);
    save(recipe, product, {output}, context, [&](const std::string& remark) { text += "\n" + remark; });
    const std::string shortfall = output.layer == "recipe" ? "" : product.outcome(context).shortfall;
    return shortfall.empty() ? text : text + "\n" + shortfall;
}

/// Copies the seed, and each input that is outside a list with its options.
void keep_sources(const Parameters& from, Parameters& to) {
    std::string list;
    std::string input;
    const auto is_within = [](const std::string& path, const std::string& parent) {
        return !parent.empty() && path.starts_with(parent + ".");
    };
    for (const auto& [path, parameter, value] : from.entries()) {
        const Kind kind = parameter->type->kind;
        if (is_within(path, list)) continue;
        if (kind == Kind::list) list = path;
        if (kind == Kind::input && !std::get<std::string>(value).empty()) input = path;
        if (kind == Kind::seed || path == input || is_within(path, input)) to.set(path, value);
    }
}

}  // namespace

Session::Session(cli::ViewRequest request, const Recipe& shown, std::function<void(const Notice&)> listener)
    : request_(std::move(request)), listener_(std::move(listener)), recipe_(shown), last_good_(shown) {
    if (!request_.file.empty()) known_times_[resolved(request_.file)] = time_of(request_.file);
}

Session::~Session() {
    stop_.request_stop();
    while (is_writing()) writing_.valid() ? finish_writing() : begin_writing();
}

void Session::tell(Notice notice) {
    notice_ = std::move(notice);
    if (listener_ && !notice_.text.empty()) listener_(notice_);
}

void Session::complain(const std::string& text) {
    if (text != notice_.text) tell({text, true});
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
        recipe_.mark_as_given(setting.path);
        is_stale_ = true;
        is_from_file_ = false;
        return "";
    });
}

void Session::use_preset(std::string_view name) {
    attempt([&] {
        const Generator& generator = *recipe_.generator;
        Parameters parameters = name.empty() ? generator.defaults : preset_parameters(generator, name);
        keep_sources(recipe_.parameters, parameters);
        recipe_.parameters = std::move(parameters);
        is_stale_ = true;
        is_from_file_ = false;
        return "";
    });
}

void Session::write(const Output& output) {
    writes_.emplace_back(recipe_, output);
}

void Session::begin_writing() {
    const auto [recipe, output] = std::move(writes_.front());
    writes_.pop_front();
    target_ = resolved(output.path);
    const fs::file_time_type time = time_of(target_);
    const auto known = known_times_.find(target_);
    const bool is_foreign =
        time != fs::file_time_type::min() && (known == known_times_.end() || known->second != time);
    if (output.layer == "recipe" && is_foreign) {
        return complain(
            fmt::format("{} was written elsewhere, and is left as it is. Save under another name.",
                        output.path.string()));
    }
    writing_ = std::async(std::launch::async, written, recipe, output, request_.context);
}

void Session::finish_writing() {
    attempt([&] {
        std::string text = writing_.get();
        known_times_[target_] = time_of(target_);
        return text;
    });
}

void Session::watch_file() {
    const fs::file_time_type time = time_of(request_.file);
    // An editor may remove the file before it writes it anew.
    if (time == fs::file_time_type::min() ||
        std::exchange(known_times_[resolved(request_.file)], time) == time)
        return;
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
    if (is_done(writing_)) finish_writing();
    if (!writing_.valid() && !request_.file.empty()) watch_file();
    if (!writing_.valid() && !writes_.empty()) begin_writing();

    std::optional<Subject> subject = is_done(making_) ? finish_making() : std::nullopt;
    if (is_stale_ && !making_.valid()) begin_making();
    if (is_stale_ && Clock::now() - began_ > patience) stop_.request_stop();
    return subject;
}

}  // namespace tafoni::viewer
