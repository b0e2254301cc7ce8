package dev.gyre.internal.typegen.java;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.gyre.internal.typegen.java.Outline.Slot;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Member;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Generates the methods that write a compiled struct's key for its hash (DDS-XTypes 1.3, section 7.6.8). */
final class KeyCode {
    /** A key's nested structs are spelled out in one method, which must stay small. */
    private static final int MAX_VALUES = 64;

    private final CompiledCode code;
    private final CodeBlock.Builder puts = CodeBlock.builder();
    private int values;

    private KeyCode(CompiledCode code) {
        this.code = code;
    }

    /** There are none if the struct has no key, or one that is left to the interpreter. */
    static List<MethodSpec> codecMethods(CompiledCode code, CompiledView view) {
        List<Slot> keys = markedKeys(code.outline);
        KeyCode key = new KeyCode(code);
        if (keys.isEmpty() || !key.put(code.outline.type, CodeBlock.of("$L", code.view))) {
            return List.of();
        }
        return List.of(
                CompiledCode.override("writesKeys", TypeName.BOOLEAN)
                        .addStatement("return true")
                        .build(),
                CompiledCode.override("writeKey", TypeName.BOOLEAN)
                        .addParameter(code.outline.view, code.view)
                        .addParameter(int.class, code.limit)
                        .addParameter(Api.CDR_KEY, code.key)
                        .addStatement("int $L = 0", code.at)
                        .addCode(view.scanTo(keys.get(keys.size() - 1).index(), "false"))
                        .addStatement("$L.begin()", code.key)
                        .addCode(key.puts.build())
                        .addStatement("$L.finish()", code.key)
                        .addStatement("return true")
                        .build());
    }

    private static List<Slot> markedKeys(Outline struct) {
        return struct.slots.stream()
                .filter(slot -> slot.member().is(Member.Trait.KEY))
                .toList();
    }

    /** Returns false for a value that is left to the interpreter. */
    private boolean put(Type type, CodeBlock viewed) {
        if (type instanceof Aggregate aggregate) {
            return !aggregate.isUnion() && putMembers(new Outline(aggregate, code.outline.names), viewed);
        }
        if (++values > MAX_VALUES || type == Primitive.FLOAT128) {
            return false;
        }
        if (type instanceof Type.Collection collection) {
            return collection.element() instanceof Primitive && putElements(collection, viewed);
        }
        if (type instanceof Type.Text text) {
            puts.addStatement("$L.putText($L)", code.key, viewed);
            return !text.wide();
        }
        Primitive holder = StructLayout.holder(type).orElseThrow();
        CodeBlock value = StructLayout.isEnum(type) ? CodeBlock.of("$L.value()", viewed) : viewed;
        if (holder.isReal() || holder.size() == Long.BYTES) {
            puts.addStatement("$L.put$L($L)", code.key, CompiledCode.word(holder), value);
        } else {
            puts.addStatement(
                    "$L.put($L, $L$L)", code.key, holder.size(), value, holder == Primitive.BOOLEAN ? " ? 1 : 0" : "");
        }
        return true;
    }

    /** A struct that is used as a key and marks none of its own is a key as a whole. */
    private boolean putMembers(Outline struct, CodeBlock viewed) {
        List<Slot> keys = new ArrayList<>(markedKeys(struct).isEmpty() ? struct.slots : markedKeys(struct));
        keys.sort(Comparator.comparingInt(slot -> slot.member().id()));
        for (Slot slot : keys) {
            if (slot.isOptional() || !put(slot.member().type(), CodeBlock.of("$L.$L()", viewed, slot.name()))) {
                return false;
            }
        }
        return true;
    }

    private boolean putElements(Type.Collection collection, CodeBlock viewed) {
        if (!collection.isArray()) {
            puts.addStatement("$L.put(4, $L.size())", code.key, viewed);
        }
        String index = code.newLocal("index");
        puts.beginControlFlow("for (int $1L = 0; $1L < $2L.size(); $1L++)", index, viewed);
        boolean isWritten = put(collection.element(), CodeBlock.of("$L.get($L)", viewed, index));
        puts.endControlFlow();
        return isWritten;
    }
}
