#pragma once

#include "document/draft_flow.h"
#include "document/text_document.h"
#include "scenario/reader.h"

namespace kanbanflow {

/// The flow that is open: its text, what the sliders have changed since, and the way back.
class Document {
public:
    using Edit = std::function<std::string(const std::string& text)>;

    /// `text` is null, or one from which the scenario may differ in its settings.
    void open(const Scenario& scenario, std::shared_ptr<const std::string> text, SourceFile source);
    /// Takes a text with errors too.
    void openDraft(const SourceFile& source);
    /// One step of undo. Returns whether it changed the text. Throws InputError.
    bool edit(const Edit& change, bool continues);
    void noteSliders(std::vector<Setting> settings, bool continues);
    /// `offset` is -1 for undo and 1 for redo.
    void moveInHistory(int offset);

    /// Without its text. Its name is empty unless the flow is a file's, or built in.
    const SourceFile& source() const { return source_; }
    const TextDocument& getText() const { return text_; }
    const Version& version() const { return text_.getVersion(); }
    bool isEditable() const { return version().text != nullptr; }
    /// Without the sliders' moves.
    const DraftFlow& draft() const { return draft_; }
    /// With them.
    Scenario scenario() const;
    const std::string& title() const {
        return draft_.scenario.title.empty() ? defaultTitle_ : draft_.scenario.title;
    }

private:
    void readText();

    SourceFile source_;
    TextDocument text_;
    DraftFlow draft_;
    std::string defaultTitle_;
};

} // namespace kanbanflow
