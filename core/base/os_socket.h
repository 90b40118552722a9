// The little that a server needs of sockets beside its HTTP library.
#pragma once

#include <string>

namespace warpwalk::os {

bool is_ip_address(const std::string& text);  // Of either version.

void reuse_address(int socket);  // Lets it take a port that a server has only just left.
void widen_backlog(int socket);  // Lets as many connections wait at a listening socket as the system allows.

}  // namespace warpwalk::os
