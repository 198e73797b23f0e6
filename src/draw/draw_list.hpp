#pragma once

#include <deque>
#include <variant>
#include <vector>

#include "draw/environment.hpp"
#include "draw/primitives.hpp"
#include "draw/transfers.hpp"

namespace judder {

using Command = std::variant<Polygon, Line, Rectangle, Fill, Copy, Upload, ReadBack, ClearCaches, RequestInterrupt,
                             Control, SetDrawMode, SetTextureWindow, SetAreaStart, SetAreaEnd, SetOffset, SetMask>;

/// A number that the list's source can turn into a description of where a command came from.
using Origin = std::uint32_t;
constexpr Origin no_origin = ~Origin{0};

/// GPU commands in drawing order. Clearing it keeps its memory for the next frame.
class DrawList {
  public:
    struct Entry {
        Command command;
        Origin origin;

        template <class AnyCommand>
        Entry(const AnyCommand& any, Origin from) : command(any), origin(from) {}
    };

    DrawList() = default;
    // A copy's uploads would point into the original.
    DrawList(const DrawList&) = delete;
    DrawList& operator=(const DrawList&) = delete;
    DrawList(DrawList&&) = default;
    DrawList& operator=(DrawList&&) = default;
    ~DrawList() = default;

    template <class AnyCommand>
    AnyCommand& add(const AnyCommand& command, Origin origin = no_origin) {
        return *std::get_if<AnyCommand>(&entries_.emplace_back(command, origin).command);
    }
    /// Adds an upload whose data may not outlive this call.
    void add_copy_of(Upload upload) {
        upload.words = owned_data_.emplace_back(upload.words.begin(), upload.words.end());
        add(upload);
    }
    void clear() {
        entries_.clear();
        owned_data_.clear();
    }

    std::span<const Entry> entries() const { return entries_; }

    /// Calls `sink(command)` with each command as its own type.
    template <class Sink>
    void send_to(Sink&& sink) const {
        for (const Entry& entry : entries_) {
            if (const auto* polygon = std::get_if<Polygon>(&entry.command)) [[likely]] {
                sink(*polygon);
            } else {
                std::visit(sink, entry.command);
            }
        }
    }

  private:
    std::vector<Entry> entries_;
    std::deque<std::vector<Word>> owned_data_;
};

}  // namespace judder
