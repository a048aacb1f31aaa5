// Uses every function of the library as a C program would. scripts/test-c runs it in an empty
// folder, with GRIDWIT_CACHE=cache.
//
//   library          every test
//   library quick    only those that build no large table, for valgrind
//   library leak     loses replies, which the leak checker must notice
#define _POSIX_C_SOURCE 200809L

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "gridwit.h"

#define CHECK(condition) check(condition, __LINE__, #condition)
#define REFUSED(call, words) refused((error = NULL, call), &error, words, __LINE__)
#define REPLIES(solver, operation, request, control, status, words) \
    gridwit_string_free(reply_of(solver, operation, request, control, status, words, __LINE__))

enum { NO_LIMIT = INT32_MAX, PLAYERS = 4 };

static const uint32_t EASY[] = {4, 1, 2, 5, 0, 3};
static const char *const EASY_JSON = "{\"board\": [[4, 1, 2], [5, 0, 3]]}";

static void check(int holds, int line, const char *what) {
    if (!holds) {
        fprintf(stderr, "library.c:%d: failed: %s\n", line, what ? what : "no record");
        exit(1);
    }
}

static void refused(gridwit_status status, char **error, const char *words, int line) {
    check(status == GRIDWIT_ERROR_INPUT && *error && strstr(*error, words), line, *error);
    check(strstr(*error, "\"kind\":\"input\"") != NULL, line, *error);
    gridwit_string_free(*error);
}

static char *reply_of(const gridwit_solver *solver, const char *operation, const char *request,
                      const gridwit_control *control, gridwit_status expected, const char *words,
                      int line) {
    char *reply = NULL;
    gridwit_status status = gridwit_call(solver, operation, request, control, &reply);
    check(status == expected && reply && strstr(reply, words), line, reply);
    return reply;
}

static gridwit_solver *solver_with(const char *options) {
    gridwit_solver *solver = NULL;
    char unset, *error = &unset;
    CHECK(gridwit_solver_new(options, &solver, &error) == GRIDWIT_OK && solver && !error);
    return solver;
}

static gridwit_hint hint_for(const gridwit_solver *solver, uint32_t rows, uint32_t columns,
                             const uint32_t *tiles, const uint32_t *goal, uint32_t milliseconds,
                             const gridwit_control *control) {
    gridwit_hint hint;
    char *error = NULL;
    gridwit_status status = gridwit_tiles_hint(solver, rows, columns, tiles, goal, milliseconds,
                                               control, &hint, sizeof hint, &error);
    check(status == GRIDWIT_OK && !error, __LINE__, error);
    return hint;
}

// The tiles from last to first, which is far from the goal, and solvable if `side` is odd.
static void reverse(uint32_t *tiles, uint32_t side) {
    for (uint32_t cell = 0; cell < side * side; cell++) tiles[cell] = side * side - 1 - cell;
}

static void test_operations(const gridwit_solver *solver) {
    REPLIES(solver, "tiles/solve", EASY_JSON, NULL, GRIDWIT_OK, "\"moves\":\"RDLLU\"");
    REPLIES(solver, "tiles/solve", "{\"board\": \"2 1/3 0\", \"threads\": 1}", NULL, GRIDWIT_OK,
            "\"solvable\":false");
    REPLIES(solver, "blocks/solve", "{\"board\": \"A../A..\", \"goal\": \"..A/..A\"}", NULL,
            GRIDWIT_OK, "\"length\":1,");
    REPLIES(solver, "stones/solve", "{\"grid\": \"#.#/.../#.#\"}", NULL, GRIDWIT_OK,
            "\"winning\":4");
    REPLIES(solver, "duel/solve", "{\"board\": \"XO./OXO\"}", NULL, GRIDWIT_OK, "\"winner\"");
    REPLIES(solver, "tables/list", "{}", NULL, GRIDWIT_OK, "\"tables\":[");
    CHECK(gridwit_call(solver, "tiles/solve", EASY_JSON, NULL, NULL) == GRIDWIT_OK);

    char *reply = reply_of(solver, "tiles/read", EASY_JSON, NULL, GRIDWIT_OK, "}", __LINE__);
    memset(reply, 0, strlen(reply));
    gridwit_string_free(reply);
}

