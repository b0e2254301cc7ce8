package dev.gyre.internal.prelink;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_void;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.LambdaMetafactory;
import java.util.List;

/**
 * A call site of {@link LambdaMetafactory#metafactory}. Its method takes the captured values and then the interface's
 * arguments, and calls the lambda's body with them.
 */
record Lambda(InvokeDynamicInstruction site) implements Linkage {
    ClassDesc interfaceType() {
        return site.typeSymbol().returnType();
    }

    String methodName() {
        return site.name().stringValue();
    }

    /** The type of the interface's method. */
    MethodTypeDesc methodType() {
        return (MethodTypeDesc) site.bootstrapArgs().getFirst();
    }

    /** With {@code Object} for every class. */
    List<ClassDesc> captured() {
        return site.typeSymbol().parameterList().stream()
                .map(type -> type.isPrimitive() ? type : CD_Object)
                .toList();
    }

    @Override
    public MethodTypeDesc type() {
        return methodType().insertParameterTypes(0, captured().toArray(ClassDesc[]::new));
    }

    @Override
    public void write(CodeBuilder code) {
        var target = (DirectMethodHandleDesc) site.bootstrapArgs().get(1);
        MethodTypeDesc declared = ((MethodTypeDesc) site.bootstrapArgs().get(2))
                .insertParameterTypes(0, site.typeSymbol().parameterArray());
        MethodTypeDesc invoked = target.invocationType();
        if (target.kind() == DirectMethodHandleDesc.Kind.CONSTRUCTOR) {
            code.new_(target.owner()).dup();
        }
        for (int i = 0; i < declared.parameterCount(); i++) {
            code.loadLocal(TypeKind.from(type().parameterType(i)), code.parameterSlot(i));
            Conversions.convert(code, type().parameterType(i), declared.parameterType(i));
            Conversions.convert(code, declared.parameterType(i), invoked.parameterType(i));
        }
        code.invoke(
                opcodeOf(target),
                target.owner(),
                target.methodName(),
                MethodTypeDesc.ofDescriptor(target.lookupDescriptor()),
                target.isOwnerInterface());
        // A result that the interface does not want stays on the stack, which a return may leave as it is.
        if (!type().returnType().equals(CD_void)) {
            Conversions.convert(code, invoked.returnType(), type().returnType());
        }
        code.return_(TypeKind.from(type().returnType()));
    }

    private static Opcode opcodeOf(DirectMethodHandleDesc target) {
        return switch (target.kind()) {
            case STATIC, INTERFACE_STATIC -> Opcode.INVOKESTATIC;
            case VIRTUAL -> Opcode.INVOKEVIRTUAL;
            case INTERFACE_VIRTUAL -> Opcode.INVOKEINTERFACE;
            case CONSTRUCTOR -> Opcode.INVOKESPECIAL;
            default -> throw new IllegalArgumentException("javac makes no lambda of " + target);
        };
    }
}
