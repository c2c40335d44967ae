// Use this in place of `thread_local` for any type with a destructor. MinGW frees a thread's variables before
// it destroys them (GCC bug 80816).
#pragma once

#ifdef __MINGW32__
#include <cxxabi.h>

extern "C" void* __dso_handle;
#endif

namespace tafoni {

/// This thread's `T`, of which there is one for each `Tag`, as in `per_thread<Polygon, struct Kept>()`.
template <class T, class Tag = T>
T& per_thread() {
#ifdef __MINGW32__
    thread_local T* const object = [] {
        T* const made = new T();
        abi::__cxa_thread_atexit([](void* dying) { delete static_cast<T*>(dying); }, made, &__dso_handle);
        return made;
    }();
    return *object;
#else
    thread_local T object;
    return object;
#endif
}

}  // namespace tafoni
