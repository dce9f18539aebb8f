// It is one file so that a game can simply add it. From the top: values, the edits that have been made, the
// widgets for properties, the list of objects, zones on the picture, the explanation, and the public calls.
// It works through the world's native handle, so its numbers are those of the scripts.
#include "vantage_inspector.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <deque>
#include <imgui.h>
#include <map>
#include <string>
#include <vantage/vantage.h>
#include <vector>

namespace {

const ImVec4 CHANGED{1.0f, 0.82f, 0.25f, 1}, GOOD{0.49f, 0.89f, 0.66f, 1}, BAD{1.0f, 0.48f, 0.45f, 1};
const ImU32 DEAD_ZONE = IM_COL32(83, 196, 255, 255), HARD_LIMIT = IM_COL32(255, 90, 78, 255);
const ImU32 LINE_COLOURS[] = {IM_COL32(255, 210, 63, 255),  IM_COL32(83, 196, 255, 255),
                              IM_COL32(255, 120, 216, 255), IM_COL32(126, 226, 168, 255),
                              IM_COL32(255, 164, 92, 255),  IM_COL32(200, 170, 255, 255)};
const size_t PLOT_FRAMES = 300;
const size_t MOST_LISTED = 200; // objects in a group, and items in a list
const float HANDLE_SIZE = 10;   // pixels
const float ZONE_STEP = 0.005f; // of the picture, so that a dragged zone has a short decimal

// ---- Values

// A copy of a vtg_value, which outlasts the next call on the world.
struct Value {
    vtg_value plain = vtg_nil();
    std::string text;
    std::vector<Value> items; // a map's alternate key and value

    Value() = default;

    explicit Value(const vtg_value &value) : plain(value) {
        if (value.type == VTG_STRING) text.assign(value.string, value.size);
        size_t count = value.type == VTG_LIST  ? value.size
                       : value.type == VTG_MAP ? 2 * size_t{value.size}
                                               : 0;
        for (size_t i = 0; i < count; i++) items.emplace_back(value.items[i]);
    }

    bool is_number() const { return plain.type == VTG_NUMBER || plain.type == VTG_INTEGER; }

    float number() const { return static_cast<float>(vtg_value_number(&plain)); }

    vtg_id id() const { return plain.type == VTG_OBJECT ? plain.id : 0; }

    const Value &operator[](const char *key) const {
        static const Value nil;
        for (size_t i = 0; plain.type == VTG_MAP && i < items.size(); i += 2)
            if (items[i].text == key) return items[i + 1];
        return nil;
    }

