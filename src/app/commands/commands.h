/* Each command returns whether all went well. */
#ifndef VTG_APP_COMMANDS_H
#define VTG_APP_COMMANDS_H

#include "base/options.h"
#include "level/level.h"

bool command_view(const options *o, level *l);
bool command_run(const options *o, level *l);
bool command_survey(const options *o, level *l);
bool command_import(const options *o);
bool command_check(const options *o, level *l);
/* `same_script`: it is the one that was recorded, unedited. */
bool command_replay(const options *o, level *l, bool same_script);

#endif
