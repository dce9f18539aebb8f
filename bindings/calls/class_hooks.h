/* The core's calls into a class whose code is the host's. */
#ifndef VANTAGE_CLASS_HOOKS_H
#define VANTAGE_CLASS_HOOKS_H

#include "caller.h"

/* `functions` lists the names of those that the class has, as Lua spells them. */
vtg_result bind_class_hooks(caller *c, vtg_value functions, vtg_class *definition);

#endif
