// The graph as text, a node a line, for traces and tests.
#include "ir/type.h"

typedef struct printer {
    tn_buffer *out;
    tn_arena keys;
    tn_table labels; // a value's or a storage's address to its label
} printer;

static const char *label_of(printer *self, const void *object, char sigil) {
    char *label = tn_table_find(&self->labels, &object, sizeof object);
    if (label) return label;
    const void *key = tn_arena_copy(&self->keys, &object, sizeof object);
    label = tn_arena_printf(&self->keys, "%c%zu", sigil, self->labels.count);
    if (key && label && tn_table_put(&self->labels, key, sizeof object, label) == TN_OK)
        return label;
    self->out->failed = true;
    return "";
}

static void print_definition(printer *self, const tn_value *value) {
    tn_buffer_printf(self->out, "%s ", label_of(self, value, '%'));
    tn_type_print(&value->type, self->out);
    if (value->place.storage) {
        tn_buffer_printf(self->out, " %s+", label_of(self, value->place.storage, '@'));
        tn_dim_print(value->place.offset, self->out);
        for (int axis = 0; axis < value->type.rank; axis++) {
            tn_buffer_printf(self->out, axis ? "," : " by ");
            tn_dim_print(value->place.strides[axis], self->out);
        }
    }
    tn_buffer_printf(self->out, " ");
}

static void print_node(printer *self, const tn_node *node) {
    for (size_t i = 0; i < node->output_count; i++) print_definition(self, node->outputs[i]);
    tn_buffer_printf(self->out, "= %s(", tn_primitive_of(node->operation.primitive)->name);
    for (size_t i = 0; i < node->input_count; i++) {
        if (i) tn_buffer_printf(self->out, ", ");
        if (node->inputs[i]->constant) tn_type_print(&node->inputs[i]->type, self->out);
        else tn_buffer_printf(self->out, "%s", label_of(self, node->inputs[i], '%'));
    }
    tn_buffer_printf(self->out, ") ");
    tn_expr_print(&node->operation.expr, self->out);
    tn_buffer_printf(self->out, " # %s\n", tn_node_name(node));
}

static void print_graph(printer *self, const tn_graph *graph, int indent) {
    for (size_t i = 0; i < graph->input_count; i++) {
        tn_buffer_printf(self->out, "%*s", indent, "");
        print_definition(self, graph->inputs[i]);
        tn_buffer_printf(self->out, "= input\n");
    }
    for (const tn_node *node = graph->first; node; node = node->next) {
        tn_buffer_printf(self->out, "%*s", indent, "");
        print_node(self, node);
        for (size_t i = 0; i < TN_COUNT_OF(node->bodies); i++)
            if (node->bodies[i]) print_graph(self, node->bodies[i], indent + 4);
    }
}

void tn_graph_print(const tn_graph *graph, tn_buffer *out) {
    printer self = {.out = out};
    print_graph(&self, graph, 0);
    tn_table_release(&self.labels);
    tn_arena_release(&self.keys);
}
