// Must not compile: the flow could not tell when this procedure goes on.

#include <kanbanflow/procedural_flow.h>

kanbanflow::Task<> waitElsewhere() { co_await std::suspend_always{}; }
