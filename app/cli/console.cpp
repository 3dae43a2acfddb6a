#include "app/cli/console.h"

#include <fmt/format.h>

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

namespace joule::cli {
namespace {

using Clock = std::chrono::steady_clock;

/// A signal handler can reach nothing but a global.
std::atomic<bool> interruptSeen = false;

[[noreturn]] void failToWrite() {
    throw std::system_error(errno, std::generic_category(), "standard output cannot be written");
}

} // namespace

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
        failToWrite();
    }
}

void flush() {
    if (std::fflush(stdout) != 0) {
        failToWrite();
    }
}

void warn(std::string_view message) {
    const std::string line = fmt::format("{}{}\n", isatty(STDERR_FILENO) != 0 ? "\r\033[K" : "", message);
    std::fputs(line.c_str(), stderr);
}

void catchInterrupts() {
    struct sigaction action{};
    action.sa_handler = [](int /*signal*/) { interruptSeen = true; };
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    sigaction(SIGINT, &action, nullptr);
}

bool interrupted() { return interruptSeen; }

Progress::Progress(std::string label)
    : label_(std::move(label)), started_(Clock::now()), nextUpdate_(started_ + std::chrono::seconds(1)),
      atTerminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() {
    if (shown_) {
        std::fputs("\r\033[K", stderr);
    }
}

void Progress::update(double share) {
    if (!atTerminal_ || share <= 0 || Clock::now() < nextUpdate_) {
        return;
    }
    nextUpdate_ = Clock::now() + std::chrono::milliseconds(200);
    const double left = std::chrono::duration<double>(Clock::now() - started_).count() * (1 - share) / share;
    const std::string time =
        left < 100 ? fmt::format("{:.0f} s", left) : fmt::format("{:.0f} min", left / 60);
    std::fputs(fmt::format("\r\033[K{}: {:.0f} %, {} left\r", label_, 100 * share, time).c_str(), stderr);
    shown_ = true;
}

} // namespace joule::cli
