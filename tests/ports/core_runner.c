/* Lists the core tests, or runs the one that is named, so that each has a process of its own. */
#include "criterion/criterion.h"

static enrolled entries[256];
static int entry_count;

void enrol(enrolled entry) { entries[entry_count++] = entry; }

int main(int count, char **arguments) {
    for (const enrolled *test = entries; test < entries + entry_count; test++) {
        if (test->name && count == 1) puts(test->name);
        if (!test->name || count == 1 || strcmp(test->name, arguments[1]) != 0) continue;
        enrolled suite = {0};
        for (int i = 0; i < entry_count; i++)
            if (!entries[i].name && !strcmp(entries[i].suite, test->suite)) suite = entries[i];
        if (suite.init) suite.init();
        test->body();
        if (suite.fini) suite.fini();
        return 0;
    }
    return count > 1;
}
