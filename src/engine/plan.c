#include "engine/plan.h"

#include <string.h>

#include "base/checked.h"
#include "base/file.h"
#include "network/network.h"

static const tn_container_format plan_format = {"TENONPLN", 1, "plan"};

enum {
    WEIGHTS_SECTION,
    MANIFEST_SECTION,
    VARIANTS_SECTION,
    SOURCE_SECTION,
    PRECISION_SECTION,
    SECTION_COUNT
};
_Static_assert((int)TN_WEIGHT_POOL_MARGIN == TN_SECTION_ALIGNMENT, "a weight pool starts a plan");

static bool variant_fits(const tn_plan *plan, const tn_variant *variant) {
    const tn_program *program = &variant->program;
    if (program->blocks.count == 0) return variant->deferred;
    const size_t output_count = variant->output_names.count;
    const tn_block *main = tn_main_block(program);
    if (tn_block_entry(program, main)->operands.count != plan->manifest.inputs.count ||
        tn_block_exit(program, main)->operands.count != output_count ||
        (!variant->deferred && output_count != plan->manifest.outputs.count))
        return false;
    for (size_t i = 0; i < program->areas.count; i++) {
        const tn_area *area = &program->areas.items[i];
        if (area->home == TN_HOME_INPUT && area->index >= plan->manifest.inputs.count) return false;
        if (area->home == TN_HOME_OUTPUT && area->index >= output_count) return false;
        if (area->home != TN_HOME_WEIGHTS) continue;
        const tn_formula *count = &program->formulas.items[area->count];
        if (count->op != TN_OP_CONSTANT || area->index > plan->weights.size ||
            count->value.u > (plan->weights.size - area->index) / tn_dtype_size(area->dtype))
            return false;
    }
    return true;
}

static tn_status read_variants(tn_plan *plan, const tn_section *section) {
    tn_codec codec = tn_codec_reader(section->data, section->size, &plan->arena);
    const size_t count = tn_plan_profile_count(plan);
    if (!tn_codec_check(&codec, count <= section->size)) return tn_codec_status(&codec);
    plan->variants.items = TN_ARENA_ARRAY(&plan->arena, tn_variant, count);
    if (!plan->variants.items) return tn_out_of_memory("a plan");
    plan->variants.count = count;
    for (size_t i = 0; i < count && codec.status == TN_OK; i++) {
        tn_code_variant(&codec, &plan->variants.items[i]);
        if (codec.status == TN_OK)
            tn_codec_check(&codec, variant_fits(plan, &plan->variants.items[i]));
    }
    return tn_codec_status(&codec);
}

// Finds an engine of TensorRT's. Ultralytics puts a length and that much JSON before one.
static bool find_bare_engine(const char *bytes, size_t size, tn_section *engine) {
    uint32_t json_size = 0;
    if (size > sizeof json_size && bytes[sizeof json_size] == '{')
        memcpy(&json_size, bytes, sizeof json_size);
    const size_t start = json_size && json_size < size ? sizeof json_size + json_size : 0;
    if (start + 4 > size ||
        (memcmp(bytes + start, "ftrt", 4) != 0 && memcmp(bytes + start, "ptrt", 4) != 0))
        return false;
    *engine = (tn_section){bytes + start, size - start};
    return true;
}

static tn_status read_contents(tn_plan *plan, bool is_own) {
    plan->is_bare_engine = find_bare_engine(plan->bytes, plan->size, &plan->weights);
    if (plan->is_bare_engine) {
        plan->manifest.settings.options.backend = TN_BACKEND_TENSORRT;
        return TN_OK;
    }
    tn_section sections[SECTION_COUNT];
    if (is_own) tn_container_sections(plan->bytes, sections, SECTION_COUNT);
    else
        TN_TRY(tn_container_unpack(&plan_format, plan->bytes, plan->size, sections, SECTION_COUNT));
    plan->weights = sections[WEIGHTS_SECTION];
    plan->source = sections[SOURCE_SECTION];
    if (!plan->block) tn_file_drop_pages(plan->source.data, plan->source.size);
    const tn_section *manifest = &sections[MANIFEST_SECTION];
    tn_codec codec = tn_codec_reader(manifest->data, manifest->size, &plan->arena);
    tn_code_manifest(&codec, &plan->manifest);
    TN_TRY(tn_annotate(tn_codec_status(&codec), "the plan's manifest"));
    const tn_section *precision = &sections[PRECISION_SECTION];
    codec = tn_codec_reader(precision->data, precision->size, &plan->arena);
    if (precision->size) tn_code_precision(&codec, &plan->manifest.settings);
    TN_TRY(tn_annotate(tn_codec_status(&codec), "the plan's scales"));
    if (tn_plan_backend(plan) == TN_BACKEND_TENSORRT) return TN_OK;
    return tn_annotate(read_variants(plan, &sections[VARIANTS_SECTION]), "the plan's program");
}