    // The result borrows from this value and from `room`.
    vtg_value lend(std::deque<std::vector<vtg_value>> &room) const {
        if (plain.type == VTG_STRING) return vtg_bytes(text.data(), text.size());
        if (plain.type != VTG_LIST && plain.type != VTG_MAP) return plain;
        std::vector<vtg_value> lent;
        lent.reserve(items.size());
        for (const Value &item : items) lent.push_back(item.lend(room));
        room.push_back(std::move(lent));
        vtg_value whole = plain;
        whole.items = room.back().data();
        return whole;
    }
};

Value get(vtg_world *world, vtg_id object, const char *property) {
    vtg_value value = vtg_nil();
    vtg_get(world, object, property, &value);
    return Value(value);
}

bool set(vtg_world *world, vtg_id object, const char *property, const Value &value) {
    std::deque<std::vector<vtg_value>> room;
    return vtg_set(world, object, property, value.lend(room)) == VTG_OK;
}

// Gives the method's first result.
Value call(vtg_world *world, vtg_id object, const char *method, vtg_value argument = vtg_nil()) {
    vtg_value results;
    bool gives = vtg_call(world, object, method, &argument, 1, &results) == VTG_OK && results.size > 0;
    return gives ? Value(results.items[0]) : Value();
}

Value pair_of(ImVec2 pair) {
    vtg_value items[] = {vtg_number(pair.x), vtg_number(pair.y)};
    return Value(vtg_list(items, 2));
}

// A number, a vector or a short list of numbers, as up to four floats. Gives how many, or 0 for any other
// value.
int read_floats(const Value &value, float floats[4]) {
    if (value.plain.type == VTG_VEC3) {
        std::memcpy(floats, &value.plain.vec3, sizeof value.plain.vec3);
        return 3;
    }
    floats[0] = value.number();
    if (value.is_number()) return 1;
    if (value.plain.type != VTG_LIST || value.items.size() > 4) return 0;
    for (size_t i = 0; i < value.items.size(); i++) {
        if (!value.items[i].is_number()) return 0;
        floats[i] = value.items[i].number();
    }
    return static_cast<int>(value.items.size());
}

void write_floats(Value &value, const float floats[4]) {
    if (value.plain.type == VTG_VEC3) value.plain.vec3 = vtg_vec(floats[0], floats[1], floats[2]);
    if (value.is_number()) value.plain = vtg_number(floats[0]);
    for (size_t i = 0; i < value.items.size(); i++) value.items[i].plain = vtg_number(floats[i]);
}

bool is_a(vtg_world *world, vtg_id object, const char *class_name) {
    const char *own = vtg_class_of(world, object);
    return own && std::strcmp(own, class_name) == 0;
}

std::string label_of(vtg_world *world, vtg_id object) {
    std::string name = get(world, object, "name").text;
    return name.empty() ? get(world, object, "class").text : name;
}

std::string text_of(vtg_world *world, const Value &value) {
    float floats[4];
    std::string text;
    for (int i = 0, count = read_floats(value, floats); i < count; i++) {
        char number[32];
        std::snprintf(number, sizeof number, i ? ", %.4g" : "%.4g", static_cast<double>(floats[i]));
        text += number;
    }
    switch (text.empty() ? value.plain.type : VTG_NUMBER) {
    case VTG_NUMBER: return text;
    case VTG_NIL: return "nil";
    case VTG_BOOL: return value.plain.boolean ? "true" : "false";
    case VTG_STRING: return value.text;
    case VTG_OBJECT: return label_of(world, value.id());
    case VTG_TRANSFORM: return "at " + text_of(world, Value(vtg_vec3_value(value.plain.transform.position)));
    case VTG_LIST:
    case VTG_MAP: return std::to_string(value.plain.size) + " items";
    default: return "...";
    }
}

// ImGui would read a ## in a label as the start of its id, so the user's text is drawn apart from the widget.
bool selectable(const std::string &text, bool is_selected) {
    float left = ImGui::GetCursorPosX();
    bool is_clicked = ImGui::Selectable("##row", is_selected);
    ImGui::SameLine();
    ImGui::SetCursorPosX(left);
    ImGui::TextUnformatted(text.c_str());
    return is_clicked;
}

struct Edit {
    Value original, tuned;
};

struct Chart {
    std::map<std::string, std::deque<float>> lines;
    std::map<std::string, size_t> colours; // a line keeps its own while others come and go
};

} // namespace

struct vtg_inspector {
    vtg_inspected game{};
    vtg_world *world = nullptr;
    double time = 0;
    vtg_id view = 0, selected = 0;

    std::map<std::pair<vtg_id, std::string>, Edit> edits; // that have not been kept
    std::vector<std::pair<std::string, bool>> messages;   // with whether each is a failure
    vtg_id solo = 0, solo_loan = 0, solo_view = 0;
    ImGuiTextFilter filter;
    ImVec2 grip; // from the thing that is being dragged to the mouse

    std::map<std::string, Chart> charts;
};

