package dev.gyre.internal.typegen.java;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.gyre.internal.typegen.java.Outline.Slot;

/** How the public methods of a view or a builder reach the members: through the interpreter, or by compiled code. */
final class Access {
    private Access() {}

    /** What a view's methods are made of. */
    interface ForView {
        /** The class with its constructor, and all that is private. */
        TypeSpec.Builder newClass();

        CodeBlock isBound();

        CodeBlock has(Slot slot);

        CodeBlock read(Slot slot);
    }

    /** What a builder's methods are made of. */
    interface ForBuilder {
        /** The class with its constructor, and all that is private. */
        TypeSpec.Builder newClass();

        /** The statements that return a member's builder. */
        CodeBlock returnBuilder(Slot slot, Mapping.Part part);

        /** The statements that set a member. */
        CodeBlock write(Slot slot, CodeBlock value);

        /** Statements that may set a small struct from variables named as its members are, and then return the builder. */
        default CodeBlock trySpread(Slot slot, Outline struct) {
            return CodeBlock.of("");
        }

        /** The statements that copy the view that is named {@link Outline#sample}. */
        CodeBlock copyView();
    }

    /** A view or builder around one node of the interpreter. */
    static TypeSpec.Builder aroundNode(ClassName name, FieldSpec node) {
        return TypeSpec.classBuilder(name)
                .addModifiers(PUBLIC, STATIC, FINAL)
                .addField(node)
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(PUBLIC)
                        .addParameter(node.type(), node.name())
                        .addStatement("this.$1N = $1N", node)
                        .build());
    }

    /** The view of a union or a mutable struct. */
    record InterpretedView(Outline outline) implements ForView {
        @Override
        public TypeSpec.Builder newClass() {
            return aroundNode(
                    outline.view,
                    FieldSpec.builder(Api.VALUE_READER, outline.in, PRIVATE, FINAL)
                            .build());
        }

        @Override
        public CodeBlock isBound() {
            return CodeBlock.of("$L.isBound()", outline.in);
        }

        @Override
        public CodeBlock has(Slot slot) {
            return CodeBlock.of("$L.has($L)", outline.in, slot.index());
        }

        @Override
        public CodeBlock read(Slot slot) {
            return slot.mapping().read(slot.in(outline.in));
        }
    }

    /** The builder of a union or a mutable struct. */
    record InterpretedBuilder(Outline outline) implements ForBuilder {
        @Override
        public TypeSpec.Builder newClass() {
            return aroundNode(
                    outline.builder,
                    FieldSpec.builder(Api.VALUE_WRITER, outline.out, PRIVATE, FINAL)
                            .build());
        }

        @Override
        public CodeBlock returnBuilder(Slot slot, Mapping.Part part) {
            return statement(CodeBlock.of("return $L.$L", slot.in(outline.out), part.call()));
        }

        @Override
        public CodeBlock write(Slot slot, CodeBlock value) {
            return statement(slot.mapping().write(slot.in(outline.out), value));
        }

        @Override
        public CodeBlock copyView() {
            return statement(CodeBlock.of("$L.copyFrom($L.$L)", outline.out, outline.sample, outline.in));
        }
    }

    static CodeBlock statement(CodeBlock code) {
        return CodeBlock.builder().addStatement(code).build();
    }
}
