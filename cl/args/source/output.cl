/* The source is what beta multiplies. source_read is as out_read. Where SOURCE_IS_LIKE_OUTPUT,
 * source_window is as out_window, and source_has_vectors says whether a chunk's writer may copy it
 * 16 bytes at a time. In this variant the source is the output itself. */

#define SOURCE_IS_LIKE_OUTPUT true
#define source_read out_read
#define source_window out_window
#define source_has_vectors(args) ((args)->params.out_vectors)
