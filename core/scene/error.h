#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace joule {

/// One thing that is wrong with a user's input. What is not known stays empty.
struct Problem {
    std::string file{};
    int line = 0;
    std::string object{};
    std::string property{};
    std::string cause{};

    /// `scene.joule, line 7: ball1.mass: must be above 0, but is -1`
    std::string text() const;
};

/// Bad input, with everything that was found wrong at once.
class InputError : public std::runtime_error {
public:
    explicit InputError(std::vector<Problem> problems);
    explicit InputError(const std::string& cause);
    InputError(const std::string& object, const std::string& property, const std::string& cause);

    const std::vector<Problem>& problems() const { return problems_; }
    /// The same error, naming this file wherever none is named yet.
    InputError inFile(const std::string& file) const;

private:
    std::vector<Problem> problems_;
};

/// A run that blew up. The message gives the time, the object and a likely cure.
class Divergence : public std::runtime_error {
public:
    Divergence(double time, const std::string& object, const std::string& cure);
};

/// `; did you mean "velocity"?` for a near miss, else the known names if they are few, else nothing.
std::string suggestion(std::string_view typed, const std::vector<std::string>& known);

/// A user's text in quotes, cut short and free of control characters, fit for a message.
std::string inQuotes(std::string_view text);

} // namespace joule
