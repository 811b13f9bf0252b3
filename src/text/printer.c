#include "text/printer.h"

#include "text/syntax.h"
#include "text/trailer.h"

void mf_print_newline(mf_printer *printer) {
    size_t spaces = 2 * (size_t)printer->indent;
    mf_print(printer, "\n");
    memset(mf_buffer_reserve(printer->out, spaces), ' ', spaces);
    mf_buffer_commit(printer->out, spaces);
}

static bool is_entry_argument(const mf_value *value) {
    return value->block && value->block->index == 0;
}

/* The results of an op share a number. Each isolated op starts again from 0, unless names from
 * around it are in scope: MLIR's parser refuses to hide those. */
static void number_values(int *numbers, const mf_op *op, int *next_argument, int *next_result) {
    int arguments = 0, results = 0;
    if (mf_has_trait(op, MF_ISOLATED) && *next_argument + *next_result == 0) {
        next_argument = &arguments;
        next_result = &results;
    }
    MF_EACH (i, op->regions) {
        MF_EACH (j, op->regions.items[i]->blocks) {
            const mf_block *block = op->regions.items[i]->blocks.items[j];
            MF_EACH (k, block->arguments)
                numbers[block->arguments.items[k]->id] =
                    (*(j == 0 ? next_argument : next_result))++;
            MF_EACH_OP (inner, block) {
                MF_EACH (k, inner->results)
                    numbers[mf_result(inner, k)->id] = *next_result;
                *next_result += inner->results.count > 0;
                number_values(numbers, inner, next_argument, next_result);
            }
        }
    }
}

static void print_name(mf_printer *printer, const mf_value *value) {
    mf_print(printer, is_entry_argument(value) ? "%arg" : "%");
    mf_append_int(printer->out, printer->numbers[value->id]);
}

void mf_print_value(mf_printer *printer, const mf_value *value) {
    print_name(printer, value);
    if (value->op && value->op->results.count > 1)
        mf_appendf(printer->out, "#%d", value->index);
}

void mf_print_as(mf_printer *printer, const mf_value *value, const mf_value *other) {
    printer->numbers[value->id] = printer->numbers[other->id];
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
        op->kind ? mf_find_spec(op->def, mf_span_of(attr->name)) != NULL : attr->property;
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

static void print_op(mf_printer *printer, const mf_op *op) {
    const mf_op_def *def = op->def;
    if (op->results.count) {
        print_name(printer, mf_result(op, 0));
        if (op->results.count > 1)
            mf_appendf(printer->out, ":%d", op->results.count);
        mf_print(printer, " = ");
    }
    if (printer->options.generic || !def->syntax || op->kind->dialect->prints_generic ||
        (def->fits_syntax && !def->fits_syntax(op))) {
        mf_print_generic_op(printer, op);
    } else {
        mf_print(printer, short_name(op));
        mf_print_syntax(printer, op);
    }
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

void mf_print_module(mf_buffer *out, const mf_module *module, mf_print_options options) {
    mf_printer printer = {out, options, mf_alloc((size_t)module->value_count, sizeof(int)), 0};
    size_t start = out->length;
    number_values(printer.numbers, module->root, &(int){0}, &(int){0});
    print_op(&printer, module->root);
    mf_print(&printer, "\n");
    mf_print_trailer(out, start, module);
    free(printer.numbers);
}

char *mf_module_text(const mf_module *module) {
    mf_buffer text = {0};
    mf_print_module(&text, module, (mf_print_options){0});
    return mf_buffer_take(&text);
}
