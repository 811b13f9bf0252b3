/* Loaded into the worker of tf-cluster. TensorFlow's servers listen on every address, whatever
 * their cluster says, and run any graph that is sent to them. Here that means the loopback one. */
#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

int bind_to_loopback(int socket, const struct sockaddr *address, socklen_t size) __asm__("bind");

int bind_to_loopback(int socket, const struct sockaddr *address, socklen_t size) {
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    } own = {{0}};
    if (!address || size > sizeof own)
        return (int)syscall(SYS_bind, socket, address, size);
    memcpy(&own, address, size);
    if (own.any.sa_family == AF_INET)
        own.v4.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    if (own.any.sa_family == AF_INET6)
        own.v6.sin6_addr = (struct in6_addr){.s6_addr = {[10] = 255, 255, 127, 0, 0, 1}};
    return (int)syscall(SYS_bind, socket, &own, size);
}
