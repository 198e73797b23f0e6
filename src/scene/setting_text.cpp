#include "scene/setting_text.hpp"

#include <fmt/format.h>

#include <charconv>

namespace judder::setting_text {

namespace {

template <class Number>
bool parse_number(const Setting& setting, std::string_view text, Number& value) {
    while (text.starts_with(' ') || text.starts_with('+')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() && value >= setting.least && value <= setting.most;
}

template <class Number>
bool parse_list(const Setting& setting, std::string_view text, std::string_view separators,
                std::initializer_list<Number*> values) {
    std::size_t left = values.size();
    for (Number* value : values) {
        const std::size_t end = --left > 0 ? text.find_first_of(separators) : text.size();
        if (end == std::string_view::npos || !parse_number(setting, text.substr(0, end), *value)) return false;
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return true;
}

}  // namespace

bool parse(const Setting& /*setting*/, std::string_view text, bool& value) {
    value = text == "on" || text == "true";
    return value || text == "off" || text == "false";
}

bool parse(const Setting& setting, std::string_view text, int& value) {
    return parse_number(setting, text, value);
}

bool parse(const Setting& setting, std::string_view text, double& value) {
    return parse_number(setting, text, value);
}

bool parse(const Setting& /*setting*/, std::string_view text, Color& value) {
    if (text.starts_with('#')) text.remove_prefix(1);
    unsigned digits = 0;
    const char* end = std::from_chars(text.data(), text.data() + text.size(), digits, 16).ptr;
    value = Color::of(Field<16, 8>::get(digits), Field<8, 8>::get(digits), Field<0, 8>::get(digits));
    return text.size() == 6 && end == text.data() + text.size();
}

bool parse(const Setting& setting, std::string_view text, dvec2& value) {
    return parse_list(setting, text, ",", {&value.x, &value.y});
}

bool parse(const Setting& setting, std::string_view text, dvec3& value) {
    return parse_list(setting, text, ",", {&value.x, &value.y, &value.z});
}

bool parse(const Setting& setting, std::string_view text, Size& value) {
    return parse_list(setting, text, "xX,", {&value.width, &value.height});
}

bool parse(const Setting& /*setting*/, std::string_view text, std::string& value) {
    value = text;
    return true;
}

std::string format(bool value) {
    return value ? "on" : "off";
}
std::string format(int value) {
    return fmt::to_string(value);
}
std::string format(double value) {
    return fmt::to_string(value);
}
std::string format(Color value) {
    return fmt::format("#{:02x}{:02x}{:02x}", value.r, value.g, value.b);
}
std::string format(const dvec2& value) {
    return fmt::format("{},{}", value.x, value.y);
}
std::string format(const dvec3& value) {
    return fmt::format("{},{},{}", value.x, value.y, value.z);
}
std::string format(Size value) {
    return fmt::format("{}x{}", value.width, value.height);
}
std::string format(const std::string& value) {
    return value;
}

}  // namespace judder::setting_text
