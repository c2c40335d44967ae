#pragma once

#include <tafoni.h>
#include <tafoni/core/context.h>
#include <tafoni/output/remark.h>

struct tafoni_context {
    tafoni::Context limits;
    mutable std::stop_source stop;
    tafoni_progress_callback on_progress = nullptr;
    void* progress_user = nullptr;
    tafoni_remark_callback on_remark = nullptr;
    void* remark_user = nullptr;
};

namespace tafoni::capi {

/// A caller's context, which may be null, as one call uses it.
struct Call {
    explicit Call(const tafoni_context* given);

    Context context;
    /// Never empty.
    RemarkListener remark;
};

}  // namespace tafoni::capi
