/* What a command is busy with, shown on standard error once it has taken a few seconds: a line that
 * is redrawn on a terminal, and otherwise a new one now and then. Each thread has its own, which
 * shows nothing until it is asked to. */
#ifndef MF_BASE_ACTIVITY_H
#define MF_BASE_ACTIVITY_H

#define MF_CLEAR_LINE "\r\033[K"

/* `delay` is in seconds from now. */
void mf_show_activity(double delay);

/* As "WHAT NAME, line LINE of LINES". `name` may be NULL, and `line` or `lines` 0. The strings must
 * last until the activity ends. */
typedef struct {
    const char *what, *name;
    int line, lines;
} mf_activity;

void mf_set_activity(mf_activity activity);
/* For long work within one activity. */
void mf_refresh_activity(void);
/* Takes the line off the terminal, before anything else is printed. */
void mf_end_activity(void);

#endif
