package dev.gyre.internal.typegen.java;

import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.gyre.internal.typegen.java.Outline.Slot;
import dev.gyre.internal.typegen.java.StructLayout.Block;
import dev.gyre.internal.typegen.java.StructLayout.Run;
import dev.gyre.internal.typegen.java.StructLayout.Step;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Enumeration;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Generates the methods that measure and write the plain object of a struct that is wholly compiled. */
final class PlainCode {
    private final CompiledCode code;
    private final Outline outline;
    private final String at;
    private final String out;
    private final List<Step> steps;

    /** The variable that indexes each list. */
    private final Map<String, String> indexes = new HashMap<>();

    PlainCode(CompiledCode code) {
        this.code = code;
        this.outline = code.outline;
        this.at = code.at;
        this.out = outline.out;
        this.steps = StructLayout.steps(outline.type);
    }

    List<MethodSpec> codecMethods() {
        List<MethodSpec> methods = new ArrayList<>(List.of(size(), write()));
        if (StructLayout.block(outline.type).isPresent()) {
            methods.add(writing(MethodSpec.methodBuilder("store"))
                    .addJavadoc("Writes a sample at a position that is aligned for it.\n")
                    .addModifiers(PUBLIC)
                    .addCode(store((Run) steps.get(0)))
                    .build());
        }
        return methods;
    }

    private CodeBlock valueOf(Slot slot) {
        return CodeBlock.of("$L.$L", outline.sample, slot.name());
    }

    private MethodSpec size() {
        CodeBlock.Builder size = CodeBlock.builder();
        if (StructLayout.isAppendable(outline.type)) {
            measure(size, "delimiter", CodeBlock.of(""));
        }
        for (Step step : steps) {
            if (step instanceof Run run) {
                measure(size, "block", arguments(run.block()));
            } else {
                Slot slot = code.slot(step);
                measure(size, slot.member().type(), valueOf(slot), slot.name());
            }
        }
        return CompiledCode.override("size", TypeName.LONG)
                .addParameter(boolean.class, code.xcdr2)
                .addParameter(long.class, at)
                .addParameter(outline.plain, outline.sample)
                .addCode(size.addStatement("return $L", at).build())
                .build();
    }

    private void measure(CodeBlock.Builder size, String method, CodeBlock arguments) {
        size.addStatement("$1L = $2T.$3L($4L, $1L$5L)", at, Api.CDR_SIZE, method, code.xcdr2, arguments);
    }

    private static CodeBlock arguments(Block block) {
        return CodeBlock.of(", $L, $L", block.alignment(), block.length());
    }

    private void measure(CodeBlock.Builder size, Type type, CodeBlock value, String name) {
        if (type instanceof Type.Text) {
            size.addStatement("$1L = $2T.text($1L, $3L)", at, Api.CDR_SIZE, value);
            return;
        }
        if (!(type instanceof Type.Collection collection)) {
            size.addStatement("$1L = $2L.size($3L, $1L, $4L)", at, code.codecOf(type), code.xcdr2, value);
            return;
        }
        if (isDelimited(collection)) {
            measure(size, "delimiter", CodeBlock.of(""));
        }
        if (!collection.isArray()) {
            size.addStatement("$1L = $2T.count($1L)", at, Api.CDR_SIZE);
        }
        Optional<Block> element = StructLayout.block(collection.element());
        if (element.isPresent()) {
            measure(size, "elements", CodeBlock.of("$L, $L", arguments(element.get()), count(collection, value)));
        } else {
            measure(size, collection.element(), beginLoop(size, value, name), name);
            size.endControlFlow();
        }
    }

    private static boolean isDelimited(Type.Collection collection) {
        return !(collection.element() instanceof Primitive);
    }

    private static boolean isJavaArray(Type.Collection collection) {
        return StructLayout.holder(collection.element()).isPresent() && !StructLayout.isEnum(collection.element());
    }

    private static CodeBlock count(Type.Collection collection, CodeBlock value) {
        return CodeBlock.of(isJavaArray(collection) ? "$L.length" : "$L.size()", value);
    }

    /** Begins a loop over a list, and returns its element. The loop has an index, because an iterator could be garbage. */
    private CodeBlock beginLoop(CodeBlock.Builder body, CodeBlock list, String name) {
        String index = indexes.computeIfAbsent(list.toString(), unused -> code.newLocal(name + "Index"));
        body.beginControlFlow("for (int $1L = 0; $1L < $2L.size(); $1L++)", index, list);
        return CodeBlock.of("$L.get($L)", list, index);
    }

    private MethodSpec.Builder writing(MethodSpec.Builder method) {
        return method.addParameter(Api.CDR_OUTPUT, out)
                .addParameter(int.class, at)
                .addParameter(outline.plain, outline.sample);
    }

