#include "render/frame_commands.hpp"

namespace judder {

void set_up_display(const FrameLayout& layout, DrawList& list) {
    list.add(Control{Opcode::put(gp1_reset)});
    if (!layout.display) return;
    for (const Word word : layout.display->encode()) list.add(Control{word});
}

void begin_frame(const FrameLayout& layout, int index, Color background, Frame& frame) {
    const Rect& buffer = layout.buffer_for(index);
    frame.relaxed = false;
    frame.area = buffer;
    frame.pixel_aspect = layout.pixel_aspect;
    DrawList& list = frame.commands;
    list.clear();
    list.add(ClearCaches{});
    list.add(first_draw_mode);
    list.add(SetTextureWindow{});
    list.add(SetAreaStart{buffer.left, buffer.top});
    list.add(SetAreaEnd{buffer.right - 1, buffer.bottom - 1});
    list.add(SetOffset{buffer.left, buffer.top});
    list.add(SetMask{});
    // One fill cannot cover all 512 rows.
    for (int top = buffer.top; top < buffer.bottom; top += vram_size.height - 1) {
        list.add(Fill{{buffer.left, top, round_up(buffer.right, Fill::column_step),
                       std::min(buffer.bottom, top + vram_size.height - 1)},
                      background});
    }
}

void end_frame(const FrameLayout& layout, int index, Frame& frame) {
    if (!layout.display) return;
    Display display = *layout.display;
    display.x = layout.buffer_for(index).left;
    display.y = layout.buffer_for(index).top;
    frame.commands.add(Control{display.encode_start()});
}

}  // namespace judder
