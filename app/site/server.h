// Serves a site over HTTP, and compiles for it.
#pragma once

#include <memory>

#include "app/site/compile_service.h"
#include "core/base/file_pack.h"

namespace httplib {
class Server;
}

namespace warpwalk::site {

struct ServerOptions {
  std::string host = "127.0.0.1";
  int port = 8420;  // 0 for any that is free.
  ServiceLimits limits;
};

class Server {
 public:
  Server(FileSet files, ServerOptions options);  // Takes its port at once. Throws InputError.
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  [[nodiscard]] int port() const { return options_.port; }
  [[nodiscard]] std::string address() const;  // For a browser.
  [[nodiscard]] bool is_on_loopback() const;

  void run();   // Until it is stopped.
  void stop();  // From another thread, once it has answered a request.

 private:
  FileSet files_;
  std::map<std::string, std::string> tags_;  // The files' ETags.
  ServerOptions options_;
  CompileService compiler_;
  std::unique_ptr<httplib::Server> http_;
};

}  // namespace warpwalk::site
