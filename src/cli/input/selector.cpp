#include "input/selector.hpp"

#include "text/characters.hpp"

#include <utility>

namespace cli {
namespace {

/// A sentinel step in `Selector::prefix` that selects the first member in which the remaining path
/// matches. It is a comma, which a path in `--columns` or `--id` cannot contain.
constexpr std::string_view first_matching_member_step = ",";

/// Returns `path` after its first `size` bytes and the dot that follows them.
std::string_view remove_path_prefix(std::string_view path, std::size_t size) {
    return path.substr(std::min(size + 1, path.size()));
}

bool is_content_key(std::string_view key) {
    return equals_any_ignoring_case(key, {"content", "parts", "value"});
}

// NOLINTBEGIN(misc-no-recursion): JSON nests at most 100 deep
/// Follows a path through a document, one step at a time, and appends to `selector.matches`.
class PathWalker {
public:
    PathWalker(const Document& document, Selector& selector)
        : document_(document), selector_(selector) {
        selector.matches.clear();
    }

    /// Appends the matches of `path`, which is relative to `node`.
    void walk_path(NodeIndex node, std::string_view path) {
        const std::string_view step = path.substr(0, path.find('.'));
        if (is_message_content_container(node) && (path.empty() || path == "text")) {
            add_field(
                document_.nodes[node].parent); // the whole message, so that its parts are joined
        } else if (path.empty()) {
            select_values(node);
        } else if (document_.nodes[node].is_list()) {
            walk_list(node, step, path);
        } else if (document_.nodes[node].is_container()) {
            walk_object(node, step, path);
        } else {
            add_missing_field(node);
        }
    }

    /// Returns true if `path`, which is relative to `node`, selects a field that is not missing.
    static bool has_field(const Document& document, const Selector& selector, NodeIndex node,
                          std::string_view path) {
        Selector temporary_selector{selector.path, selector.purpose};
        PathWalker(document, temporary_selector).walk_path(node, path);
        return !std::ranges::all_of(temporary_selector.matches, &FieldMatch::is_missing);
    }

private:
    /// Returns true if `node` is a container that is the content of a chat message.
    [[nodiscard]] bool is_message_content_container(NodeIndex node) const {
        const NodeIndex parent = document_.nodes[node].parent;
        return !document_.nodes[node].is_text_value() && is_content_key(document_.get_key(node)) &&
               document_.nodes[parent].kind == NodeKind::message &&
               document_.find_message_content(parent) == node;
    }

    void add_field(NodeIndex node) {
        selector_.matches.emplace_back(node, item_, false, item_path_);
    }
    void add_missing_field(NodeIndex parent) {
        selector_.matches.emplace_back(parent, item_, true, item_path_);
    }

    /// Removes the matches from `first_index` on that are message parts without the field, such as
    /// `{"type": "thinking"}`, since those are not records. Keeps at least one match.
    void remove_message_parts_without_field(std::size_t first_index) {
        std::vector<FieldMatch>& matches = selector_.matches;
        const auto removed = std::ranges::remove_if(
            std::span(matches).subspan(first_index), [this](const FieldMatch& match) {
                return match.is_missing && document_.nodes[match.item].kind == NodeKind::object &&
                       document_.find_member(match.item, "type");
            });
        matches.resize(std::max(first_index + 1, matches.size() - removed.size()));
    }

    void walk_child_or_add_missing(std::optional<NodeIndex> child, NodeIndex parent,
                                   std::string_view path) {
        if (child) {
            walk_path(*child, path);
        } else {
            add_missing_field(parent);
        }
    }

    /// Walks `path` from each item of the list or map `parent`.
    void walk_items(NodeIndex parent, std::string_view path) {
        const bool is_list = document_.nodes[parent].is_list();
        const std::vector<NodeIndex> items =
            is_list ? document_.get_children(parent) : get_map_records(document_, parent);
        if (items.empty()) {
            return add_missing_field(parent);
        }
        const std::size_t parent_path_size = item_path_.size();
        for (std::size_t index = 0; index < items.size(); ++index) {
            item_ = items[index];
            item_path_.resize(parent_path_size);
            item_path_.append(is_list ? std::to_string(index) : document_.get_key(item_)) += '\0';
            walk_path(item_, path);
        }
    }

