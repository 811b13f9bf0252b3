/* Forked processes that take small orders from their parent, and may answer each with a byte. Being
 * copies of it, they understand its pointers to functions. They die with it. */
#ifndef MF_REDUCE_POOL_H
#define MF_REDUCE_POOL_H

#include "base/memory.h"

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    pid_t id; /* 0 while it is not running */
    int socket;
} mf_member;

/* The caller sets the first three fields and zeroes the rest. */
typedef struct {
    /* Runs in a member. Returns the answer, or 0 to send none. */
    char (*obey)(void *context, const void *order);
    void *context;
    size_t order_size;

    MF_ARRAY(mf_member) members;
} mf_pool;

enum { MF_POOL_BUSY = 0, MF_POOL_DIED = -1 };

/* Forks the member if it is not running, and returns false if that fails. */
bool mf_pool_order(mf_pool *pool, int member, const void *order);
/* Only to those that are running. */
void mf_pool_order_all(const mf_pool *pool, const void *order);
/* Waits a moment for the member's answer. */
int mf_pool_answer(mf_pool *pool, int member);
/* Kills them all. The pool can be used again. */
void mf_pool_dismiss(mf_pool *pool);

#endif
