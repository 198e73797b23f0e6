#pragma once

#include "formats/files.hpp"

namespace judder {

/// Another program, fed through its standard input. Its arguments pass through no shell.
class ChildProcess {
  public:
    /// The program is looked for on the PATH. If it is not there, `started()` is false.
    explicit ChildProcess(const std::vector<std::string>& command);
    ~ChildProcess();
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    bool started() const { return id_ > 0; }
    /// False if it has stopped reading.
    bool write(ByteView bytes) const;
    /// Ends its input and waits. True if it succeeded.
    bool finish();
    /// The first line that it wrote to its standard error.
    std::string complaint() const;

  private:
    int id_ = 0, input_ = -1;
    std::unique_ptr<std::FILE, CloseFile> errors_;
};

}  // namespace judder