namespace {

// ---- Edits

void edit(vtg_inspector &in, vtg_id object, const char *property, const Value &value) {
    Value before = get(in.world, object, property);
    in.messages.clear();
    if (!set(in.world, object, property, value)) {
        in.messages.emplace_back(vtg_last_error(in.world), true);
        return;
    }
    in.edits.insert({{object, property}, {before, value}}).first->second.tuned = value;
}

void forget_edits_of_the_dead(vtg_inspector &in) {
    for (auto each = in.edits.begin(); each != in.edits.end();)
        each = vtg_exists(in.world, each->first.first) ? std::next(each) : in.edits.erase(each);
}

// One value may be allowed only once another is in place, as a minimum is by its maximum. So it goes round
// twice.
void set_all(vtg_inspector &in, Value Edit::*which) {
    for (int round = 0; round < 2; round++)
        for (const auto &each : in.edits)
            set(in.world, each.first.first, each.first.second.c_str(), each.second.*which);
}

#ifndef VTG_INSPECTOR_NO_LUA
// The script whose constructor made the object, or NULL.
vtg_script *script_of(vtg_inspector &in, vtg_id object) {
    std::string why = "there is no script to write to";
    for (size_t i = 0; i < in.game.script_count; i++) {
        if (vtg_script_rewrite(in.game.scripts[i], object, nullptr, 0, nullptr, nullptr) == VTG_OK)
            return in.game.scripts[i];
        if (i == 0 || !std::strstr(vtg_last_error(in.world), "was not made by"))
            why = vtg_last_error(in.world);
    }
    in.messages.emplace_back(label_of(in.world, object) + ": " + why, true);
    return nullptr;
}

// A value that cannot be written is named, and stays among the edits. The others are kept all the same.
void keep_object(vtg_inspector &in, vtg_id object, const std::vector<std::string> &properties) {
    vtg_script *script = script_of(in, object);
    std::deque<Value> values;
    std::deque<std::vector<vtg_value>> room;
    std::vector<vtg_setting> settings;
    std::string names, path;
    for (size_t i = 0; script && i < properties.size(); i++) {
        values.push_back(get(in.world, object, properties[i].c_str()));
        vtg_setting setting{properties[i].c_str(), values.back().lend(room)};
        const char *file = nullptr;
        if (vtg_script_rewrite(script, object, &setting, 1, nullptr, &file) != VTG_OK) {
            in.messages.emplace_back(vtg_last_error(in.world), true);
            continue;
        }
        settings.push_back(setting);
        names += (names.empty() ? "" : ", ") + properties[i];
        path = file;
    }
    if (settings.empty()) return;
    if (vtg_script_keep(script, object, settings.data(), settings.size()) != VTG_OK) {
        in.messages.emplace_back(vtg_last_error(in.world), true);
        return;
    }
    in.messages.emplace_back("Kept " + names + " in " + path, false);
    for (const vtg_setting &setting : settings) in.edits.erase({object, setting.name});
}

void keep(vtg_inspector &in) {
    std::map<vtg_id, std::vector<std::string>> by_object;
    for (const auto &each : in.edits) by_object[each.first.first].push_back(each.first.second);
    in.messages.clear();
    for (const auto &each : by_object) keep_object(in, each.first, each.second);
}
#endif

void draw_edits(vtg_inspector &in) {
    ImGui::BeginDisabled(in.edits.empty());
#ifndef VTG_INSPECTOR_NO_LUA
    if (ImGui::Button("Keep", ImVec2(90, 0))) keep(in);
    ImGui::SameLine();
#endif
    if (ImGui::Button("Revert", ImVec2(90, 0))) {
        set_all(in, &Edit::original);
        in.edits.clear();
        in.messages.clear();
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    ImGui::TextColored(in.edits.empty() ? ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled) : CHANGED,
                       "%d changed", static_cast<int>(in.edits.size()));
}

void draw_messages(const vtg_inspector &in) {
    for (const auto &message : in.messages) {
        ImGui::PushStyleColor(ImGuiCol_Text, message.second ? BAD : GOOD);
        ImGui::TextWrapped("%s", message.first.c_str());
        ImGui::PopStyleColor();
    }
}

// ---- Solo. A Sequence with no shots borrows the view, so that directors wait and then get it back.

// A camera that has never been shown has none.
vtg_id view_of(const vtg_inspector &in, vtg_id camera) {
    vtg_id view = get(in.world, camera, "view").id();
    return view ? view : in.view;
}

void end_solo(vtg_inspector &in) {
    if (!in.solo_loan) return;
    call(in.world, in.solo_view, "give_back", vtg_object(in.solo_loan));
    vtg_destroy(in.world, in.solo_loan);
    in.solo_loan = 0;
}

void hold_solo(vtg_inspector &in) {
    if (!vtg_exists(in.world, in.solo)) in.solo = 0;
    vtg_id view = in.solo ? view_of(in, in.solo) : 0;
    if (view != in.solo_view) end_solo(in);
    in.solo_view = view;
    if (!in.solo) return;
    if (!in.solo_loan) {
        in.solo_loan = vtg_create(in.world, "Sequence", nullptr, 0);
        call(in.world, view, "borrow", vtg_object(in.solo_loan));
    }
    if (get(in.world, view, "camera").id() != in.solo)
        set(in.world, view, "camera", Value(vtg_object(in.solo)));
}

// ---- Properties

// Most ranges are far too wide to drag across. A slider then covers a few times the value that it started
// from, and Ctrl+click types any other.
ImVec2 slider_range(const vtg_property &about, const Value &original) {
    bool is_bounded = about.min != 0 || about.max != 0;
    float low = is_bounded ? static_cast<float>(about.min) : -INFINITY;
    float high = is_bounded ? static_cast<float>(about.max) : INFINITY;
    float floats[4];
    float size = std::max(std::fabs(Value(about.initial).number()), 0.4f);
    for (int i = read_floats(original, floats); i-- > 0;) size = std::max(size, std::fabs(floats[i]));
    float reach = high - low <= 7 ? INFINITY : std::exp2(std::ceil(std::log2(2.5f * size)));
    return {std::max(low, -reach), std::min(high, reach)};
}

bool edit_choice(const vtg_property &about, Value &value) {
    bool is_chosen = false;
    if (!ImGui::BeginCombo("##value", value.text.c_str())) return false;
    for (const char *const *choice = about.choices; *choice; choice++) {
        if (!ImGui::Selectable(*choice, value.text == *choice)) continue;
        value = Value(vtg_string(*choice));
        is_chosen = true;
    }
    ImGui::EndCombo();
    return is_chosen;
}

bool edit_rotation(Value &value) {
    vtg_angles angles = vtg_angles_of(value.plain.quat);
    float floats[] = {angles.yaw, angles.pitch, angles.roll};
    if (!ImGui::SliderFloat3("##value", floats, -3.14f, 3.14f, "%.2f")) return false;
    value.plain.quat = vtg_euler(floats[0], floats[1], floats[2]);
    return true;
}

bool edit_floats(const vtg_property &about, const Value &original, Value &value) {
    float floats[4];
    int count = read_floats(value, floats);
    ImVec2 range = slider_range(about, original);

    // A place, or a number in plain data, has no range to speak of.
    bool is_open = about.kind == VTG_KIND_POINT || about.kind == VTG_KIND_POINTS ||
                   about.kind == VTG_KIND_PROVIDER || about.kind == VTG_KIND_DATA;
    bool is_moved = is_open ? ImGui::DragScalarN("##value", ImGuiDataType_Float, floats, count, 0.01f,
                                                 nullptr, nullptr, "%.2f")
                            : ImGui::SliderScalarN("##value", ImGuiDataType_Float, floats, count, &range.x,
                                                   &range.y, range.y > 512 ? "%.0f" : "%.3g");
    if (is_moved) write_floats(value, floats);
    return is_moved;
}

bool edit_value(vtg_inspector &in, const vtg_property &about, const Value &original, Value &value);

bool edit_items(vtg_inspector &in, const vtg_property &about, Value &value) {
    bool is_map = value.plain.type == VTG_MAP;
    bool is_changed = false;
    for (size_t i = is_map; i < std::min(value.items.size(), MOST_LISTED); i += is_map ? 2 : 1) {
        ImGui::PushID(static_cast<int>(i));
        if (is_map) ImGui::TextDisabled("%s", text_of(in.world, value.items[i - 1]).c_str());
        if (is_map && value.items[i].items.empty()) ImGui::SameLine();
        if (!is_map && i > 0 && value.items[i].plain.type == VTG_MAP) ImGui::Separator();
        is_changed |= edit_value(in, about, value.items[i], value.items[i]);
        ImGui::PopID();
    }
    return is_changed;
}

// `original` is the value before any edit.
bool edit_value(vtg_inspector &in, const vtg_property &about, const Value &original, Value &value) {
    float floats[4];
    ImGui::SetNextItemWidth(-1);
    if (about.choices) return edit_choice(about, value);
    if (value.plain.type == VTG_BOOL) return ImGui::Checkbox("##value", &value.plain.boolean);
    if (value.plain.type == VTG_QUAT) return edit_rotation(value);
    if (about.kind == VTG_KIND_INTEGER)
        return ImGui::InputScalar("##value", ImGuiDataType_S64, &value.plain.integer, nullptr, nullptr,
                                  nullptr, ImGuiInputTextFlags_EnterReturnsTrue);
    if (read_floats(value, floats)) return edit_floats(about, original, value);
    if (!value.items.empty()) return edit_items(in, about, value);
    if (!value.id())
        ImGui::TextDisabled("%s", text_of(in.world, value).c_str());
    else if (selectable(label_of(in.world, value.id()) + " >", false))
        in.selected = value.id();
    return false;
}

// Beside the base value goes the one that layers make of it, or else the unit.
void draw_effective(vtg_inspector &in, const vtg_property &about, const Value &base) {
    float floats[4];
    bool may_differ = vtg_method_of(in.world, in.selected, "effective") && read_floats(base, floats);
    std::string text =
        may_differ ? text_of(in.world, call(in.world, in.selected, "effective", vtg_string(about.name))) : "";
    if (may_differ && text != text_of(in.world, base))
        ImGui::TextColored(GOOD, "= %s", text.c_str());
    else if (about.unit)
        ImGui::TextDisabled("%s", about.unit);
}

void draw_property(vtg_inspector &in, const vtg_property &about) {
    vtg_id object = in.selected;
    auto earlier = in.edits.find({object, about.name});
    bool is_edited = earlier != in.edits.end();
    Value value = get(in.world, object, about.name);
    Value original = is_edited ? earlier->second.original : value;

    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(is_edited ? CHANGED : ImGui::GetStyleColorVec4(ImGuiCol_Text), "%s", about.name);
    if (ImGui::IsItemHovered()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(28 * ImGui::GetFontSize());
        ImGui::Text("%s%s%s: %s", about.name, about.unit ? ", in " : "", about.unit ? about.unit : "",
                    about.doc ? about.doc : "");
        if (is_edited)
            ImGui::TextColored(CHANGED, "It was %s. Click to go back.", text_of(in.world, original).c_str());
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
    if (is_edited && ImGui::IsItemClicked() && set(in.world, object, about.name, original))
        in.edits.erase(earlier);

    ImGui::TableNextColumn();
    if (about.flags & VTG_READ_ONLY)
        ImGui::TextDisabled("%s", text_of(in.world, value).c_str());
    else if (edit_value(in, about, original, value))
        edit(in, object, about.name, value);
    ImGui::TableNextColumn();
    if (in.selected == object) draw_effective(in, about, value);
}

// What can be set comes first, and then what can only be read.
void draw_properties(vtg_inspector &in) {
    if (!ImGui::BeginTable("properties", 3)) return;
    ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch, 0.36f);
    ImGui::TableSetupColumn("base", ImGuiTableColumnFlags_WidthStretch, 0.47f);
    ImGui::TableSetupColumn("effective", ImGuiTableColumnFlags_WidthStretch, 0.17f);
    vtg_id object = in.selected;
    std::string class_name = vtg_class_of(in.world, object);
    vtg_property about;
    for (unsigned flags : {0u, unsigned{VTG_READ_ONLY}}) {
        for (size_t i = 0; in.selected == object && vtg_property_at(in.world, class_name.c_str(), i, &about);
             i++) {
            if ((about.flags & (VTG_READ_ONLY | VTG_WORKING_STATE)) != flags ||
                !in.filter.PassFilter(about.name))
                continue;
            ImGui::PushID(about.name);
            draw_property(in, about);
            ImGui::PopID();
        }
    }
    ImGui::EndTable();
}

// ---- The list of objects

// A camera's modifiers and 2D controls, or a view's modifiers.
std::vector<vtg_id> parts_of(vtg_world *world, vtg_id object) {
    std::vector<vtg_id> parts;
    for (const char *list : {"modifiers", "controls"})
        for (const Value &part : get(world, object, list).items)
            if (vtg_exists(world, part.id())) parts.push_back(part.id());
    return parts;
}

std::string remark_on(vtg_inspector &in, vtg_id object) {
    if (object == in.solo) return "solo";
    if (object == get(in.world, view_of(in, object), "camera").id()) return "on show";
    if (!is_a(in.world, object, "Layer")) return "";
    return std::to_string(std::lround(100 * get(in.world, object, "strength").number())) + "%";
}

void draw_row(vtg_inspector &in, vtg_id object) {
    std::string name = get(in.world, object, "name").text;
    ImGui::PushID(static_cast<int>(object));
    if (selectable(label_of(in.world, object), object == in.selected)) in.selected = object;
    ImGui::SameLine();
    ImGui::TextDisabled("%s", name.empty() ? "" : get(in.world, object, "class").text.c_str());
    ImGui::SameLine();
    ImGui::TextColored(GOOD, "%s", remark_on(in, object).c_str());

    std::vector<vtg_id> parts = parts_of(in.world, object);
    if (vtg_roles(in.world, object) & VTG_ROLE_VIEW)
        parts.push_back(get(in.world, object, "direction_cursor").id());
    ImGui::Indent();
    for (vtg_id part : parts) draw_row(in, part);
    ImGui::Unindent();
    ImGui::PopID();
}

void draw_objects(vtg_inspector &in) {
    const char *const groups[] = {"Cameras", "Layers", "Directors", "Views"};
    std::vector<vtg_id> members[4];
    for (vtg_id object = 0; (object = vtg_next_object(in.world, object));) {
        unsigned roles = vtg_roles(in.world, object);
        if (roles & VTG_ROLE_CAMERA) members[0].push_back(object);
        if (roles & VTG_ROLE_BEHAVIOUR && object != in.solo_loan)
            members[is_a(in.world, object, "Layer") ? 1 : 2].push_back(object);
        if (roles & VTG_ROLE_VIEW) members[3].push_back(object);
    }
    for (int group = 0; group < 4; group++) {
        std::vector<vtg_id> &listed = members[group];
        if (listed.empty() || !ImGui::TreeNodeEx(groups[group], ImGuiTreeNodeFlags_DefaultOpen)) continue;
        for (size_t i = 0; i < std::min(listed.size(), MOST_LISTED); i++) draw_row(in, listed[i]);
        if (listed.size() > MOST_LISTED)
            ImGui::TextDisabled("and %d more", static_cast<int>(listed.size() - MOST_LISTED));
        ImGui::TreePop();
    }
}

void draw_selected(vtg_inspector &in) {
    ImGui::AlignTextToFramePadding();
    ImGui::TextColored(CHANGED, "%s", label_of(in.world, in.selected).c_str());
    if (vtg_roles(in.world, in.selected) & VTG_ROLE_CAMERA) {
        bool is_solo = in.solo == in.selected;
        ImGui::SameLine();
        if (ImGui::Checkbox("Solo", &is_solo)) in.solo = is_solo ? in.selected : 0;
    }
    ImGui::SameLine(0.5f * ImGui::GetWindowWidth());
    in.filter.Draw("Find", -3 * ImGui::GetFontSize());

    float footer = in.messages.empty() ? 0 : 5 * ImGui::GetTextLineHeightWithSpacing();
    ImGui::BeginChild("selected", ImVec2(0, -footer));
    draw_properties(in);
    ImGui::EndChild();
    draw_messages(in);
}

void draw_tuning(vtg_inspector &in) {
    ImVec2 screen = ImGui::GetIO().DisplaySize;
    float width = std::min(30 * ImGui::GetFontSize(), screen.x / 2);
    ImGui::SetNextWindowPos(ImVec2(screen.x - width, 0), ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowSize(ImVec2(width, screen.y), ImGuiCond_FirstUseEver);
    if (ImGui::Begin("Vantage")) {
        draw_edits(in);
        ImGui::BeginChild("objects", ImVec2(0, 0.25f * ImGui::GetWindowHeight()), true);
        draw_objects(in);
        ImGui::EndChild();
        draw_selected(in);
    }
    ImGui::End();
}

// ---- Zones on the picture. Places and sizes are fractions of the view.

struct Picture {
    ImVec2 corner, size;

    ImVec2 pixel(ImVec2 place) const { return {corner.x + place.x * size.x, corner.y + place.y * size.y}; }

    ImVec2 place(ImVec2 pixel) const {
        return {(pixel.x - corner.x) / size.x, (pixel.y - corner.y) / size.y};
    }
};

float snapped(float fraction) { return static_cast<float>(std::round(fraction / ZONE_STEP) * 5 / 1000.0); }

// Each handle is a window of its own, so the rest of the picture keeps the mouse. It is drawn `beside` the
// place that it moves, since zones of no size would hide each other's.
bool drag_handle(vtg_inspector &in, const Picture &picture, const std::string &id, ImVec2 beside,
                 ImU32 colour, ImVec2 &place) {
    ImVec2 at = picture.pixel(place);
    ImVec2 low{at.x + (beside.x - 0.5f) * HANDLE_SIZE, at.y + (beside.y - 0.5f) * HANDLE_SIZE};
    ImGui::SetNextWindowPos(low);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(0, 0));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, ImVec2(1, 1));
    ImGui::Begin(id.c_str(), nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::InvisibleButton("handle", ImVec2(HANDLE_SIZE, HANDLE_SIZE));
    ImVec2 mouse = ImGui::GetIO().MousePos;
    if (ImGui::IsItemActivated()) in.grip = {mouse.x - at.x, mouse.y - at.y};
    bool is_dragged = ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1);
    if (is_dragged) place = picture.place({mouse.x - in.grip.x, mouse.y - in.grip.y});
    ImGui::GetBackgroundDrawList()->AddRectFilled(
        low, {low.x + HANDLE_SIZE, low.y + HANDLE_SIZE},
        ImGui::IsItemHovered() || is_dragged ? IM_COL32_WHITE : colour, 3);
    ImGui::End();
    ImGui::PopStyleVar(2);
    return is_dragged;
}

