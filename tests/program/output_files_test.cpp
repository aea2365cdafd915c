// What the program keeps of a file that it replaces.

#include "platform/file_system.h"
#include "support/program.h"
#include "support/suite.h"

#include <QTemporaryDir>

#include <sys/stat.h>
#include <unistd.h>

using namespace kanbanflow;

namespace {

/// The attribute value of: owner rw, user 4321 rw, group none, mask rw, others none. The mode's
/// group bits show the mask, so without the ACL they would give the group access.
std::string createAcl() {
    return QByteArray::fromHex("02000000"
                               "01000600ffffffff"
                               "02000600e1100000"
                               "04000000ffffffff"
                               "10000600ffffffff"
                               "20000000ffffffff")
        .toStdString();
}

CommandResult writeTrace(const QString& file, const QStringList& launcher = {}) {
    return Program({"run", "one-to-one", "--items", "3", "--json", "--trace", file}, {}, launcher)
        .result();
}

auto getOwnership(const std::string& file) {
    struct stat status{};
    stat(file.c_str(), &status);
    return std::tuple(status.st_uid, status.st_gid, status.st_mode);
}

} // namespace

class OutputFilesTest : public QObject {
    Q_OBJECT

private slots:
    void aReplacedFileKeepsItsOwnerAclAndAttributes() {
        const QString file = fileWith("old", "shared.json");
        const std::string path = file.toStdString();
        if (!setExtendedAttribute(path, "system.posix_acl_access", createAcl()) ||
            !setExtendedAttribute(path, "user.note", "mine")) {
            QSKIP("The file system of the temporary directory has no ACLs or attributes.");
        }
        QVERIFY(geteuid() != 0 || chown(path.c_str(), 1234, 2345) == 0);
        const auto ownership = getOwnership(path);
        QCOMPARE(writeTrace(file).status, 0);
        VERIFY_CONTAINS(contentOf(file), "traceEvents");
        QVERIFY(getOwnership(path) == ownership);
        QVERIFY(getExtendedAttribute(path, "system.posix_acl_access") == createAcl());
        QVERIFY(getExtendedAttribute(path, "user.note") == "mine");
    }

    void aReplacedFileDoesNotGainTheDefaultAclOfItsDirectory() {
        const QTemporaryDir directory;
        const QString file = directory.filePath("private.json");
        QVERIFY(QFile::copy(fileWith("old"), file));
        if (!setExtendedAttribute(directory.path().toStdString(), "system.posix_acl_default",
                                  createAcl())) {
            QSKIP("The file system of the temporary directory has no ACLs.");
        }
        QCOMPARE(writeTrace(file).status, 0);
        QVERIFY(!getExtendedAttribute(file.toStdString(), "system.posix_acl_access"));
    }

    void linksAreWrittenThrough() {
        const QTemporaryDir directory;
        const std::filesystem::path root = directory.path().toStdString();
        create_symlink("second", root / "first");
        create_symlink("target", root / "second");
        QCOMPARE(writeTrace(directory.filePath("first")).status, 0);
        QVERIFY(is_symlink(root / "first") && is_symlink(root / "second"));
        const QByteArray trace = contentOf(directory.filePath("target"));
        VERIFY_CONTAINS(trace, "traceEvents");

        create_hard_link(root / "target", root / "other name");
        resize_file(root / "target", 100'000);
        QCOMPARE(writeTrace(directory.filePath("target")).status, 0);
        QCOMPARE(contentOf(directory.filePath("other name")), trace);
        QCOMPARE(std::ranges::distance(std::filesystem::directory_iterator(root)), 4);

        create_symlink("loop", root / "loop");
        VERIFY_CONTAINS(writeTrace(directory.filePath("loop")).err, "cannot be written");
        QVERIFY(is_symlink(root / "loop"));
    }

    void aTraceThatSharesAFileWithTheFiguresPrecedesThem() {
        const QString traceFile = fileWith("", "trace.json");
        const QByteArray figures = writeTrace(traceFile).out.toUtf8();
        const QByteArray expected = contentOf(traceFile) + figures;
        QCOMPARE(writeTrace("/dev/stdout").out, expected);
        for (const QString& name : {QString("/dev/stdout"), QString("/dev/fd/1"), traceFile}) {
            writeTrace(name, {"sh", "-c", R"(exec "$@" > "$0")", traceFile});
            QCOMPARE(contentOf(traceFile), expected);
            writeTrace(name, {"sh", "-c", R"(exec "$@" >> "$0")", traceFile});
            QCOMPARE(contentOf(traceFile), expected + expected);
        }
    }
};

TEST_SUITE(OutputFilesTest)
#include "output_files_test.moc"
