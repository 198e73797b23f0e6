#include "formats/film.hpp"

#include <fmt/format.h>

#include "formats/images.hpp"
#include "render/presentation.hpp"

namespace judder {

Film::Film(Input input, const Timeline& timeline, Progress progress)
    : input_(std::move(input)), timeline_(timeline), progress_(std::move(progress)) {
    if (!input_.settings.compare || input_.is_recording()) return;
    SettingLayers layers{
        .flags = input_.layers.flags, .defaults = input_.layers.defaults, .edits = input_.layers.edits};
    layers.flags["look"] = find_setting("compare").get(input_.settings);
    rival_ = Input::open(input_.path, layers);
    rival_screen_ = std::make_unique<Screen>(*rival_->source, input_.settings.threads.value_or(0));
}

void Film::play(const std::function<void(const Shot&)>& visit, int laps, double extra_turn) {
    Source& source = *input_.source;
    const Settings& settings = input_.settings;
    if (input_.is_recording()) {
        // Each of a recording's frames builds on those before, so none can be skipped.
        source.rewind();
        const int end = std::min(settings.frames.value_or(std::numeric_limits<int>::max()),
                                 settings.last_frame.value_or(std::numeric_limits<int>::max() - 1) + 1);
        for (Shot shot; shot.index < end && source.make_frame(shot, frame_); shot.index += frame_.continues ? 0 : 1) {
            visit(shot);
            if (progress_) progress_(shot.index + 1, 0);
        }
        return;
    }
    const int count = timeline_.end - timeline_.first;
    for (int i = 0; i < laps * count; ++i) {
        Shot shot = timeline_.shot(timeline_.first + i % count);
        shot.index = i;
        shot.turn += extra_turn;
        source.make_frame(shot, frame_);
        visit(shot);
        if (progress_) progress_(i + 1, laps * count);
    }
}

void Film::for_each_frame(const std::function<void(const Frame&)>& visit, int laps) {
    play([&](const Shot& /*shot*/) { visit(frame_); }, laps, 0);
}

void Film::for_each_picture(const std::function<void(int)>& visit, double extra_turn) {
    screen_ = std::make_unique<Screen>(*input_.source, input_.settings.threads.value_or(0));
    const int skipped = input_.is_recording() ? input_.settings.first_frame.value_or(0) : 0;
    bool any = false;
    play(
        [&](const Shot& shot) {
            shot_ = shot;
            screen_->draw(frame_);
            if (frame_.continues || shot.index < skipped) return;
            any = true;
            visit(shot.index + (input_.is_recording() ? 0 : timeline_.first));
        },
        1, extra_turn);
    if (!any) throw Error(fmt::format("it has no frame {}", skipped), "Frames count from 0").in(input_.path.string());
}

Image Film::draw_alone(Source& source, Screen& screen, Shot shot, std::optional<Color> background) {
    shot.background = background;
    source.make_frame(shot, spare_frame_);
    screen.draw(spare_frame_);
    return screen.picture();
}

const Image& Film::picture() {
    const bool transparent = input_.settings.transparent && !input_.is_recording();
    if (!transparent && !rival_) return screen_->picture();
    const auto whole = [&](Source& source, Screen& screen) {
        if (!transparent) return draw_alone(source, screen, shot_, std::nullopt);
        return with_alpha(draw_alone(source, screen, shot_, Color{0, 0, 0}),
                          draw_alone(source, screen, shot_, Color{255, 255, 255}));
    };
    composed_ = whole(*input_.source, *screen_);
    if (rival_)
        split_screen(composed_, whole(*rival_->source, *rival_screen_).scaled(composed_.size()), composed_.width() / 2);
    return composed_;
}

Size Film::shown_size(int usual_lines) {
    const Size frame = screen_->picture().size();
    const Size size = judder::shown_size(frame, screen_->pixel_aspect(),
                                         input_.settings.scale.value_or(scale_for(frame, usual_lines)));
    check_picture_size(size);
    return size;
}

Image Film::enlarged(Size size) {
    return input_.settings.crt > 0 ? through_crt(picture(), size, input_.settings.crt) : picture().scaled(size);
}

int Film::fps() {
    return input_.is_recording() && screen_ ? input_.settings.fps.value_or(screen_->gpu().display().refresh_rate())
                                            : timeline_.fps;
}

}  // namespace judder
