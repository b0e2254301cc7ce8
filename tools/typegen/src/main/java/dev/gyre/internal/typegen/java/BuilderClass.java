package dev.gyre.internal.typegen.java;

import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.gyre.internal.typegen.java.Outline.Slot;
import dev.gyre.internal.typegen.model.Aggregate;
import dev.gyre.internal.typegen.model.Member;
import dev.gyre.internal.typegen.model.Primitive;

/** Generates the builder of a struct or union. */
final class BuilderClass {
    private static final int MAX_SPREAD_MEMBERS = 4;

    private final Outline outline;
    private final Access.ForBuilder access;
    private final TypeSpec.Builder spec;

    private BuilderClass(Outline outline, Access.ForBuilder access) {
        this.access = access;
        this.outline = outline;
        this.spec = access.newClass();
    }

    static TypeSpec generate(Outline outline, Access.ForBuilder access) {
        return new BuilderClass(outline, access).build();
    }

    private TypeSpec build() {
        spec.addJavadoc("""
                Writes a sample into a loan. Members that are never set get their defaults.

                <p>Set strings, sequences, optional members and unions before the members declared after them.
                """);
        outline.slots.forEach(this::addAccessors);
        return spec.addMethod(copyFromPlain())
                .addMethod(fluent("copyFrom")
                        .addParameter(outline.view, outline.sample)
                        .addCode(access.copyView())
                        .addStatement("return this")
                        .build())
                .build();
    }

    private void addAccessors(Slot slot) {
        Mapping mapping = slot.mapping();
        mapping.builder()
                .ifPresent(part -> spec.addMethod(MethodSpec.methodBuilder(slot.name())
                        .addModifiers(PUBLIC)
                        .returns(part.type())
                        .addCode(access.returnBuilder(slot, part))
                        .build()));
        addSetter(slot, mapping.argument());
        if (mapping.view().equals(Api.TEXT_VIEW)) {
            addSetter(slot, Api.TEXT_VIEW);
        }
        if (slot.member().type() instanceof Aggregate nested && isSmall(nested)) {
            addSpreadSetter(slot, new Outline(nested, outline.names));
        }
    }

    private void addSetter(Slot slot, TypeName argument) {
        spec.addMethod(fluent(slot.name())
                .addParameter(argument, outline.value)
                .addCode(access.write(slot, CodeBlock.of("$L", outline.value)))
                .addStatement("return this")
                .build());
    }

    /** Whether a struct is like a vector or a time stamp, which is best set in one call. */
    private static boolean isSmall(Aggregate type) {
        return !type.isUnion()
                && type.members().size() > 1
                && type.members().size() <= MAX_SPREAD_MEMBERS
                && type.members().stream().allMatch(m -> m.type() instanceof Primitive && !m.is(Member.Trait.OPTIONAL));
    }

    private void addSpreadSetter(Slot slot, Outline nested) {
        MethodSpec.Builder setter = fluent(slot.name()).addCode(access.trySpread(slot, nested));
        CodeBlock.Builder calls = CodeBlock.builder().add("$L()", slot.name());
        for (Slot part : nested.slots) {
            setter.addParameter(part.mapping().plain(), part.name());
            calls.add(".$1L($1L)", part.name());
        }
        spec.addMethod(
                setter.addStatement(calls.build()).addStatement("return this").build());
    }

    private MethodSpec copyFromPlain() {
        MethodSpec.Builder method = fluent("copyFrom").addParameter(outline.plain, outline.sample);
        for (Slot slot : outline.slots) {
            CodeBlock set = CodeBlock.of("$L($L.$L)", slot.name(), outline.sample, slot.plainAccess());
            if (!slot.isConditional()) {
                method.addStatement(set);
                continue;
            }
            method.beginControlFlow(
                            slot.isOptional() ? "if ($L.$L != null)" : "if ($L.$L())",
                            outline.sample,
                            slot.isOptional() ? slot.name() : slot.has())
                    .addStatement(set)
                    .endControlFlow();
        }
        return method.addStatement("return this").build();
    }

    private MethodSpec.Builder fluent(String name) {
        return MethodSpec.methodBuilder(name).addModifiers(PUBLIC).returns(outline.builder);
    }
}
