#pragma once

#include <QByteArray>

/// Two workers who take 1 s each. With one tray they take turns, for 0.5/s. With two they overlap,
/// for 1/s, and by Little's law an item then takes 2 s. Its seven steps are: a question, watched
/// and answered; an estimate, watched and answered; and a challenge.
inline QByteArray twoWorkersLesson(bool isHomework) {
    return QByteArray(isHomework ? "homework = true\n" : "") + R"(title = "Two <b>workers</b> %1"
[[node]]
name = "Maker"
time = "1s"
[[node]]
name = "Packer"
time = "1s"
[[link]]
from = "Maker"
to = "Packer"
wip = 1

[[step]]
title = "A second tray"
text = "What will **two** trays give? </script><img src=x onerror=\"document.title='broken'\">"
notes = "Only for the teacher"
lasts = "1s"
[step.predict]
set = { wip = 2 }
figure = "throughput"
choices = ["0.5/s", "1/s"]
answer = "1/s"
reveal = "They overlap."

[[step]]
title = "One again"
text = "How long will an item take with one tray?"
lasts = "1s"
[step.predict]
set = { wip = 1 }
figure = "lead_time"
answer = "2 s"
reveal = "It never waits."

[[step]]
title = "Your turn"
text = "Reach one item a second with the fewest trays."
sliders = ["wip"]
lasts = "1s"
[step.challenge]
goal = "throughput >= 1/s"
fewest = "wip"
solution = { wip = 2 }
)";
}
