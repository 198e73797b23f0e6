#include "gpu/dma.hpp"

#include <cstring>
#include <optional>

namespace judder {

namespace {

class LinkedList {
  public:
    explicit LinkedList(std::span<const std::byte> ram) : ram_(ram), words_(ram.size() / sizeof(Word)) {}

    /// A node's word index, or `end`.
    static constexpr std::size_t end = ~std::size_t{0};

    std::size_t node_at(Word address) const {
        address &= DmaHeader::Next::mask;
        return address >= DmaHeader::first_invalid_address ? end : address / sizeof(Word) % words_;
    }
    Word word(std::size_t index) const {
        Word value = 0;
        std::memcpy(&value, &ram_[(index < words_ ? index : index % words_) * sizeof(Word)], sizeof value);
        return value;
    }
    std::size_t after(std::size_t node) const { return node_at(word(node)); }

    /// How many different nodes the list has, if it loops. Brent's method, which needs no memory.
    std::optional<std::size_t> nodes_before_repeat(std::size_t first) const {
        if (first == end) return std::nullopt;
        std::size_t period = 1;
        std::size_t marked = first;
        for (std::size_t limit = 1, node = after(first); node != marked; node = after(node), ++period) {
            if (node == end) return std::nullopt;
            if (period == limit) {
                marked = node;
                limit *= 2;
                period = 0;
            }
        }
        std::size_t ahead = first;
        for (std::size_t i = 0; i < period; ++i) ahead = after(ahead);
        std::size_t count = period;
        for (std::size_t node = first; node != ahead; node = after(node), ahead = after(ahead)) ++count;
        return count;
    }

  private:
    std::span<const std::byte> ram_;
    std::size_t words_;
};

}  // namespace

bool send_linked_list(Gpu& gpu, std::span<const std::byte> ram, Word address) {
    if (ram.size() < sizeof(Word)) return true;
    const LinkedList list(ram);
    const std::optional<std::size_t> limit = list.nodes_before_repeat(list.node_at(address));
    std::array<Word, 255> words{};
    std::size_t sent = 0;
    for (std::size_t node = list.node_at(address); node != LinkedList::end && sent != limit;
         node = list.after(node), ++sent) {
        const auto count = static_cast<std::size_t>(DmaHeader::Count::get(list.word(node)));
        for (std::size_t i = 0; i < count; ++i) words[i] = list.word(node + 1 + i);
        gpu.write_gp0({words.data(), count});
    }
    return !limit;
}

}  // namespace judder
