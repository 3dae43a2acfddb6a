#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace joule::cli {

/// Writes to standard output. Throws if that fails, such as on a full disk.
void print(std::string_view text);
/// Throws if what was printed cannot be written.
void flush();
/// Writes a line to standard error.
void warn(std::string_view message);

/// From now on Ctrl-C only sets `interrupted`, so that a command can stop on a whole row. A second one kills.
void catchInterrupts();
bool interrupted();

/// A line with the share done and the time left, on standard error, if that is a terminal and work is slow.
class Progress {
public:
    explicit Progress(std::string label);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void update(double share);

private:
    std::string label_;
    std::chrono::steady_clock::time_point started_;
    std::chrono::steady_clock::time_point nextUpdate_;
    bool atTerminal_;
    bool shown_ = false;
};

} // namespace joule::cli