    /// Adds the matches for `node`, at which no path step remains.
    void select_values(NodeIndex node) {
        const Node& value = document_.nodes[node];
        if (value.is_text_value()) {
            add_field(node);
        } else if (value.kind == NodeKind::conversation) {
            walk_path(node, selector_.purpose == FieldPurpose::puzzle ? "user" : "assistant");
        } else if (value.is_list() || is_map(document_, node) || document_.find_member(node, "0")) {
            walk_items(node, {}); // pandas writes a column as an object with the keys "0", "1", ...
        } else if (find_grid_field(document_, node)) {
            throw document_.make_error(
                "the field " + quote_text(selector_.path) +
                    " is an object: give the path of its grid with --columns",
                node);
        } else {
            add_missing_field(node);
        }
    }

    /// Returns the child of `parent` at position `step`: 1 is the first child, and -1 is the last.
    [[nodiscard]] std::optional<NodeIndex> find_child_by_position(NodeIndex parent,
                                                                  std::string_view step) const {
        const std::vector<NodeIndex> children = document_.get_children(parent);
        const std::ptrdiff_t position = parse_number<std::ptrdiff_t>(step).value_or(0);
        const auto index =
            static_cast<std::size_t>(position < 0 ? std::ssize(children) + position : position - 1);
        return index < children.size() ? std::optional(children[index]) : std::nullopt;
    }

    /// Returns true if the remaining `path` still includes the first step of `Selector::path`.
    [[nodiscard]] bool is_at_first_step(std::string_view path) const {
        return path.size() >= selector_.path.size();
    }

    void walk_list(NodeIndex list, std::string_view step, std::string_view path) {
        const std::string_view rest = remove_path_prefix(path, step.size());
        const auto is_text_value = [this](NodeIndex item) {
            return document_.nodes[item].is_text_value();
        };
        // A numeric first step applies to `list` only if every item satisfies
        // `Node::is_text_value`. Otherwise the step applies to each item, so that `--columns 1,2`
        // selects within each pair of a list.
        if (parse_number<std::ptrdiff_t>(step) &&
            (!is_at_first_step(path) ||
             std::ranges::all_of(document_.get_children(list), is_text_value))) {
            walk_child_or_add_missing(find_child_by_position(list, step), list, rest);
        } else if (document_.nodes[list].kind == NodeKind::conversation &&
                   equals_any_ignoring_case(step, {"user", "assistant", "system"})) {
            const bool selects_text =
                rest.empty() || is_content_key(rest.substr(0, rest.find('.')));
            if (selector_.purpose == FieldPurpose::puzzle && step == "user" && selects_text) {
                return add_field(list);
            }
            walk_child_or_add_missing(document_.find_message(list, step), list, rest);
        } else {
            const std::size_t first_match = selector_.matches.size();
            walk_items(list, step == "*" ? rest : path);
            if (document_.nodes[list].kind == NodeKind::conversation ||
                is_message_content_container(list)) {
                remove_message_parts_without_field(first_match);
            }
        }
    }

    /// Returns the member with the longest key that equals one or more leading steps of `path`. If
    /// there is none, returns the last case-insensitive match. Throws `RecordError` for a duplicate
    /// key.
    [[nodiscard]] std::optional<NodeIndex> find_named_member(NodeIndex object,
                                                             std::string_view path) const {
        std::optional<NodeIndex> exact_member;
        std::optional<NodeIndex> case_insensitive_member;
        for (NodeIndex member = object + 1; member < document_.nodes[object].end;
             member = document_.nodes[member].end) {
            const std::string_view key = document_.get_key(member);
            const bool key_ends_at_step_boundary =
                key.size() == path.size() ||
                (!key.empty() && key.size() < path.size() && path[key.size()] == '.' &&
                 document_.nodes[member].is_container());
            if (key_ends_at_step_boundary && path.starts_with(key)) {
                const std::string_view best_key = document_.get_key(exact_member.value_or(member));
                if (exact_member && key == best_key) {
                    throw document_.make_error(concatenate("two fields are named ", quote_text(key),
                                                           ": give a position with --columns"),
                                               member);
                }
                exact_member = key.size() >= best_key.size() ? member : exact_member;
            } else if (key_ends_at_step_boundary &&
                       equals_ignoring_case(path.substr(0, key.size()), key)) {
                case_insensitive_member = member;
            }
        }
        return exact_member ? exact_member : case_insensitive_member;
    }

    /// Walks `path` from the first member of `object` in which `path` matches a field.
    void walk_first_matching_member(NodeIndex object, std::string_view path) {
        for (const NodeIndex member : document_.get_children(object)) {
            if (has_field(document_, selector_, member, path)) {
                return walk_path(member, path);
            }
        }
        add_missing_field(object);
    }

