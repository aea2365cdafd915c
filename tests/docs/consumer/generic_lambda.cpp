#include <kanbanflow/flow.h>

int main() {
    kanbanflow::Flow flow;
    const auto numbers = flow.source("numbers", [](int item) { return item; });
    const auto print = flow.node("print", [](auto /*item*/) {});
    flow.link(numbers, print);
}