static void release_bytes(const void *bytes, size_t size, void *block) {
    if (block) tn_free(block);
    else tn_file_unmap(&(tn_mapping){bytes, size});
}

// Takes over the bytes, even on failure. `is_own` if this process made them.
static tn_status adopt_bytes(const void *bytes, size_t size, void *block, bool is_own,
                             tn_plan **out) {
    tn_plan *plan = tn_zalloc(sizeof *plan);
    if (!plan) {
        release_bytes(bytes, size, block);
        return tn_out_of_memory("a plan");
    }
    plan->bytes = bytes;
    plan->size = size;
    plan->block = block;
    const tn_status status = read_contents(plan, is_own);
    if (status == TN_OK) *out = plan;
    else tn_plan_destroy(plan);
    return status;
}

typedef struct cursor {
    char *next;
    size_t left;
    tn_relief relief;
} cursor;

static tn_status write_at(void *sink, const void *bytes, size_t size) {
    cursor *at = sink;
    if (size > at->left) return tn_fail(TN_INTERNAL_ERROR, "the network outgrew its measured size");
    tn_relief_count(&at->relief, size);
    if (size) memcpy(at->next, bytes, size);
    at->next += size;
    at->left -= size;
    return TN_OK;
}

static tn_status write_source(const void *network, char *bytes, size_t size) {
    return network ? tn_network_encode(network, write_at,
                                       &(cursor){bytes, size, tn_network_relief(network)})
                   : TN_OK;
}

tn_status tn_plan_create(const tn_plan_contents *contents, tn_plan **out) {
    size_t source_size = 0;
    if (contents->source) TN_TRY(tn_network_encoded_size(contents->source, &source_size));
    const tn_section_source others[] = {{contents->manifest.data, contents->manifest.size, NULL},
                                        {contents->variants.data, contents->variants.size, NULL},
                                        {contents->source, source_size, write_source},
                                        {contents->precision.data, contents->precision.size, NULL}};
    TN_TRY(tn_container_finish(&plan_format, contents->weights, others, TN_COUNT_OF(others)));
    const tn_aligned_buffer file = *contents->weights;
    *contents->weights = (tn_aligned_buffer){0};
    return adopt_bytes(file.data, file.size, file.block, true, out);
}

bool tn_file_is_plan(const char *path) {
    tn_mapping file = {0};
    if (!path || tn_file_map(path, &file) != TN_OK) return false;
    const bool is_plan = tn_container_has_magic(&plan_format, file.data, file.size) ||
                         find_bare_engine(file.data, file.size, &(tn_section){0});
    tn_file_unmap(&file);
    return is_plan;
}

tn_status tn_plan_load(const char *path, tn_plan **out) {
    TN_REQUIRE_OUT(out);
    TN_REQUIRE(path);
    tn_mapping file = {0};
    TN_TRY(tn_file_map(path, &file));
    return tn_annotate(adopt_bytes(file.data, file.size, NULL, false, out), "'%s'", path);
}

tn_status tn_plan_load_memory(const void *bytes, size_t size, tn_plan **out) {
    TN_REQUIRE_OUT(out);
    TN_REQUIRE(bytes);
    tn_aligned_buffer copy = {0};
    TN_TRY(tn_aligned_buffer_resize(&copy, size));
    return adopt_bytes(memcpy(copy.data, bytes, size), size, copy.block, false, out);
}

// Stops short only at the end of the stream.
static tn_status read_fully(tn_callback *reader, char *bytes, size_t size, size_t *filled) {
    while (*filled < size) {
        size_t count = 0;
        if (TN_INVOKE(reader, read, bytes + *filled, size - *filled, &count) != TN_OK)
            return tn_fail(TN_IO_ERROR, "the plan's reader failed: %s", tn_last_error());
        if (count > size - *filled)
            return tn_fail(TN_IO_ERROR, "the plan's reader gave more than it was asked for");
        if (count == 0) break;
        *filled += count;
    }
    return TN_OK;
}

