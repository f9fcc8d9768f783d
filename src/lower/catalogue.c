#include "lower/catalogue.h"

#include <string.h>

#include "base/require.h"
#include "base/sized.h"

#define TN_FAMILY(name) extern const tn_family tn_family_##name;
#include "lower/families.inc"
#undef TN_FAMILY

#define TN_FAMILY(name) &tn_family_##name,
static const tn_family *const families[] = {
#include "lower/families.inc" // NOLINT(readability-duplicate-include)
    NULL};

size_t tn_supported_operator_count(void) {
    size_t count = 0;
    for (const tn_family *const *family = families; *family; family++) count += (*family)->count;
    return count;
}

tn_status tn_supported_operator(size_t index, tn_operator_support *support) {
    TN_REQUIRE(support);
    const tn_family *const *family = families;
    size_t place = index;
    for (; *family && place >= (*family)->count; family++) place -= (*family)->count;
    if (!*family) return tn_fail(TN_INVALID_ARGUMENT, "there is no supported operator %zu", index);
    const tn_operator *row = &(*family)->operators[place];
    const int current = *(*family)->domain ? row->since : TN_LATEST_OPSET;
    const tn_operator_support ours = {0, row->since, row->until ? row->until : current,
                                      (*family)->domain, row->name};
    return TN_SIZED_WRITE(tn_operator_support, support, &ours);
}

typedef struct entry {
    const char *domain;
    tn_meaning meaning;
    const struct entry *next;
} entry;

// A later entry is found before an earlier one.
static tn_status add(tn_catalogue *catalogue, const char *domain, const char *name,
                     tn_meaning meaning) {
    entry *added = TN_ARENA_NEW(&catalogue->arena, entry);
    if (!added) return tn_out_of_memory("the list of operators");
    *added = (entry){domain, meaning, tn_table_find_text(&catalogue->entries, name)};
    return tn_table_put_text(&catalogue->entries, name, added);
}

tn_status tn_catalogue_init(tn_catalogue *catalogue, const tn_network *network,
                            const tn_custom_operators *custom) {
    *catalogue = (tn_catalogue){.network = network, .custom = custom};
    for (size_t i = 0; i < network->functions.count; i++) {
        const tn_onnx_function *function = &network->functions.items[i];
        TN_TRY(
            add(catalogue, function->domain, function->name, (tn_meaning){.function = function}));
    }
    for (const tn_family *const *family = families; *family; family++)
        for (size_t i = 0; i < (*family)->count; i++) {
            const tn_operator *row = &(*family)->operators[i];
            TN_TRY(add(catalogue, (*family)->domain, row->name, (tn_meaning){.row = row}));
        }
    return TN_OK;
}

void tn_catalogue_release(tn_catalogue *catalogue) {
    tn_table_release(&catalogue->entries);
    tn_arena_release(&catalogue->arena);
}

int tn_catalogue_opset(const tn_catalogue *catalogue, const tn_onnx_opsets *opsets,
                       const tn_onnx_node *node) {
    const int64_t version = tn_opset_version(opsets, node->domain);
    return (int)(version ? version : tn_opset_version(&catalogue->network->opsets, node->domain));
}

// Why an operator of ONNX's own is left out on purpose, or null.
static const char *reason_to_refuse(const char *name) {
    static const struct {
        const char *part_of_name, *reason;
    } reasons[] = {
        {"Sequence", "Tenon has no sequences of changing length"},
        {"Optional", "Tenon has no optional values"},
        {"String", "Tenon has no strings"},
        {"Regex", "Tenon has no strings"},
        {"Random", "Tenon has no random operators"},
        {"Bernoulli", "Tenon has no random operators"},
        {"Multinomial", "Tenon has no random operators"},
        {"ImageDecoder", "decode images before the model"},
    };
    for (size_t i = 0; i < TN_COUNT_OF(reasons); i++)
        if (strstr(name, reasons[i].part_of_name)) return reasons[i].reason;
    return NULL;
}

static tn_status refuse(const tn_onnx_node *node, int opset, const tn_operator *other_opset) {
    const char *domain = node->domain, *name = node->op_type, *dot = *domain ? "." : "";
    if (other_opset && opset == 0)
        return tn_fail(TN_UNSUPPORTED, "operator %s%s%s: the model imports no opset of its domain",
                       domain, dot, name);
    if (other_opset)
        return tn_fail(TN_UNSUPPORTED,
                       "operator %s%s%s at opset %d: convert the model to another opset", domain,
                       dot, name, opset);
    const char *reason = *domain ? NULL : reason_to_refuse(name);
    return tn_fail(TN_UNSUPPORTED, "operator %s%s%s%s%s", domain, dot, name, reason ? ": " : "",
                   reason ? reason : "");
}

static bool serves(const tn_meaning *meaning, const tn_onnx_node *node, int opset) {
    if (meaning->function) return strcmp(meaning->function->overload, node->overload) == 0;
    // Exporters often forget to import a vendor's domain, which has only one version anyway.
    if (opset == 0 && *node->domain) opset = 1;
    return opset >= meaning->row->since && (!meaning->row->until || opset <= meaning->row->until);
}

tn_status tn_catalogue_find(const tn_catalogue *catalogue, const tn_onnx_node *node, int opset,
                            tn_meaning *out) {
    const tn_operator *other_opset = NULL;
    for (const entry *at = tn_table_find_text(&catalogue->entries, node->op_type); at;
         at = at->next) {
        if (strcmp(at->domain, node->domain) != 0) continue;
        *out = at->meaning;
        if (serves(out, node, opset)) return TN_OK;
        if (out->row) other_opset = out->row;
    }
    const tn_custom_operators *custom = catalogue->custom;
    *out = (tn_meaning){0};
    if (custom) out->custom = custom->find(custom->user, node->domain, node->op_type, opset);
    return out->custom ? TN_OK : refuse(node, opset, other_opset);
}
