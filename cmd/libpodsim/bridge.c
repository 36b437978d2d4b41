#include <pthread.h>

#include "bridge.h"

/* A _Thread_local array will not do: Go's libraries use static thread storage,
 * of which dlopen has only a few hundred bytes to give. */
static pthread_key_t key;

static void make_key(void) {
    if (pthread_key_create(&key, free) != 0) abort();
}

#ifndef _WIN32
__attribute__((visibility("hidden")))
#endif
char *error_buffer(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_key);
    char *message = pthread_getspecific(key);
    if (!message) {
        /* Go too ends the process when memory runs out. */
        if (!(message = calloc(ERROR_BYTES, 1)) || pthread_setspecific(key, message) != 0) abort();
    }
    return message;
}
