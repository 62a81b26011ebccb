/* Part of wavelift.h: seeing inside waves, with callbacks of your own, a profile or the hazard checks.
 *
 * Each dispatch here is interpreted on the caller's thread, whatever the launch's `engine` and `threads`, and otherwise
 * behaves as wavelift_dispatch does. */
#ifndef WAVELIFT_OBSERVER_H
#define WAVELIFT_OBSERVER_H

#include "dispatch.h"

WAVELIFT_BEGIN_DECLARATIONS

/* ---- Your own observer ---- */

/* It, and all that it points to, is valid only during a callback. */
typedef struct wavelift_observed_wave {
    uint32_t workgroup[3];
    uint32_t wave;
    uint64_t pc;                   /* of the instruction that it is running, or ran last; at its start, the entry */
    uint64_t exec;                 /* a bit for each active lane */
    const uint32_t* scalars;       /* 128, indexed as WAVELIFT_VCC_LO and its neighbours say */
    const uint32_t (*vectors)[64]; /* by register, then lane */
    uint32_t vector_count;
    uint32_t scc;
    uint32_t mode;
    uint32_t lds_bytes;
    const uint8_t* lds;
} wavelift_observed_wave;

/* One for each pc, valid until the dispatch returns. */
typedef struct wavelift_instruction {
    uint64_t pc;
    uint32_t size;
    const char* mnemonic; /* "global_load_b32" */
    const char* text;     /* with its operands */
    const char* kind;     /* its class in a profile, such as "vector_memory" */
} wavelift_instruction;

typedef enum wavelift_space {
    WAVELIFT_SPACE_GLOBAL,
    WAVELIFT_SPACE_LDS,
    WAVELIFT_SPACE_SCRATCH,
    WAVELIFT_SPACE_GDS
} wavelift_space;

typedef enum wavelift_access_kind {
    WAVELIFT_ACCESS_LOAD,
    WAVELIFT_ACCESS_STORE,
    WAVELIFT_ACCESS_ATOMIC
} wavelift_access_kind;

/* An instruction may make several. A scalar access, or a row of a tensor copy, is lane 0's. */
typedef struct wavelift_access {
    wavelift_space space;
    wavelift_access_kind kind;
    uint32_t bytes;            /* in each lane */
    uint64_t lanes;            /* a bit for each that takes part */
    const uint64_t* addresses; /* of those, by lane: a guest address, or an offset in the LDS, GDS or lane's scratch */
} wavelift_access;

typedef enum wavelift_wave_event {
    WAVELIFT_WAVE_START,
    WAVELIFT_WAVE_PAUSE, /* it waits at a barrier, or lets others run */
    WAVELIFT_WAVE_RESUME,
    WAVELIFT_WAVE_END
} wavelift_wave_event;

/* Any callback may be NULL. None may change the context's map, or load or destroy a module. */
typedef struct wavelift_observer {
    void* user;
    void (*on_wave)(void* user, const wavelift_observed_wave* wave, wavelift_wave_event event);
    void (*before)(void* user, const wavelift_observed_wave* wave, const wavelift_instruction* instruction);
    /* Before the access is made, so it may yet fault. */
    void (*on_access)(void* user, const wavelift_observed_wave* wave, const wavelift_access* access);
    /* Not called if the instruction faults. */
    void (*after)(void* user, const wavelift_observed_wave* wave, const wavelift_instruction* instruction);
    uint64_t reserved[11];
} wavelift_observer;

WAVELIFT_API wavelift_error* wavelift_dispatch_observed(wavelift_kernel* kernel, const wavelift_launch* launch,
                                                        const wavelift_observer* observer);

/* ---- Profiles and checks ---- */

/* Each gathers any number of dispatches, by kernel, and may outlive their modules. Dispatches that share one take
 * turns. One that faults is kept as far as it got. */
typedef struct wavelift_profile wavelift_profile;
typedef struct wavelift_check wavelift_check;

typedef enum wavelift_report_format {
    WAVELIFT_REPORT_TEXT,
    WAVELIFT_REPORT_JSON,
    WAVELIFT_REPORT_HTML, /* these two only for a profile */
    WAVELIFT_REPORT_PERFETTO
} wavelift_report_format;

WAVELIFT_API wavelift_error* wavelift_profile_create(wavelift_profile** profile);
WAVELIFT_API wavelift_error* wavelift_profile_dispatch(wavelift_profile* profile, wavelift_kernel* kernel,
                                                       const wavelift_launch* launch);
WAVELIFT_API wavelift_error* wavelift_profile_write(wavelift_profile* profile, wavelift_report_format format,
                                                    wavelift_writer write, void* user);
/* A failure leaves an existing file whole. */
WAVELIFT_API wavelift_error* wavelift_profile_save(wavelift_profile* profile, wavelift_report_format format,
                                                   const char* path);
WAVELIFT_API void wavelift_profile_destroy(wavelift_profile* profile);

WAVELIFT_API wavelift_error* wavelift_check_create(wavelift_check** check);
/* A finding is not an error. A barrier that can never complete is both a finding and WAVELIFT_FAULT_DEADLOCK. */
WAVELIFT_API wavelift_error* wavelift_check_dispatch(wavelift_check* check, wavelift_kernel* kernel,
                                                     const wavelift_launch* launch);
WAVELIFT_API size_t wavelift_check_finding_count(wavelift_check* check);
WAVELIFT_API wavelift_error* wavelift_check_write(wavelift_check* check, wavelift_report_format format,
                                                  wavelift_writer write, void* user);
WAVELIFT_API wavelift_error* wavelift_check_save(wavelift_check* check, wavelift_report_format format,
                                                 const char* path);
WAVELIFT_API void wavelift_check_destroy(wavelift_check* check);

WAVELIFT_END_DECLARATIONS

#endif
