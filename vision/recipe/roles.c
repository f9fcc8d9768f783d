// Which output holds what.
#include <string.h>

#include "recipe/steps.h"
#include "recipe/words.h"

// In the order of tnv_role.
static const tnv_word role_words[] = {
    {"prototypes", "proto prototype mask-prototype mask-prototypes"},
    {"keypoints", "pose kpt kpts keypoint pose-keypoint pose-keypoints"},
    {"angles", "angle obb-angle obb-angles theta"},
    {"semantic", "sem semantic-map"},
    {"classes", "cls class classification logit logits"},
    {"boxes", "det detect detection box"},
    {"coefficients", "coeff coeffs coefficient mask-coefficient mask-coefficients"},
    {"scores", "score"},
    {0},
};

// Tried from the top.
static const struct {
    const char *part;
    tnv_role role;
} name_parts[] = {
    {"proto", TNV_ROLE_PROTOTYPES}, {"keypoint", TNV_ROLE_KEYPOINTS}, {"kpt", TNV_ROLE_KEYPOINTS},
    {"pose", TNV_ROLE_KEYPOINTS},   {"angle", TNV_ROLE_ANGLES},       {"theta", TNV_ROLE_ANGLES},
    {"obb", TNV_ROLE_ANGLES},       {"semantic", TNV_ROLE_SEMANTIC},  {"logit", TNV_ROLE_CLASSES},
    {"prob", TNV_ROLE_CLASSES},     {"class", TNV_ROLE_CLASSES},      {"box", TNV_ROLE_BOXES},
    {"detect", TNV_ROLE_BOXES},
};

const char *tnv_role_name(tnv_role role) {
    return role_words[role].usual;
}

static tn_status find_output(const tnv_model_outputs *outputs, const char *name, size_t length,
                             size_t *index) {
    for (*index = 0; *index < outputs->count; ++*index) {
        const char *own = outputs->tensors[*index].name;
        if (strlen(own) == length && tnv_begins_with(own, name, length)) return TN_OK;
    }
    return tnv_fail(TN_INVALID_ARGUMENT, "the model has no output named '%.*s'; its first is '%s'",
                    (int)length, name, outputs->tensors[0].name);
}

tn_status tnv_find_primary(const tnv_recipe *recipe, const tnv_model_outputs *outputs,
                           size_t *primary) {
    const char *name = tnv_option_text(&recipe->options, "output-name", NULL);
    *primary = 0;
    return name ? find_output(outputs, name, strlen(name), primary) : TN_OK;
}

int32_t tnv_find_role(const tnv_recipe *recipe, tnv_role role) {
    for (size_t i = 0; i < recipe->roles.count; i++)
        if (recipe->roles.items[i] == role) return (int32_t)i;
    return -1;
}

bool tnv_has_separate_scores(const tnv_model_outputs *outputs, size_t *boxes) {
    if (outputs->count != 2) return false;
    const tn_shape *first = &outputs->tensors[0].shape, *second = &outputs->tensors[1].shape;
    if (first->rank != 3 || second->rank != 3 || first->dims[1] != second->dims[1]) return false;
    *boxes = second->dims[2] == 4;
    if (first->dims[2] == 4 && !tnv_find_part(outputs->tensors[1].name, "box", 3)) *boxes = 0;
    return outputs->tensors[*boxes].shape.dims[2] == 4;
}

static tnv_role role_by_name_or_shape(const tnv_recipe *recipe, const tnv_model_outputs *outputs,
                                      size_t index, bool is_primary) {
    const tn_host_tensor *output = &outputs->tensors[index];
    const tn_vision_task task = recipe->info.task;
    size_t boxes = 0;
    if (task == TN_VISION_DETECT && tnv_has_separate_scores(outputs, &boxes))
        return index == boxes ? TNV_ROLE_BOXES : TNV_ROLE_SCORES;
    for (size_t i = 0; i < TNV_COUNT_OF(name_parts); i++)
        if (tnv_find_part(output->name, name_parts[i].part, strlen(name_parts[i].part)))
            return name_parts[i].role;
    if (task == TN_VISION_SEGMENT && output->shape.rank == 4) return TNV_ROLE_PROTOTYPES;
    if (is_primary && task == TN_VISION_CLASSIFY) return TNV_ROLE_CLASSES;
    return is_primary && task == TN_VISION_SEMANTIC ? TNV_ROLE_SEMANTIC : TNV_ROLE_BOXES;
}

// An entry is "tensor:role" or "tensor=role". A tensor's name may hold colons; a role never does.
static tn_status apply_entry(tnv_recipe *recipe, const tnv_model_outputs *outputs,
                             const char *entry, size_t length) {
    size_t start = length;
    while (start > 0 && entry[start - 1] != ':' && entry[start - 1] != '=') start--;
    const int32_t role = start > 1 ? tnv_find_word(role_words, entry + start, length - start) : -1;
    if (role < 0) {
        char roles[128];
        tnv_list_words(role_words, roles, sizeof roles);
        return tnv_fail(TN_INVALID_ARGUMENT,
                        "--output-role-map takes TENSOR:ROLE, where ROLE is %s, not '%.*s'", roles,
                        (int)length, entry);
    }
    const size_t spaces = strspn(entry, " ");
    size_t index = 0;
    TNV_TRY(find_output(outputs, entry + spaces, start - 1 - spaces, &index));
    recipe->roles.items[index] = (tnv_role)role;
    return TN_OK;
}

// From the last entry to the first, so that the first counts.
static tn_status apply_map(tnv_recipe *recipe, const tnv_model_outputs *outputs, const char *map) {
    for (size_t end = strlen(map); end > 0;) {
        size_t start = end;
        while (start > 0 && map[start - 1] != ',' && map[start - 1] != ';') start--;
        if (start < end) TNV_TRY(apply_entry(recipe, outputs, map + start, end - start));
        end = start > 0 ? start - 1 : 0;
    }
    return TN_OK;
}

tn_status tnv_assign_roles(tnv_recipe *recipe, const tnv_model_outputs *outputs, size_t primary) {
    TNV_TRY(TNV_RESERVE(&recipe->roles, outputs->count));
    recipe->roles.count = outputs->count;
    for (size_t i = 0; i < outputs->count; i++)
        recipe->roles.items[i] = role_by_name_or_shape(recipe, outputs, i, i == primary);
    const char *map = tnv_option_text(&recipe->options, "output-role-map", NULL);
    return map ? apply_map(recipe, outputs, map) : TN_OK;
}
