package dev.gyre.internal.typegen.java;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.gyre.internal.typegen.java.Outline.Slot;
import dev.gyre.internal.typegen.model.Member;
import dev.gyre.internal.typegen.model.Member.Trait;
import dev.gyre.internal.typegen.xtypes.Descriptors;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.Collectors;

/** Generates the plain class of a struct or union, which also holds its schema, its view and its builder. */
final class PlainClass {
    private final Outline outline;
    private final TypeSpec.Builder spec;

    private PlainClass(Outline outline) {
        this.outline = outline;
        this.spec = TypeSpec.classBuilder(outline.plain).addModifiers(PUBLIC, FINAL);
    }

    static TypeSpec generate(Outline outline) {
        return new PlainClass(outline).build();
    }

    private TypeSpec build() {
        spec.addJavadoc(
                "The $L {@code $L} as a plain, reusable object.\n",
                outline.type.isUnion() ? "union" : "struct",
                outline.type.name().toString());
        Identifiers taken = Names.statics(outline.used)
                .reserve(outline.slots.stream().map(Slot::name).toList());
        spec.addFields(ValueClasses.fields(outline.type.constants(), outline.names, taken));
        spec.addField(FieldSpec.builder(Api.SCHEMA, "SCHEMA", PUBLIC, STATIC, FINAL)
                .initializer(schema())
                .build());
        boolean isCompiled = StructLayout.isCompiled(outline.type);
        if (isCompiled) {
            addCompiledClasses();
        } else {
            spec.addType(ViewClass.generate(outline, new Access.InterpretedView(outline)))
                    .addType(BuilderClass.generate(outline, new Access.InterpretedBuilder(outline)));
        }
        spec.addField(FieldSpec.builder(withFaces(Api.DATA_TYPE), "TYPE", PUBLIC, STATIC, FINAL)
                .addJavadoc("The type of a topic of these samples.\n")
                .initializer(described(CodeBlock.of(
                        "$1T.type($ZSCHEMA, $2T::new, $3T::new, $3T::copyFrom,$W$4L -> $4L.copyTo(null)$5L)",
                        Api.SAMPLES,
                        outline.view,
                        outline.builder,
                        outline.sample,
                        isCompiled ? ", " + CompiledCode.CODEC_FIELD : "")))
                .build());
        outline.slots.forEach(this::addField);
        if (outline.type.isUnion()) {
            outline.slots.forEach(this::addUnionAccessors);
        }
        addObjectMethods();
        return spec.build();
    }

    /** Adds the type's TypeObjects, as text that costs a program nothing until it has an endpoint of the type. */
    private CodeBlock described(CodeBlock type) {
        List<String> pieces = Descriptors.of(outline.type);
        CodeBlock text = pieces.stream().map(piece -> CodeBlock.of("$S", piece)).collect(CodeBlock.joining(",\n"));
        return pieces.isEmpty() ? type : CodeBlock.of("$T.described($>$>\n$L,\n$L)$<$<", Api.SAMPLES, type, text);
    }

    private TypeName withFaces(ClassName generic) {
        return ParameterizedTypeName.get(generic, outline.plain, outline.view, outline.builder);
    }

    private void addCompiledClasses() {
        CompiledCode code = new CompiledCode(outline);
        CompiledView view = new CompiledView(code);
        CompiledBuilder builder = new CompiledBuilder(code);
        boolean writesPlain = StructLayout.isWhollyCompiled(outline.type);
        ClassName name = outline.plain.nestedClass(CompiledCode.CODEC_CLASS);
        String forGyre = "Only for Gyre and the code that it generates.\n\n@hidden\n";
        spec.addField(FieldSpec.builder(name, CompiledCode.CODEC_FIELD, PUBLIC, STATIC, FINAL)
                        .addJavadoc(forGyre)
                        .initializer("new $T()", name)
                        .build())
                .addType(ViewClass.generate(outline, view))
                .addType(BuilderClass.generate(outline, builder))
                .addType(TypeSpec.classBuilder(name)
                        .addJavadoc(forGyre)
                        .addModifiers(PUBLIC, STATIC, FINAL)
                        .addSuperinterface(withFaces(writesPlain ? Api.PLAIN_CODEC : Api.STRUCT_CODEC))
                        .addMethod(MethodSpec.constructorBuilder()
                                .addModifiers(PRIVATE)
                                .build())
                        .addMethods(view.codecMethods())
                        .addMethods(KeyCode.codecMethods(code, view))
                        .addMethods(builder.codecMethods())
                        .addMethods(writesPlain ? new PlainCode(code).codecMethods() : List.of())
                        .build());
    }

    private CodeBlock schema() {
        CodeBlock.Builder code = CodeBlock.builder()
                .add(
                        "$T.$L($>$>\n$S,\n$T.$L",
                        Api.SCHEMA,
                        outline.type.isUnion() ? "union" : "struct",
                        outline.type.wireName(),
                        Api.EXTENSIBILITY,
                        outline.type.extensibility());
        for (Slot slot : outline.slots) {
            Member member = slot.member();
            code.add(
                    ",\n$T.member($L, $S, $L)",
                    Api.SCHEMA,
                    member.id(),
                    member.name(),
                    slot.mapping().schema());
            code.add(member.is(Trait.KEY) ? ".key()" : "");
            code.add(member.is(Trait.OPTIONAL) ? ".optional()" : "");
            code.add(member.is(Trait.MUST_UNDERSTAND) ? ".mustUnderstand()" : "");
            code.add(member.is(Trait.USE_DEFAULT) ? ".orDefault()" : "");
            code.add(member.is(Trait.TRIM) ? ".trimmed()" : "");
            if (!member.defaults().isEmpty()) {
                code.add(
                        ".withDefault($L)",
                        member.defaults().stream().map(JavaLiterals::forSchema).collect(CodeBlock.joining(",$W")));
            }
            List<CodeBlock> labels =
                    member.labels().stream().map(JavaLiterals::number).toList();
            int cases = labels.size() - (member.is(Trait.DEFAULT_BRANCH) ? 1 : 0);
            if (cases > 0) {
                code.add(".when($L)", CodeBlock.join(labels.subList(0, cases), ",$W"));
            }
            if (member.is(Trait.DEFAULT_BRANCH)) {
                code.add(".otherwise($L)", labels.get(cases));
            }
        }
        CodeBlock schema = code.add(")$<$<").build();
        return outline.type
                .onlyRepresentation()
                .map(only -> CodeBlock.of("$T.only($T.$L, $L)", Api.SCHEMA, Api.DATA_REPRESENTATION, only, schema))
                .orElse(schema);
    }

