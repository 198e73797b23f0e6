#pragma once

#include "doom/sight.hpp"

namespace judder::doom {

/// The first pass: it goes through the BSP from near to far, and narrows each column's opening until all are shut.
class BspWalk {
  public:
    explicit BspWalk(const Level& level);

    const Sight& look(const Eye& eye, unsigned tic);

  private:
    /// A piece of a sprite that waits for its subsector's turn.
    struct Waiting {
        Sight::Sprite sprite;
        int next;
    };
    struct SubsectorNotes {
        unsigned look = 0;
        int first_waiting = nothing;
    };

    /// To the right, and ahead.
    dvec2 in_view(const dvec2& place) const {
        const dvec2 offset = place - eye_.place;
        return {cross(offset, ahead_), glm::dot(offset, ahead_)};
    }
    ColumnSet open_between(dvec2 left, dvec2 right) const;
    bool can_see(const Bounds<dvec2>& box) const;
    void descend(int child);
    void visit_seg(int number);
    Sight::Plane* plane_for(int sector, Part part, const ColumnSet& columns);
    void keep_behind(const ColumnSet& columns);

    void visit_sprites(int subsector);
    void place_actor(int number);
    void share_out(int child, Sight::Sprite sprite, double depth);

    const Level& level_;
    const Map& map_;
    Eye eye_;
    dvec2 ahead_{0};
    unsigned tic_ = 0, look_ = 0;
    Sight sight_;

    ColumnSet shut_;
    std::array<int, view_size.width> top_{}, bottom_{};
    std::vector<int> latest_plane_;  ///< For each sector's floor and ceiling.
    std::vector<unsigned> actor_looks_;
    std::vector<SubsectorNotes> notes_;
    std::vector<Waiting> waiting_;
};

}  // namespace judder::doom
