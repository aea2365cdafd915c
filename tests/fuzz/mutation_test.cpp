// Gives each reader damaged copies of sound inputs. FIRST_SEED and MUTANTS choose others and more.

#include "fuzz/targets.h"

#include "support/suite.h"

#include <QTest>

#include <random>

namespace {

class Mutator {
public:
    Mutator(std::vector<std::string> seeds, unsigned seed)
        : seeds_(std::move(seeds)), random_(seed) {}

    std::string next() {
        std::string text = seeds_[below(seeds_.size())];
        for (std::size_t changes = 1 + below(3); changes > 0; --changes) {
            // The changes that keep to whole lines and values get past the syntax.
            const std::size_t anywhere = below(text.size() + 1);
            const std::size_t line = std::min(text.find('\n', anywhere), text.size());
            const std::size_t digit = std::min(text.find_first_of("0123456789", anywhere), line);
            const std::string& word = words_[below(words_.size())];
            switch (below(6)) {
            case 0:
                text.replace(anywhere, below(4), word);
                break;
            case 1:
                text.replace(anywhere, below(2), 1, static_cast<char>(below(128)));
                break;
            case 2:
                text.replace(digit, below(2), below(2) == 0 ? word : std::to_string(below(12)));
                break;
            case 3:
                text.erase(line, text.find('\n', line + 1) - line);
                break;
            case 4:
                text.insert(line, lineOfAnother());
                break;
            default:
                text.erase(anywhere, below(12));
            }
        }
        return text;
    }

private:
    std::size_t below(std::size_t count) { return random_() % count; }

    std::string lineOfAnother() {
        const std::string other = '\n' + seeds_[below(seeds_.size())];
        const std::size_t start = other.rfind('\n', below(other.size()));
        return other.substr(start, other.find('\n', start + 1) - start);
    }

    std::vector<std::string> seeds_;
    std::vector<std::string> words_ = fuzzWords();
    std::mt19937 random_;
};

} // namespace

class MutationTest : public QObject {
    Q_OBJECT

private slots:
    void anyInputIsReadOrRefused_data() {
        QTest::addColumn<int>("index");
        for (int index = 0; index < std::ssize(fuzzTargets()); ++index) {
            QTest::newRow(std::string(fuzzTargets()[index].name).c_str()) << index;
        }
    }

    void anyInputIsReadOrRefused() {
        QFETCH(const int, index);
        const FuzzTarget& target = fuzzTargets()[index];
        for (const std::string& seed : target.seeds()) {
            QVERIFY2(target.accepts(seed), seed.c_str());
        }
        Mutator mutator(target.seeds(), qEnvironmentVariableIntValue("FIRST_SEED"));
        const int mutants = std::max(1'000, qEnvironmentVariableIntValue("MUTANTS"));
        int accepted = 0;
        for (int made = 0; made < mutants; ++made) {
            const std::string input = mutator.next();
            try {
                accepted += target.accepts(input) ? 1 : 0;
            } catch (const std::exception& fault) {
                QFAIL((fault.what() + (", for:\n" + input)).c_str());
            }
        }
        // Mutants that were nearly all refused, or all accepted, would show little.
        QVERIFY2(accepted > mutants / 20 && accepted < mutants, std::to_string(accepted).c_str());
    }
};

TEST_SUITE(MutationTest)
#include "mutation_test.moc"