    private void addField(Slot slot) {
        TypeName type = slot.mapping().plain();
        boolean nullable = slot.isOptional() || slot.isMadeOnDemand();
        FieldSpec.Builder field = FieldSpec.builder(
                nullable ? type.box().annotated(Api.NULLABLE) : type,
                slot.name(),
                outline.type.isUnion() ? PRIVATE : PUBLIC);
        if (!nullable && !(type.isPrimitive() && slot.member().defaults().isEmpty())) {
            field.initializer(slot.mapping().initial(slot.member().defaults()));
        }
        spec.addField(field.addJavadoc(slot.javadoc()).build());
    }

    private void addUnionAccessors(Slot slot) {
        TypeName type = slot.mapping().plain();
        MethodSpec.Builder getter =
                MethodSpec.methodBuilder(slot.name()).addModifiers(PUBLIC).returns(type);
        MethodSpec.Builder setter = MethodSpec.methodBuilder(slot.name())
                .addModifiers(PUBLIC)
                .returns(outline.plain)
                .addParameter(type, outline.value);
        if (slot.isConditional()) {
            spec.addMethod(MethodSpec.methodBuilder(slot.has())
                    .addModifiers(PUBLIC)
                    .returns(boolean.class)
                    .addStatement("return $L", isSelected(slot))
                    .build());
            getter.beginControlFlow("if (!$L())", slot.has())
                    .addStatement(
                            "throw new $T($S)",
                            NoSuchElementException.class,
                            slot.member().name() + " is not the selected branch")
                    .endControlFlow();
            setter.addJavadoc("Selects this branch and sets it.\n")
                    .beginControlFlow("if (!$L())", slot.has())
                    .addStatement(
                            "this.$L = $L",
                            outline.slots.get(0).name(),
                            label(slot.member().labels().get(0)))
                    .endControlFlow();
        }
        if (slot.isMadeOnDemand()) {
            getter.beginControlFlow("if ($L == null)", slot.name())
                    .addStatement(
                            "$L = $L",
                            slot.name(),
                            slot.mapping().initial(slot.member().defaults()))
                    .endControlFlow();
        }
        spec.addMethod(getter.addStatement("return $L", slot.name()).build());
        spec.addMethod(setter.addStatement("this.$L = $L", slot.name(), outline.value)
                .addStatement("return this")
                .build());
    }

    private CodeBlock isSelected(Slot branch) {
        if (!branch.member().is(Trait.DEFAULT_BRANCH)) {
            return branch.member().labels().stream()
                    .map(value -> CodeBlock.of("$L == $L", outline.slots.get(0).name(), label(value)))
                    .collect(CodeBlock.joining("$W|| "));
        }
        List<CodeBlock> others = outline.slots.stream()
                .filter(slot -> slot.isConditional() && slot.index() != branch.index())
                .map(slot -> CodeBlock.of("!$L()", slot.has()))
                .toList();
        return others.isEmpty() ? CodeBlock.of("true") : CodeBlock.join(others, "$W&& ");
    }

    private CodeBlock label(Object value) {
        return outline.slots.get(0).mapping().initial(List.of(value));
    }

    private void addObjectMethods() {
        String members = outline.members;
        TypeName anything = ClassName.OBJECT.annotated(Api.NULLABLE);
        spec.addMethod(CompiledCode.override("equals", TypeName.BOOLEAN)
                .addParameter(ParameterSpec.builder(anything, outline.value).build())
                .addStatement(
                        "return $1L instanceof $2T $3L && $4T.equal($5L(), $3L.$5L())",
                        outline.value,
                        outline.plain,
                        outline.sample,
                        Api.SAMPLES,
                        members)
                .build());
        spec.addMethod(CompiledCode.override("hashCode", TypeName.INT)
                .addStatement("return $T.hash($L())", Api.SAMPLES, members)
                .build());
        String labels = outline.slots.stream().map(Slot::name).collect(Collectors.joining(" "));
        spec.addMethod(CompiledCode.override("toString", ClassName.get(String.class))
                .addStatement(
                        "return $T.describe($S,$W$S,$W$L())", Api.SAMPLES, outline.plain.simpleName(), labels, members)
                .build());
        CodeBlock values = outline.slots.stream()
                .map(slot -> outline.type.isUnion() && slot.isConditional()
                        ? CodeBlock.of("$L() ? $L : null", slot.has(), slot.plainAccess())
                        : CodeBlock.of("$L", slot.name()))
                .collect(CodeBlock.joining(",$W"));
        spec.addMethod(MethodSpec.methodBuilder(members)
                .addModifiers(PRIVATE)
                .returns(ArrayTypeName.of(ClassName.OBJECT))
                .addStatement("return new $T[] {$L}", Object.class, values)
                .build());
    }
}
