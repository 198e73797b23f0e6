#include "doom/map.hpp"

#include <fmt/format.h>

namespace judder::doom {

namespace {

using std::int16_t, std::uint16_t;

struct RawSector {
    int16_t floor, ceiling;
    RawName floor_flat, ceiling_flat;
    int16_t light, special, tag;
};
struct RawSide {
    int16_t x_offset, y_offset;
    RawName upper, lower, middle;
    uint16_t sector;
};
struct RawLine {
    uint16_t from, to, flags, special;
    int16_t tag;
    std::array<uint16_t, 2> sides;
};
constexpr uint16_t no_side = 0xFFFF;

template <class Record, class Visit>
void for_each_record(const Lump& lump, const Visit& visit) {
    lump.read([&](ByteView data) {
        for (const Record& record : ByteReader(data).read_array<Record>(data.size() / sizeof(Record))) visit(record);
    });
}

/// Numbers names in the order that they are met.
class NameList {
  public:
    explicit NameList(std::vector<std::string>& names) : names_(names) {
        for (int i = 0; i < std::ssize(names); ++i) numbers_[names[i]] = i;
    }
    int operator()(const RawName& raw) {
        const auto [place, is_new] = numbers_.try_emplace(name_from(raw), names_.size());
        if (is_new) names_.push_back(place->first);
        return place->second;
    }

  private:
    std::vector<std::string>& names_;
    std::map<std::string, int> numbers_;
};

std::map<std::string, const Lump*> parts_of(const Wad& wad, const std::string& name) {
    std::map<std::string, const Lump*> parts;
    for (const Lump* lump : wad.lumps_of_map(name)) parts.try_emplace(lump->name, lump);
    const std::string& file = *parts.at(name)->file;
    for (const auto& [lump, format] :
         {std::pair{"TEXTMAP", "UDMF"}, {"BEHAVIOR", "Hexen"}, {"LEAFS", "PlayStation Doom"}}) {
        if (parts.contains(lump))
            throw Error(fmt::format("{} is in {} format, which Judder does not draw", name, format),
                        "Save it in Doom format")
                .in(file);
    }
    for (const char* lump : {"THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS"}) {
        if (!parts.contains(lump)) throw damaged(fmt::format("{} has no {} lump", name, lump)).in(file);
    }
    for (const char* lump : {"SEGS", "SSECTORS", "NODES"}) {
        if (!parts.contains(lump) || (parts.contains("NODES") && parts.contains("SSECTORS") &&
                                      parts["NODES"]->data.empty() && parts["SSECTORS"]->data.empty()))
            throw Error(fmt::format("{} has no {} lump", name, lump), "Run a node builder on it").in(file);
    }
    return parts;
}

}  // namespace

int checked(std::size_t index, std::size_t count, const char* what) {
    if (index >= count) throw Error(fmt::format("{} {} is named, but there are {}", what, index, count));
    return static_cast<int>(index);
}

Map Map::load(const Wad& wad, const std::string& name) {
    const auto parts = parts_of(wad, name);
    Map map{.name = name};
    NameList flat(map.flat_names), wall(map.wall_names);
    const auto texture = [&](const RawName& raw) { return raw[0] == '-' || raw[0] == 0 ? nothing : wall(raw); };
    std::vector<dvec2> vertices;
    for_each_record<std::array<int16_t, 2>>(*parts.at("VERTEXES"),
                                            [&](const auto& raw) { vertices.emplace_back(raw[0], raw[1]); });
    for_each_record<std::array<int16_t, 5>>(*parts.at("THINGS"), [&](const auto& raw) {
        map.things.push_back({{raw[0], raw[1]}, raw[2], raw[3], raw[4]});
    });
    for_each_record<RawSector>(*parts.at("SECTORS"), [&](const RawSector& raw) {
        map.sectors.push_back({raw.floor, raw.ceiling, flat(raw.floor_flat), flat(raw.ceiling_flat),
                               std::clamp<int>(raw.light, 0, 255), raw.tag});
    });
    for_each_record<RawSide>(*parts.at("SIDEDEFS"), [&](const RawSide& raw) {
        map.sides.push_back(
            {raw.x_offset, raw.y_offset, texture(raw.upper), texture(raw.lower), texture(raw.middle), raw.sector});
    });
    for_each_record<RawLine>(*parts.at("LINEDEFS"), [&](const RawLine& raw) {
        Linedef line{vertices[checked(raw.from, vertices.size(), "vertex")],
                     vertices[checked(raw.to, vertices.size(), "vertex")], raw.flags, raw.special, raw.tag};
        for (int i = 0; i < 2; ++i) {
            if (raw.sides[i] == no_side) continue;
            line.sides[i] = checked(raw.sides[i], map.sides.size(), "sidedef");
            // Editors leave unused sidedefs with any sector, so only those in use are checked.
            checked(map.sides[line.sides[i]].sector, map.sectors.size(), "sector");
        }
        map.lines.push_back(line);
    });
    read_bsp(map, std::move(vertices), parts);
    parts.at("NODES")->read([&](ByteView /*data*/) { build_leaves(map); });
    return map;
}

int Map::subsector_at(const dvec2& place) const {
    int child = root();
    while (child >= 0) child = nodes[child].children[nodes[child].side_of(place) >= 0 ? 1 : 0];
    return ~child;
}

}  // namespace judder::doom
