#include "input/document.hpp"

#include "text/characters.hpp"
#include "text/field.hpp"

namespace cli {

std::vector<NodeIndex> Document::get_children(NodeIndex parent) const {
    std::vector<NodeIndex> children;
    children.reserve(std::min(nodes[parent].end - parent, 16U)); // avoids most reallocations
    for (NodeIndex child = parent + 1; child < nodes[parent].end; child = nodes[child].end) {
        children.push_back(child);
    }
    return children;
}

std::optional<NodeIndex> Document::find_member(NodeIndex object, std::string_view key) const {
    for (NodeIndex child = object + 1; child < nodes[object].end; child = nodes[child].end) {
        if (get_key(child) == key) {
            return child;
        }
    }
    return std::nullopt;
}

std::string_view Document::get_member_bytes(NodeIndex object, std::string_view key) const {
    const std::optional<NodeIndex> member = find_member(object, key);
    return member ? get_bytes(*member) : "";
}

std::optional<NodeIndex> Document::find_message_content(NodeIndex object) const {
    if (const auto role = find_member(object, "role");
        role && nodes[*role].encoding == FieldEncoding::json_string) {
        return find_member(object, find_member(object, "content") ? "content" : "parts");
    }
    if (const auto parts = find_member(object, "parts");
        parts && nodes[nodes[object].parent].is_list()) {
        return parts; // Gemini's role defaults to `user`
    }
    return equals_any_ignoring_case(get_member_bytes(object, "from"),
                                    {"human", "gpt", "user", "assistant", "system"})
               ? find_member(object, "value")
               : std::nullopt;
}

bool Document::is_chat_turn(NodeIndex node) const {
    if (nodes[node].kind == NodeKind::message) {
        return !find_member(node, "model");
    }
    const std::string_view type = get_member_bytes(node, "type"); // of OpenAI's Responses API
    return type == "function_call" || (type == "reasoning" && find_member(node, "summary"));
}

std::string_view Document::get_role(NodeIndex node) const {
    if (nodes[node].kind != NodeKind::message) {
        return {};
    }
    const std::string_view role =
        get_member_bytes(node, find_member(node, "role") ? "role" : "from");
    if (equals_any_ignoring_case(role, {"gpt", "model"})) {
        return "assistant";
    }
    return role == "human" || role.empty() ? "user" : role;
}

std::optional<NodeIndex> Document::find_message(NodeIndex conversation,
                                                std::string_view role) const {
    std::optional<NodeIndex> result;
    for (const NodeIndex message : get_children(conversation)) {
        if (get_role(message) == role && (!result || !is_reasoning(message))) {
            result = message;
        }
    }
    return result;
}

bool Document::is_reasoning(NodeIndex node) const {
    return equals_ignoring_case(get_member_bytes(node, "thought"), "true") ||
           get_member_bytes(node, "channel") == "analysis";
}

bool Document::is_prompt_message(NodeIndex node) const {
    return equals_any_ignoring_case(get_role(node), {"system", "developer", "user"});
}

std::string Document::join_prompt(NodeIndex conversation) const {
    std::string prompt;
    for (std::string storage; const NodeIndex message : get_children(conversation)) {
        if (is_prompt_message(message)) {
            prompt.append(get_text(message, storage)).append({'\n', message_separator, '\n'});
        }
    }
    return prompt;
}

std::string_view Document::get_text(NodeIndex node, std::string& storage) const {
    if (nodes[node].kind == NodeKind::message && is_reasoning(node)) {
        return {};
    }
    // A reply may be split at any byte, but the parts of a prompt are separate paragraphs.
    const std::string_view separator = is_prompt_message(node) ? "\n" : "";
    node = find_message_content(node).value_or(node);
    if (nodes[node].kind == NodeKind::field) {
        return decode_field(get_bytes(node), nodes[node].encoding, storage);
    }
    storage.clear();
    for (std::string part_storage; const NodeIndex part : get_children(node)) {
        const NodeIndex text = find_member(part, "text").value_or(part);
        if (nodes[text].kind == NodeKind::field && !is_reasoning(part)) {
            storage.append(decode_field(get_bytes(text), nodes[text].encoding, part_storage))
                .append(separator);
        }
    }
    return storage;
}

} // namespace cli
