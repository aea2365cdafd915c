#include "export/lesson_export.h"

#include "base/files.h"
#include "export/printed_handout.h"
#include "export/web_page.h"
#include "video/render.h"

namespace kanbanflow {

void exportLesson(const Lesson& lesson, VideoOptions options, const RenderWatcher& watcher) {
    if (!options.isHandout()) {
        render(filmOf(lesson), options, watcher);
        return;
    }
    std::ranges::for_each(options.fitToFormat(), watcher.remark);
    writeFile(options.file, [&](std::ostream& out) {
        out << (options.format() == VideoFormat::pdf ? pdfOf : webPageOf)(lesson, options.dark,
                                                                          watcher);
    });
}

} // namespace kanbanflow
