#include "document/document.h"

#include "base/diagnostic.h"
#include "document/edits.h"
#include "engine/text.h"

namespace kanbanflow {

void Document::open(const Scenario& scenario, std::shared_ptr<const std::string> text,
                    SourceFile source) {
    source_ = std::move(source);
    defaultTitle_ = scenario.title;
    draft_ = text ? readDraft(*text) : DraftFlow{};
    if (!text || draft_.problem || !sameStructure(draft_.scenario, scenario)) {
        text.reset();
        draft_ = {scenario};
    }
    text_.reset(std::move(text), settingsBetween(draft_.scenario, scenario));
}

void Document::openDraft(const SourceFile& source) {
    source_ = {source.name};
    defaultTitle_ = source.name.empty() ? say("Untitled") : source.defaultTitle();
    text_.reset(std::make_shared<std::string>(source.text));
    readText();
}

bool Document::edit(const Edit& change, bool continues) {
    if (!isEditable()) {
        throw InputError("edit", say("This flow has no text that could be edited."));
    }
    const std::string before = version().fullText();
    std::string text = change(before);
    if (text == before) {
        return false;
    }
    text_.addText(std::move(text), continues);
    readText();
    return true;
}

void Document::noteSliders(std::vector<Setting> settings, bool continues) {
    // A stall is an event of one run, not a property of the flow.
    std::erase_if(settings, [](const Setting& setting) { return setting.knob == Knob::stalled; });
    if (!settings.empty() && !draft_.problem) {
        text_.addMoves(settings, continues);
    }
}

void Document::moveInHistory(int offset) {
    text_.move(offset);
    readText();
}

void Document::readText() {
    if (isEditable() && (!draft_.scenario.text || *draft_.scenario.text != *version().text)) {
        draft_ = readDraft(*version().text);
    }
}

Scenario Document::scenario() const {
    Scenario scenario = with(draft_.scenario, version().moves);
    scenario.title = title();
    return scenario;
}

} // namespace kanbanflow
