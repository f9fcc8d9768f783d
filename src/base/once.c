#include "base/once.h"

#include "base/text.h"

tn_status tn_load_once(tn_once *once, tn_status (*load)(void)) {
    tn_mutex_lock(&once->lock);
    if (!once->tried && load() != TN_OK)
        tn_format(once->problem, sizeof once->problem, "%s", tn_last_error());
    once->tried = true;
    tn_mutex_unlock(&once->lock);
    return once->problem[0] ? tn_fail(TN_UNAVAILABLE, "%s", once->problem) : TN_OK;
}