static tn_status read_plan(tn_callback *reader, tn_plan **out) {
    char header[TN_CONTAINER_HEADER_SIZE];
    size_t filled = 0, size = 0;
    TN_TRY(read_fully(reader, header, sizeof header, &filled));
    TN_TRY(tn_container_size(&plan_format, header, filled, &size));
    tn_aligned_buffer file = {0};
    TN_TRY(tn_aligned_buffer_resize(&file, size));
    memcpy(file.data, header, sizeof header);
    const tn_status status = read_fully(reader, file.data, size, &filled);
    if (status == TN_OK) return adopt_bytes(file.data, filled, file.block, false, out);
    tn_free(file.block);
    return status;
}

tn_status tn_plan_read(tn_callback *reader, tn_plan **out) {
    TN_REQUIRE_OUT(out);
    TN_REQUIRE(reader);
    tn_slot slot = {NULL};
    TN_TRY(tn_slot_attach(&slot, TN_READER, reader));
    const tn_status status = read_plan(reader, out);
    tn_slot_clear(&slot);
    return status;
}

// What is stored must run in every later release, and the CPU's packed weights may not.
static bool can_be_stored(const tn_plan *plan) {
    return tn_plan_backend(plan) != TN_BACKEND_CPU || plan->source.size > 0;
}

static tn_status check_storable(const tn_plan *plan) {
    if (can_be_stored(plan)) return TN_OK;
    return tn_fail(TN_UNSUPPORTED,
                   "this CPU plan was built only to be run: it is lean, so a later release could "
                   "not rebuild it. To store one, use a builder, without TN_BUILD_PREFER_LEAN");
}

tn_status tn_plan_write(const tn_plan *plan, tn_callback *writer) {
    TN_REQUIRE(plan);
    TN_REQUIRE(writer);
    TN_TRY(check_storable(plan));
    tn_slot slot = {NULL};
    TN_TRY(tn_slot_attach(&slot, TN_WRITER, writer));
    const tn_status status = TN_INVOKE(writer, write, plan->bytes, plan->size);
    tn_slot_clear(&slot);
    return status == TN_OK ? TN_OK
                           : tn_fail(TN_IO_ERROR, "the plan's writer failed: %s", tn_last_error());
}

tn_status tn_plan_save(const tn_plan *plan, const char *path) {
    TN_REQUIRE(plan);
    TN_REQUIRE(path);
    TN_TRY(check_storable(plan));
    return tn_file_save(path, plan->bytes, plan->size);
}

tn_plan *tn_plan_hold(const tn_plan *plan) {
    tn_plan *held = (tn_plan *)plan;
    tn_holds_add(&held->holds);
    return held;
}

void tn_plan_destroy(tn_plan *plan) {
    if (!plan || !tn_holds_drop(&plan->holds)) return;
    tn_arena_release(&plan->arena);
    release_bytes(plan->bytes, plan->size, plan->block);
    tn_free(plan);
}

static void drop_plan(void *plan) {
    tn_plan_destroy(plan);
}

tn_status tn_plan_network(const tn_plan *plan, tn_network **out) {
    if (plan->source.size == 0)
        return tn_fail(TN_UNSUPPORTED, "the plan is lean, and does not hold its network");
    return tn_network_decode((tn_bytes){plan->source.data, plan->source.size},
                             (tn_holding){drop_plan, tn_plan_hold(plan)}, NULL, out);
}

const void *tn_plan_data(const tn_plan *plan) {
    return plan && check_storable(plan) == TN_OK ? plan->bytes : NULL;
}

size_t tn_plan_size(const tn_plan *plan) {
    return plan && can_be_stored(plan) ? plan->size : 0;
}

tn_backend_kind tn_plan_backend(const tn_plan *plan) {
    return plan ? plan->manifest.settings.options.backend : TN_BACKEND_AUTO;
}

size_t tn_plan_metadata_count(const tn_plan *plan) {
    return plan ? plan->manifest.settings.metadata.count : 0;
}

tn_status tn_plan_metadata(const tn_plan *plan, size_t index, const char **key,
                           const char **value) {
    TN_REQUIRE(plan);
    TN_REQUIRE_OUT(key);
    TN_REQUIRE_OUT(value);
    TN_TRY(tn_check_index("metadata pair", index, tn_plan_metadata_count(plan)));
    *key = plan->manifest.settings.metadata.items[index].key;
    *value = plan->manifest.settings.metadata.items[index].value;
    return TN_OK;
}

const char *tn_plan_find_metadata(const tn_plan *plan, const char *key) {
    for (size_t i = 0; key && i < tn_plan_metadata_count(plan); i++) {
        const tn_pair *pair = &plan->manifest.settings.metadata.items[i];
        if (strcmp(pair->key, key) == 0) return pair->value;
    }
    return NULL;
}
