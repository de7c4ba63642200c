/* Where an MPI launcher put this process. clmm links no MPI: the launchers' variables tell. */
#ifndef MM_DEVICE_RANK_H
#define MM_DEVICE_RANK_H

/* This process's number among its job's processes on this node, or 0 if no launcher says. */
unsigned mm_local_rank(void);

#endif
