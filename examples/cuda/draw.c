/* usage: draw OUTPUT.pgm
 *
 * Launches the CUDA kernel of mandelbrot.cu on the best Vulkan or OpenCL device, or on the one that KILN_DEVICE names.
 */
#include <kiln/compute.h>

#include <stdio.h>

#include "mandelbrot_kfb.h"

enum { SIZE = 256, WARP = 32, BLOCK = 128 };
static const float extent = 2.5F;

static bool save(const char *path, const unsigned char *pixels)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        return false;
    bool written = fprintf(file, "P5\n%d %d\n255\n", SIZE, SIZE) > 0 && fwrite(pixels, SIZE, SIZE, file) == SIZE;
    return fclose(file) == 0 && written;
}

static KilnStatus draw(KilnQueue *queue, unsigned char *pixels, KilnError *error)
{
    uint32_t count = 0;
    KilnBuffer *picture = kiln_buffer_create(queue, (size_t)SIZE * SIZE, NULL);
    KilnBuffer *inside = kiln_buffer_create(queue, sizeof count, NULL);
    /* draw<<<dim3(SIZE * WARP / BLOCK, SIZE), BLOCK>>>(...) */
    draw_launch(queue, kiln_grouped(kiln_range_2d((size_t)SIZE * WARP, SIZE), BLOCK, 1, 1), picture, inside, SIZE,
                (kiln_float2){ { -2, -extent / 2 } }, extent);
    kiln_read(queue, picture, 0, (size_t)SIZE * SIZE, pixels);
    kiln_read(queue, inside, 0, sizeof count, &count);
    KilnStatus status = kiln_wait(queue, error);
    if (!status)
        printf("%s: the set's area is about %.2f\n", kiln_queue_device(queue)->id,
               extent * extent * (double)count / (SIZE * SIZE * WARP));
    return status;
}

int main(int argc, char **argv)
{
    static unsigned char pixels[SIZE * SIZE];
    if (argc != 2) {
        (void)fputs("usage: draw OUTPUT.pgm\n", stderr);
        return 2;
    }
    KilnBundle *bundle = NULL;
    KilnQueue *queue = NULL;
    KilnError error;
    bool failed = kiln_bundle_open_memory(mandelbrot_kfb, mandelbrot_kfb_size, &bundle, &error) ||
                  kiln_queue_open(&bundle, 1, NULL, &queue, &error) || draw(queue, pixels, &error);
    kiln_queue_close(queue);
    kiln_bundle_close(bundle);
    if (failed) {
        (void)fprintf(stderr, "draw: %s\n", error.message);
        return 1;
    }
    if (!save(argv[1], pixels)) {
        perror(argv[1]);
        return 1;
    }
    return 0;
}
