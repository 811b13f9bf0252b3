#include "text/printer.h"

#include "text/syntax.h"
#include "text/trailer.h"

void mf_print_newline(mf_printer *printer) {
    size_t spaces = 2 * (size_t)printer->indent;
    mf_print(printer, "\n");
    memset(mf_buffer_reserve(printer->out, spaces), ' ', spaces);
    mf_buffer_commit(printer->out, spaces);
}

/* %arg3, %3 or %stem_3; and then #1 if several results share it. */
typedef struct mf_value_name {
    mf_span stem;
    int number; /* -1 for none */
    int index, sharers;
} value_name;

typedef struct {
    int arguments, results, repeats;
    mf_map stems;
} counts;

static bool is_same_stem(mf_span a, mf_span b) {
    return a.length == b.length && (!a.length || memcmp(a.start, b.start, a.length) == 0);
}

static mf_span stem_of(const mf_op *op, int index) {
    bool named = op->kind && op->kind->dialect->name_result;
    return named ? op->kind->dialect->name_result(op, index) : (mf_span){0};
}

static void name_results(value_name *names, const mf_op *op, counts *next, mf_arena *arena) {
    for (int first = 0, end = 0; first < op->results.count; first = end) {
        mf_span stem = stem_of(op, first);
        while (++end < op->results.count && is_same_stem(stem, stem_of(op, end)))
            continue;
        void **taken = stem.length ? mf_map_slot(arena, &next->stems, stem) : NULL;
        int number = !taken ? next->results++ : *taken ? next->repeats++ : -1;
        for (int i = first; i < end; i++)
            names[mf_result(op, i)->id] = (value_name){stem, number, i - first, end - first};
        if (taken)
            *taken = names;
    }
}

/* Each isolated op starts again from 0, unless names from around it are in scope: MLIR's parser
 * refuses to hide those. The regions of one op give their arguments the same names. */
static void name_values(value_name *names, const mf_op *op, counts *next, mf_arena *arena) {
    counts own = {0};
    if (mf_has_trait(op, MF_ISOLATED) && !next->arguments && !next->results && !next->stems.count)
        next = &own;
    int first_argument = next->arguments, most = first_argument;
    MF_EACH (i, op->regions) {
        next->arguments = first_argument;
        MF_EACH (j, op->regions.items[i]->blocks) {
            const mf_block *block = op->regions.items[i]->blocks.items[j];
            MF_EACH (k, block->arguments)
                names[block->arguments.items[k]->id] =
                    j ? (value_name){.number = next->results++}
                      : (value_name){{"arg", 3}, next->arguments++};
            MF_EACH_OP (inner, block) {
                name_results(names, inner, next, arena);
                name_values(names, inner, next, arena);
            }
        }
        most = MF_MAX(most, next->arguments);
    }
    next->arguments = most;
}

static void print_name(mf_printer *printer, const value_name *name) {
    mf_print(printer, "%");
    if (name->stem.length)
        mf_append_bytes(printer->out, name->stem.start, name->stem.length);
    if (name->number >= 0 && name->stem.length && name->sharers)
        mf_print(printer, "_");
    if (name->number >= 0)
        mf_append_int(printer->out, name->number);
}

void mf_print_value(mf_printer *printer, const mf_value *value) {
    const value_name *name = &printer->names[value->id];
    print_name(printer, name);
    if (name->sharers > 1)
        mf_appendf(printer->out, "#%d", name->index);
}

void mf_print_as(mf_printer *printer, const mf_value *value, const mf_value *other) {
    printer->names[value->id] = printer->names[other->id];
}

void mf_print_origin(mf_printer *printer, const mf_origin *origin) {
    if (!printer->options.origins || !origin || !(origin->name || origin->file))
        return;
    mf_print(printer, " loc(");
    if (origin->name)
        mf_append_quoted(printer->out, mf_span_of(origin->name));
    if (origin->file) {
        mf_print(printer, origin->name ? "(" : "");
        mf_append_quoted(printer->out, mf_span_of(origin->file));
        mf_appendf(printer->out, ":%d:0%s", origin->line, origin->name ? ")" : "");
    }
    mf_print(printer, ")");
}

