/* Lets GDScript call libpodsim. Each bridge_ function takes an Array of arguments,
 * and returns null if it fails. podsim.gd is the other half. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <podsim.h>

#include "gdnative.h"

void godot_gdnative_init(const gd_options *options) { gd = options->table; }

void godot_gdnative_terminate(const void *options) { (void)options; }

static int64_t number_at(gd_value *arguments, int index) { return gd_variant_as_int(gd_array_at(arguments, index)); }

/* The caller ends the result with gd_chars_destroy. */
static gd_value chars_at(gd_value *arguments, int index) {
    gd_value string = gd_variant_as_string(gd_array_at(arguments, index));
    gd_value chars = gd_string_as_chars(&string);
    gd_string_destroy(&string);
    return chars;
}

static gd_variant failure(void) {
    gd_variant result;
    gd_variant_of_nil(&result);
    return result;
}

static gd_variant number(int64_t value) {
    gd_variant result;
    gd_variant_of_int(&result, value);
    return result;
}

static gd_variant text(const char *value) {
    gd_variant result;
    gd_value string = gd_string_of_utf8(value);
    gd_variant_of_string(&result, &string);
    gd_string_destroy(&string);
    return result;
}

/* A PoolByteArray that is being written. */
typedef struct {
    gd_value array;
    void *lock;
} bytes;

static uint8_t *begin_bytes(bytes *b, size_t size) {
    gd_bytes_new(&b->array);
    gd_bytes_resize(&b->array, (int)size);
    b->lock = gd_bytes_lock(&b->array);
    return memset(gd_lock_data(b->lock), 0, size);
}

static gd_variant end_bytes(bytes *b, podsim_status status) {
    gd_variant result = failure();
    gd_lock_destroy(b->lock);
    if (status == PODSIM_OK) {
        gd_variant_of_bytes(&result, &b->array);
    }
    gd_bytes_destroy(&b->array);
    return result;
}

gd_variant bridge_error(gd_value *arguments) {
    (void)arguments;
    return text(podsim_last_error());
}

/* (options) gives a content. */
gd_variant bridge_load(gd_value *arguments) {
    podsim_content content;
    gd_value options = chars_at(arguments, 0);
    podsim_status status = podsim_content_load(gd_chars_data(&options), &content);
    gd_chars_destroy(&options);
    return status ? failure() : number(content);
}

/* (content, scenario, seed) gives a world. */
gd_variant bridge_start(gd_value *arguments) {
    podsim_world world;
    gd_value scenario = chars_at(arguments, 1);
    podsim_status status = podsim_world_new(number_at(arguments, 0), gd_chars_data(&scenario), number_at(arguments, 2), &world);
    gd_chars_destroy(&scenario);
    return status ? failure() : number(world);
}

/* (content, world) */
gd_variant bridge_free(gd_value *arguments) {
    return podsim_world_free(number_at(arguments, 1)) || podsim_content_free(number_at(arguments, 0)) ? failure() : number(0);
}

/* (world, order) gives the result as JSON. */
gd_variant bridge_apply(gd_value *arguments) {
    podsim_result r;
    gd_value order = chars_at(arguments, 1);
    podsim_status status = podsim_apply(number_at(arguments, 0), gd_chars_data(&order), &r);
    gd_chars_destroy(&order);
    char json[256];
    snprintf(json, sizeof json, "{\"station\":%" PRIu64 ",\"bay\":%" PRIu64 ",\"pod\":%" PRIu64 ",\"tug\":%" PRId64 ",\"count\":%" PRId64 "}",
             r.station, r.bay, r.pod, r.tug, r.count);
    return status ? failure() : text(json);
}

/* (world, ticks) gives the events as JSON Lines. */
gd_variant bridge_advance(gd_value *arguments) {
    podsim_events events;
    if (podsim_advance(number_at(arguments, 0), number_at(arguments, 1), &events)) {
        return failure();
    }
    size_t size = 1;
    for (size_t i = 0; i < events.count; i++) {
        size += strlen(events.items[i].json) + 1;
    }
    char *lines = calloc(size, 1), *end = lines;
    for (size_t i = 0; lines && i < events.count; i++) {
        end += sprintf(end, "%s\n", events.items[i].json);
    }
    gd_variant result = lines ? text(lines) : failure();
    free(lines);
    return result;
}

/* (world, query) gives the answer as JSON. */
gd_variant bridge_query(gd_value *arguments) {
    const char *answer;
    gd_value query = chars_at(arguments, 1);
    podsim_status status = podsim_query(number_at(arguments, 0), gd_chars_data(&query), &answer);
    gd_chars_destroy(&query);
    return status ? failure() : text(answer);
}

/* (world, width, height) gives pixels. */
gd_variant bridge_paint(gd_value *arguments) {
    int64_t width = number_at(arguments, 1), height = number_at(arguments, 2);
    if (width < 1 || width > 8192 || height < 1 || height > 8192) {
        width = height = 0; /* Which podsim refuses, with a message. */
    }
    bytes b;
    uint8_t *pixels = begin_bytes(&b, 4 * width * height + !width);
    return end_bytes(&b, podsim_paint(number_at(arguments, 0), pixels, width, height));
}

/* (content, file) gives the rate, channels and frames as int32_t, and then the samples. */
gd_variant bridge_audio(gd_value *arguments) {
    podsim_audio audio;
    if (podsim_content_audio(number_at(arguments, 0), number_at(arguments, 1), &audio)) {
        return failure();
    }
    int32_t head[] = {audio.rate, audio.channels, (int32_t)audio.frames};
    size_t size = audio.frames * audio.channels * sizeof *audio.samples;
    bytes b;
    uint8_t *data = begin_bytes(&b, sizeof head + size);
    memcpy(data, head, sizeof head);
    memcpy(data + sizeof head, audio.samples, size);
    return end_bytes(&b, PODSIM_OK);
}