void draw_zone(vtg_inspector &in, const Picture &picture, vtg_id object, const char *property, ImVec2 centre,
               float widest) {
    float size[4];
    if (read_floats(get(in.world, object, property), size) != 2) return;
    bool is_limit = std::strcmp(property, "limit") == 0;
    ImU32 colour = is_limit ? HARD_LIMIT : DEAD_ZONE;
    ImVec2 low = picture.pixel({centre.x - size[0] / 2, centre.y - size[1] / 2});
    ImVec2 high = picture.pixel({centre.x + size[0] / 2, centre.y + size[1] / 2});
    ImGui::GetBackgroundDrawList()->AddRect(low, high, colour, 0, 0, 2);
    if (!is_limit)
        ImGui::GetBackgroundDrawList()->AddRectFilled(low, high, colour & IM_COL32(255, 255, 255, 31));

    // A handle at each corner and on each side.
    for (int row = -1; row <= 1; row++) {
        for (int column = -1; column <= 1; column += row ? 1 : 2) {
            ImVec2 way{static_cast<float>(column), static_cast<float>(row)};
            ImVec2 place{centre.x + way.x * size[0] / 2, centre.y + way.y * size[1] / 2};
            float out = is_limit ? 2 : 1;
            std::string id = "##" + std::to_string(object) + property + std::to_string(3 * row + column);
            if (!drag_handle(in, picture, id, {out * way.x, out * way.y}, colour, place)) continue;
            auto across = [widest](float half) {
                return snapped(std::min(std::max(2 * half, 0.0f), widest));
            };
            edit(in, object, property,
                 pair_of({column ? across(way.x * (place.x - centre.x)) : size[0],
                          row ? across(way.y * (place.y - centre.y)) : size[1]}));
        }
    }
}