static void test_hints(const gridwit_solver *solver) {
    gridwit_hint hint = hint_for(solver, 2, 3, EASY, NULL, 0, NULL);
    CHECK(hint.solvable == 1 && hint.length == 5 && hint.lower_bound == 5);
    CHECK(hint.tile == 5 && hint.index == 3 && hint.direction == 'R');

    hint = hint_for(solver, 2, 3, EASY, EASY, 0, NULL);
    CHECK(!memcmp(&hint, &(gridwit_hint){.solvable = 1}, sizeof hint));
    hint = hint_for(solver, 2, 2, (uint32_t[]){2, 1, 3, 0}, NULL, 0, NULL);
    CHECK(!memcmp(&hint, &(gridwit_hint){0}, sizeof hint));

    const uint32_t any = GRIDWIT_ANY_TILE, partial[] = {any, any, any, any, 1, any};
    hint = hint_for(solver, 2, 3, EASY, partial, NO_LIMIT, NULL);
    CHECK(hint.length == 1 && hint.tile == 1 && hint.index == 1 && hint.direction == 'D');
    hint = hint_for(solver, 2, 2, (uint32_t[]){7, 0, 7, 9}, (uint32_t[]){7, 9, 7, 0}, NO_LIMIT, NULL);
    CHECK(hint.length == 1 && hint.tile == 9 && hint.direction == 'U');

    // A program built with a later header has more fields.
    struct {
        gridwit_hint hint;
        uint32_t later, beyond;
    } grown = {.later = 7, .beyond = 7};
    CHECK(gridwit_tiles_hint(solver, 2, 3, EASY, NULL, 0, NULL, &grown.hint,
                             sizeof grown.hint + sizeof grown.later, NULL) == GRIDWIT_OK);
    CHECK(grown.hint.length == 5 && grown.later == 0 && grown.beyond == 7);
}

static void test_bad_options(void) {
    const char *const cases[][2] = {
        {"", "options' JSON"},
        {"[]", "options' JSON"},
        {"{\"folder\": \"\xff\"}", "`options` is not UTF-8"},
        {"{\"thread\": 1}", "unknown option `thread`"},
        {"{\"threads\": -1}", "threads: "},
        {"{\"memory\": true}", "memory: "},
        {"{\"folder\": 1}", "folder: "},
        {"{\"folder\": \"\"}", "folder: "},
        {"{\"in_memory\": 1}", "in_memory: "},
        {"{\"in_memory\": true, \"folder\": \"a\"}", "not both"},
    };
    char *error;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        gridwit_solver *solver = (gridwit_solver *)&solver;
        REFUSED(gridwit_solver_new(cases[i][0], &solver, &error), cases[i][1]);
        CHECK(solver == NULL);
    }
    REFUSED(gridwit_solver_new(NULL, NULL, &error), "`solver` is a null");
    CHECK(gridwit_solver_new(NULL, NULL, NULL) == GRIDWIT_ERROR_INPUT);
}

static void test_bad_calls(const gridwit_solver *solver) {
    char *error;
    REFUSED(gridwit_call(NULL, "tiles/solve", EASY_JSON, NULL, &error), "`solver` is a null");
    REFUSED(gridwit_call(solver, NULL, EASY_JSON, NULL, &error), "`operation` is a null");
    REFUSED(gridwit_call(solver, "tiles/solve", NULL, NULL, &error), "`request` is a null");
    REFUSED(gridwit_call(solver, "\xc3", EASY_JSON, NULL, &error), "`operation` is not UTF-8");
    REFUSED(gridwit_call(solver, "tiles/solve", "\xff", NULL, &error), "`request` is not UTF-8");
    REFUSED(gridwit_call(solver, "tiles/fly", "{}", NULL, &error), "no operation `tiles/fly`");
    REFUSED(gridwit_call(solver, "tiles/solve", "{", NULL, &error), "request's JSON");
    REFUSED(gridwit_call(solver, "tiles/solve", "{\"\\u0000\": 1}", NULL, &error), "\\u0000");
    REFUSED(gridwit_call(solver, "tiles/solve", "{\"board\": \"1 1/2 0\"}", NULL, &error),
            "\"field\":\"board\",\"line\":1");
    gridwit_solver_free(NULL);
    gridwit_control_cancel(NULL);
    gridwit_control_free(NULL);
    gridwit_string_free(NULL);
}

