// The second line of defence after the file checks: within a session, GDAL itself cannot reach the network.
#include "gis/gdal.h"

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <thread>

namespace tafoni::gis {
namespace {

/// A server on a free port of 127.0.0.1, which counts connections and closes each at once.
class LoopbackServer : public testing::Test {
protected:
    LoopbackServer() {
        sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t size = sizeof address;
        auto* plain = reinterpret_cast<sockaddr*>(&address);
        EXPECT_TRUE(bind(socket_, plain, size) == 0 && listen(socket_, 8) == 0 &&
                    getsockname(socket_, plain, &size) == 0);
        url = fmt::format("http://127.0.0.1:{}/a.nc", ntohs(address.sin_port));
        setenv("no_proxy", "127.0.0.1", 1);
        thread_ = std::jthread([this] {
            for (int client = 0; (client = accept(socket_, nullptr, nullptr)) >= 0; close(client))
                ++connections;
        });
    }

    ~LoopbackServer() override {
        shutdown(socket_, SHUT_RDWR);
        thread_.join();
        close(socket_);
    }

    static bool opens(const std::string& name) {
        return GDAL(GDALOpenEx)(name.c_str(), 0, nullptr, nullptr, nullptr) != nullptr;
    }

    std::string url;
    std::atomic<int> connections = 0;

private:
    int socket_ = socket(AF_INET, SOCK_STREAM, 0);
    std::jthread thread_;
};

TEST_F(LoopbackServer, GetsNoConnectionFromASession) {
    const GdalSession session;
    for (const std::string& name : {url, "/vsicurl/" + url, "/vsicurl_streaming/" + url,
                                    "NETCDF:\"" + url + "\":z", "NETCDF:" + url + ":z"})
        EXPECT_FALSE(opens(name)) << name;
    EXPECT_EQ(connections, 0);
}

TEST_F(LoopbackServer, IsReachedByTheHostProgramAfterASession) {
    { const GdalSession session; }
    opens("/vsicurl/" + url);
    EXPECT_GT(connections.exchange(0), 0);
    opens("NETCDF:\"" + url + "\":z");
    EXPECT_GT(connections, 0);
}

}  // namespace
}  // namespace tafoni::gis
