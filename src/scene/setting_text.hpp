// Settings' values to and from text. Each parser returns false if the text is not of its type or is out of range.
#pragma once

#include "scene/settings_table.hpp"

namespace judder::setting_text {

bool parse(const Setting& setting, std::string_view text, bool& value);
bool parse(const Setting& setting, std::string_view text, int& value);
bool parse(const Setting& setting, std::string_view text, double& value);
bool parse(const Setting& setting, std::string_view text, Color& value);
bool parse(const Setting& setting, std::string_view text, dvec2& value);
bool parse(const Setting& setting, std::string_view text, dvec3& value);
bool parse(const Setting& setting, std::string_view text, Size& value);
bool parse(const Setting& setting, std::string_view text, std::string& value);

template <class Choice>
    requires std::is_enum_v<Choice>
bool parse(const Setting& setting, std::string_view text, Choice& value) {
    const auto found = std::ranges::find(setting.choices, text);
    value = static_cast<Choice>(found - setting.choices.begin());
    return found != setting.choices.end();
}

template <class Value>
bool parse(const Setting& setting, std::string_view text, std::optional<Value>& value) {
    value.reset();
    return text == "auto" || parse(setting, text, value.emplace());
}

std::string format(bool value);
std::string format(int value);
std::string format(double value);
std::string format(Color value);
std::string format(const dvec2& value);
std::string format(const dvec3& value);
std::string format(Size value);
std::string format(const std::string& value);

}  // namespace judder::setting_text