void mf_print_argument(mf_printer *printer, const mf_value *argument) {
    mf_print_value(printer, argument);
    mf_print(printer, ": ");
    mf_append_type(printer->out, argument->type);
}

void mf_print_operands(mf_printer *printer, const mf_op *op, int first, int end) {
    for (int i = first; i < end; i++) {
        mf_print(printer, i > first ? ", " : "");
        mf_print_value(printer, mf_operand_value(op, i));
    }
}

void mf_print_operand_types(mf_printer *printer, const mf_op *op, int first, int end) {
    for (int i = first; i < end; i++) {
        mf_print(printer, i > first ? ", " : "");
        mf_append_type(printer->out, mf_operand_type(op, i));
    }
}

void mf_print_result_types(mf_printer *printer, const mf_op *op) {
    MF_EACH (i, op->results) {
        mf_print(printer, i ? ", " : "");
        mf_append_type(printer->out, mf_result_type(op, i));
    }
}

void mf_print_signature(mf_printer *printer, const mf_op *op) {
    bool bare = op->results.count == 1 && mf_result_type(op, 0)->kind != MF_TYPE_FUNCTION;
    mf_print(printer, "(");
    mf_print_operand_types(printer, op, 0, op->operands.count);
    mf_print(printer, bare ? ") -> " : ") -> (");
    mf_print_result_types(printer, op);
    mf_print(printer, bare ? "" : ")");
}

void mf_print_successor(mf_printer *printer, const mf_block *block) {
    mf_appendf(printer->out, "^bb%d", block->index);
}

typedef enum { PROPERTIES, OTHERS, NOT_IN_SYNTAX } attr_group;

static bool is_in_group(const mf_printer *printer, const mf_op *op, const mf_named_attr *attr,
                        attr_group group) {
    if (group == NOT_IN_SYNTAX)
        return !mf_syntax_shows(op->def->syntax, attr->name);
    bool property =
        op->kind ? mf_find_spec(op->def, mf_span_of(attr->name)) && !op->kind->dialect->by_release
                 : attr->property;
    return (property && !printer->options.no_properties) == (group == PROPERTIES);
}

static void print_group(mf_printer *printer, const mf_op *op, attr_group group, const char *prefix,
                        const char *suffix) {
    int printed = 0;
    MF_EACH (i, op->attrs) {
        if (!is_in_group(printer, op, &op->attrs.items[i], group))
            continue;
        mf_print(printer, printed ? ", " : prefix);
        mf_print(printer, printed++ ? "" : "{");
        mf_named_attr attr = op->attrs.items[i];
        if (printer->options.no_properties && mf_streq(attr.name, "operandSegmentSizes"))
            attr.name = "operand_segment_sizes";
        if (op->kind && op->kind->dialect->name_attr)
            attr.name = op->kind->dialect->name_attr(op, attr.name);
        mf_append_named_attr(printer->out, &attr);
    }
    mf_print(printer, printed ? suffix : "");
}

void mf_print_attrs(mf_printer *printer, const mf_op *op, const char *prefix) {
    print_group(printer, op, NOT_IN_SYNTAX, prefix, "}");
}

void mf_print_generic_rest(mf_printer *printer, const mf_op *op) {
    mf_print(printer, "(");
    mf_print_operands(printer, op, 0, op->operands.count);
    mf_print(printer, ")");
    MF_EACH (i, op->successors) {
        mf_print(printer, i ? ", " : "[");
        mf_print_successor(printer, op->successors.items[i]);
    }
    mf_print(printer, op->successors.count ? "]" : "");
    print_group(printer, op, PROPERTIES, " <", "}>");
    MF_EACH (i, op->regions) {
        mf_print(printer, i ? ", " : " (");
        mf_print_region(printer, op->regions.items[i], 0);
    }
    mf_print(printer, op->regions.count ? ")" : "");
    print_group(printer, op, OTHERS, " ", "}");
    mf_print(printer, " : ");
    mf_print_signature(printer, op);
}

