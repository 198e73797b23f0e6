/* Judder's C API: the PlayStation's GPU and GTE, by their ports and registers.
 *
 * No function throws, aborts or prints. Any word or value is safe to pass, whatever its source. An object may be used
 * from one thread at a time, and different objects from different threads. A null object is ignored, and reads as 0.
 */
#ifndef JUDDER_JUDDER_H
#define JUDDER_JUDDER_H

#include <stddef.h>
#include <stdint.h>

#if !defined(_WIN32)
#define JUDDER_API __attribute__((visibility("default")))
#elif defined(JUDDER_BUILDING_LIBRARY)
#define JUDDER_API __declspec(dllexport)
#else
#define JUDDER_API __declspec(dllimport)
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Such as "0.1.0". */
JUDDER_API const char* judder_version(void);

/* ---- GPU ---- */

typedef struct judder_gpu judder_gpu;

enum { JUDDER_VRAM_WIDTH = 1024, JUDDER_VRAM_HEIGHT = 512 };

/* A GPU in its reset state, with zeroed VRAM and one thread. Null if memory runs out. */
JUDDER_API judder_gpu* judder_gpu_create(void);
JUDDER_API void judder_gpu_destroy(judder_gpu* gpu);

/* How many threads draw, the caller's included: 1 to 64, or 0 for one for each processor. The pixels do not change. */
JUDDER_API void judder_gpu_set_threads(judder_gpu* gpu, unsigned count);

/* Writes `count` words to GP0. A command may span calls. The words are not needed after the call. */
JUDDER_API void judder_gpu_gp0(judder_gpu* gpu, const uint32_t* words, size_t count);
JUDDER_API void judder_gpu_gp1(judder_gpu* gpu, uint32_t word);

/* GPUREAD: the next two pixels of a GP0(C0h) read-back, or else the latched answer to GP1(10h). */
JUDDER_API uint32_t judder_gpu_read(judder_gpu* gpu);

/* GPUSTAT. The GPU is never busy, and bit 31 (the line being scanned out) is 0: video timing is the caller's. */
JUDDER_API uint32_t judder_gpu_status(judder_gpu* gpu);

/* Sends a DMA linked list to GP0, starting at `address` in a RAM image of `ram_bytes` bytes, which needs no alignment.
 * The top byte of an address is ignored, the rest wraps at the image's size, and one of 800000h or more ends the list.
 * Returns 1, or 0 if the list loops, in which case each of its nodes was sent once. */
JUDDER_API int judder_gpu_dma_list(judder_gpu* gpu, const void* ram, size_t ram_bytes, uint32_t address);

/* Returns once all queued drawing is done. The calls below do this themselves. */
JUDDER_API void judder_gpu_finish(judder_gpu* gpu);

/* A copy of VRAM as 512 packed rows of 1024 pixels, valid until the next call of this function on the same GPU. */
JUDDER_API const uint16_t* judder_gpu_vram(judder_gpu* gpu);

typedef struct judder_picture {
    const uint8_t* rgba; /* Packed rows from the top, four bytes a pixel. */
    int width, height;
    double pixel_aspect; /* A pixel's width over its height on a 4:3 screen. */
} judder_picture;

/* The displayed picture, 15-bit or 24-bit; black while the display is off. Valid until the next call of this function
 * on the same GPU. */
JUDDER_API judder_picture judder_gpu_picture(judder_gpu* gpu);

/* Writes the whole state (VRAM, registers, caches, a half-sent command) to `buffer` if `capacity` bytes hold it.
 * Returns its size, which is always the same; pass null and 0 to learn it. */
JUDDER_API size_t judder_gpu_save(judder_gpu* gpu, void* buffer, size_t capacity);

/* Returns 1, or 0 with the GPU unchanged if the bytes are not a saved state. States open in all later versions. */
JUDDER_API int judder_gpu_restore(judder_gpu* gpu, const void* state, size_t size);

/* ---- GTE ---- */

typedef struct judder_gte judder_gte;

/* A GTE with every register zeroed. Null if memory runs out. */
JUDDER_API judder_gte* judder_gte_create(void);
JUDDER_API void judder_gte_destroy(judder_gte* gte);

/* Registers 0-31 are the data registers (MTC2, MFC2) and 32-63 the control registers (CTC2, CFC2). Others ignore
 * writes and read as 0. */
JUDDER_API void judder_gte_write(judder_gte* gte, unsigned reg, uint32_t value);
JUDDER_API uint32_t judder_gte_read(judder_gte* gte, unsigned reg);

/* Runs a COP2 instruction word. Only its low 20 bits matter. */
JUDDER_API void judder_gte_execute(judder_gte* gte, uint32_t opcode);

#ifdef __cplusplus
}
#endif

#endif
