#include "document/text_document.h"

#include "document/edits.h"

#include <cassert>
#include <numeric>

namespace kanbanflow {
namespace {

constexpr std::size_t maxVersionCount = 2'000;
constexpr std::size_t maxHistoryBytes = std::size_t{128} << 20U;

} // namespace

std::string Version::fullText() const {
    if (!text) {
        return {};
    }
    return moves.empty() ? *text : applySettings(*text, moves);
}

void TextDocument::reset(std::shared_ptr<const std::string> text, std::vector<Setting> moves) {
    ++lastNumber_;
    versions_ = {{std::move(text), std::move(moves), lastNumber_, lastNumber_}};
    currentIndex_ = 0;
}

void TextDocument::addText(std::string text, bool continues, int location) {
    add({.text = std::make_shared<std::string>(std::move(text)),
         .edit = lastNumber_ + 1,
         .location = location},
        continues);
}

void TextDocument::addMoves(std::span<const Setting> settings, bool continues) {
    Version version = getVersion();
    for (const Setting& setting : settings) {
        std::erase_if(version.moves, [&](const Setting& old) {
            return old == Setting{setting.knob, setting.target, old.value, setting.detail};
        });
        version.moves.push_back(setting);
    }
    add(std::move(version), continues);
}

int TextDocument::move(int offset) {
    assert(canMove(offset));
    currentIndex_ += offset;
    return versions_[std::max(currentIndex_, currentIndex_ - offset)].location;
}

void TextDocument::add(Version version, bool continues) {
    version.number = ++lastNumber_;
    versions_.resize(currentIndex_ + (continues && currentIndex_ > 0 && !canMove(1) ? 0 : 1));
    versions_.push_back(std::move(version));
    const auto countBytes = [](const Version& any) {
        return (any.moves.size() * sizeof(Setting)) +
               (any.number == any.edit && any.text ? any.text->size() : 0);
    };
    for (std::size_t bytes = std::transform_reduce(versions_.begin(), versions_.end(),
                                                   std::size_t{0}, std::plus{}, countBytes);
         versions_.size() > maxVersionCount || (bytes > maxHistoryBytes && versions_.size() > 2);
         versions_.pop_front()) {
        bytes -= countBytes(versions_.front());
    }
    currentIndex_ = static_cast<int>(versions_.size()) - 1;
}

} // namespace kanbanflow