    void walk_object(NodeIndex object, std::string_view step, std::string_view path) {
        const std::string_view rest = remove_path_prefix(path, step.size());
        if (step == "*") {
            return walk_items(object, rest);
        }
        if (step == first_matching_member_step) {
            return walk_first_matching_member(object, rest);
        }
        // In a table, a numeric step is always a position, even if a column has a numeric name.
        if (const auto member = document_.delimiter != 0 && is_digit_sequence(step)
                                    ? std::nullopt
                                    : find_named_member(object, path)) {
            return walk_path(*member, remove_path_prefix(path, document_.get_key(*member).size()));
        }
        if (const std::optional<NodeIndex> child = find_child_by_position(object, step);
            child &&
            (!rest.empty() || !is_at_first_step(path) || document_.nodes[*child].is_text_value())) {
            return walk_path(*child, rest);
        }
        walk_child_or_add_missing(document_.get_role(object) == step ? std::optional(object)
                                                                     : std::nullopt,
                                  object, rest);
    }

    const Document& document_;
    Selector& selector_;
    NodeIndex item_ = Document::root; ///< `FieldMatch::item` of the next match
    std::string item_path_;           ///< `FieldMatch::item_path` of the next match
};

/// Returns true if `selector.path` matches at a depth of `keys.size()` objects below `node`; lists
/// do not add to the depth. Sets `keys[i]` to the key at level i, to `*` if that object is a map or
/// several of its members match, or to `first_matching_member_step` if the key differs between
/// objects.
bool find_prefix(const Document& document, const Selector& selector, NodeIndex node,
                 std::span<std::string> keys) {
    if (keys.empty()) {
        return PathWalker::has_field(document, selector, node, selector.path);
    }
    const bool is_list = document.nodes[node].is_list();
    bool is_found = false;
    for (const NodeIndex child : document.get_children(node)) {
        if (document.nodes[child].is_container() &&
            find_prefix(document, selector, child, keys.subspan(is_list ? 0 : 1))) {
            if (!is_list && keys[0] != "*") {
                const std::string_view key = keys[0].empty() || keys[0] == document.get_key(child)
                                                 ? document.get_key(child)
                                                 : first_matching_member_step;
                keys[0] = is_found || (keys[0].empty() && is_map(document, node)) ? "*" : key;
            }
            is_found = true;
        }
    }
    return is_found;
}
// NOLINTEND(misc-no-recursion)

/// Returns the minimum depth, up to `max_depth`, at which `document` has the selector's field. Sets
/// `selector.prefix`, unless `selector.depth` is already set to another depth.
std::optional<std::size_t> find_min_depth(const Document& document, Selector& selector,
                                          std::size_t max_depth) {
    for (std::size_t depth = 0; depth <= max_depth; ++depth) {
        if (std::vector<std::string> keys(depth);
            find_prefix(document, selector, Document::root, keys)) {
            if (depth == selector.depth.value_or(depth)) {
                selector.prefix.clear();
                for (const std::string& key : keys) {
                    selector.prefix += (key.empty() ? "*" : key) + '.';
                }
            }
            return depth;
        }
    }
    return std::nullopt;
}

} // namespace

bool Selector::resolve_depth(const Document& document) {
    if (!depth) {
        const auto container_count = std::ranges::count_if(document.nodes, &Node::is_container);
        depth = find_min_depth(document, *this,
                               std::min(static_cast<std::size_t>(container_count), max_json_depth));
    }
    return depth.has_value();
}

void Selector::select_fields(const Document& document) {
    if (resolve_depth(document) && depth != 0U &&
        find_min_depth(document, *this, *depth).value_or(*depth) < depth) {
        throw document.make_error(
            concatenate("the field ", quote_text(path),
                        " is less deeply nested than in earlier records, where its path is ",
                        escape_text(prefix + path), ": give its full path with --columns"));
    }
    PathWalker(document, *this)
        .walk_path(Document::root, prefix.empty() ? std::string_view(path) : prefix + path);
    if (matches.size() == 1) {
        matches[0].item = Document::root;
    }
    for (PositionCursor cursor(document.start); FieldMatch& match : matches) {
        match.item_position =
            cursor.get_position(document.bytes, document.nodes[match.item].offset);
        match.node_position =
            cursor.get_position(document.bytes, document.nodes[match.node].offset);
    }
}

} // namespace cli
