/* Prints the hash after some calls: play WORLD METHOD PARAMS METHOD PARAMS... */

#include <stdio.h>
#include <underfoot.h>

int main(int count, char **words) {
    UnderfootWorld *world = NULL;
    const char *hash = NULL;
    int32_t code = underfoot_open(words[1], NULL, &world);
    for (int at = 2; code == UNDERFOOT_OK && at + 1 < count; at += 2) {
        code = underfoot_call(world, words[at], words[at + 1], NULL);
    }
    if (code == UNDERFOOT_OK) code = underfoot_hash(world, &hash);
    puts(code == UNDERFOOT_OK ? hash : underfoot_error_message());
    underfoot_close(world);
    return code != UNDERFOOT_OK;
}
