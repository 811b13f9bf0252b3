#include "reduce/crew.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOMENT_MILLISECONDS = 100 };

static void serve(const mf_crew *crew, int socket) {
    void *order = mf_alloc(1, crew->order_size);
    ssize_t count;
    while ((count = recv(socket, order, crew->order_size, 0)) > 0 || (count && errno == EINTR)) {
        char answer = (char)(count > 0 ? crew->obey(crew->context, order) : 0);
        if (answer)
            send(socket, &answer, 1, MSG_NOSIGNAL);
    }
    free(order);
}

static bool start(const mf_crew *crew, mf_member *member) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    fflush(NULL);
    pid_t parent = getpid(), id = fork();
    if (id == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() == parent)
            serve(crew, ends[1]);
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
static void tell(const mf_crew *crew, const mf_member *member, const void *order) {
    while (send(member->socket, order, crew->order_size, MSG_NOSIGNAL) < 0 && errno == EINTR)
        continue;
}

bool mf_crew_order(mf_crew *crew, int member, const void *order) {
    while (crew->members.count <= member)
        mf_push(&crew->members, (mf_member){0});
    mf_member *chosen = &crew->members.items[member];
    if (!chosen->id && !start(crew, chosen))
        return false;
    tell(crew, chosen, order);
    return true;
}

void mf_crew_order_all(const mf_crew *crew, const void *order) {
    MF_EACH (i, crew->members)
        if (crew->members.items[i].id)
            tell(crew, &crew->members.items[i], order);
}

int mf_crew_answer(mf_crew *crew, int member) {
    mf_member *chosen = &crew->members.items[member];
    char answer;
    if (poll(&(struct pollfd){.fd = chosen->socket, .events = POLLIN}, 1, MOMENT_MILLISECONDS) <= 0)
        return MF_CREW_BUSY;
    if (recv(chosen->socket, &answer, 1, 0) == 1)
        return answer;
    stop(chosen);
    return MF_CREW_DIED;
}

void mf_crew_dismiss(mf_crew *crew) {
    MF_EACH (i, crew->members)
        stop(&crew->members.items[i]);
    free(crew->members.items);
    *crew = (mf_crew){crew->obey, crew->context, crew->order_size};
}