static void test_bad_hints(const gridwit_solver *solver) {
    const uint32_t twice[] = {1, 1, 2, 0}, high[] = {1, 2, 9, 0}, blanks[] = {1, 0, 2, 0};
    const uint32_t solved[] = {1, 2, 3, 0};
    gridwit_hint hint = {.tile = 77};
    const uint32_t size = sizeof hint;
    char *error;
#define HINT(solver, rows, columns, tiles, goal, hint, size) \
    gridwit_tiles_hint(solver, rows, columns, tiles, goal, 0, NULL, hint, size, &error)
    REFUSED(HINT(NULL, 2, 3, EASY, NULL, &hint, size), "`solver` is a null");
    REFUSED(HINT(solver, 2, 3, NULL, NULL, &hint, size), "`tiles` is a null");
    REFUSED(HINT(solver, 2, 3, EASY, NULL, NULL, size), "`hint` is a null");
    REFUSED(HINT(solver, 2, 3, EASY, NULL, &hint, sizeof &hint), "hint_size");
    REFUSED(HINT(solver, 0, 3, EASY, NULL, &hint, size), "from 1 to 256");
    REFUSED(HINT(solver, 2, 257, EASY, NULL, &hint, size), "from 1 to 256");
    REFUSED(HINT(solver, UINT32_MAX, UINT32_MAX, EASY, NULL, &hint, size), "from 1 to 256");
    REFUSED(HINT(solver, 2, 2, twice, NULL, &hint, size), "tiles: 1 appears twice");
    REFUSED(HINT(solver, 2, 2, high, NULL, &hint, size), "tiles: 9 is too high");
    REFUSED(HINT(solver, 2, 2, solved, blanks, &hint, size), "goal: there is a second blank");
    REFUSED(HINT(solver, 2, 2, solved, high, &hint, size), "the goal has");
    CHECK(hint.tile == 77);
}

static void test_other_statuses(void) {
    const char *build = "{\"size\": \"3x4\"}";
    gridwit_solver *solver = solver_with("{\"in_memory\": true, \"memory\": 1}");
    REPLIES(solver, "tables/build", build, NULL, GRIDWIT_ERROR_MEMORY, "\"kind\":\"memory\"");
    gridwit_solver_free(solver);
    solver = solver_with("{\"folder\": \"/dev/null/tables\"}");
    REPLIES(solver, "tables/build", build, NULL, GRIDWIT_ERROR_STORAGE, "\"kind\":\"storage\"");
    gridwit_solver_free(solver);
}

// Follows hints to the goal. Each must be a legal slide, and promise less than the one before.
static void follow_hints(const gridwit_solver *solver, uint32_t rows, uint32_t columns,
                         uint32_t *tiles) {
    for (uint32_t before = UINT32_MAX;;) {
        gridwit_hint hint = hint_for(solver, rows, columns, tiles, NULL, 0, NULL);
        CHECK(hint.solvable && hint.lower_bound <= hint.length && hint.length < before);
        if ((before = hint.length) == 0) break;
        uint32_t step = hint.direction == 'L' || hint.direction == 'R' ? 1 : columns;
        int forward = hint.direction == 'R' || hint.direction == 'D';
        uint32_t blank = forward ? hint.index + step : hint.index - step;
        CHECK(blank < rows * columns && tiles[blank] == 0 && tiles[hint.index] == hint.tile);
        tiles[blank] = hint.tile;
        tiles[hint.index] = 0;
    }
    for (uint32_t cell = 0; cell + 1 < rows * columns; cell++) CHECK(tiles[cell] == cell + 1);
}

static void test_unproven_hints_reach_the_goal(const gridwit_solver *solver) {
    uint32_t tiles[25];
    reverse(tiles, 5);
    follow_hints(solver, 5, 5, tiles);
}

static void *play(void *solver) {
    uint32_t tiles[] = {4, 5, 0, 1, 2, 3};
    follow_hints(solver, 2, 3, tiles);
    test_operations(solver);
    return NULL;
}

// With the stack that macOS gives a thread.
static pthread_t start(void *(*work)(void *), void *argument) {
    pthread_attr_t attributes;
    pthread_t thread;
    CHECK(!pthread_attr_init(&attributes) && !pthread_attr_setstacksize(&attributes, 512 << 10));
    CHECK(!pthread_create(&thread, &attributes, work, argument));
    pthread_attr_destroy(&attributes);
    return thread;
}

static void test_threads(void) {
    gridwit_solver *solver = solver_with("{\"in_memory\": true}");
    pthread_t threads[PLAYERS];
    for (int i = 0; i < PLAYERS; i++) threads[i] = start(play, solver);
    for (int i = 0; i < PLAYERS; i++) CHECK(!pthread_join(threads[i], NULL));
    gridwit_solver_free(solver);
}

struct search {
    const gridwit_solver *solver;
    const gridwit_control *control;
};

// No machine proves this board, so only a cancellation ends these two searches.
static void *search_by_json(void *argument) {
    const struct search *search = argument;
    char board[200] = "", request[4000];
    for (int tile = 48; tile >= 0; tile--) sprintf(strchr(board, 0), " %d", tile);
    sprintf(request, "{\"board\": \"%s\", \"optimal\": true}", board);
    char *reply = reply_of(search->solver, "tiles/solve", request, search->control, GRIDWIT_OK,
                           "\"optimal\":false", __LINE__);
    char moves[3000], *field = strstr(reply, "\"moves\":");
    CHECK(field && sscanf(field, "\"moves\":\"%2999[UDLR]", moves) == 1);
    gridwit_string_free(reply);
    sprintf(request, "{\"board\": \"%s\", \"moves\": \"%s\", \"time_limit\": 0}", board, moves);
    REPLIES(search->solver, "tiles/check", request, NULL, GRIDWIT_OK, "\"solves\":true");
    return NULL;
}

