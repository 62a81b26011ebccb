#include "Fuzz/Isolation.hpp"

#include "Support/Error.hpp"

#include <array>
#include <csignal>
#include <cstring>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace wavelift::fuzz {
namespace {

constexpr int threw = 70; // an exit status that LLVM and the sanitizers do not use

[[noreturn]] void failSystem(std::string_view what) {
    fail(ErrorCode::OverLimit, "cannot {}: {}", what, std::strerror(errno));
}

[[noreturn]] void runChild(const std::function<std::string()>& work, int pipeEnd) {
    const rlimit noCore{};
    setrlimit(RLIMIT_CORE, &noCore);
    std::string output;
    int status = 0;
    try {
        output = work();
    } catch (const std::exception& error) {
        output = error.what();
        status = threw;
    }
    for (std::string_view rest = output; !rest.empty();) {
        const ssize_t written = write(pipeEnd, rest.data(), rest.size());
        if (written < 0) _exit(EXIT_FAILURE);
        rest.remove_prefix(written);
    }
    _exit(status);
}

} // namespace

Isolated runIsolated(const std::function<std::string()>& work) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) failSystem("make a pipe");
    const pid_t child = fork();
    if (child == 0) runChild(work, ends[1]);
    if (child < 0) failSystem("start a process");
    close(ends[1]);

    std::string output;
    std::array<char, 4096> piece{};
    for (ssize_t count = 0; (count = read(ends[0], piece.data(), piece.size())) > 0;)
        output.append(piece.data(), count);
    close(ends[0]);
    int status = 0;
    if (waitpid(child, &status, 0) < 0) failSystem("wait for a process");

    if (WIFSIGNALED(status))
        return {.abnormalEnd = WTERMSIG(status) == SIGPROF ? "it ran out of time" : strsignal(WTERMSIG(status))};
    if (WEXITSTATUS(status) == threw) return {.abnormalEnd = output};
    if (WEXITSTATUS(status) != 0) return {.abnormalEnd = fmt::format("exit status {}", WEXITSTATUS(status))};
    return {.output = output};
}

void limitProcessorTime(unsigned seconds) {
    const itimerval timer{.it_value = {.tv_sec = seconds}};
    setitimer(ITIMER_PROF, &timer, nullptr);
}

double childSeconds() {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_utime.tv_sec + usage.ru_stime.tv_sec + 1e-6 * (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

SharedMemory::SharedMemory(size_t size)
    : size(size), start(mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0)) {
    if (start == MAP_FAILED) failSystem("share memory");
}

SharedMemory::~SharedMemory() { munmap(start, size); }

} // namespace wavelift::fuzz
