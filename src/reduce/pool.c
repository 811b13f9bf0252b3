#include "reduce/pool.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOMENT_MILLISECONDS = 100 };

static void serve(const mf_pool *pool, int socket) {
    void *order = mf_alloc(1, pool->order_size);
    ssize_t count;
    while ((count = recv(socket, order, pool->order_size, 0)) > 0 || (count && errno == EINTR)) {
        char answer = (char)(count > 0 ? pool->obey(pool->context, order) : 0);
        if (answer)
            send(socket, &answer, 1, MSG_NOSIGNAL);
    }
    free(order);
}

static bool start(const mf_pool *pool, mf_member *member) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    fflush(NULL);
    pid_t parent = getpid(), id = fork();
    if (id == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() == parent)
            serve(pool, ends[1]);
        _exit(0);
    }
    close(ends[1]);
    if (id < 0)
        close(ends[0]);
    else
        *member = (mf_member){id, ends[0]};
    return id > 0;
}

static void stop(mf_member *member) {
    if (!member->id)
        return;
    kill(member->id, SIGKILL);
    while (waitpid(member->id, NULL, 0) < 0 && errno == EINTR)
        continue;
    close(member->socket);
    member->id = 0;
}

/* A member that has died is found out when its answer is due. */
static void tell(const mf_pool *pool, const mf_member *member, const void *order) {
    while (send(member->socket, order, pool->order_size, MSG_NOSIGNAL) < 0 && errno == EINTR)
        continue;
}

bool mf_pool_order(mf_pool *pool, int member, const void *order) {
    while (pool->members.count <= member)
        mf_push(&pool->members, (mf_member){0});
    mf_member *chosen = &pool->members.items[member];
    if (!chosen->id && !start(pool, chosen))
        return false;
    tell(pool, chosen, order);
    return true;
}

void mf_pool_order_all(const mf_pool *pool, const void *order) {
    MF_EACH (i, pool->members)
        if (pool->members.items[i].id)
            tell(pool, &pool->members.items[i], order);
}

int mf_pool_answer(mf_pool *pool, int member) {
    mf_member *chosen = &pool->members.items[member];
    char answer;
    if (poll(&(struct pollfd){.fd = chosen->socket, .events = POLLIN}, 1, MOMENT_MILLISECONDS) <= 0)
        return MF_POOL_BUSY;
    if (recv(chosen->socket, &answer, 1, 0) == 1)
        return answer;
    stop(chosen);
    return MF_POOL_DIED;
}

void mf_pool_dismiss(mf_pool *pool) {
    MF_EACH (i, pool->members)
        stop(&pool->members.items[i]);
    free(pool->members.items);
    *pool = (mf_pool){pool->obey, pool->context, pool->order_size};
}
