#pragma once

#include <type_traits>

namespace judder {

/// Runs `work(*object)`. A null object or an exception gives a zero result, so that neither reaches a C caller.
template <class Object, class Work>
auto guarded(Object* object, const Work& work) noexcept {
    using Result = std::invoke_result_t<Work, Object&>;
    try {
        return object != nullptr ? work(*object) : Result();
    } catch (...) {
        return Result();
    }
}

template <class Object>
Object* create() noexcept {
    try {
        return new Object;
    } catch (...) {
        return nullptr;
    }
}

}  // namespace judder
