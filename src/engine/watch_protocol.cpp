#include "engine/watch_protocol.h"

namespace kanbanflow {

std::string watchVersion() { return KANBANFLOW_VERSION " (protocol 2)"; }

void takeMessages(std::string& bytes,
                  const std::function<void(const MessageHead&, MessageReader&)>& use) {
    std::string_view rest = bytes;
    while (rest.size() >= sizeof(MessageHead)) {
        const auto head = MessageReader(rest).take<MessageHead>();
        if (rest.size() - sizeof head < head.size) {
            break;
        }
        MessageReader reader(rest.substr(sizeof head, head.size));
        rest.remove_prefix(sizeof head + head.size);
        use(head, reader);
    }
    bytes.erase(0, bytes.size() - rest.size());
}

} // namespace kanbanflow
