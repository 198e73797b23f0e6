#include "doom/bsp_walk.hpp"

namespace judder::doom {

namespace {

constexpr double nearest_depth = 1e-4;
constexpr int scrolling_wall = 48;

}  // namespace

BspWalk::BspWalk(const Level& level)
    : level_(level),
      map_(level.map),
      latest_plane_(2 * map_.sectors.size()),
      actor_looks_(level.actors.size()),
      notes_(map_.subsectors.size()) {}

const Sight& BspWalk::look(const Eye& eye, unsigned tic) {
    eye_ = eye;
    // As on the console the eye is at whole units, but just off them, so that it is never exactly in a wall.
    eye_.place = glm::floor(eye.place) + dvec2(0.0071, 0.0113);
    eye_.height = std::floor(eye.height) + 0.01;
    ahead_ = eye.ahead();
    tic_ = tic;
    ++look_;
    shut_ = {};
    top_.fill(0);
    bottom_.fill(view_size.height);
    waiting_.clear();
    sight_.items.clear();
    for (auto& columns : sight_.columns) columns.clear();
    sight_.walls.clear();
    sight_.planes.clear();
    sight_.sprites.clear();
    sight_.subsectors = sight_.sky_rows = 0;
    sight_.unexplained_pixels = view_size.area();
    sight_.eye = eye_;
    sight_.ahead = ahead_;
    descend(map_.root());
    if (sight_.unexplained_pixels > 0) sight_.sky_rows = view_size.height;
    return sight_;
}

ColumnSet BspWalk::open_between(dvec2 left, dvec2 right) const {
    left = in_view(left);
    right = in_view(right);
    if (left.y < nearest_depth && right.y < nearest_depth) return {};
    const auto column = [](const dvec2& point, const dvec2& other) {
        const dvec2 seen =
            point.y >= nearest_depth ? point : glm::mix(point, other, (nearest_depth - point.y) / (other.y - point.y));
        return pixel_after(static_cast<float>(centre_x + focal_length * seen.x / seen.y));
    };
    return ColumnSet::range(column(left, right), column(right, left)).without(shut_);
}

bool BspWalk::can_see(const Bounds<dvec2>& box) const {
    const dvec2 low = box.low - 1.0, high = box.high + 1.0, nearest = glm::clamp(eye_.place, low, high);
    if (box.empty() || nearest == eye_.place) return !box.empty();
    const dvec2 away = nearest - eye_.place;
    const auto corner = [&](double turn) {
        return dvec2(away.y * turn > 0   ? low.x
                     : away.y * turn < 0 ? high.x
                                         : nearest.x,
                     away.x * turn > 0   ? high.y
                     : away.x * turn < 0 ? low.y
                                         : nearest.y);
    };
    return !open_between(corner(1), corner(-1)).empty();
}

void BspWalk::descend(int child) {
    while (child >= 0) {
        const BspNode& node = map_.nodes[child];
        const int near = node.side_of(eye_.place) >= 0 ? 1 : 0;
        descend(node.children[near]);
        if (!can_see(node.boxes[1 - near])) return;
        child = node.children[1 - near];
    }
    const Subsector& subsector = map_.subsectors[~child];
    ++sight_.subsectors;
    visit_sprites(~child);
    for (int i = 0; i < subsector.seg_count; ++i) visit_seg(subsector.first_seg + i);
}

// A plane is drawn in the turn of its nearest part, and takes in farther parts for the sake of longer rows.
Sight::Plane* BspWalk::plane_for(int sector, Part part, const ColumnSet& columns) {
    int& latest = latest_plane_[2 * sector + (part == Part::floor ? 0 : 1)];
    Sight::Plane* plane = latest < std::ssize(sight_.planes) ? &sight_.planes[latest] : nullptr;
    if (plane == nullptr || plane->sector != sector || plane->part != part ||
        columns.without(plane->taken) != columns) {
        latest = static_cast<int>(sight_.planes.size());
        sight_.items.push_back({part, latest});
        plane = &sight_.planes.emplace_back(Sight::Plane{sector, part});
    }
    plane->taken.add(columns);
    return plane;
}

/// Something with holes is in these columns, so what is farther must not join a plane that is drawn after it.
void BspWalk::keep_behind(const ColumnSet& columns) {
    for (Sight::Plane& plane : sight_.planes) plane.taken.add(columns);
}

void BspWalk::visit_seg(int number) {
    const Seg& seg = map_.segs[number];
    const double distance = cross(eye_.place - seg.from, seg.direction);
    if (distance <= 0) return;
    const ColumnSet columns = open_between(seg.from, seg.to);
    if (columns.empty()) return;

    const Sector& front = map_.sectors[seg.front];
    const Sector& back = map_.sectors[seg.back != nothing ? seg.back : seg.front];
    const WallParts parts = level_.parts_of(seg, tic_);
    const bool solid = seg.back == nothing || back.ceiling <= front.floor || back.floor >= front.ceiling;
    const bool changes = solid || front.light != back.light || front.color != back.color;
    const bool sky_above = front.ceiling_flat == Map::sky_flat, sky_below = front.floor_flat == Map::sky_flat;
    const bool ends_floor =
        front.floor < eye_.height && (changes || back.floor != front.floor || back.floor_flat != front.floor_flat);
    const bool ends_ceiling = (sky_above || front.ceiling > eye_.height) &&
                              (changes || back.ceiling != parts.ceiling || back.ceiling_flat != front.ceiling_flat);
    const std::array<WallPart, 3> layers{parts.upper, parts.lower, parts.middle};
    if (!solid && !ends_floor && !ends_ceiling && std::ranges::none_of(layers, &WallPart::texture)) return;

    // Both must fit without moving the other.
    if (sight_.planes.capacity() < sight_.planes.size() + 2) sight_.planes.reserve(2 * sight_.planes.size() + 2);
    Sight::Plane* const ceiling = ends_ceiling && !sky_above ? plane_for(seg.front, Part::ceiling, columns) : nullptr;
    Sight::Plane* const floor = ends_floor && !sky_below ? plane_for(seg.front, Part::floor, columns) : nullptr;
    const std::array first_columns{sight_.columns[0].size(), sight_.columns[1].size(), sight_.columns[2].size()};

    const vec2 direction(cross(seg.direction, ahead_), glm::dot(seg.direction, ahead_));
    const int scroll = map_.lines[seg.line].special == scrolling_wall && seg.side == map_.lines[seg.line].sides[0]
                           ? static_cast<int>(tic_ % 4096)
                           : 0;
    const auto u_at_foot = static_cast<float>(seg.start + glm::dot(eye_.place - seg.from, seg.direction) +
                                              map_.sides[seg.side].x_offset + scroll);
    const auto nearness = static_cast<float>(focal_length / distance), eye_height = static_cast<float>(eye_.height);
    int explained = 0;
    columns.for_each([&](int x) {
        const float slope = (static_cast<float>(x) + 0.5F - centre_x) / focal_length;
        const float scale = std::max((direction.x - slope * direction.y) * nearness, 1e-4F);
        const int u = floor_of(u_at_foot + focal_length / scale * (slope * direction.x + direction.y));
        const auto row_of = [&](int height) {
            return pixel_after(centre_y + (eye_height - static_cast<float>(height)) * scale);
        };
        const auto add_flat = [&](Sight::Plane* plane, int from, int to) {
            if (from >= to) return;
            explained += to - from;
            if (plane == nullptr) return void(sight_.sky_rows = std::max(sight_.sky_rows, to));
            plane->top[x] = static_cast<std::uint8_t>(from);
            plane->bottom[x] = static_cast<std::uint8_t>(to);
            plane->first_x = std::min(plane->first_x, x);
            plane->end_x = std::max(plane->end_x, x + 1);
        };
        int top = top_[x], bottom = bottom_[x];
        const auto add_wall = [&](int layer, int wall_top, int wall_bottom) {
            const int from = std::max(wall_top, top), to = std::min(wall_bottom, bottom);
            if (from >= to) return 0;
            using Short = std::int16_t;
            sight_.columns[layer].push_back({static_cast<Short>(x), static_cast<Short>(from), static_cast<Short>(to),
                                             static_cast<Short>(wall_top), static_cast<Short>(wall_bottom), u, scale});
            return to - from;
        };
        const int ceiling_row = row_of(parts.ceiling), floor_row = row_of(front.floor);
        if (ends_ceiling) {
            const int end = std::clamp(ceiling_row, top, bottom);
            add_flat(ceiling, std::exchange(top, end), end);
        }
        if (ends_floor) {
            const int start = std::clamp(floor_row, top, bottom);
            add_flat(floor, start, std::exchange(bottom, start));
        }
        if (parts.upper.texture != nullptr) {
            const int end = row_of(back.ceiling);
            explained += add_wall(0, ceiling_row, end);
            top = std::clamp(end, top, bottom);
        }
        if (parts.lower.texture != nullptr) {
            const int start = row_of(back.floor);
            explained += add_wall(1, start, floor_row);
            bottom = std::clamp(start, top, bottom);
        }
        if (seg.back == nothing) {
            explained += add_wall(2, ceiling_row, floor_row);
        } else if (parts.middle.texture != nullptr) {
            add_wall(2, row_of(parts.middle.top), row_of(parts.middle.bottom));
        }
        top_[x] = top;
        bottom_[x] = solid ? top : bottom;
        if (solid || top == bottom) shut_.add(x);
    });
    sight_.unexplained_pixels -= explained;
    for (std::size_t layer = 0; layer < layers.size(); ++layer) {
        if (sight_.columns[layer].size() == first_columns[layer]) continue;
        sight_.items.push_back({Part::wall, static_cast<int>(sight_.walls.size())});
        sight_.walls.push_back({layers[layer], number, layer, first_columns[layer], sight_.columns[layer].size()});
        if (layer == 2 && seg.back != nothing) keep_behind(columns);
    }
}

}  // namespace judder::doom