    private MethodSpec write() {
        CodeBlock.Builder write = CodeBlock.builder();
        Optional<String> start = beginDelimited(write, StructLayout.isAppendable(outline.type), "members");
        for (Step step : steps) {
            if (step instanceof Run run) {
                reserve(write, run.block());
                if (StructLayout.block(outline.type).isPresent()) {
                    write.addStatement("store($L, $L, $L)", out, at, outline.sample);
                } else {
                    write.add(store(run));
                }
                write.addStatement("$L += $L", at, run.block().length());
            } else {
                Slot slot = code.slot(step);
                write(write, slot.member().type(), valueOf(slot), slot.name());
            }
        }
        endDelimited(write, start);
        return writing(CompiledCode.override("write", TypeName.INT))
                .addCode(write.addStatement("return $L", at).build())
                .build();
    }

    private void reserve(CodeBlock.Builder write, Block block) {
        write.addStatement("$1L = $2L.reserve($1L$3L)", at, out, arguments(block));
    }

    private Optional<String> beginDelimited(CodeBlock.Builder write, boolean isDelimited, String name) {
        if (!isDelimited) {
            return Optional.empty();
        }
        String start = code.newLocal(name + "Start");
        write.addStatement("$1L = $2L.skipDelimiter($1L)", at, out).addStatement("int $L = $L", start, at);
        return Optional.of(start);
    }

    private void endDelimited(CodeBlock.Builder write, Optional<String> start) {
        start.ifPresent(name -> write.addStatement("$L.writeDelimiter($L, $L)", out, name, at));
    }

    private CodeBlock store(Run run) {
        CodeBlock.Builder store = CodeBlock.builder();
        for (int i = 0; i < run.size(); i++) {
            int end = i == 0 ? 0 : run.ends().get(i - 1);
            int offset = run.offsets().get(i);
            if (offset > end) {
                store.addStatement("$L.writeZeros($L, $L)", out, CompiledCode.plus(at, end), offset - end);
            }
            Type type = code.slot(run, i).member().type();
            CodeBlock value = valueOf(code.slot(run, i));
            CodeBlock position = CompiledCode.address(at, offset);
            if (type instanceof Type.Collection array) {
                CodeBlock values = hold(store, value, code.slot(run, i).name());
                requireLength(store, array, values);
                store.addStatement("$L.writeElements($L, $L, $L)", out, position, values, array.bound());
            } else if (type instanceof Aggregate) {
                store.addStatement(
                        "$L.store($L, $L, $L)", code.codecOf(type), out, CompiledCode.plus(at, offset), value);
            } else {
                store.addStatement(CompiledCode.put(out, position, type, value));
            }
        }
        return store.build();
    }

    /** Reads an array's field once, since another thread could put a longer one there after its length was checked. */
    private CodeBlock hold(CodeBlock.Builder write, CodeBlock value, String name) {
        String local = code.newLocal(name + "Values");
        write.addStatement("var $L = $L", local, value);
        return CodeBlock.of("$L", local);
    }

    private void requireLength(CodeBlock.Builder write, Type.Collection array, CodeBlock value) {
        write.addStatement("$L.require($L == $L)", out, count(array, value), array.bound());
    }

    private void write(CodeBlock.Builder write, Type type, CodeBlock value, String name) {
        if (type instanceof Type.Text text) {
            write.addStatement("$1L = $2L.putText($1L, $3L, $4L)", at, out, value, CompiledCode.bound(text.bound()));
        } else if (type instanceof Type.Collection collection) {
            write(write, collection, value, name);
        } else if (type instanceof Enumeration enumeration) {
            reserve(write, StructLayout.block(type).orElseThrow());
            write.addStatement(CompiledCode.put(out, CompiledCode.plus(at, 0), type, value))
                    .addStatement("$L += $L", at, enumeration.holder().size());
        } else {
            write.addStatement("$1L = $2L.write($3L, $1L, $4L)", at, code.codecOf(type), out, value);
        }
    }

    private void write(CodeBlock.Builder write, Type.Collection collection, CodeBlock given, String name) {
        CodeBlock value = isJavaArray(collection) ? hold(write, given, name) : given;
        Optional<String> start = beginDelimited(write, isDelimited(collection), name);
        if (collection.isArray()) {
            requireLength(write, collection, value);
        } else {
            write.addStatement(
                    "$1L = $2L.putCount($1L, $3L, $4L)",
                    at,
                    out,
                    count(collection, value),
                    CompiledCode.bound(collection.bound()));
        }
        if (isJavaArray(collection)) {
            int size = StructLayout.holder(collection.element()).orElseThrow().size();
            write.addStatement("$1L = $2L.reserveElements($1L, $3L, $4L.length)", at, out, size, value)
                    .addStatement("$1L.writeElements($2L, $3L, $3L.length)", out, at, value)
                    .addStatement("$L += $L.length * $L", at, value, size);
        } else {
            write(write, collection.element(), beginLoop(write, value, name), name);
            write.endControlFlow();
        }
        endDelimited(write, start);
    }
}
