#include "input/document.hpp"

#include "text/characters.hpp"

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

std::optional<NodeIndex> Document::find_message_content(NodeIndex object) const {
    if (const auto role = find_member(object, "role");
        role && nodes[*role].encoding == FieldEncoding::json_string) {
        return find_member(object, find_member(object, "content") ? "content" : "parts");
    }
    const std::optional<NodeIndex> sender = find_member(object, "from");
    return sender && equals_any_ignoring_case(get_bytes(*sender), {"human", "gpt"})
               ? find_member(object, "value")
               : std::nullopt;
}

std::string_view Document::get_role(NodeIndex node) const {
    if (nodes[node].kind != NodeKind::message) {
        return {};
    }
    const std::string_view role =
        get_bytes(*find_member(node, find_member(node, "role") ? "role" : "from"));
    if (equals_any_ignoring_case(role, {"gpt", "model"})) {
        return "assistant";
    }
    return role == "human" ? "user" : role;
}

std::string_view Document::get_text(NodeIndex node, std::string& storage) const {
    node = find_message_content(node).value_or(node);
    if (nodes[node].kind == NodeKind::field) {
        return decode_field(get_bytes(node), nodes[node].encoding, storage);
    }
    storage.clear();
    for (std::string part_storage; const NodeIndex part : get_children(node)) {
        const NodeIndex text = find_member(part, "text").value_or(part);
        if (nodes[text].kind == NodeKind::field && !find_member(part, "thought")) {
            storage.append(decode_field(get_bytes(text), nodes[text].encoding, part_storage));
            storage += '\n';
        }
    }
    return storage;
}

} // namespace cli
