#include "scene/paths.hpp"

namespace judder {

namespace {

/// A Catmull-Rom spline through one value for each key.
class Spline {
  public:
    template <class ValueOf>
    Spline(const std::vector<PathKey>& keys, bool loops, const ValueOf& value_of) : keys_(keys), loops_(loops) {
        for (const PathKey& key : keys) values_.push_back(value_of(key));
    }

    dvec3 at(std::size_t key, double t) const {
        const double span = keys_[key + 1].time - keys_[key].time;
        const dvec3 rise = values_[key + 1] - values_[key], start = slope(key) * span, end = slope(key + 1) * span;
        return values_[key] + t * (start + t * (3.0 * rise - 2.0 * start - end + t * (start + end - 2.0 * rise)));
    }

  private:
    dvec3 slope(std::size_t key) const {
        const std::size_t last = keys_.size() - 1;
        dvec4 change(0);
        const auto add_step = [&](std::size_t from) {
            change += dvec4(values_[from + 1] - values_[from], keys_[from + 1].time - keys_[from].time);
        };
        if (key > 0 || loops_) add_step(key > 0 ? key - 1 : last - 1);
        if (key < last || loops_) add_step(key < last ? key : 0);
        return dvec3(change) / change.w;
    }

    const std::vector<PathKey>& keys_;
    bool loops_;
    std::vector<dvec3> values_;
};

}  // namespace

dquat rotation_from_degrees(const dvec3& degrees) {
    return {glm::radians(degrees)};
}

dquat rotation_toward(const dvec3& direction) {
    return glm::quat_cast(axes_toward(direction));
}

void add_path(Clip& clip, int node, const std::vector<PathKey>& keys, bool face_ahead) {
    constexpr int samples_per_key = 32;
    const bool loops = keys.front().position == keys.back().position;
    const bool aims = keys.front().target.has_value(), turns = keys.front().rotation.has_value();
    const Spline positions(keys, loops, [](const PathKey& key) { return key.position; });
    dvec3 latest(0);
    const Spline attitudes(
        keys, loops, [&](const PathKey& key) { return latest = (aims ? key.target : key.rotation).value_or(latest); });

    Channel moves{node, Channel::Property::translation}, rotations{node, Channel::Property::rotation};
    dquat rotation(1, 0, 0, 0);
    for (std::size_t key = 0; key + 1 < keys.size(); ++key) {
        for (int sample = key == 0 ? 0 : 1; sample <= samples_per_key; ++sample) {
            const double t = 1.0 * sample / samples_per_key;
            const dvec3 position = positions.at(key, t),
                        ahead = positions.at(key, t + 1e-3) - positions.at(key, t - 1e-3);
            if (aims || turns) {
                rotation = aims ? rotation_toward(attitudes.at(key, t) - position)
                                : rotation_from_degrees(attitudes.at(key, t));
            } else if (ahead.x != 0 || ahead.z != 0) {
                rotation = rotation_toward({-ahead.x, 0, -ahead.z});
            }
            moves.times.push_back(static_cast<float>(glm::mix(keys[key].time, keys[key + 1].time, t)));
            for (const double value : {position.x, position.y, position.z})
                moves.values.push_back(static_cast<float>(value));
            for (const double value : {rotation.x, rotation.y, rotation.z, rotation.w})
                rotations.values.push_back(static_cast<float>(value));
        }
    }
    rotations.times = moves.times;
    rotations.period = moves.period = keys.back().time;
    clip.duration = std::max(clip.duration, keys.back().time);
    clip.channels.push_back(std::move(moves));
    if (aims || turns || face_ahead) clip.channels.push_back(std::move(rotations));
}

}  // namespace judder
