#include "viewer/session.h"

#include <tafoni/output/choices.h>
#include <tafoni/output/inputs.h>
#include <tafoni/recipe/presets.h>

#include "core/parameter_tools.h"
#include "core/paths.h"
#include "platform/utf8.h"
#include "viewer/futures.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cassert>

namespace tafoni::viewer {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

/// After an edit, the generation of the previous recipe may go on until it has run for this long. Quick
/// generators thus keep showing results while a slider is dragged.
constexpr auto stale_work_grace = 500ms;

constexpr std::size_t max_undo_steps = 200;

/// The file's modification time, or `file_time_type::min()` if it is missing.
fs::file_time_type write_time_of(const fs::path& file) {
    std::error_code ignored;
    return fs::last_write_time(file, ignored);
}

/// Generates and writes one output, and returns the message for the user.
std::string write_output(Recipe recipe, const Output& output, const Context& context) {
    std::string text = fmt::format("Wrote {}", to_utf8(output.path));
    read_inputs(recipe.parameters, {}, context);
    // A saved recipe stores the values that were chosen automatically. Reset those that are now out of date.
    choose_again(recipe, {}, context);
    // A product is the generator's result, from which each kind of output can be computed.
    const Product product = recipe.generator->make(recipe.parameters, context);
    save(recipe, product, {output}, context, [&](const std::string& remark) { text += "\n" + remark; });
    // A shortfall is a warning that fewer objects fitted than were asked for.
    const std::string shortfall = output.layer == "recipe" ? "" : product.outcome(context).shortfall;
    return shortfall.empty() ? text : text + "\n" + shortfall;
}

/// Copies the parameters that survive a change of preset: the seed, and each input file with its options.
/// Input files that belong to an element of a list are not copied.
void copy_seed_and_inputs(const Parameters& from, Parameters& to) {
    // Parameters are visited depth first, and have dotted paths such as "list.0.name". These are the paths of
    // the most recent list and input file, by which their members are recognized.
    std::string list_path;
    std::string input_path;
    const auto is_within = [](const std::string& path, const std::string& parent) {
        return !parent.empty() && path.starts_with(parent + ".");
    };
    for (const auto& [path, parameter, value] : from.entries()) {
        const Kind kind = parameter->type->kind;
        if (is_within(path, list_path)) continue;
        if (kind == Kind::list) list_path = path;
        if (kind == Kind::input && !std::get<std::string>(value).empty()) input_path = path;
        if (kind == Kind::seed || path == input_path || is_within(path, input_path)) to.set(path, value);
    }
}

/// Only land is ever edited, so nothing else need be kept.
Subject made_for_editing(const Subject& subject) {
    return std::holds_alternative<LandSubject>(subject.content) ? subject : Subject{subject.recipe, Scene()};
}

}  // namespace

Session::Session(cli::ViewRequest request, const Subject& shown, std::function<void(const Notice&)> listener)
    : request_(std::move(request)),
      listener_(std::move(listener)),
      recipe_(shown.recipe),
      last_made_(made_for_editing(shown)) {
    if (!request_.file.empty())
        known_write_times_[resolved(path_from_utf8(request_.file))] =
            write_time_of(path_from_utf8(request_.file));
}

Session::~Session() {
    stop_.request_stop();
    while (is_writing()) writing_.valid() ? finish_writing() : begin_writing();
}

void Session::post(Notice notice) {
    notice_ = std::move(notice);
    if (listener_ && !notice_.text.empty()) listener_(notice_);
}

void Session::report_error(const std::string& text) {
    if (text != notice_.text) post({text, true});
}

void Session::attempt(const std::function<std::string()>& work) {
    try {
        post({work()});
    } catch (const std::exception& error) {
        post({error.what(), true});
    }
}

void Session::commit(Recipe recipe, const std::string& gesture) {
    if (std::exchange(gesture_, gesture) != gesture || gesture.empty())
        undone_by_.push_back(std::move(recipe_));
    if (undone_by_.size() > max_undo_steps) undone_by_.pop_front();
    redone_by_.clear();
    recipe_ = std::move(recipe);
    is_stale_ = true;
    is_from_file_ = false;
}

void Session::step_history(std::deque<Recipe>& from, std::deque<Recipe>& to) {
    if (from.empty()) return;
    to.push_back(std::exchange(recipe_, std::move(from.back())));
    from.pop_back();
    gesture_.clear();
    is_stale_ = true;
    is_from_file_ = false;
    post({});
}

