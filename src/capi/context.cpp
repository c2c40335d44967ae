#include "capi/context.h"

#include "capi/guard.h"
#include "core/resources.h"
#include "core/text.h"
#include "core/work.h"

#include <array>
#include <mutex>

using namespace tafoni;
using namespace tafoni::capi;

CallContext::CallContext(const tafoni_context* handle) : remark([](const std::string& /*text*/) {}) {
    if (!handle) return;
    context = handle->limits;
    context.stop = handle->stop.get_token();
    throw_if_stopped(context);
    if (handle->on_progress) {
        context.progress = [callback = handle->on_progress, user = handle->progress_user](
                               std::string_view stage, double done) {
            callback(user, std::string(stage).c_str(), done);
        };
    }
    if (handle->on_remark) {
        // Notes may come from several threads, and the callback gets them one at a time.
        remark = [callback = handle->on_remark, user = handle->remark_user,
                  mutex = std::make_shared<std::mutex>()](const std::string& text) {
            const std::lock_guard lock(*mutex);
            callback(user, text.c_str());
        };
    }
}

tafoni_status tafoni_context_new(tafoni_context** context) {
    return return_handle(context, [] { return tafoni_context{}; });
}

void tafoni_context_free(tafoni_context* context) {
    delete context;
}

tafoni_status tafoni_context_set(tafoni_context* context, const char* name, const char* value) {
    return guarded([&] {
        constexpr std::array<std::string_view, 2> names = {"threads", "memory"};
        Context& limits = required(context, "context")->limits;
        if (choose(required(name, "name"), names, "context setting") == 0) {
            limits.executor = make_executor(parse_threads(required(value, "value"), name));
        } else {
            limits.memory_budget = parse_memory(required(value, "value"), name);
        }
    });
}

void tafoni_context_on_progress(tafoni_context* context, tafoni_progress_callback callback, void* user) {
    if (!context) return;
    context->on_progress = callback;
    context->progress_user = user;
}

void tafoni_context_on_remark(tafoni_context* context, tafoni_remark_callback callback, void* user) {
    if (!context) return;
    context->on_remark = callback;
    context->remark_user = user;
}

void tafoni_context_cancel(const tafoni_context* context) {
    if (context) context->stop.request_stop();
}
