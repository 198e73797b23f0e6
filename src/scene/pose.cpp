#include "scene/pose.hpp"

#include <numeric>

namespace judder {

namespace {

/// The end itself is kept, so that asking for a clip's last moment shows it.
double looped(double time, double period) {
    return period > 0 && (time < 0 || time > period) ? time - period * std::floor(time / period) : time;
}

/// A channel's value between two keys. glTF 2.0, appendix C.
class Sample {
  public:
    Sample(const Channel& channel, double time) : channel_(channel) {
        const auto& times = channel.times;
        // Keys are floats, so a frame that falls on one must not land just before it.
        const auto after =
            static_cast<std::size_t>(std::ranges::upper_bound(times, static_cast<float>(time)) - times.begin());
        from_ = after == 0 ? 0 : after - 1;
        to_ = channel.interpolation == Channel::Interpolation::step ? from_ : std::min(after, times.size() - 1);
        span_ = times[to_] - times[from_];
        t_ = span_ > 0 ? std::clamp((time - times[from_]) / span_, 0.0, 1.0) : 0;
        stride_ = channel.values.size() / times.size();
    }

    std::size_t width() const { return cubic() ? stride_ / 3 : stride_; }

    double operator[](std::size_t i) const {
        if (!cubic()) return glm::mix(at(from_, i), at(to_, i), t_);
        const double t2 = t_ * t_;
        const double t3 = t2 * t_;
        return (2 * t3 - 3 * t2 + 1) * at(from_, width() + i) + (3 * t2 - 2 * t3) * at(to_, width() + i) +
               span_ * ((t3 - 2 * t2 + t_) * at(from_, 2 * width() + i) + (t3 - t2) * at(to_, i));
    }
    dvec3 vector() const { return {(*this)[0], (*this)[1], (*this)[2]}; }
    dquat rotation() const {
        if (cubic()) return glm::normalize(dquat((*this)[3], vector()));
        const auto key = [&](std::size_t index) {
            return glm::normalize(dquat(at(index, 3), at(index, 0), at(index, 1), at(index, 2)));
        };
        return glm::normalize(glm::slerp(key(from_), key(to_), t_));
    }

  private:
    bool cubic() const { return channel_.interpolation == Channel::Interpolation::cubic_spline; }
    double at(std::size_t key, std::size_t i) const { return channel_.values[key * stride_ + i]; }

