/* usage: filter blur.kfb|edges.kfb OUTPUT.ppm [INPUT.ppm]
 *
 * Filters a picture on every OpenCL and Vulkan device, checks each result against the host's own, and writes it.
 * Without an input it draws one. */
#include <kiln/compute.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formulas.h"

enum { CHANNELS = 4, LONGEST_SIDE = 16384, DRAWN_WIDTH = 480, DRAWN_HEIGHT = 320 };

typedef struct Job {
    KilnBundle *bundle;
    const char *kernel;
    int32_t width, height;
    size_t size; /* of each picture, in bytes */
    const unsigned char *input, *expected;
    unsigned char *output;
    int right, wrong; /* devices */
} Job;

static _Noreturn void die(const char *subject, const char *problem)
{
    fprintf(stderr, "filter: %s: %s\n", subject, problem);
    exit(EXIT_FAILURE);
}

static unsigned char *new_picture(Job *job)
{
    job->size = (size_t)job->width * (size_t)job->height * CHANNELS;
    unsigned char *pixels = calloc(job->size, 1);
    if (!pixels)
        die("picture", "out of memory");
    return pixels;
}

/* Three overlapping discs, one in each colour, on a faint chequerboard. */
static unsigned char *draw_picture(Job *job)
{
    static const int centres[3][2] = { { 190, 120 }, { 290, 120 }, { 240, 205 } };
    job->width = DRAWN_WIDTH;
    job->height = DRAWN_HEIGHT;
    unsigned char *pixels = new_picture(job);
    for (int i = 0; i < DRAWN_WIDTH * DRAWN_HEIGHT; i++) {
        int x = i % DRAWN_WIDTH, y = i / DRAWN_WIDTH;
        for (int colour = 0; colour < 3; colour++) {
            int dx = x - centres[colour][0], dy = y - centres[colour][1];
            pixels[i * CHANNELS + colour] = dx * dx + dy * dy < 95 * 95 ? 230 : 20 + 16 * ((x / 40 + y / 40) % 2);
        }
    }
    return pixels;
}

/* A number of the header, and the one character after it. */
static int32_t read_number(FILE *file)
{
    int c = getc(file);
    for (bool in_comment = false; c != EOF && (in_comment || c == '#' || c <= ' '); c = getc(file))
        in_comment = c == '#' || (in_comment && c != '\n');
    int32_t number = 0;
    for (; c >= '0' && c <= '9' && number <= LONGEST_SIDE; c = getc(file))
        number = 10 * number + (c - '0');
    return number <= LONGEST_SIDE ? number : 0;
}

static unsigned char *read_picture(Job *job, const char *path)
{
    FILE *file = fopen(path, "rb");
    char magic[2];
    if (!file || fread(magic, sizeof magic, 1, file) != 1 || memcmp(magic, "P6", sizeof magic) != 0)
        die(path, "cannot be read as a binary PPM picture");
    job->width = read_number(file);
    job->height = read_number(file);
    if (!job->width || !job->height || read_number(file) != UINT8_MAX)
        die(path, "must have 8 bits a colour, and sides from 1 to 16384");
    unsigned char *pixels = new_picture(job);
    for (size_t i = 0; i < job->size; i += CHANNELS)
        if (fread(pixels + i, 3, 1, file) != 1)
            die(path, "ends too soon");
    fclose(file);
    return pixels;
}

static void write_picture(const Job *job, const char *path)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        die(path, "cannot be created");
    fprintf(file, "P6\n%d %d\n255\n", job->width, job->height);
    for (size_t i = 0; i < job->size; i += CHANNELS)
        fwrite(job->output + i, 3, 1, file);
    if (ferror(file) || fclose(file) != 0)
        die(path, "cannot be written");
}

/* ---- The filters on the host ---- */

static int within(int value, int end)
{
    if (value < 0)
        return 0;
    return value < end ? value : end - 1;
}

static int sample(const Job *job, int x, int y, int channel)
{
    return job->input[((size_t)within(y, job->height) * job->width + within(x, job->width)) * CHANNELS + channel];
}