void draw_thirds(const Picture &picture) {
    for (float third : {1 / 3.0f, 2 / 3.0f}) {
        ImDrawList *pen = ImGui::GetBackgroundDrawList();
        pen->AddLine(picture.pixel({third, 0}), picture.pixel({third, 1}), IM_COL32(255, 255, 255, 110));
        pen->AddLine(picture.pixel({0, third}), picture.pixel({1, third}), IM_COL32(255, 255, 255, 110));
    }
}

void draw_zones(vtg_inspector &in) {
    float scale = in.game.pixel_scale > 0 ? in.game.pixel_scale : 1;
    auto pixels = [&](const char *property) { return scale * get(in.world, in.view, property).number(); };
    Picture picture{{pixels("x"), pixels("y")}, {pixels("width"), pixels("height")}};
    std::vector<vtg_id> parts = parts_of(in.world, get(in.world, in.view, "camera").id());
    for (vtg_id own : parts_of(in.world, in.view)) parts.push_back(own);

    bool has_zones = false;
    for (vtg_id part : parts) {
        float screen[4];
        if (!get(in.world, part, "active").plain.boolean) continue;
        if (is_a(in.world, part, "FollowControls")) {
            draw_zone(in, picture, part, "dead_zone", {0.5f, 0.5f}, 1);
        } else if (is_a(in.world, part, "Compose") &&
                   read_floats(get(in.world, part, "screen"), screen) == 2) {
            ImVec2 centre{screen[0], screen[1]};
            draw_zone(in, picture, part, "limit", centre, 4);
            draw_zone(in, picture, part, "dead_zone", centre, 4);
            if (drag_handle(in, picture, "##screen" + std::to_string(part), {0, 0},
                            ImGui::GetColorU32(CHANGED), centre))
                edit(in, part, "screen", pair_of({snapped(centre.x), snapped(centre.y)}));
        } else {
            continue;
        }
        has_zones = true;
    }
    if (has_zones) draw_thirds(picture);
}

