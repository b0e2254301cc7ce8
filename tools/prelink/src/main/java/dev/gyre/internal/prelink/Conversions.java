package dev.gyre.internal.prelink;

import static java.lang.constant.ConstantDescs.CD_Boolean;
import static java.lang.constant.ConstantDescs.CD_Byte;
import static java.lang.constant.ConstantDescs.CD_Character;
import static java.lang.constant.ConstantDescs.CD_Double;
import static java.lang.constant.ConstantDescs.CD_Float;
import static java.lang.constant.ConstantDescs.CD_Integer;
import static java.lang.constant.ConstantDescs.CD_Long;
import static java.lang.constant.ConstantDescs.CD_Number;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_Short;
import static java.lang.constant.ConstantDescs.CD_boolean;
import static java.lang.constant.ConstantDescs.CD_byte;
import static java.lang.constant.ConstantDescs.CD_char;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_float;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_long;
import static java.lang.constant.ConstantDescs.CD_short;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.LambdaMetafactory;
import java.util.List;

/** The adaptations that {@link LambdaMetafactory} specifies for arguments and results: casts, boxing and widening. */
final class Conversions {
    private static final List<ClassDesc> PRIMITIVES =
            List.of(CD_boolean, CD_char, CD_byte, CD_short, CD_int, CD_long, CD_float, CD_double);
    private static final List<ClassDesc> BOXES =
            List.of(CD_Boolean, CD_Character, CD_Byte, CD_Short, CD_Integer, CD_Long, CD_Float, CD_Double);

    private Conversions() {}

    /** Converts the value on top of the stack. */
    static void convert(CodeBuilder code, ClassDesc from, ClassDesc to) {
        if (from.equals(to)) {
            return;
        }
        if (from.isPrimitive() && to.isPrimitive()) {
            code.conversion(TypeKind.from(from), TypeKind.from(to));
        } else if (from.isPrimitive()) {
            ClassDesc primitive = BOXES.contains(to) ? PRIMITIVES.get(BOXES.indexOf(to)) : from;
            convert(code, from, primitive);
            code.invokestatic(boxOf(primitive), "valueOf", MethodTypeDesc.of(boxOf(primitive), primitive));
        } else if (to.isPrimitive()) {
            unbox(code, from, to);
        } else if (!to.equals(CD_Object)) {
            code.checkcast(to);
        }
    }

    private static void unbox(CodeBuilder code, ClassDesc from, ClassDesc to) {
        boolean isBox = BOXES.contains(from);
        ClassDesc primitive = isBox ? PRIMITIVES.get(BOXES.indexOf(from)) : to;
        boolean isNumber = !primitive.equals(CD_boolean) && !primitive.equals(CD_char);
        ClassDesc box = isNumber && !isBox ? CD_Number : boxOf(primitive);
        convert(code, from, box);
        code.invokevirtual(box, primitive.displayName() + "Value", MethodTypeDesc.of(primitive));
        convert(code, primitive, to);
    }

    static ClassDesc boxOf(ClassDesc primitive) {
        return BOXES.get(PRIMITIVES.indexOf(primitive));
    }
}