static int blur_at(const Job *job, int x, int y, int channel)
{
    int sum = BLUR_TOTAL / 2;
    for (int dy = -BLUR_RADIUS; dy <= BLUR_RADIUS; dy++)
        for (int dx = -BLUR_RADIUS; dx <= BLUR_RADIUS; dx++)
            sum += blur_weight(dx) * blur_weight(dy) * sample(job, x + dx, y + dy, channel);
    return sum / BLUR_TOTAL;
}

static int edges_at(const Job *job, int x, int y, int channel)
{
    int across = 0, down = 0;
    for (int d = -1; d <= 1; d++) {
        across += (d ? 1 : 2) * (sample(job, x + 1, y + d, channel) - sample(job, x - 1, y + d, channel));
        down += (d ? 1 : 2) * (sample(job, x + d, y + 1, channel) - sample(job, x + d, y - 1, channel));
    }
    return within(abs(across) + abs(down), UINT8_MAX + 1);
}

static unsigned char *filter_on_host(Job *job)
{
    int (*filter_at)(const Job *, int, int, int) = strcmp(job->kernel, "blur") == 0 ? blur_at : edges_at;
    unsigned char *pixels = new_picture(job), *out = pixels;
    for (int y = 0; y < job->height; y++)
        for (int x = 0; x < job->width; x++)
            for (int channel = 0; channel < CHANNELS; channel++)
                *out++ = (unsigned char)filter_at(job, x, y, channel);
    return pixels;
}

/* ---- The devices ---- */

static KilnStatus filter_on_device(const Job *job, KilnQueue *queue, KilnError *error)
{
    KilnBuffer *in = kiln_buffer_create(queue, job->size, job->input),
               *out = kiln_buffer_create(queue, job->size, NULL);
    const KilnArg args[] = { kiln_arg_buffer(out), kiln_arg_buffer(in), kiln_arg_value(&job->width, sizeof job->width),
                             kiln_arg_value(&job->height, sizeof job->height) };
    kiln_launch(queue, job->kernel, kiln_range_2d((size_t)job->width, (size_t)job->height), args, 4);
    kiln_read(queue, out, 0, job->size, job->output);
    return kiln_wait(queue, error);
}

static void try_device(Job *job, const KilnDevice *device)
{
    KilnQueue *queue;
    KilnError error;
    printf("%s, %s: ", device->api == KILN_OPENCL ? "OpenCL" : "Vulkan", device->name);
    if (kiln_queue_open(&job->bundle, 1, &(KilnQueueOptions){ .device = device }, &queue, &error) ||
        filter_on_device(job, queue, &error)) {
        puts(error.message);
        job->wrong += error.status != KILN_ERROR_NO_MATCH;
    } else {
        const KilnVariant *variant = kiln_queue_variant(queue, 0);
        bool right = memcmp(job->output, job->expected, job->size) == 0;
        printf("ran variant %zu (%s): %s\n", variant->index, variant->target, right ? "right" : "WRONG");
        job->right += right;
        job->wrong += !right;
    }
    kiln_queue_close(queue);
}

int main(int argc, char **argv)
{
    if (argc != 3 && argc != 4)
        die("usage", "filter blur.kfb|edges.kfb OUTPUT.ppm [INPUT.ppm]");
    KilnBundle *bundle = NULL;
    KilnError error;
    if (kiln_bundle_open_file(argv[1], &bundle, &error) != KILN_OK)
        die(argv[1], error.message);

    const KilnVariant *first = kiln_bundle_variant(bundle, 0);
    Job job = { .bundle = bundle, .kernel = first && kiln_variant_kernel(first, "blur") ? "blur" : "edges" };
    unsigned char *input = argc == 4 ? read_picture(&job, argv[3]) : draw_picture(&job);
    job.input = input;
    unsigned char *expected = filter_on_host(&job);
    job.expected = expected;
    job.output = new_picture(&job);

    KilnDevices *devices;
    if (kiln_devices_open(NULL, 0, &devices, &error) != KILN_OK)
        die("devices", error.message);
    for (size_t i = 0; kiln_device(devices, i); i++)
        try_device(&job, kiln_device(devices, i));
    kiln_devices_close(devices);
    if (job.wrong || !job.right)
        die(argv[1], job.wrong ? "a device failed" : "no device can run it");
    write_picture(&job, argv[2]);

    free(job.output);
    free(expected);
    free(input);
    kiln_bundle_close(bundle);
    return EXIT_SUCCESS;
}
