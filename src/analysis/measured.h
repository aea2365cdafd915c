#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

namespace kanbanflow {

/// A run is cut into this many batches, and their spread tells how far a figure can be trusted.
inline constexpr std::size_t batchCount = 20;

template <class T>
using ByBatch = std::array<T, batchCount>;

/// A figure from a run, with its 95% interval.
struct Measured {
    double value = 0;
    double low = 0;
    double high = 0;
    /// How far each batch is from the value, as a share of it. Two runs on the same random numbers
    /// err alike, so the errors cancel when one is divided by the other.
    ByBatch<double> errors{};

    static Measured exactly(double value) { return {value, value, value}; }
    static Measured withErrors(double value, const ByBatch<double>& errors);

    /// The longer side of the interval, and that as a share of the value.
    double margin() const;
    double relativeMargin() const { return value > 0 ? margin() / value : 0; }

    /// These hold with over 99% certainty, since a question may be put to several runs in a row.
    bool isSurelyAbove(double limit) const { return value - (1.5 * (value - low)) > limit; }
    bool isSurelyBelow(double limit) const { return value + (1.5 * (high - value)) < limit; }

    /// Whether the batches look like draws from one steady state: the first does not stand out, and
    /// each tells little of the next.
    bool isSteady() const;
    /// Widens the interval on the side to which the batches have a long tail.
    void allowForSkew();
};

Measured operator*(const Measured& measured, double factor);
Measured operator*(const Measured& one, const Measured& other);
Measured operator/(const Measured& one, const Measured& other);
Measured operator+(const Measured& one, const Measured& other);

inline std::optional<double> partOf(const std::optional<Measured>& figure,
                                    double Measured::* part = &Measured::value) {
    return figure ? std::optional(*figure.*part) : std::nullopt;
}

/// The sum of the amounts over that of the bases, such as items over seconds.
Measured ratioOf(const ByBatch<double>& amounts, const ByBatch<double>& bases);

/// The figure without the part of its error that goes with the controls, by regression. A control
/// is a quantity of each batch whose true mean is 0 (a control variate).
Measured correctedBy(std::vector<ByBatch<double>> controls, const Measured& figure);

/// The least value that this share of the samples does not exceed. `unseen` is a share of further
/// samples, all large, that the run may have missed. Absent if the interval would have no top.
std::optional<Measured> percentileOf(const ByBatch<std::span<const double>>& samples, double share,
                                     double unseen);

} // namespace kanbanflow