// ---- The explanation, and its charts

// A line that has had no value for the whole width of its chart is dropped.
void add_frame(vtg_inspector &in, const Value &why) {
    for (auto &chart : in.charts) {
        for (auto &line : chart.second.lines) {
            line.second.pop_front();
            line.second.push_back(NAN);
        }
    }
    auto plot = [&in](const std::string &chart, const std::string &name, float value) {
        std::deque<float> &line = in.charts[chart].lines[name];
        in.charts[chart].colours.emplace(name, in.charts[chart].colours.size());
        line.resize(PLOT_FRAMES, NAN);
        line.back() = value;
    };
    for (const char *name : {"wanted", "free", "length"})
        if (why["boom"][name].is_number()) plot("Boom, m", name, why["boom"][name].number());
    const std::vector<Value> &turns = why["turn"].items, &plots = why["plots"].items;
    for (size_t i = 0; i < turns.size(); i += 2)
        if (turns[i + 1].number() > 1e-3f) plot("Turn, rad/s", turns[i].text, turns[i + 1].number());
    for (const Value &each : why["layers"].items)
        plot("Layers", label_of(in.world, each["layer"].id()), each["strength"].number());
    for (size_t i = 0; i < plots.size(); i += 2) plot("Plot: " + plots[i].text, "", plots[i + 1].number());

    auto is_gap = [](float value) { return std::isnan(value); };
    for (auto chart = in.charts.begin(); chart != in.charts.end();) {
        auto &lines = chart->second.lines;
        for (auto line = lines.begin(); line != lines.end();)
            line = std::all_of(line->second.begin(), line->second.end(), is_gap) ? lines.erase(line)
                                                                                 : std::next(line);
        chart = lines.empty() ? in.charts.erase(chart) : std::next(chart);
    }
}

