/* An int whose value PoCL cannot follow. If it knows that a loop's counter is the same in all
 * work-items, release 5 may crash in its compiler, and release 7 may run a round twice. */

#if ON_CPU
#define COUNTER volatile int
#else
#define COUNTER int
#endif
