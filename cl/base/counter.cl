/* The type of a loop's counter that is the same in all work-items. If PoCL knows that, release 5
 * may crash in its compiler, and release 7 may run a round twice. */

#if ON_CPU
#define COUNTER volatile int
#else
#define COUNTER int
#endif
