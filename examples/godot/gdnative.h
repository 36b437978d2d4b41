/* The few parts of Godot 3's GDNative interface that bridge.c uses, so that the
 * example needs no other download. Godot hands a library a table of functions
 * whose order is fixed for all of version 3; each number below is a place in it. */
#include <stdbool.h>
#include <stdint.h>

typedef struct { uint8_t hidden[24]; } gd_variant;
/* A String, a CharString, an Array and a PoolByteArray are each one pointer wide. */
typedef struct { uint8_t hidden[sizeof(void *)]; } gd_value;

typedef struct {
    unsigned type, major, minor;
    const void *next;
    unsigned extension_count;
    const void *extensions;
    void (*functions[])(void);
} gd_table;

typedef struct {
    bool in_editor;
    uint64_t hashes[3];
    void (*reporters[2])(void);
    void *library;
    const gd_table *table;
} gd_options;

static const gd_table *gd;

#define GD(place, result, ...) ((result (*)(__VA_ARGS__))gd->functions[place])
#define gd_bytes_new           GD(155, void, gd_value *)
#define gd_bytes_resize        GD(164, void, gd_value *, int)
#define gd_bytes_lock          GD(166, void *, gd_value *)
#define gd_bytes_destroy       GD(170, void, gd_value *)
#define gd_lock_data           GD(296, uint8_t *, void *)
#define gd_lock_destroy        GD(298, void, void *)
#define gd_array_at            GD(334, gd_variant *, gd_value *, int)
#define gd_variant_of_nil      GD(509, void, gd_variant *)
#define gd_variant_of_int      GD(512, void, gd_variant *, int64_t)
#define gd_variant_of_string   GD(514, void, gd_variant *, const gd_value *)
#define gd_variant_of_bytes    GD(530, void, gd_variant *, const gd_value *)
#define gd_variant_as_int      GD(539, int64_t, const gd_variant *)
#define gd_variant_as_string   GD(541, gd_value, const gd_variant *)
#define gd_chars_data          GD(572, const char *, const gd_value *)
#define gd_chars_destroy       GD(573, void, gd_value *)
#define gd_string_as_chars     GD(678, gd_value, const gd_value *)
#define gd_string_of_utf8      GD(681, gd_value, const char *)
#define gd_string_destroy      GD(721, void, gd_value *)