    const Channel& channel_;
    std::size_t from_ = 0, to_ = 0, stride_ = 0;
    double span_ = 0, t_ = 0;
};

}  // namespace

void Pose::apply(const Channel& channel, double time) {
    const Sample sample(channel, looped(channel.offset + channel.speed * time, channel.period));
    Transform& transform = local_[channel.node];
    switch (channel.property) {
        case Channel::Property::translation: transform.translation = sample.vector(); break;
        case Channel::Property::rotation: transform.rotation = sample.rotation(); break;
        case Channel::Property::scale: transform.scale = sample.vector(); break;
        case Channel::Property::morph_weights: {
            std::vector<float>& weights = weights_[channel.node];
            weights.resize(sample.width());
            for (std::size_t i = 0; i < weights.size(); ++i) weights[i] = static_cast<float>(sample[i]);
            return;
        }
    }
    animated_[channel.node] = true;
}

void Pose::set(const Rig& rig, const Clip* clip, double time) {
    const std::size_t count = rig.nodes.size();
    local_.resize(count);
    world_.resize(count);
    weights_.resize(count);
    animated_.assign(count, false);
    for (std::size_t i = 0; i < count; ++i) {
        local_[i] = rig.nodes[i].transform;
        weights_[i] = rig.nodes[i].morph_weights;
    }
    if (clip != nullptr) {
        for (const Channel& channel : clip->channels) apply(channel, looped(time, clip->duration));
    }
    for (std::size_t i = 0; i < count; ++i) {
        const Node& node = rig.nodes[i];
        const dmat4 local = node.matrix && !animated_[i] ? *node.matrix : local_[i].matrix();
        world_[i] = node.parent == none ? local : world_[node.parent] * local;
    }
}

std::vector<bool> moving_nodes(const Rig& rig, const Clip* clip) {
    std::vector<bool> moving(rig.nodes.size());
    if (clip != nullptr) {
        // Exporters often key every node, moving or not.
        for (const Channel& channel : clip->channels) {
            const auto width = static_cast<std::ptrdiff_t>(channel.values.size() / channel.times.size());
            if (!std::equal(channel.values.begin() + width, channel.values.end(), channel.values.begin()))
                moving[channel.node] = true;
        }
    }
    for (std::size_t i = 0; i < moving.size(); ++i) {
        const Node& node = rig.nodes[i];
        moving[i] =
            moving[i] || node.moves || node.role != Node::Role::plain || (node.parent != none && moving[node.parent]);
    }
    for (std::size_t i = 0; i < moving.size(); ++i) {
        if (const int skin = rig.nodes[i].skin; skin != none) {
            moving[i] = moving[i] ||
                        std::ranges::any_of(rig.skins[skin].joints, [&](int joint) -> bool { return moving[joint]; });
        }
    }
    return moving;
}

void Deformer::morph(const Surface& surface, const std::vector<float>& weights) {
    for (std::size_t target = 0; target < std::min(weights.size(), surface.morph_targets.size()); ++target) {
        if (weights[target] == 0) continue;
        const auto add = [&](std::vector<vec3>& values, const std::vector<vec3>& offsets) {
            for (std::size_t i = 0; i < std::min(values.size(), offsets.size()); ++i)
                values[i] += weights[target] * offsets[i];
        };
        add(positions, surface.morph_targets[target].positions);
        add(normals, surface.morph_targets[target].normals);
    }
}

void Deformer::skin(const Surface& surface, const Skin& skin, const Pose& pose) {
    // Working from the first joint keeps floats precise far from the origin.
    to_world_ = dmat4(1);
    to_world_[3] = pose.world(skin.joints[0])[3];
    joints_.resize(skin.joints.size());
    for (std::size_t i = 0; i < joints_.size(); ++i) {
        dmat4 matrix = pose.world(skin.joints[i]) * skin.inverse_binds[i];
        matrix[3] -= to_world_[3];
        joints_[i] = matrix;
    }
    const std::size_t last = joints_.size() - 1;
    for (std::size_t i = 0; i < positions.size(); ++i) {
        const auto& [indices, weights] = surface.influences[i];
        glm::mat4 blend = joints_[std::min<std::size_t>(indices[0], last)] * weights[0];
        for (int k = 1; k < 4; ++k) {
            if (weights[k] != 0) blend += joints_[std::min<std::size_t>(indices[k], last)] * weights[k];
        }
        positions[i] = blend * vec4(positions[i], 1);
        if (!normals.empty()) normals[i] = blend * vec4(normals[i], 0);
    }
}

void Deformer::deform(const Surface& surface, const Rig& rig, const Pose& pose, int node) {
    positions = surface.positions;
    normals = surface.normals;
    to_world_ = pose.world(node);
    morph(surface, pose.morph_weights(node));
    if (const int index = rig.nodes[node].skin;
        index != none && !surface.influences.empty() && !rig.skins[index].joints.empty()) {
        skin(surface, rig.skins[index], pose);
    }
    if (!normals.empty()) return;
    normals.resize(positions.size());
    for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
        const std::uint32_t* corners = &surface.indices[i];
        const dvec3 first = positions[corners[0]];
        const dvec3 normal = glm::cross(dvec3(positions[corners[1]]) - first, dvec3(positions[corners[2]]) - first);
        for (int k = 0; k < 3; ++k) normals[corners[k]] = normalized_or(normal, {0, 1, 0});
    }
}

Surface faceted(const Surface& surface) {
    const auto unshared = [&](const auto& values) {
        std::remove_cvref_t<decltype(values)> result(values.empty() ? 0 : surface.indices.size());
        for (std::size_t i = 0; i < result.size(); ++i) result[i] = values[surface.indices[i]];
        return result;
    };
    Surface result{.material = surface.material,
                   .lines = surface.lines,
                   .indices = surface.indices,
                   .positions = unshared(surface.positions),
                   .uvs = unshared(surface.uvs),
                   .colors = unshared(surface.colors),
                   .influences = unshared(surface.influences)};
    std::iota(result.indices.begin(), result.indices.end(), 0);
    for (const MorphTarget& target : surface.morph_targets)
        result.morph_targets.push_back({unshared(target.positions), {}});
    return result;
}

}  // namespace judder
