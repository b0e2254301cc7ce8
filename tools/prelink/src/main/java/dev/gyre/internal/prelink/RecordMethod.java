package dev.gyre.internal.prelink;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_int;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** A record's {@link Record#equals} or {@link Record#hashCode}, with the JDK's results. */
record RecordMethod(InvokeDynamicInstruction site) implements Linkage {
    private static final ClassDesc OBJECTS = ClassDesc.of(Objects.class.getName());
    private static final int HASH_FACTOR = 31;

    static Optional<Linkage> of(InvokeDynamicInstruction site) {
        return site.name().equalsString("toString") ? Optional.empty() : Optional.of(new RecordMethod(site));
    }

    @Override
    public MethodTypeDesc type() {
        return site.typeSymbol();
    }

    @Override
    public void write(CodeBuilder code) {
        if (site.name().equalsString("equals")) {
            compare(code);
        } else {
            hash(code);
        }
    }

    private void compare(CodeBuilder code) {
        ClassDesc self = site.typeSymbol().parameterType(0);
        Label isSame = code.newLabel();
        Label differs = code.newLabel();
        code.aload(0).aload(1).if_acmpeq(isSame).aload(1).instanceOf(self).ifeq(differs);
        for (DirectMethodHandleDesc component : components()) {
            ClassDesc type = read(code.aload(0), component);
            read(code.aload(1).checkcast(self), component);
            if (type.isPrimitive()) {
                code.invokestatic(Conversions.boxOf(type), "compare", MethodTypeDesc.of(CD_int, type, type))
                        .ifne(differs);
            } else {
                code.invokestatic(OBJECTS, "equals", MethodTypeDesc.of(CD_boolean, CD_Object, CD_Object))
                        .ifeq(differs);
            }
        }
        code.labelBinding(isSame).iconst_1().ireturn();
        code.labelBinding(differs).iconst_0().ireturn();
    }

    private void hash(CodeBuilder code) {
        code.iconst_0();
        for (DirectMethodHandleDesc component : components()) {
            ClassDesc type = read(code.loadConstant(HASH_FACTOR).imul().aload(0), component);
            code.invokestatic(
                            type.isPrimitive() ? Conversions.boxOf(type) : OBJECTS,
                            "hashCode",
                            MethodTypeDesc.of(CD_int, type.isPrimitive() ? type : CD_Object))
                    .iadd();
        }
        code.ireturn();
    }

    /** The getters of the fields, which follow the class and the names among the bootstrap's arguments. */
    private List<DirectMethodHandleDesc> components() {
        return site.bootstrapArgs().stream()
                .skip(2)
                .map(DirectMethodHandleDesc.class::cast)
                .toList();
    }

    /** Returns the component's type. */
    private static ClassDesc read(CodeBuilder code, DirectMethodHandleDesc component) {
        ClassDesc type = component.invocationType().returnType();
        code.getfield(component.owner(), component.methodName(), type);
        return type;
    }
}
