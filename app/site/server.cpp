#include "app/site/server.h"

#include <fmt/core.h>
#include <httplib.h>

#include "core/base/os_socket.h"
#include "core/base/phrases.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/compile/request.h"

namespace warpwalk::site {
namespace {

constexpr const char* kBytes = "application/octet-stream";

const char* type_of(const std::string& name) {
  static const std::map<std::string, const char*> kTypes = {{".html", "text/html; charset=utf-8"},
                                                            {".js", "text/javascript; charset=utf-8"},
                                                            {".css", "text/css; charset=utf-8"},
                                                            {".txt", "text/plain; charset=utf-8"},
                                                            {".json", "application/json"},
                                                            {".webmanifest", "application/manifest+json"},
                                                            {".svg", "image/svg+xml"},
                                                            {".png", "image/png"}};
  const auto known = kTypes.find(ending_of(name));
  return known == kTypes.end() ? kBytes : known->second;
}

void refuse(httplib::Response& response, int status, const std::string& sentence) {
  response.status = status;
  response.set_content(sentence, "text/plain; charset=utf-8");
}

std::string too_large(std::uint64_t most_bytes) {
  return fmt::format("The source and its headers are larger than the {} that this server takes.",
                     format_bytes(most_bytes));
}

bool is_loopback(const std::string& host) {
  return host == "localhost" || host == "::1" || (os::is_ip_address(host) && host.starts_with("127."));
}

// Another site can point a name of its own at this server, and a browser would then let it in.
bool is_own_name(std::string_view host_header, const std::string& host) {
  const std::string name = lower_case(host_header.starts_with('[') ? before(host_header.substr(1), "]")
                                                                   : before(host_header, ":"));
  return is_loopback(name) || name == lower_case(host) || (!is_loopback(host) && os::is_ip_address(name));
}

bool is_from_own_page(const httplib::Request& request) {
  const std::string origin = request.get_header_value("Origin"), host = request.get_header_value("Host");
  return !request.has_header("Origin") || origin == "http://" + host || origin == "https://" + host;
}

// Without a copy, and without the library's compressing it for each visitor anew.
void send_file(httplib::Response& response, const std::string& name, const std::string& bytes) {
  if (bytes.empty()) return response.set_content("", type_of(name));
  response.set_content_provider(
      bytes.size(), type_of(name), [&bytes](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        return offset < bytes.size() &&
               sink.write(bytes.data() + offset, std::min(length, bytes.size() - offset));
      });
}

}  // namespace

Server::Server(FileSet files, ServerOptions options)
    : files_(std::move(files)),
      options_(std::move(options)),
      compiler_(options_.limits),
      http_(std::make_unique<httplib::Server>()) {
  for (const auto& [name, bytes] : files_) tags_[name] = '"' + digest_of(bytes) + '"';
  http_->set_default_headers({{"Cache-Control", "no-cache"}, {"X-Content-Type-Options", "nosniff"}});
  http_->set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
    const std::string name = request.path == "/" ? "index.html" : std::string(after(request.path, "/"));
    if (!is_own_name(request.get_header_value("Host"), options_.host)) {
      refuse(response, 403, "This server does not go by that name. Use the address that it printed.");
    } else if (!is_from_own_page(request)) {
      refuse(response, 403, "This server answers only its own page.");
    } else if (request.method == "POST" && name == "compile") {
      // The library bounds a body only by the length that is stated for it.
      if (request.get_header_value("Content-Type") == kBytes && request.has_header("Content-Length") &&
          !request.has_header("Transfer-Encoding") && !request.has_header("Content-Encoding"))
        return httplib::Server::HandlerResponse::Unhandled;
      refuse(response, 415, "A request to compile is plain bytes of a stated length.");
    } else if (request.method != "GET" && request.method != "HEAD") {
      refuse(response, 405, "This server takes no such request.");
    } else if (!files_.contains(name)) {
      refuse(response, 404, "There is no such file.");
    } else {
      response.set_header("ETag", tags_.at(name));
      if (request.get_header_value("If-None-Match") == tags_.at(name))
        response.status = 304;
      else
        send_file(response, name, files_.at(name));
    }
    return httplib::Server::HandlerResponse::Handled;
  });
  http_->Post("/compile", [this](const httplib::Request& request, httplib::Response& response) {
    const Reply reply = compiler_.compile(request.body);
    if (reply.status != 200) return refuse(response, reply.status, reply.body);
    response.set_content(reply.body, kBytes);
  });
  http_->set_payload_max_length(options_.limits.request_bytes);
  http_->set_error_handler([this](const httplib::Request&, httplib::Response& response) {
    if (response.status == 413) refuse(response, 413, too_large(options_.limits.request_bytes));
  });

  // A connection holds a thread, so none stays open, and the compilations cannot take them all.
  constexpr unsigned kThreadsForFiles = 96;
  http_->set_keep_alive_max_count(1);
  http_->new_task_queue = [this] { return new httplib::ThreadPool(compiler_.capacity() + kThreadsForFiles); };

  // The library's own choices let two servers share a port, and only five visitors arrive at once.
  const auto listener = std::make_shared<int>(-1);
  http_->set_socket_options([listener](int socket) { os::reuse_address(*listener = socket); });
  const int asked = options_.port;
  if (asked == 0) options_.port = http_->bind_to_any_port(options_.host);
  if (asked == 0 ? options_.port < 0 : !http_->bind_to_port(options_.host, asked))
    throw InputError(
        {},
        fmt::format("cannot listen on port {} of {}: the port is taken or forbidden, or that address is not "
                    "this computer's; --port and --host choose others",
                    asked, ticked(options_.host)));
  os::widen_backlog(*listener);
}

Server::~Server() = default;

std::string Server::address() const {
  const std::string host = options_.host == "0.0.0.0" || options_.host == "::" ? "localhost" : options_.host;
  return fmt::format("http://{}:{}/", contains(host, ":") ? "[" + host + "]" : host, options_.port);
}

bool Server::is_on_loopback() const { return is_loopback(lower_case(options_.host)); }
void Server::run() { http_->listen_after_bind(); }
void Server::stop() { http_->stop(); }

}  // namespace warpwalk::site