void draw_chart(const std::string &title, const Chart &chart) {
    float low = 0, high = 0.01f;
    for (const auto &line : chart.lines) {
        for (float value : line.second) {
            low = std::fmin(low, value);
            high = std::fmax(high, value);
        }
    }
    ImGui::TextDisabled("%s (%.3g to %.3g)", title.c_str(), static_cast<double>(low),
                        static_cast<double>(high));
    ImVec2 corner = ImGui::GetCursorScreenPos(),
           size{ImGui::GetContentRegionAvail().x, 4 * ImGui::GetFontSize()};
    ImDrawList *pen = ImGui::GetWindowDrawList();
    pen->AddRectFilled(corner, {corner.x + size.x, corner.y + size.y},
                       ImGui::GetColorU32(ImGuiCol_FrameBg, 0.4f));
    ImGui::Dummy(size);

    size_t index = 0;
    for (const auto &line : chart.lines) {
        ImU32 colour = LINE_COLOURS[chart.colours.at(line.first) % IM_ARRAYSIZE(LINE_COLOURS)];
        auto point = [&](size_t i) {
            float share = (line.second[i] - low) / (high - low);
            return ImVec2(corner.x + size.x * static_cast<float>(i) / PLOT_FRAMES,
                          corner.y + size.y * (0.97f - 0.94f * share));
        };
        for (size_t i = 1; i < PLOT_FRAMES; i++)
            if (!std::isnan(line.second[i - 1] + line.second[i]))
                pen->AddLine(point(i - 1), point(i), colour, 1.5f);
        if (index++ % 3) ImGui::SameLine();
        float now = std::isnan(line.second.back()) ? 0 : line.second.back();
        ImGui::TextColored(ImColor(colour), "%s %.2f", line.first.c_str(), static_cast<double>(now));
    }
}

