#include <kanbanflow/flow.h>

int main() {
    int sum = 0;
    kanbanflow::Flow flow;
    auto producer = flow.source("producer", [](int number) { return number; }, {.items = 100});
    auto consumer = flow.node("consumer", [&](int product) { sum += product; });
    flow.link(producer, consumer, {.wip = 2});
    flow.run();
    return sum == 5050 ? 0 : 1;
}
