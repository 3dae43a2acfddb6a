#pragma once

#include "core/scene/channel.h"
#include "core/scene/scene.h"

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace joule {

/// Values at rising times, s.
struct Series {
    std::vector<double> times{};
    std::vector<double> values{};
};

class Inputs;

/// One input of a running simulation. Steps end wherever a signal jumps or bends, so within a step it
/// is smooth, and an integrator may evaluate it anywhere, the step's end included.
class Signal {
public:
    class Source;
    explicit Signal(std::unique_ptr<Source> source);
    Signal(const Signal&) = delete;
    Signal& operator=(const Signal&) = delete;
    ~Signal();

    /// The value at a time within the present step. Wires and noise hold the value of its start.
    /// A wire reads its channel when it is first asked at an instant, which orders a chain of wires.
    double at(double time) const;
    /// The exact mean over a part of the present step.
    double mean(double from, double to) const;
    /// Whether it never changes, unless a user moves it while the run goes on.
    bool isConstant() const;

private:
    friend class Inputs;
    std::unique_ptr<Source> source_;
};

/// All the signals of one simulation.
class Inputs {
public:
    /// The scene is resolved, and outlives this.
    explicit Inputs(const Scene& scene);
    Inputs(const Inputs&) = delete;
    Inputs& operator=(const Inputs&) = delete;
    ~Inputs();

    /// The signal in an object's property; the same one each time. Throws InputError for a bad file.
    const Signal& of(const Object& object, std::string_view property);
    /// A signal from any valid value, such as a further column of a weather file. It is known to messages
    /// and to `hold` as `path` of the object.
    const Signal& add(const Object& object, std::string_view path, const Value& value, Dimension dimension);

    /// Joins each wire to its channel, once all parts exist. No wire can be read before.
    void connect(const std::function<Probe(const std::string&)>& findProbe);
    /// Moves on to a new instant: wires will read their channels anew.
    void beginInstant(double time);
    /// Reads the wires that nothing has asked for. Throws InputError for a loop with nothing to delay it.
    void settle();
    /// The first jump or bend after the present instant.
    double nextBreak() const;
    /// Holds a signal at a value from now on; false if there is none at this path.
    bool hold(std::string_view path, double value);
    /// Things worth telling that are no errors, such as a run that outlasts its table.
    const std::vector<std::string>& warnings() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace joule