static void *search_by_array(void *argument) {
    const struct search *search = argument;
    uint32_t tiles[49];
    reverse(tiles, 7);
    gridwit_hint hint = hint_for(search->solver, 7, 7, tiles, NULL, NO_LIMIT, search->control);
    CHECK(hint.solvable && hint.lower_bound < hint.length && hint.tile == tiles[hint.index]);
    return NULL;
}

static void test_cancellation(const gridwit_solver *solver) {
    gridwit_control *control = gridwit_control_new();
    struct search search = {solver, control};
    pthread_t threads[] = {start(search_by_json, &search), start(search_by_array, &search)};
    // The searches have most likely begun by then, but nothing below depends on it.
    nanosleep(&(struct timespec){.tv_nsec = 100000000}, NULL);
    gridwit_control_cancel(control);
    for (int i = 0; i < 2; i++) CHECK(!pthread_join(threads[i], NULL));

    search_by_array(&search);
    REPLIES(solver, "tiles/census", "{\"size\": \"3x4\"}", control, GRIDWIT_ERROR_STOPPED,
            "\"kind\":\"stopped\"");
    gridwit_control_free(control);
    REPLIES(solver, "tiles/census", "{\"size\": \"2x2\"}", NULL, GRIDWIT_OK, "[1,2,2,2,2,2,1]");
}

// Tables are mapped pages, which a leak checker does not see.
static long mapped_bytes(void) {
    long pages = 0;
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(file && fscanf(file, "%ld", &pages) == 1 && !fclose(file));
    return pages * sysconf(_SC_PAGESIZE);
}

// Builds tables with these options. Then `folder` must exist, and freeing must release them.
static void test_freeing(const char *options, const char *folder) {
    gridwit_solver *solver = solver_with(options);
    char *reply = reply_of(solver, "tables/build", "{\"size\": \"3x4\", \"metric\": \"multi\"}",
                           NULL, GRIDWIT_OK, "\"bytes\":", __LINE__);
    long bytes = atol(strchr(strstr(reply, "\"bytes\":"), ':') + 1);
    gridwit_string_free(reply);
    CHECK(bytes > 1000000 && (!folder || access(folder, F_OK) == 0));
    long before = mapped_bytes();
    gridwit_solver_free(solver);
    CHECK(before - mapped_bytes() >= bytes);
}

// Such a board is handed to the search for tiles, and is hard enough to earn a table.
static void test_blocks_use_the_solvers_tables(void) {
    gridwit_solver *solver = solver_with("{\"in_memory\": true, \"threads\": 1}");
    REPLIES(solver, "blocks/solve",
            "{\"board\": \"0 8 2 1/11 7 10 5/3 4 6 9\", \"goal\": \"last\", \"optimal\": true}",
            NULL, GRIDWIT_OK, "\"optimal\":true");
    REPLIES(solver, "tables/list", "{}", NULL, GRIDWIT_OK, "\"name\":");
    gridwit_solver_free(solver);
}

int main(int count, char **arguments) {
    const char *mode = count > 1 ? arguments[1] : "";
    gridwit_solver *solver = solver_with("{\"threads\": 2, \"in_memory\": true}");
    if (!strcmp(mode, "leak")) {
        for (int i = 0; i < 10; i++) {
            reply_of(solver, "tiles/read", EASY_JSON, NULL, GRIDWIT_OK, "}", __LINE__);
        }
        gridwit_solver_free(solver);
        return 0;
    }
    CHECK(!strcmp(gridwit_version(), VERSION));
    test_operations(solver);
    test_hints(solver);
    test_bad_options();
    test_bad_calls(solver);
    test_bad_hints(solver);
    test_other_statuses();
    test_threads();
    test_cancellation(solver);
    if (strcmp(mode, "quick")) {
        test_unproven_hints_reach_the_goal(solver);
        test_blocks_use_the_solvers_tables();
        test_freeing("{\"in_memory\": true, \"threads\": 1}", NULL);
        test_freeing("{\"folder\": \"own\", \"threads\": 1}", "own");
        CHECK(access("cache", F_OK) != 0);
        test_freeing(NULL, "cache");
    }
    gridwit_solver_free(solver);
    return 0;
}
