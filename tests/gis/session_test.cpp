// What stands behind the vetting of files: within a session, GDAL itself cannot reach an address.
#include "gis/gdal.h"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <thread>

namespace tafoni::gis {
namespace {

/// Hangs up on each connection to a port of its own on 127.0.0.1, and counts them.
class Listener : public testing::Test {
protected:
    Listener() {
        sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t size = sizeof address;
        auto* plain = reinterpret_cast<sockaddr*>(&address);
        EXPECT_TRUE(bind(socket_, plain, size) == 0 && listen(socket_, 8) == 0 &&
                    getsockname(socket_, plain, &size) == 0);
        url = fmt::format("http://127.0.0.1:{}/a.nc", ntohs(address.sin_port));
        setenv("no_proxy", "127.0.0.1", 1);
        thread_ = std::jthread([this] {
            for (int caller = 0; (caller = accept(socket_, nullptr, nullptr)) >= 0; close(caller)) ++calls;
        });
    }

    ~Listener() override {
        shutdown(socket_, SHUT_RDWR);
        thread_.join();
        close(socket_);
    }

    static bool opens(const std::string& name) {
        return GDAL(GDALOpenEx)(name.c_str(), 0, nullptr, nullptr, nullptr) != nullptr;
    }

    std::string url;
    std::atomic<int> calls = 0;

private:
    int socket_ = socket(AF_INET, SOCK_STREAM, 0);
    std::jthread thread_;
};

TEST_F(Listener, HearsNothingFromASession) {
    const Session session;
    for (const std::string& name : {url, "/vsicurl/" + url, "/vsicurl_streaming/" + url,
                                    "NETCDF:\"" + url + "\":z", "NETCDF:" + url + ":z"})
        EXPECT_FALSE(opens(name)) << name;
    EXPECT_EQ(calls, 0);
}

TEST_F(Listener, HearsTheHostProgramAfterwards) {
    { const Session session; }
    opens("/vsicurl/" + url);
    EXPECT_GT(calls.exchange(0), 0);
    opens("NETCDF:\"" + url + "\":z");
    EXPECT_GT(calls, 0);
}

}  // namespace
}  // namespace tafoni::gis
