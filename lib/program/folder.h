/* Where the disk cache is. */
#ifndef MM_PROGRAM_FOLDER_H
#define MM_PROGRAM_FOLDER_H

#include <stdbool.h>

enum { MM_FOLDER_SIZE = 4096 };

/* False if nothing is to be kept. The folder need not exist. */
bool mm_folder_find(char folder[MM_FOLDER_SIZE]);

/* The same, but it makes the folder, and is false too if that cannot be written. */
bool mm_folder_make(char folder[MM_FOLDER_SIZE]);

#endif
