// Segs, subsectors and nodes, in each form that node builders write.
#include <zlib.h>

#include "doom/map.hpp"

namespace judder::doom {

namespace {

using std::int16_t, std::int32_t, std::uint16_t, std::uint32_t, std::uint8_t;

constexpr std::string_view deep_signature("xNd4\0\0\0\0", 8);
constexpr std::size_t most_unpacked = std::size_t{256} << 20;
constexpr double fixed_one = 65536;

Bytes inflated(ByteView packed) {
    for (Bytes bytes(4 * packed.size() + 1024); bytes.size() <= most_unpacked; bytes.resize(4 * bytes.size())) {
        uLongf size = bytes.size();
        const int status = uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size,
                                      reinterpret_cast<const Bytef*>(packed.data()), packed.size());
        if (status == Z_BUF_ERROR) continue;
        if (status != Z_OK) break;
        bytes.resize(size);
        return bytes;
    }
    throw Error("the nodes do not unpack");
}

class BspReader {
  public:
    BspReader(Map& map, std::vector<dvec2> vertices) : map_(map), vertices_(std::move(vertices)) {}

    /// `Index` is 16 bits in the original format and 32 in DeePBSP's.
    template <class Index>
    void read_classic(const Lump& segs, const Lump& subsectors, const Lump& nodes) {
        segs.read([&](ByteView data) {
            for (ByteReader reader(data); reader.remaining() > 0;) {
                const auto [from, to] = reader.read<std::array<Index, 2>>();
                const auto [angle, line, side, offset] = reader.read<std::array<uint16_t, 4>>();
                add_seg(from, to, line, side);
            }
        });
        subsectors.read([&](ByteView data) {
            for (ByteReader reader(data); reader.remaining() > 0;) {
                const auto count = reader.read<uint16_t>();
                add_subsector(reader.read<Index>(), count);
            }
        });
        nodes.read([&](ByteView data) {
            ByteReader reader(data.subspan(sizeof(Index) == 4 ? deep_signature.size() : 0));
            while (reader.remaining() > 0) add_node<int16_t, Index>(reader);
        });
    }

    /// `kind` is NOD, GLN, GL2 or GL3. A GL seg ends where the next of its subsector starts.
    void read_zdoom(std::string_view kind, ByteReader reader) {
        const auto [kept, added] = reader.read<std::array<uint32_t, 2>>();
        vertices_.resize(checked(kept, vertices_.size() + 1, "vertex"));
        for (const auto [x, y] : reader.read_array<std::array<int32_t, 2>>(added))
            vertices_.emplace_back(x / fixed_one, y / fixed_one);
        const std::vector<uint32_t> counts = reader.read_array<uint32_t>(reader.read<uint32_t>());
        reader.read<uint32_t>();
        const bool wide = kind == "GL2" || kind == "GL3";
        for (const uint32_t count : counts) {
            std::vector<std::array<uint32_t, 4>> raw;
            while (raw.size() < count) {
                const auto [from, to] = reader.read<std::array<uint32_t, 2>>();
                const uint32_t line = wide ? reader.read<uint32_t>() : reader.read<uint16_t>();
                raw.push_back({from, to, line, reader.read<uint8_t>()});
            }
            const std::size_t first = map_.segs.size();
            for (std::size_t i = 0; i < count; ++i) {
                const auto [from, to, line, side] = raw[i];
                if (line != (wide ? 0xFFFF'FFFF : 0xFFFF))
                    add_seg(from, kind == "NOD" ? to : raw[(i + 1) % count][0], line, side);
            }
            add_subsector(first, map_.segs.size() - first);
        }
        for (auto count = reader.read<uint32_t>(); count > 0; --count)
            kind == "GL3" ? add_node<int32_t, uint32_t>(reader) : add_node<int16_t, uint32_t>(reader);
    }

  private:
    void add_seg(std::size_t from, std::size_t to, std::size_t line_number, int side) {
        Seg seg{.line = checked(line_number, map_.lines.size(), "linedef")};
        const Linedef& line = map_.lines[seg.line];
        const int facing = side != 0 ? 1 : 0;
        seg.side = line.sides[facing];
        if (seg.side == nothing) throw Error("a seg is on a side that its linedef lacks");
        seg.front = map_.sides[seg.side].sector;
        if (line.sides[1 - facing] != nothing && (line.flags & Linedef::two_sided) != 0)
            seg.back = map_.sides[line.sides[1 - facing]].sector;
        const dvec2 origin = facing == 0 ? line.from : line.to, end = facing == 0 ? line.to : line.from;
        seg.direction = normalized_or(end - origin, dvec2(0));
        // Node builders round the points where they cut a linedef, which would bend it.
        const auto on_line = [&](std::size_t vertex) {
            const dvec2 point = vertices_[checked(vertex, vertices_.size(), "vertex")];
            return point == end ? end : origin + seg.direction * glm::dot(point - origin, seg.direction);
        };
        seg.from = on_line(from);
        seg.to = on_line(to);
        seg.start = glm::dot(seg.from - origin, seg.direction);
        map_.segs.push_back(seg);
    }

    void add_subsector(std::size_t first, std::size_t count) {
        checked(first + count, map_.segs.size() + 1, "seg");
        segs_used_ += count;
        if (segs_used_ > map_.segs.size()) throw Error("subsectors share their segs");
        map_.subsectors.push_back(
            {static_cast<int>(first), static_cast<int>(count), count > 0 ? map_.segs[first].front : 0, {}});
    }

    template <class Coordinate, class Index>
    void add_node(ByteReader& reader) {
        const auto [x, y, dx, dy] = reader.read<std::array<Coordinate, 4>>();
        const double unit = sizeof(Coordinate) == 4 ? fixed_one : 1;
        reader.take(8 * sizeof(int16_t));
        BspNode& node = map_.nodes.emplace_back(BspNode{dvec2(x, y) / unit, normalized_or(dvec2(dx, dy), {1, 0})});
        constexpr Index leaf_bit = Index{1} << (8 * sizeof(Index) - 1);
        for (int& child : node.children) {
            const auto raw = reader.read<Index>();
            child = raw >= leaf_bit ? ~static_cast<int>(raw - leaf_bit) : static_cast<int>(raw);
        }
    }

    Map& map_;
    std::vector<dvec2> vertices_;
    std::size_t segs_used_ = 0;
};

}  // namespace

void read_bsp(Map& map, std::vector<dvec2> vertices, const std::map<std::string, const Lump*>& lumps) {
    BspReader reader(map, std::move(vertices));
    for (const Lump* lump : {lumps.at("NODES"), lumps.at("SSECTORS")}) {
        for (const std::string kind : {"NOD", "GLN", "GL2", "GL3"}) {
            const bool packed = as_text(lump->data).starts_with("Z" + kind);
            if (!packed && !as_text(lump->data).starts_with("X" + kind)) continue;
            return lump->read([&](ByteView data) {
                const Bytes unpacked = packed ? inflated(data.subspan(4)) : Bytes();
                reader.read_zdoom(kind, ByteReader(packed ? unpacked : data.subspan(4)));
            });
        }
    }
    const Lump &segs = *lumps.at("SEGS"), &subsectors = *lumps.at("SSECTORS"), &nodes = *lumps.at("NODES");
    as_text(nodes.data).starts_with(deep_signature) ? reader.read_classic<uint32_t>(segs, subsectors, nodes)
                                                    : reader.read_classic<uint16_t>(segs, subsectors, nodes);
}

}  // namespace judder::doom
