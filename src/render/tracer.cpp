#include "render/tracer.hpp"

#include <utility>

namespace judder {

std::span<const Primitive> Tracer::step(const Command& command) {
    std::size_t count = 0;
    std::visit(
        [&]<class Type>(const Type& value) {
            if constexpr (std::is_same_v<Type, Polygon>) {
                if (value.options.has(Options::textured)) environment_.mode.page = value.page;
                for (; std::cmp_less(count + 2, value.corners()); ++count)
                    primitives_[count] = assemble(value, count, environment_);
            } else if constexpr (std::is_same_v<Type, Line> || std::is_same_v<Type, Rectangle>) {
                primitives_[count++] = assemble(value, environment_);
            } else if constexpr (std::is_same_v<Type, Fill>) {
                primitives_[count++] = assemble(value);
            } else if constexpr (std::is_same_v<Type, Control>) {
                if (Gp1Opcode::get(value.word) == gp1_reset) *this = {};
                display_.apply(value.word);
            } else if constexpr (requires { environment_.set(value); }) {
                environment_.set(value);
            }
        },
        command);
    return {primitives_.data(), count};
}

}  // namespace judder
