// Turns a described candidate into source for the compiler, and compiled code into a recipe.
#include "backend/cuda/select/draft.h"
#include "base/checked.h"

static void print_header(const tn_cuda_kernel *kernel, tn_buffer *out) {
    // Shared memory is named because it is set on the function, which equal headers share.
    tn_buffer_printf(out, "// For %s.cu, with %u bytes of shared memory%s.\n#pragma once\n",
                     kernel->name, kernel->record.shared_bytes,
                     kernel->geometry.needs_sm_90a ? ", on sm_90a" : "");
    tn_buffer_printf(out, "using Index = %s;\n", kernel->needs_wide_index ? "long long" : "int");
    const int *cluster = kernel->geometry.cluster;
    if (kernel->record.cluster_blocks > 1)
        tn_buffer_printf(out, "#define CLUSTER_SHAPE __cluster_dims__(%d, %d, %d)\n", cluster[0],
                         cluster[1], cluster[2]);
    tn_buffer_printf(out, "#include \"prelude.cuh\"\n#include \"operations.cuh\"\n\n%s\n",
                     tn_buffer_text(&kernel->constants));
    tn_buffer_printf(out, "struct Arguments {\n%s};\n%s", tn_buffer_text(&kernel->members),
                     tn_buffer_text(&kernel->helpers));
}

static tn_status keep(tn_arena *arena, const tn_buffer *buffer, tn_blob *out) {
    TN_TRY(tn_buffer_status(buffer));
    *out = (tn_blob){tn_arena_copy(arena, tn_buffer_text(buffer), buffer->size), buffer->size};
    return out->data ? TN_OK : tn_out_of_memory("a kernel's arguments");
}

static tn_status seal(tn_cuda_kernel *kernel, tn_cuda_compiler *compiler) {
    TN_TRY(tn_buffer_status(&kernel->constants));
    TN_TRY(tn_buffer_status(&kernel->members));
    TN_TRY(tn_buffer_status(&kernel->helpers));
    TN_TRY(keep(kernel->candidate->arena, &kernel->arguments, &kernel->sealed_arguments));
    TN_TRY(keep(kernel->candidate->arena, &kernel->maps, &kernel->sealed_maps));
    if (kernel->record.map_count) // the struct is as aligned as its most aligned member
        kernel->record.argument_bytes = (uint32_t)TN_ROUND_UP(
            kernel->record.argument_bytes, tn_argument_alignment(TN_ARGUMENT_TENSOR_MAP));

    tn_buffer header = {0};
    print_header(kernel, &header);
    tn_status status = tn_buffer_status(&header);
    if (status == TN_OK)
        status = tn_cuda_intern_unit(compiler, kernel->name, header.data,
                                     kernel->geometry.needs_sm_90a, &kernel->unit);
    tn_buffer_release(&header);
    return status;
}

tn_status tn_cuda_seal(tn_cuda_offers *offers, tn_cuda_compiler *compiler) {
    tn_status status = tn_graph_status(offers->graph);
    TN_EACH_LINKED (candidate, offers->first) {
        TN_EACH_LINKED (kernel, candidate->kernels) {
            if (status == TN_OK) status = seal(kernel, compiler);
            tn_buffer *const drafts[] = {&kernel->constants, &kernel->members, &kernel->helpers,
                                         &kernel->arguments, &kernel->maps};
            for (size_t i = 0; i < TN_COUNT_OF(drafts); i++) tn_buffer_release(drafts[i]);
        }
    }
    return status;
}

tn_status tn_cuda_request_all(tn_cuda_compiler *compiler, const tn_cuda_candidate *candidate,
                              int architecture) {
    TN_EACH_LINKED (kernel, candidate->kernels)
        TN_TRY(tn_cuda_request(compiler, kernel->unit, architecture));
    return TN_OK;
}

static tn_recipe_image image_of(uint32_t kind, int architecture, const tn_buffer *code,
                                tn_cuda_blob_store store) {
    const size_t blob = store.keep(store.context, code->data, code->size);
    return (tn_recipe_image){kind, (uint32_t)architecture, (uint32_t)blob};
}

static tn_status write_kernel(const tn_cuda_compiler *compiler, const tn_cuda_kernel *kernel,
                              tn_cuda_blob_store store, tn_buffer *out) {
    const tn_cuda_unit *unit = kernel->unit;
    tn_recipe_kernel record = kernel->record;
    tn_recipe_image images[TN_CUDA_MAX_ARCHITECTURES + 1];
    for (int a = 0; a < compiler->architecture_count; a++) {
        const tn_cuda_code *code = &unit->codes[a];
        const int architecture = compiler->architectures[a];
        if (!code->requested) continue;
        if (code->failure) return tn_fail(TN_INTERNAL_ERROR, "%s", code->failure);
        images[record.image_count++] =
            image_of(unit->needs_sm_90a ? TN_IMAGE_EXACT_BINARY : TN_IMAGE_BINARY, architecture,
                     &code->binary, store);
        // The oldest architecture's PTX serves every GPU that no binary does.
        if (a == 0 && !unit->needs_sm_90a)
            images[record.image_count++] = image_of(TN_IMAGE_PTX, architecture, &code->ptx, store);
    }
    tn_buffer_append(out, &record, sizeof record);
    tn_buffer_append(out, images, record.image_count * sizeof *images);
    tn_buffer_append(out, kernel->sealed_arguments.data, kernel->sealed_arguments.size);
    tn_buffer_append(out, kernel->sealed_maps.data, kernel->sealed_maps.size);
    return TN_OK;
}

tn_status tn_cuda_write_recipe(const tn_cuda_compiler *compiler, const tn_cuda_candidate *candidate,
                               bool starts_early, tn_cuda_blob_store store, tn_buffer *out) {
    tn_recipe_header header = {.version = TN_RECIPE_VERSION, .starts_early = starts_early};
    TN_EACH_LINKED (kernel, candidate->kernels) header.kernel_count++;
    tn_buffer_append(out, &header, sizeof header);
    TN_EACH_LINKED (kernel, candidate->kernels) TN_TRY(write_kernel(compiler, kernel, store, out));
    return tn_buffer_status(out);
}
