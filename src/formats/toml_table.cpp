#include "formats/toml_table.hpp"

#include <fmt/format.h>

#include "scene/setting_text.hpp"

namespace judder {

Error error_at(const toml::source_region& place, const std::string& cause, const std::string& remedy) {
    return Error(cause, remedy)
        .in(fmt::format("{}:{}:{}", place.path ? *place.path : "", place.begin.line, place.begin.column));
}

std::string text_of(const toml::node& node) {
    if (node.is_string()) return node.value_or(std::string());
    if (node.is_boolean()) return setting_text::format(node.value_or(false));
    if (node.is_number()) return setting_text::format(node.value_or(0.0));
    if (!node.is_array()) throw error_at(node.source(), "this must be a number, text in quotes, true, false or a list");
    std::vector<std::string> parts;
    for (const toml::node& part : *node.as_array()) parts.push_back(text_of(part));
    return fmt::format("{}", fmt::join(parts, ","));
}

TomlTable::TomlTable(const toml::node& node) : table_(node.as_table()) {
    if (table_ == nullptr) throw error_at(node.source(), "this must be a table");
}

const toml::node* TomlTable::find(std::string_view key) {
    asked_.push_back(key);
    return table_->get(key);
}

Error TomlTable::error(std::string_view key, const std::string& cause, const std::string& remedy) const {
    return error_at(table_->contains(key) ? table_->get(key)->source() : table_->source(), cause, remedy);
}

template <class Value>
std::optional<Value> TomlTable::parsed(std::string_view key, const Setting& rule) {
    const std::optional<std::string> written = text(key);
    if (!written) return std::nullopt;
    Value value{};
    if (!setting_text::parse(rule, *written, value))
        throw error(key, fmt::format("{} cannot be \"{}\"", key, *written), "It takes " + rule.accepted());
    return value;
}

std::optional<std::string> TomlTable::text(std::string_view key) {
    const toml::node* node = find(key);
    return node != nullptr ? std::optional(text_of(*node)) : std::nullopt;
}

std::optional<double> TomlTable::number(std::string_view key, double least, double most) {
    return parsed<double>(key, {.type = Setting::Type::number, .least = least, .most = most});
}

std::optional<bool> TomlTable::flag(std::string_view key) {
    return parsed<bool>(key, {.type = Setting::Type::flag});
}

std::optional<Color> TomlTable::color(std::string_view key) {
    return parsed<Color>(key, {.type = Setting::Type::color});
}

std::optional<dvec2> TomlTable::pair(std::string_view key) {
    return parsed<dvec2>(key, {.type = Setting::Type::pair, .least = -1e15, .most = 1e15});
}

std::optional<dvec3> TomlTable::point(std::string_view key) {
    return parsed<dvec3>(key, {.type = Setting::Type::point, .least = -1e15, .most = 1e15});
}

std::optional<std::size_t> TomlTable::choice(std::string_view key, std::vector<std::string_view> choices) {
    enum class Index : std::uint8_t {};
    const std::optional<Index> index =
        parsed<Index>(key, {.type = Setting::Type::choice, .choices = std::move(choices)});
    return index ? std::optional(static_cast<std::size_t>(*index)) : std::nullopt;
}

std::vector<TomlTable> TomlTable::tables(std::string_view key) {
    const toml::node* node = find(key);
    if (node == nullptr) return {};
    if (!node->is_array()) return {TomlTable(*node)};
    std::vector<TomlTable> found;
    for (const toml::node& item : *node->as_array()) found.emplace_back(item);
    return found;
}

SettingValues TomlTable::rest_as_settings(bool for_material) {
    SettingValues values;
    for (const auto& [key, node] : *table_) {
        if (std::ranges::count(asked_, key.str()) > 0) continue;
        std::vector<std::string_view> names = asked_;
        for (const Setting& setting : all_settings()) names.push_back(setting.name);
        if (std::ranges::count(names, key.str()) == 0) {
            throw error_at(key.source(), fmt::format("there is no setting \"{}\"", key.str()),
                           suggestion(key.str(), names));
        }
        const Setting& setting = find_setting(key.str());
        if (for_material && !setting.per_material) {
            throw error_at(key.source(), fmt::format("{} is for the whole frame", key.str()),
                           "Move it to the top of the file");
        }
        try {
            Settings trial;
            setting.set(trial, values[std::string(key.str())] = text_of(node));
        } catch (const UsageError& wrong) {
            throw error_at(node.source(), wrong.cause(), "It takes " + setting.accepted());
        }
    }
    return values;
}

void TomlTable::reject_the_rest() const {
    for (const auto& [key, node] : *table_) {
        if (std::ranges::count(asked_, key.str()) > 0) continue;
        const bool is_setting = std::ranges::count(all_settings(), key.str(), &Setting::name) > 0;
        throw error_at(key.source(), fmt::format("\"{}\" has no meaning here", key.str()),
                       is_setting ? "Settings go at the top of the file, or under [material.NAME]"
                                  : suggestion(key.str(), asked_));
    }
}

}  // namespace judder