void Session::change(const Setting& setting) {
    attempt([&] {
        Recipe changed = recipe_;
        changed.parameters.apply({&setting, 1});
        // The value is now the user's own, and is never chosen automatically again.
        changed.mark_as_given(setting.path);
        // A slider sends a number in every frame, whereas a seed is typed or drawn once.
        commit(std::move(changed), std::holds_alternative<std::string>(setting.value) ? "" : setting.path);
        return "";
    });
}

void Session::change_landmarks(std::vector<Landmark> landmarks, const std::string& gesture) {
    Recipe changed = recipe_;
    *landmarks_in(changed.parameters) = std::move(landmarks);
    commit(std::move(changed), gesture);
    post({});
}

void Session::use_preset(std::string_view name) {
    attempt([&] {
        const Generator& generator = *recipe_.generator;
        Recipe changed = recipe_;
        changed.parameters = name.empty() ? generator.defaults : preset_parameters(generator, name);
        copy_seed_and_inputs(recipe_.parameters, changed.parameters);
        if (landmarks()) *landmarks_in(changed.parameters) = *landmarks();
        commit(std::move(changed), "");
        return "";
    });
}

void Session::write(const Output& output) {
    writes_.emplace_back(recipe_, output);
}

void Session::begin_writing() {
    assert(!writes_.empty() && !writing_.valid());
    const auto [recipe, output] = std::move(writes_.front());
    writes_.pop_front();
    write_path_ = resolved(output.path);
    const fs::file_time_type time = write_time_of(write_path_);
    const auto known = known_write_times_.find(write_path_);
    // True if the file exists, but not as this session last read or wrote it.
    const bool is_changed_externally =
        time != fs::file_time_type::min() && (known == known_write_times_.end() || known->second != time);
    if (output.layer == "recipe" && is_changed_externally) {
        return report_error(
            fmt::format("{} was written elsewhere, and is left as it is. Save under another name.",
                        to_utf8(output.path)));
    }
    writing_ = std::async(std::launch::async, write_output, recipe, output, request_.context);
}

void Session::finish_writing() {
    attempt([&] {
        std::string text = writing_.get();
        known_write_times_[write_path_] = write_time_of(write_path_);
        return text;
    });
}

void Session::reload_if_file_changed() {
    const fs::file_time_type time = write_time_of(path_from_utf8(request_.file));
    // An editor may remove the file before it writes the new version.
    if (time == fs::file_time_type::min() ||
        std::exchange(known_write_times_[resolved(path_from_utf8(request_.file))], time) == time)
        return;
    attempt([&] {
        commit(request_.read_job().recipe, "");
        is_from_file_ = true;
        return fmt::format("Read {} again", request_.file);
    });
}

void Session::begin_generating() {
    assert(!generating_.valid());
    is_stale_ = false;
    stop_ = {};
    generation_started_ = Clock::now();
    Context context = request_.context;
    context.stop = stop_.get_token();
    generating_ = std::async(std::launch::async, [last = last_made_, recipe = recipe_,
                                                  params = request_.params, context,
                                                  is_from_file = is_from_file_] {
        // A recipe may be saved again only so that its input files are read again.
        const bool is_unchanged_file = is_from_file && same_values(last.recipe.parameters, recipe.parameters);
        return !is_unchanged_file && differs_only_in_landmarks(last, recipe)
                   ? edited_subject(last, recipe, context)
                   : make_subject(recipe, params, context, &last);
    });
}

std::optional<Subject> Session::finish_generating() {
    try {
        Subject subject = generating_.get();
        last_made_ = made_for_editing(subject);
        if (!subject.remarks.empty()) post({fmt::to_string(fmt::join(subject.remarks, "\n"))});
        return subject;
    } catch (const std::exception& error) {
        // Ignore the failure or cancellation of a recipe that has since changed.
        if (is_stale_) return std::nullopt;
        post({error.what(), true});
        // A bad value set in the panel stays, since the next change may make it valid.
        if (is_from_file_) recipe_ = last_made_.recipe;
        return std::nullopt;
    }
}

std::optional<Subject> Session::poll() {
    if (is_done(writing_)) finish_writing();
    if (!writing_.valid() && !request_.file.empty()) reload_if_file_changed();
    if (!writing_.valid() && !writes_.empty()) begin_writing();

    std::optional<Subject> subject = is_done(generating_) ? finish_generating() : std::nullopt;
    if (is_stale_ && !generating_.valid()) begin_generating();
    if (is_stale_ && Clock::now() - generation_started_ > stale_work_grace) stop_.request_stop();
    return subject;
}

}  // namespace tafoni::viewer
