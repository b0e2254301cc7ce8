package dev.gyre.internal.typegen.java;

import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.gyre.internal.typegen.java.Outline.Slot;
import dev.gyre.internal.typegen.java.StructLayout.Run;
import dev.gyre.internal.typegen.java.StructLayout.Step;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Primitive;
import dev.gyre.internal.typegen.model.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The names and expressions that the compiled parts of one struct share. The names of private fields and methods begin
 * with an underscore, which those of members' accessors lose.
 */
final class CompiledCode {
    static final String CODEC_CLASS = "_Codec";
    static final String CODEC_FIELD = "_CODEC";

    final Outline outline;

    // The codec's variables.
    final String view;
    final String builder;
    final String parts;
    final String at;
    final String limit;
    final String key;
    final String xcdr2;

    private final Identifiers locals;
    private final Identifiers privates;
    private final Map<String, String> claimed = new HashMap<>();

    CompiledCode(Outline outline) {
        this.outline = outline;
        this.locals = Names.variables(outline.used).reserve(List.of(outline.in, outline.out, outline.sample));
        this.view = locals.claim("view");
        this.builder = locals.claim("builder");
        this.parts = locals.claim("parts");
        this.at = locals.claim("at");
        this.limit = locals.claim("limit");
        this.key = locals.claim("key");
        this.xcdr2 = locals.claim("xcdr2");
        this.privates = Names.variables(outline.used)
                .reserve(List.of(
                        "_in",
                        "_out",
                        "_node",
                        "_place",
                        "_epoch",
                        "_step",
                        "_offset",
                        "_unset",
                        "_dheader",
                        "_isBefore"))
                .reserve(outline.slots.stream().map(Slot::name).toList());
    }

    /** A variable whose name no other in the codec has. */
    String newLocal(String wanted) {
        return locals.claim(wanted);
    }

    /** The field that holds a member's view, builder, reader or writer. */
    String field(Slot slot) {
        return privateName("member", slot.name());
    }

    /** The field that holds a run's position. */
    String field(Run run) {
        return privateName("run", slot(run).name() + "Run");
    }

    /** A method that does something to a step. */
    String method(String verb, Step step) {
        return method(verb, slot(step));
    }

    String method(String verb, Slot slot) {
        return privateName(verb, verb + Identifiers.capitalize(slot.name()));
    }

    private String privateName(String kind, String wanted) {
        return claimed.computeIfAbsent(kind + " " + wanted, unused -> privates.claim("_" + wanted));
    }

    Slot slot(Step step) {
        return slot(step, 0);
    }

    Slot slot(Step step, int position) {
        return outline.slots.get(step.first() + position);
    }

    /** Whether a member is a struct that its own codec reads and writes. */
    static boolean isCompiled(Slot slot) {
        return !slot.isOptional() && StructLayout.isCompiled(slot.member().type());
    }

    static boolean isScalar(Slot slot) {
        return !slot.isOptional() && StructLayout.holder(slot.member().type()).isPresent();
    }

    /** The element of a member that is a sequence of primitives. */
    static Optional<Primitive> sequenceElement(Slot slot) {
        return !slot.isOptional()
                        && slot.member().type() instanceof Type.Collection sequence
                        && !sequence.isArray()
                        && sequence.element() instanceof Primitive element
                ? Optional.of(element)
                : Optional.empty();
    }

    static CodeBlock bound(int bound) {
        return bound == Type.UNBOUNDED ? CodeBlock.of("$T.UNBOUNDED", Api.SCHEMA) : CodeBlock.of("$L", bound);
    }

    /** Whether a member is a sequence or array whose innermost elements are compiled structs. */
    static boolean hasCompiledElements(Slot slot) {
        return !slot.isOptional()
                && slot.member().type() instanceof Type.Collection collection
                && StructLayout.isCompiled(Names.innermost(collection));
    }

    CodeBlock codecOf(Type struct) {
        return CodeBlock.of("$T.$L", outline.names.of(((Aggregate) struct).name()), CODEC_FIELD);
    }

    /** The codec of a member's innermost elements, or null. */
    CodeBlock codecOfElements(Slot slot) {
        return hasCompiledElements(slot) ? codecOf(Names.innermost(slot.member().type())) : CodeBlock.of("null");
    }

    static CodeBlock plus(String position, int offset) {
        return offset == 0 ? CodeBlock.of("$L", position) : CodeBlock.of("$L + $L", position, offset);
    }

    /** The same as a {@code long}, which lets HotSpot fold the offset into a load or store. */
    static CodeBlock address(String position, int offset) {
        return offset == 0 ? CodeBlock.of("$L", position) : CodeBlock.of("$L + $LL", position, offset);
    }

    /** The call that stores a primitive, an enum or a bitmask. */
    static CodeBlock put(String out, CodeBlock position, Type type, CodeBlock value) {
        Primitive holder = StructLayout.holder(type).orElseThrow();
        CodeBlock bits = value;
        if (StructLayout.isEnum(type)) {
            bits = holder.size() < Integer.BYTES
                    ? CodeBlock.of("($T) $L.value()", Mappings.javaType(holder), value)
                    : CodeBlock.of("$L.value()", value);
        }
        return CodeBlock.of("$L.write$L($L, $L)", out, word(holder), position, bits);
    }

    /** The word for a primitive's Java type in the runtime's method names. */
    static String word(Primitive type) {
        return type == Primitive.WCHAR
                ? "Wchar"
                : Identifiers.capitalize(Mappings.javaType(type).toString());
    }

    static MethodSpec.Builder override(String name, TypeName returns) {
        return MethodSpec.methodBuilder(name)
                .addAnnotation(Override.class)
                .addModifiers(PUBLIC)
                .returns(returns);
    }
}
