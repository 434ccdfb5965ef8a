/* An entry is a file that is named for its key. It holds the code, and then a digest of the key and the code: drivers
 * trust what they are given, and may crash on damaged code. */
#include "runtime/compute/cache.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/compute/system.h"

enum { NAME_ROOM = 80, LARGEST_ENTRY = 1 << 30 };

Digest cache_key(void)
{
    return digest_of(kiln_version());
}

void cache_key_add(Digest *key, const void *data, size_t size)
{
    const Digest both[] = { *key, digest_of_bytes(data, size) };
    *key = digest_of_bytes(both, sizeof both);
}

void cache_key_add_text(Digest *key, const char *text)
{
    cache_key_add(key, text, strlen(text));
}

bool cache_key_add_variant(Digest *key, const KilnVariant *variant, const char *options)
{
    void *code;
    size_t size;
    if (kiln_variant_specialize(variant, options, &code, &size, NULL))
        return false;
    cache_key_add(key, code, size);
    cache_key_add_text(key, variant->driver_options);
    kiln_code_free(code);
    return true;
}

static char *entry_path(const char *folder, const Digest *key, const char *suffix)
{
    size_t size = strlen(folder) + NAME_ROOM;
    char *path = malloc(size);
    if (path)
        (void)snprintf(path, size, "%s/%s%s", folder, key->text + strlen(DIGEST_PREFIX), suffix);
    return path;
}

static Digest seal_of(const Digest *key, const void *data, size_t size)
{
    Digest seal = *key;
    cache_key_add(&seal, data, size);
    return seal;
}

void *cache_read(const char *folder, const Digest *key, size_t *size)
{
    char *path = entry_path(folder, key, ".kiln");
    FILE *file = path ? fopen(path, "rb") : NULL;
    free(path);
    if (!file)
        return NULL;
    long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    char *data = length > (long)sizeof(Digest) && length <= LARGEST_ENTRY ? malloc((size_t)length) : NULL;
    bool is_whole = data && fseek(file, 0, SEEK_SET) == 0 && fread(data, (size_t)length, 1, file) == 1;
    (void)fclose(file);
    if (is_whole) {
        *size = (size_t)length - sizeof(Digest);
        Digest seal = seal_of(key, data, *size);
        if (memcmp(seal.text, data + *size, sizeof seal.text) == 0)
            return data;
    }
    free(data);
    return NULL;
}

/* Each folder that the file's path names. */
static void make_folders(char *path)
{
    for (char *end = path + 1; (end = strpbrk(end, "/\\")); end++) {
        char separator = *end;
        *end = '\0';
        system_make_folder(path);
        *end = separator;
    }
}

void cache_write(const char *folder, const Digest *key, const void *data, size_t size)
{
    /* The address of a local variable tells this thread from the process's others. */
    char suffix[NAME_ROOM / 2 + 8];
    (void)snprintf(suffix, sizeof suffix, ".%lx-%llx", system_process_id(), (unsigned long long)(uintptr_t)suffix);
    char *path = entry_path(folder, key, ".kiln"), *temporary = entry_path(folder, key, suffix);
    FILE *file = NULL;
    if (path && temporary) {
        make_folders(path);
        file = fopen(temporary, "wb");
    }
    if (file) {
        Digest seal = seal_of(key, data, size);
        bool is_written = fwrite(data, size, 1, file) == 1 && fwrite(&seal, sizeof seal, 1, file) == 1;
        if (fclose(file) != 0 || !is_written || !system_rename(temporary, path))
            (void)remove(temporary);
    }
    free(temporary);
    free(path);
}