void mf_print_generic_op(mf_printer *printer, const mf_op *op) {
    mf_append_quoted(printer->out, mf_span_of(op->name));
    mf_print_generic_rest(printer, op);
}

/* As MLIR does, "module" always goes without its dialect, and so do a function's own ops in it. */
static const char *short_name(const mf_op *op) {
    const mf_registry *registry = op->module->registry;
    bool in_function = mf_parent(op) && mf_parent(op)->kind == registry->function &&
                       op->kind->dialect == registry->function->dialect;
    return op->kind == registry->module || in_function ? op->def->name : op->name;
}

void mf_print_unnamed_op(mf_printer *printer, const mf_op *op) {
    if (printer->options.generic || !mf_fits_syntax(op)) {
        mf_print_generic_op(printer, op);
    } else {
        mf_print(printer, short_name(op));
        mf_print_syntax(printer, op);
    }
}

static void print_op(mf_printer *printer, const mf_op *op) {
    for (int i = 0; i < op->results.count;) {
        const value_name *name = &printer->names[mf_result(op, i)->id];
        print_name(printer, name);
        if (name->sharers > 1)
            mf_appendf(printer->out, ":%d", name->sharers);
        i += name->sharers;
        mf_print(printer, i < op->results.count ? ", " : " = ");
    }
    mf_print_unnamed_op(printer, op);
    mf_print_origin(printer, op->origin);
}

static void print_block_header(mf_printer *printer, const mf_block *block) {
    mf_print_newline(printer);
    mf_print_successor(printer, block);
    MF_EACH (i, block->arguments) {
        mf_print(printer, i ? ", " : "(");
        mf_print_argument(printer, block->arguments.items[i]);
    }
    mf_print(printer, block->arguments.count ? "):" : ":");
}

void mf_print_region(mf_printer *printer, const mf_region *region, unsigned hidden) {
    mf_print(printer, "{");
    MF_EACH (i, region->blocks) {
        const mf_block *block = region->blocks.items[i];
        if (i > 0 || (!(hidden & MF_HIDE_ARGUMENTS) && (block->arguments.count || !block->first)))
            print_block_header(printer, block);
        printer->indent++;
        MF_EACH_OP (op, block) {
            if ((hidden & MF_HIDE_EMPTY_TERMINATOR) && !op->next && !op->operands.count &&
                !op->attrs.count)
                break;
            mf_print_newline(printer);
            print_op(printer, op);
        }
        printer->indent--;
    }
    mf_print_newline(printer);
    mf_print(printer, "}");
}

void mf_print_isolated_op(mf_buffer *out, const mf_op *op, mf_print_options options) {
    mf_printer printer = {out, options,
                          mf_alloc((size_t)op->module->value_count, sizeof(value_name)), 0};
    mf_arena arena = {0};
    name_values(printer.names, op, &(counts){0}, &arena);
    mf_arena_free(&arena);
    print_op(&printer, op);
    mf_print(&printer, "\n");
    free(printer.names);
}

void mf_print_module(mf_buffer *out, const mf_module *module, mf_print_options options) {
    size_t start = out->length;
    mf_print_isolated_op(out, module->root, options);
    mf_print_trailer(out, start, module);
}

char *mf_module_text(const mf_module *module) {
    mf_buffer text = {0};
    mf_print_module(&text, module, (mf_print_options){0});
    return mf_buffer_take(&text);
}

bool mf_same_module_text(const mf_module *a, const mf_module *b) {
    char *first = mf_module_text(a), *second = mf_module_text(b);
    bool same = mf_streq(first, second);
    free(first);
    free(second);
    return same;
}
