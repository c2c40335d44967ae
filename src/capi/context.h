// C API: the `tafoni_context` handle, which holds resource limits, callbacks and cancellation.
#pragma once

#include <tafoni.h>
#include <tafoni/core/context.h>
#include <tafoni/output/remark.h>

struct tafoni_context {
    tafoni::Context limits;         ///< Holds the thread pool and the memory budget.
    mutable std::stop_source stop;  ///< Mutable, since a const handle can be cancelled.
    tafoni_progress_callback on_progress = nullptr;
    void* progress_user = nullptr;               ///< The caller's pointer, passed back to `on_progress`.
    tafoni_remark_callback on_remark = nullptr;  ///< Receives notes and warnings for the user.
    void* remark_user = nullptr;                 ///< The caller's pointer, passed back to `on_remark`.
};

namespace tafoni::capi {

/// The C++ context and remark listener for one API call, made from a `tafoni_context` that may be null.
struct CallContext {
    explicit CallContext(const tafoni_context* handle);

    Context context;
    /// Always callable, even if the caller set no callback.
    RemarkListener remark;
};

}  // namespace tafoni::capi
