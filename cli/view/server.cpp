#include "server.hpp"

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <fmt/core.h>

#include <thread>

namespace unprefab::embedded {
std::string_view index_html();
std::string_view app_js();
std::string_view app_css();
} // namespace unprefab::embedded

namespace unprefab::cli {
namespace {

namespace http = boost::beast::http;
using boost::asio::ip::tcp;
using Request = http::request<http::empty_body>;

constexpr const char* viewer_policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: "
                                      "data:; connect-src 'self' blob: data:; base-uri 'none'; frame-ancestors 'none'";
/// A file of the output may be anything that the input held, so it never runs as part of the viewer's site.
constexpr const char* file_policy = "default-src 'none'; style-src 'unsafe-inline'; sandbox";

constexpr uint32_t longest_selection = 2 << 20;

struct ViewerPart {
    std::string_view path;
    const char* type;
    std::string_view (*bytes)();
};

constexpr ViewerPart viewer_parts[] = {{"/", "text/html", embedded::index_html},
                                       {"/app.js", "text/javascript", embedded::app_js},
                                       {"/app.css", "text/css", embedded::app_css}};

/// One browser's connection.
class Connection {
public:
    Connection(tcp::socket socket, Site site) : socket_(std::move(socket)), site_(site) {}

    /// Until the browser closes it, or sends what is no request.
    void operator()() {
        boost::beast::flat_buffer buffer;
        while (!error_) {
            http::request_parser<http::empty_body> parser;
            // An address may list thousands of things to take out.
            if (site_.gallery) parser.header_limit(longest_selection);
            http::read(socket_, buffer, parser, error_);
            request_ = parser.release();
            if (!error_) answer();
            if (!request_.keep_alive()) return;
        }
    }

private:
    /// Another site can have its own name lead to this computer, but cannot change the name that its requests carry.
    bool is_for_this_computer() const {
        const std::string host(request_[http::field::host]);
        const std::string name = host.substr(0, host.find(':'));
        return name == "127.0.0.1" || name == "localhost";
    }

    void answer() {
        if (!is_for_this_computer()) return send_text(http::status::forbidden, "Use the address that was printed.\n");
        if (request_.method() != http::verb::get) return send_text(http::status::method_not_allowed, "");
        const std::string target(request_.target());
        const std::string path = decoded(target.substr(0, target.find('?')));
        for (const ViewerPart& part : viewer_parts)
            if (path == part.path) return send_text(http::status::ok, part.bytes(), part.type);
        if (site_.gallery)
            return answer_about_inputs(path, target.substr(std::min(target.find('?'), target.size() - 1) + 1));
        if (path == "/viewed.json") return send_text(http::status::ok, site_.files->description(), "application/json");
        const auto file = path.starts_with('/') ? site_.files->find(path.substr(1)) : std::nullopt;
        http::response<http::file_body> response;
        boost::beast::error_code unreadable;
        if (file) response.body().open(file->c_str(), boost::beast::file_mode::scan, unreadable);
        if (!file || unreadable) return send_text(http::status::not_found, "That is not in the output.\n");
        send(response, path == "/report.html" ? "text/html" : "application/octet-stream", file_policy);
    }

    void answer_about_inputs(const std::string& path, const std::string& query) {
        if (path == "/viewed.json")
            return send_text(http::status::ok, site_.gallery->description(), "application/json");
        // Another site could not read the answer, but could keep this computer busy.
        if (const auto asker = request_["Sec-Fetch-Site"]; !asker.empty() && asker != "same-origin")
            return send_text(http::status::forbidden, "Use the address that was printed.\n");
        try {
            std::optional<std::string> body = site_.gallery->answer(path, query);
            if (!body) return send_text(http::status::not_found, "That is not in the gallery.\n");
            http::response<http::string_body> response(http::status::ok, request_.version(), std::move(*body));
            send(response, "application/octet-stream", file_policy);
        } catch (const std::exception& error) {
            send_text(http::status::internal_server_error, error.what());
        }
    }

    void send_text(http::status status, std::string_view text, const char* type = "text/plain") {
        http::response<http::string_body> response(status, request_.version(), text);
        send(response, type, viewer_policy);
    }

    template <class Body>
    void send(http::response<Body>& response, const char* type, const char* policy) {
        response.set(http::field::content_type, type);
        response.set(http::field::cache_control, "no-store");
        response.set("Content-Security-Policy", policy);
        response.set("Cross-Origin-Resource-Policy", "same-origin");
        response.set("X-Content-Type-Options", "nosniff");
        response.prepare_payload();
        http::write(socket_, response, error_);
    }

    tcp::socket socket_;
    Site site_;
    Request request_;
    boost::beast::error_code error_;
};

} // namespace

void serve(Site site, int port, const std::function<void(const std::string&)>& on_ready) {
    // On Windows that option would let two programs share the port.
#ifdef _WIN32
    constexpr bool reuses_address = false;
#else
    constexpr bool reuses_address = true;
#endif
    boost::asio::io_context context;
    const tcp::endpoint wanted(boost::asio::ip::address_v4::loopback(), static_cast<uint16_t>(port));
    tcp::acceptor acceptor(context);
    try {
        acceptor = tcp::acceptor(context, wanted, reuses_address);
    } catch (const boost::system::system_error& error) {
        throw std::runtime_error(fmt::format("port {} cannot be used ({}); give another, or leave --port out", port,
                                             error.code().message()));
    }
    on_ready(fmt::format("http://127.0.0.1:{}/", acceptor.local_endpoint().port()));
    while (true) {
        try {
            tcp::socket socket = acceptor.accept();
            socket.set_option(tcp::no_delay(true));
            std::thread(Connection(std::move(socket), site)).detach();
        } catch (const std::runtime_error&) {
            // There are too many connections for now.
            std::this_thread::sleep_for(std::chrono::milliseconds(100));
        }
    }
}

} // namespace unprefab::cli
