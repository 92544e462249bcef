/* identity.h: who this process is to the rest of its fleet. */
#pragma once
#include "defs/settings.h"
#include "store/member.h"

/* With no claims and no list. The addresses are as advertised and as bound. */
Member identity_make(const Settings *settings, const char *id, const char *game_address,
                     const char *admin_address, Arena *arena);
