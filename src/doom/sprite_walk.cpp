// BspWalk's things. A sprite is cut where it crosses a partition, so that each piece is drawn in its subsector's turn.
#include "doom/bsp_walk.hpp"

namespace judder::doom {

namespace {

constexpr double nearest_sprite = 4;
// The console's pixels are a quarter wider than they are tall.
constexpr float sprite_squeeze = 0.8F;

}  // namespace

void BspWalk::place_actor(int number) {
    const Actor& actor = level_.actors[number];
    const Thing& thing = map_.things[actor.thing];
    const dvec2 seen = in_view(thing.place);
    if (seen.y < nearest_sprite || std::abs(seen.x) > seen.y + 256) return;
    const std::size_t frame_number = actor.frame_at(tic_);
    const SpriteFrame& frame = (*actor.frames)[frame_number];
    int side = 0;
    if (frame.sides[0] != frame.sides[1]) {
        const dvec2 to_eye = eye_.place - thing.place;
        side = static_cast<int>(std::lround((glm::degrees(std::atan2(to_eye.y, to_eye.x)) - thing.angle) / 45) & 7);
    }
    const Picture& picture = *frame.sides[side];
    const auto scale = static_cast<float>(focal_length / seen.y);
    const double top = actor.height_in(map_.sectors[actor.sector]) + picture.top;
    Sight::Sprite sprite{
        number,
        &picture,
        frame.mirrored[side],
        std::islower(actor.type->frames[frame_number]) != 0,
        vec2(centre_x, centre_y) +
            scale * vec2(seen.x - sprite_squeeze * static_cast<double>(picture.left), eye_.height - top),
        {scale * sprite_squeeze, scale},
        {}};
    const vec2 far_corner = sprite.corner + sprite.scale * vec2(picture.width(), picture.height());
    sprite.clip = Rect{pixel_after(sprite.corner.x), pixel_after(sprite.corner.y), pixel_after(far_corner.x),
                       pixel_after(far_corner.y)}
                      .intersection(Rect::at(0, 0, view_size));
    if (!sprite.clip.empty() && !ColumnSet::range(sprite.clip.left, sprite.clip.right).without(shut_).empty())
        share_out(map_.root(), sprite, seen.y);
}

void BspWalk::share_out(int child, Sight::Sprite sprite, double depth) {
    const dvec2 per_column = dvec2(ahead_.y, -ahead_.x) * (depth / focal_length);
    const dvec2 first_column = eye_.place + ahead_ * depth + per_column * (0.5 - centre_x);
    while (child >= 0) {
        const BspNode& node = map_.nodes[child];
        const double at_zero = node.side_of(first_column), change = cross(node.direction, per_column);
        const int first = at_zero + change * sprite.clip.left >= 0 ? 1 : 0,
                  last = at_zero + change * (sprite.clip.right - 1) >= 0 ? 1 : 0;
        if (first != last) {
            Sight::Sprite piece = sprite;
            piece.clip.right = sprite.clip.left =
                std::clamp(static_cast<int>(std::ceil(-at_zero / change)), sprite.clip.left + 1, sprite.clip.right - 1);
            share_out(node.children[first], piece, depth);
        }
        child = node.children[last];
    }
    SubsectorNotes& notes = notes_[~child];
    waiting_.push_back({sprite, notes.look == look_ ? notes.first_waiting : nothing});
    notes = {look_, static_cast<int>(waiting_.size()) - 1};
}

void BspWalk::visit_sprites(int subsector) {
    for (const int actor : level_.actors_near[subsector]) {
        if (std::exchange(actor_looks_[actor], look_) != look_) place_actor(actor);
    }
    if (notes_[subsector].look != look_) return;
    const int first = static_cast<int>(sight_.sprites.size());
    for (int i = notes_[subsector].first_waiting; i != nothing; i = waiting_[i].next) {
        Sight::Sprite sprite = waiting_[i].sprite;
        const ColumnSet columns = ColumnSet::range(sprite.clip.left, sprite.clip.right).without(shut_);
        Rect opening;
        columns.for_each([&](int x) { opening = opening.joined({x, top_[x], x + 1, bottom_[x]}); });
        sprite.clip = sprite.clip.intersection(opening);
        if (sprite.clip.empty()) continue;
        keep_behind(columns);
        sight_.items.push_back({Part::thing, static_cast<int>(sight_.sprites.size())});
        sight_.sprites.push_back(sprite);
    }
    std::sort(sight_.sprites.begin() + first, sight_.sprites.end(), [](const Sight::Sprite& a, const Sight::Sprite& b) {
        return std::pair(a.scale.y, a.actor) > std::pair(b.scale.y, b.actor);
    });
}

}  // namespace judder::doom
