#include "base/activity.h"

#include "base/process.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define REDRAW_SECONDS 0.2
#define LOG_SECONDS 10.0

static _Thread_local struct {
    bool shown, terminal, drawn;
    double began, due;
    mf_activity activity;
} state;

void mf_show_activity(double delay) {
    state.shown = true;
    state.terminal = isatty(STDERR_FILENO);
    state.began = mf_now();
    state.due = state.began + delay;
}

void mf_set_activity(mf_activity activity) {
    state.activity = activity;
    mf_refresh_activity();
}

/* A line that wraps cannot be redrawn. */
static int terminal_width(void) {
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
}

void mf_refresh_activity(void) {
    const mf_activity *activity = &state.activity;
    double now = state.shown && activity->what ? mf_now() : 0;
    if (now == 0 || now < state.due)
        return;
    mf_buffer line = {0};
    mf_appendf(&line, "misfold: %.0f s: %s", now - state.began, activity->what);
    if (activity->name)
        mf_appendf(&line, " %s", activity->name);
    if (activity->line)
        mf_appendf(&line, ", line %d", activity->line);
    if (activity->line && activity->lines >= activity->line)
        mf_appendf(&line, " of %d", activity->lines);
    if (state.terminal)
        fprintf(stderr, "\r%.*s\033[K", terminal_width() - 1, line.bytes);
    else
        fprintf(stderr, "%s\n", line.bytes);
    mf_buffer_free(&line);
    state.drawn = state.terminal;
    state.due = now + (state.terminal ? REDRAW_SECONDS : LOG_SECONDS);
}

void mf_end_activity(void) {
    if (state.drawn)
        fputs(MF_CLEAR_LINE, stderr);
    state.drawn = false;
    state.activity.what = NULL;
}
