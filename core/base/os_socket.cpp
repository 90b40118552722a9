#include "core/base/os_socket.h"

#include <arpa/inet.h>
#include <sys/socket.h>

namespace warpwalk::os {

bool is_ip_address(const std::string& text) {
  in6_addr address{};
  return inet_pton(AF_INET, text.c_str(), &address) == 1 || inet_pton(AF_INET6, text.c_str(), &address) == 1;
}

void reuse_address(int socket) {
  const int yes = 1;
  setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
}

void widen_backlog(int socket) { listen(socket, SOMAXCONN); }

}  // namespace warpwalk::os
