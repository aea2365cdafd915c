#pragma once

#include "toml_edit/toml_value.h"

namespace kanbanflow {

/// Changes to separate places of a TOML text, laid out as the text around them is, and then made
/// all at once. An `anchor` is an item above which comments go that would otherwise be lost.
class TomlSplices {
public:
    TomlSplices(std::string_view text, const TomlOutline& outline);

    void replace(TextSpan span, std::string text);
    /// Changes as little as it can, so that the members of a list keep their lines.
    void replaceValue(const TomlItem& item, const TomlValue& value, const TomlItem& anchor);

    /// Adds members or assignments after one of the parent's items, or with null before them all.
    void add(const TomlItem& parent, const TomlItem* after,
             const std::vector<std::string>& sources);
    /// Adds sections after this one, indented like `model`.
    void addSections(const TomlItem& after, const TomlItem& model, const std::string& array,
                     const std::vector<TomlEntries>& tables);

    /// Removes the marked items. With no anchor, their comments go too.
    void remove(const TomlItem& parent, const std::vector<bool>& marked, const TomlItem* anchor);
    void removeHeader(const TomlItem& section);
    /// Removes a section with all its keys and comments.
    void eraseSection(const TomlItem& section);

    std::string result();

private:
    struct Splice {
        TextSpan span;
        std::string text;
    };

    std::size_t startOfLine(std::size_t at) const;
    std::size_t endOfLine(std::size_t at) const;
    std::size_t startOfNextLine(std::size_t at) const;
    std::size_t pastSpaces(std::size_t at) const;
    bool startsLine(std::size_t at) const;
    bool endsLine(std::size_t at) const;
    std::string indentAt(std::size_t at) const;

    void insert(std::size_t at, std::string text) { replace({at, at}, std::move(text)); }
    void rescueComments(TextSpan span, const TomlItem& anchor);
    void replaceValue(const TomlItem& item, const TomlItem& wanted, std::string_view wantedText,
                      const TomlItem& anchor);
    bool replaceMembers(const TomlItem& item, const TomlItem& wanted, std::string_view wantedText,
                        const TomlItem& anchor);
    void addLine(const TomlItem& section, const TomlItem* after, const std::string& source);
    void addMembers(const TomlItem& parent, const TomlItem& after,
                    const std::vector<std::string>& sources);
    void removeItem(const TomlItem& item, const TomlItem* anchor);

    std::string_view text_;
    const TomlOutline& outline_;
    std::string lineEnd_;
    std::vector<Splice> splices_;
};

} // namespace kanbanflow
