// gridwit: exact answers for games on a grid. The manual is docs/c.md.
//
// Strings are UTF-8 and end in a zero byte. The library keeps no pointer that it is given. Any
// pointer may be NULL: where that has no meaning of its own, the status is GRIDWIT_ERROR_INPUT.
// Threads may use a solver or a control at once, but none may be using it when it is freed.

#ifndef GRIDWIT_H
#define GRIDWIT_H

// cbindgen writes this file from src/lib.rs: UPDATE_EXPECT=1 scripts/test c

#include <stdint.h>

// In a goal, a cell that may hold any tile.
#define GRIDWIT_ANY_TILE 4294967295

// Stops the calls that are given it.
typedef struct gridwit_control gridwit_control;

// Options, and the tables that its calls share.
typedef struct gridwit_solver gridwit_solver;

// How a call went. Later releases may add errors.
typedef int32_t gridwit_status;

// The next slide from a board. Later releases may add fields at the end.
typedef struct gridwit_hint {
  // 1 if the board can reach the goal. Otherwise every field is 0.
  uint32_t solvable;
  // The length of the best solution known, which starts with this slide. At the goal it is 0, as
  // are the fields below.
  uint32_t length;
  // No solution is shorter. If it equals `length`, the slide is proven best.
  uint32_t lower_bound;
  // The tile to slide into the blank.
  uint32_t tile;
  // That tile's index in `tiles`, from 0.
  uint32_t index;
  // The way that the tile slides: 'U', 'D', 'L' or 'R'.
  uint32_t direction;
} gridwit_hint;

// There is an answer. That a board has no solution is an answer too.
#define GRIDWIT_OK 0

// An argument or the request is at fault.
#define GRIDWIT_ERROR_INPUT 1

// The work was cancelled, or reached a limit, before there was an answer.
#define GRIDWIT_ERROR_STOPPED 2

// There is too little memory.
#define GRIDWIT_ERROR_MEMORY 3

// The folder of tables cannot be read or written.
#define GRIDWIT_ERROR_STORAGE 4

// gridwit is at fault.
#define GRIDWIT_ERROR_INTERNAL 5

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's version, such as "0.1.0". Do not free it.
const char *gridwit_version(void);

// Makes a solver, and sets `*solver` to it, or to NULL on failure.
//
// `options` is NULL, or a JSON object with any of `threads`, `memory`, `folder` and `in_memory`.
// Unless `error` is NULL, `*error` is set to the error's record, or to NULL on success.
gridwit_status gridwit_solver_new(const char *options,
                                  struct gridwit_solver **solver,
                                  char **error);

// Frees a solver and the memory of its tables. Their files stay. NULL is ignored.
void gridwit_solver_free(struct gridwit_solver *solver);

// Answers `request`, a JSON object, by an `operation` such as "tiles/solve".
//
// `control` may be NULL. Unless `reply` is NULL, `*reply` is set to one line of JSON: the answer
// on success, and otherwise the error's record.
gridwit_status gridwit_call(const struct gridwit_solver *solver,
                            const char *operation,
                            const char *request,
                            const struct gridwit_control *control,
                            char **reply);

// Finds the next slide of a sliding puzzle. Hints that are followed always reach the goal.
//
// `tiles` has `rows * columns` numbers in row order, with 0 for the blank. So has `goal`, or it is
// NULL for the tiles in order and then the blank. The search ends after `milliseconds`, or sooner
// with a proof; it always completes a first solution. `control` may be NULL.
//
// `hint_size` is `sizeof *hint`. On failure `*hint` is left as it was. Unless `error` is NULL,
// `*error` is set to the error's record, or to NULL on success.
gridwit_status gridwit_tiles_hint(const struct gridwit_solver *solver,
                                  uint32_t rows,
                                  uint32_t columns,
                                  const uint32_t *tiles,
                                  const uint32_t *goal,
                                  uint32_t milliseconds,
                                  const struct gridwit_control *control,
                                  struct gridwit_hint *hint,
                                  uint32_t hint_size,
                                  char **error);

// Makes a control that has not been cancelled.
struct gridwit_control *gridwit_control_new(void);

// Stops every call that is given `control`, whether under way or yet to start, and does not wait.
// A stopped search gives its best answer. There is no way back. NULL is ignored.
void gridwit_control_cancel(const struct gridwit_control *control);

// Frees a control. NULL is ignored.
void gridwit_control_free(struct gridwit_control *control);

// Frees a `reply` or an `error`. NULL is ignored.
void gridwit_string_free(char *string);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* GRIDWIT_H */