void draw_explanation(vtg_inspector &in, const Value &why) {
    float line = ImGui::GetTextLineHeightWithSpacing();
    ImGui::SetNextWindowPos(ImVec2(0, 7 * line), ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowSize(
        ImVec2(std::min(26 * ImGui::GetFontSize(), ImGui::GetIO().DisplaySize.x / 3), 29 * line),
        ImGuiCond_FirstUseEver);
    if (ImGui::Begin("Why")) {
        ImGui::BeginChild("text", ImVec2(0, 6 * line)); // so that the charts hold still
        ImGui::TextWrapped("%s", why["text"].text.c_str());
        ImGui::EndChild();
        for (const auto &chart : in.charts) draw_chart(chart.first, chart.second);
    }
    ImGui::End();
}

// The view that is explained is the selected one, or that of the selected object.
void choose_view(vtg_inspector &in) {
    vtg_id view = vtg_roles(in.world, in.selected) & VTG_ROLE_VIEW ? in.selected : 0;
    if (vtg_roles(in.world, in.selected) & VTG_ROLE_CAMERA) view = get(in.world, in.selected, "view").id();
    if (!view) view = vtg_exists(in.world, in.view) ? in.view : vtg_default_view(in.world);
    if (view != in.view) {
        vtg_set(in.world, in.view, "explaining", vtg_bool(false));
        in.charts.clear();
    }
    in.view = view;
    if (!vtg_exists(in.world, in.selected)) in.selected = get(in.world, view, "camera").id();
    if (!in.selected) in.selected = view;
}

} // namespace

vtg_inspector *vtg_inspector_create(void) { return new vtg_inspector; }

void vtg_inspector_draw(vtg_inspector *inspector, const vtg_inspected *game) {
    if (!inspector || !game || !game->world) return;
    vtg_inspector &in = *inspector;
    vtg_world *world = vtg_world_native(game->world);
    bool is_new = world != in.world;
    in.game = *game;
    in.world = world;
    if (is_new) {
        in.solo_loan = 0;
        set_all(in, &Edit::tuned);
    }
    forget_edits_of_the_dead(in);
    choose_view(in);

    Value why = call(world, in.view, "explain");
    if (vtg_time(world, VTG_CLOCK_REAL) != in.time) add_frame(in, why);
    in.time = vtg_time(world, VTG_CLOCK_REAL);
    draw_explanation(in, why);
    draw_tuning(in);
    draw_zones(in);
    hold_solo(in);
}

void vtg_inspector_hide(vtg_inspector *inspector, vtg_world *world) {
    if (!inspector || !world || vtg_world_native(world) != inspector->world) return;
    end_solo(*inspector);
    inspector->solo = 0;
    inspector->charts.clear();
    vtg_set(inspector->world, inspector->view, "explaining", vtg_bool(false));
}

void vtg_inspector_destroy(vtg_inspector *inspector) { delete inspector; }
