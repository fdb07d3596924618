// A *document* is a table's row or one JSON value, stored as a list of nodes.
#pragma once

#include "io/scan.hpp"
#include "text/encoding.hpp"

#include <expected>
#include <generator>
#include <optional>
#include <vector>

namespace cli {

enum class NodeKind : std::uint8_t {
    field, ///< a table field, a JSON scalar other than null, or an array of cells or of rows
    null,
    message, ///< a chat message: an object for which `Document::find_message_content` succeeds
    object,  ///< also a table's row
    list,
    conversation, ///< a list with an item that satisfies `Document::is_chat_turn`
};

using NodeIndex = std::uint32_t;

inline constexpr std::size_t max_json_depth = 100;

/// The nodes of a document are in preorder, so a node's first child follows it.
struct Node {
    std::uint32_t offset = 0; ///< in `Document::bytes`, after the opening quote if there is one
    std::uint32_t size = 0;
    std::uint32_t key_index = 0; ///< in `Document::keys`
    NodeIndex parent = 0;
    NodeIndex end = 0; ///< the index after the last descendant
    NodeKind kind = NodeKind::field;
    FieldEncoding encoding = FieldEncoding::plain;

    /// Returns true for a field, a null or a chat message. A chat message is also a container.
    [[nodiscard]] bool is_text_value() const { return kind <= NodeKind::message; }
    [[nodiscard]] bool is_container() const { return kind >= NodeKind::message; }
    [[nodiscard]] bool is_list() const { return kind >= NodeKind::list; }
};

struct Document {
    static constexpr NodeIndex root = 0;

    std::string_view bytes; ///< the source text, with any spaces and comma before a JSON value
    Position start;         ///< the file position of `bytes[0]`
    std::vector<std::string> keys; ///< decoded; `keys[0]` is the empty key of unnamed nodes
    std::vector<Node> nodes;
    bool is_first_array_item = false; ///< true for the first item of a top-level array of objects
    char delimiter = 0;               ///< the table's field delimiter; 0 for JSON

    [[nodiscard]] std::string_view get_key(NodeIndex node) const {
        return keys[nodes[node].key_index];
    }
    [[nodiscard]] std::string_view get_bytes(NodeIndex node) const {
        return bytes.substr(nodes[node].offset, nodes[node].size);
    }
    /// Returns the bytes of `node` with its quotes, if it has any.
    [[nodiscard]] std::string_view get_source_text(NodeIndex node) const {
        const FieldEncoding encoding = nodes[node].encoding;
        const std::size_t quote_size =
            encoding == FieldEncoding::json_string || encoding == FieldEncoding::csv_quoted ? 1 : 0;
        return bytes.substr(nodes[node].offset - quote_size, nodes[node].size + 2 * quote_size);
    }
    [[nodiscard]] RecordError make_error(std::string message, NodeIndex node = root) const {
        return {std::move(message), advance_position(start, bytes.substr(0, nodes[node].offset))};
    }

    [[nodiscard]] std::vector<NodeIndex> get_children(NodeIndex parent) const;
    [[nodiscard]] std::optional<NodeIndex> find_member(NodeIndex object,
                                                       std::string_view key) const;
    /// Returns the content member of a chat message in OpenAI's, Gemini's or ShareGPT's format.
    [[nodiscard]] std::optional<NodeIndex> find_message_content(NodeIndex object) const;
    /// Returns true for a chat message, or for reasoning or a tool call beside messages. A message
    /// with a `model` member is an API response, and not a turn of a conversation.
    [[nodiscard]] bool is_chat_turn(NodeIndex node) const;
    /// Returns the last message with `role`. Reasoning counts only if there is no other.
    [[nodiscard]] std::optional<NodeIndex> find_message(NodeIndex conversation,
                                                        std::string_view role) const;
    /// Returns the text of the system and user messages, each followed by `message_separator`.
    [[nodiscard]] std::string join_prompt(NodeIndex conversation) const;
    /// Returns the role of a chat message, with `gpt` and `model` mapped to `assistant` and `human`
    /// to `user`. Returns an empty string for any other node.
    [[nodiscard]] std::string_view get_role(NodeIndex node) const;
    /// Returns the decoded text of `node`, which must satisfy `is_text_value()`. The result may
    /// point into `storage`. For a chat message, joins the text parts and omits reasoning parts.
    std::string_view get_text(NodeIndex node, std::string& storage) const;

private:
    /// Returns an empty string if `object` has no such member.
    [[nodiscard]] std::string_view get_member_bytes(NodeIndex object, std::string_view key) const;
    [[nodiscard]] bool is_reasoning(NodeIndex node) const;
    [[nodiscard]] bool is_prompt_message(NodeIndex node) const;
};

/// Yields each document, or the error of a malformed one.
using Documents = std::generator<const std::expected<Document, RecordError>&>;

} // namespace cli
